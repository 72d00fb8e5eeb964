import { ApolloServerErrorCode } from '@apollo/server/errors';
import {
  createSourceEventStream,
  type ExecutionArgs,
  type ExecutionResult,
  getOperationAST,
  type GraphQLError,
  OperationTypeNode,
} from 'graphql';
import type { SubscribePayload } from 'graphql-ws';
import type { Caller } from '../../auth/authenticator';
import { badInput } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { Subscription } from '../../services/live/subscription';
import { clientNameFor } from '../client-address';
import type { ServerDependencies } from '../dependencies';
import { requestFault } from '../error-reporter';
import { checkNesting, requestTooLarge } from '../../metering/document-limits';
import { RequestContext } from '../request-context';
import type { PacedSocket } from './paced-socket';
import { SocketSubscriber } from './socket-subscriber';

/**
 * Makes the checks that Apollo and the route make over HTTP. Gives the errors that refuse the
 * subscription, or arguments for graphql-ws whose `rootValue` is the Subscription.
 */
export async function startSubscription(
  dependencies: ServerDependencies,
  socket: PacedSocket,
  caller: Caller,
  id: string,
  payload: SubscribePayload,
): Promise<ExecutionArgs | readonly GraphQLError[]> {
  const { schema, documents, resources } = dependencies;
  const { query, operationName, variables } = payload;
  // JSON.stringify would overflow its stack.
  checkNesting(payload);
  const bytes = Buffer.byteLength(id + JSON.stringify(payload));
  if (bytes > LIMITS.requestBytes) throw requestTooLarge();

  const stop = new AbortController();
  const client = {
    name: clientNameFor(caller, socket.client),
    signal: stop.signal,
    get isGone() {
      return socket.isClosed;
    },
  };
  const valid = await documents.check(query, variables, client);
  if (Array.isArray(valid)) return valid;
  const { document } = valid;
  const operation = getOperationAST(document, operationName);
  if (!operation) {
    const error = new Error('operationName must name one of the operations');
    return [requestFault(error, ApolloServerErrorCode.OPERATION_RESOLUTION_FAILURE)];
  }
  // For the log, when only the document names it.
  Object.assign(payload, { operationName: operation.name?.value });
  if (operation.operation !== OperationTypeNode.SUBSCRIPTION) {
    throw badInput('the socket carries subscriptions only: send queries and mutations over HTTP');
  }

  const args = { schema, document, operationName, variableValues: variables };
  const contextValue = new RequestContext(dependencies, caller, client);
  const subscription = await createSourceEventStream({ ...args, contextValue });
  if (!(subscription instanceof Subscription))
    return (subscription as ExecutionResult).errors ?? [];

  stop.signal.addEventListener('abort', resources.holdSubscription(socket.client, bytes, valid));
  const toRun = { document, operationName, variables, label: socket.labelOf(payload) };
  subscription.subscriber = new SocketSubscriber(
    dependencies,
    socket,
    client.name,
    id,
    toRun,
    stop,
  );
  return { ...args, rootValue: subscription };
}
