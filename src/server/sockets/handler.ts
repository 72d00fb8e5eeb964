import type { WebsocketHandler } from '@fastify/websocket';
import { locatedError } from 'graphql';
import { CloseCode, makeServer } from 'graphql-ws';
import type { Caller } from '../../auth/authenticator';
import { DiceError, limitExceeded } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import type { Subscription } from '../../services/live/subscription';
import type { ServerDependencies } from '../dependencies';
import { PacedSocket } from './paced-socket';
import { startSubscription } from './start-subscription';

/** Past the limit on a request, so that a message somewhat too large still gets a GraphQL error. */
export const MAX_MESSAGE_BYTES = 4 * LIMITS.requestBytes;

/** Anyone may send these, with no token, and they are kept or sent back. */
const MAX_PARAMETERS_LENGTH = 16_384;
/** What a close frame has room for, even if no character is ASCII. */
const MAX_CLOSE_REASON = 40;

const isSmall = (payload: unknown) =>
  JSON.stringify(payload ?? null).length <= MAX_PARAMETERS_LENGTH;

const tokenNeeded = (caller: Caller) =>
  new DiceError(
    caller === 'anonymous' ? 'FORBIDDEN' : 'UNAUTHENTICATED',
    `a subscription needs a seat's token: connect with connectionParams: { "authorization": "Bearer TOKEN" }, which is the payload of connection_init`,
  );

/** The graphql-ws protocol, over a PacedSocket. */
export function socketHandler(dependencies: ServerDependencies): WebsocketHandler {
  const { authenticator, resources, errors, log } = dependencies;

  const server = makeServer<Record<string, unknown>, PacedSocket>({
    onConnect: ({ connectionParams }) => isSmall(connectionParams),
    onPing({ extra: socket }, payload) {
      if (!isSmall(payload)) socket.cutOff('Ping payload too large');
    },
    // A throw would close the socket with a code that clients do not retry, so errors are returned.
    async onSubscribe({ subscriptions, connectionParams, extra: socket }, id, payload) {
      try {
        if (Object.keys(subscriptions).length > LIMITS.subscriptionsPerSocket) {
          throw limitExceeded(
            `a socket may have at most ${LIMITS.subscriptionsPerSocket} subscriptions`,
          );
        }
        resources.rateLimit.countRequest(socket.client);
        const { headers } = socket.request;
        const { authorization, Authorization, seat } = connectionParams ?? {};
        const bearer = authorization ?? Authorization ?? headers.authorization;
        const caller = await authenticator.identify(bearer, seat ?? headers['dice-seat']);
        if (!bearer) throw tokenNeeded(caller);
        return await startSubscription(dependencies, socket, caller, id, payload);
      } catch (error) {
        return [locatedError(error, undefined)];
      } finally {
        log.debug(socket.labelOf(payload), 'subscription');
      }
    },
    subscribe: ({ rootValue }) => rootValue as Subscription,
    onError: ({ extra: socket }, _id, payload, raised) =>
      raised.map((error) => errors.report(error, socket.labelOf(payload))),
  });

  return (webSocket, request) => {
    const socket = new PacedSocket(webSocket, request, resources.answerMemory);
    function close(code?: CloseCode, reason = '') {
      if (code === CloseCode.SubprotocolNotAcceptable)
        reason = 'Use the subprotocol graphql-transport-ws';
      webSocket.close(code, reason.slice(0, MAX_CLOSE_REASON));
    }
    /** graphql-ws throws only for a message that no client should send, such as `next`. */
    function refuseMessage(err: unknown) {
      log.debug({ ...request.label, err }, 'bad message');
      close(CloseCode.BadRequest, 'Invalid message received');
    }

    const onClose = server.opened(
      {
        protocol: webSocket.protocol,
        send: (message) => socket.send(message),
        close,
        onMessage: (handle) => socket.onMessage((text) => void handle(text).catch(refuseMessage)),
      },
      socket,
    );
    webSocket.once('close', (code, reason) => void onClose(code, reason.toString()));
  };
}
