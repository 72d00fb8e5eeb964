import type { WebsocketHandler } from '@fastify/websocket';
import { locatedError } from 'graphql';
import { CloseCode, makeServer, MessageType, stringifyMessage } from 'graphql-ws';
import type { Caller } from '../../auth/authenticator';
import { DiceError, limitExceeded } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import type { Subscription } from '../../services/live/subscription';
import type { ServerDependencies } from '../dependencies';
import { Connection } from './connection';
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

/** The graphql-ws protocol, over a Connection. */
export function socketHandler(dependencies: ServerDependencies): WebsocketHandler {
  const { authenticator, resources, errors, log } = dependencies;

  const server = makeServer<Record<string, unknown>, Connection>({
    onConnect: ({ connectionParams }) => isSmall(connectionParams),
    // A throw would close the socket with a code that clients do not retry, so errors are returned.
    async onSubscribe({ subscriptions, connectionParams, extra: connection }, id, payload) {
      try {
        if (Object.keys(subscriptions).length > LIMITS.subscriptionsPerSocket) {
          throw limitExceeded(
            `a socket may have at most ${LIMITS.subscriptionsPerSocket} subscriptions`,
          );
        }
        resources.rateLimit.countRequest(connection.client);
        const { headers } = connection.request;
        const authorization =
          connectionParams?.authorization ??
          connectionParams?.Authorization ??
          headers.authorization;
        const seatId = connectionParams?.seat ?? headers['dice-seat'];
        const caller = await authenticator.identify(authorization, seatId);
        if (!authorization) throw tokenNeeded(caller);
        return await startSubscription(dependencies, connection, caller, id, payload);
      } catch (error) {
        return [locatedError(error, undefined)];
      }
    },
    subscribe: ({ rootValue }) => rootValue as Subscription,
    onError: (_context, _id, _payload, raised) => raised.map((error) => errors.report(error)),
  });

  return (socket, request) => {
    const connection = new Connection(socket, request, resources.answerMemory);
    function close(code?: CloseCode, reason = '') {
      if (code === CloseCode.SubprotocolNotAcceptable)
        reason = 'Use the subprotocol graphql-transport-ws';
      socket.close(code, reason.slice(0, MAX_CLOSE_REASON));
    }

    const onClose = server.opened(
      {
        protocol: socket.protocol,
        send: (message) => connection.send(message),
        close,
        onPing(payload) {
          if (!isSmall(payload)) return connection.cutOff('Ping payload too large');
          return connection.send(
            stringifyMessage({ type: MessageType.Pong, ...(payload && { payload }) }),
          );
        },
        onMessage(handle) {
          connection.onMessage((message) => {
            // It throws only for a message that no client should send, such as `next`.
            handle(message).catch((err: unknown) => {
              log.debug({ err }, 'bad message');
              close(CloseCode.BadRequest, 'Invalid message received');
            });
          });
        },
      },
      connection,
    );
    socket.once('close', (code, reason) => void onClose(code, reason.toString()));
  };
}
