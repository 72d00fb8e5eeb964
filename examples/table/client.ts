// Apollo Client for one seat: its cache, and what it does when the server is slow or gone.
import {
  ApolloClient,
  ApolloLink,
  CombinedGraphQLErrors,
  HttpLink,
  InMemoryCache,
} from '@apollo/client';
import { OperationTypeNode } from 'graphql';
import { FollowError } from 'graphql-dice/client';
import { defer, retry, tap, throwError, timeout, TimeoutError, timer } from 'rxjs';

declare const DICE_URL: string;

export const SERVER_URL = DICE_URL;
export const TIMEOUT_MS = 5_000;
const RETRY_MS = 1_000;
const GIVE_UP_MS = 20_000;

/** What a token may see is its own, so each token gets its own client and cache. */
export function connect(token?: string): ApolloClient {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  return new ApolloClient({
    link: retryLink.concat(new HttpLink({ uri: SERVER_URL, headers })),
    cache: new InMemoryCache({
      possibleTypes: { LogEntry: ['Roll', 'HiddenRoll'] },
      // Both types share one cache id, so a revealed Roll takes the place of its HiddenRoll.
      typePolicies: { LogEntry: { keyFields: ({ id }) => `LogEntry:${id as string}` } },
    }),
    // A request sent after a reveal must not be given the response to one sent before it.
    queryDeduplication: false,
  });
}

export function detailsOf(error: unknown): { code?: unknown; argument?: unknown } {
  if (error instanceof FollowError) return error.extensions;
  return (CombinedGraphQLErrors.is(error) && error.errors[0]?.extensions) || {};
}

export const isSeatGone = (error: unknown) => detailsOf(error).code === 'UNAUTHENTICATED';

/** A lost connection has no code. */
export function isOutage(error: unknown): boolean {
  const { code } = detailsOf(error);
  return code === undefined || code === 'UNAVAILABLE' || code === 'RATE_LIMITED';
}

/** Sends a query until it is answered. A mutation has its idempotency key, and is sent for a while. */
const retryLink = new ApolloLink((operation, forward) => {
  const isQuery = operation.operationType === OperationTypeNode.QUERY;
  let timeoutMs = TIMEOUT_MS;
  const attempts = defer(() => forward(operation).pipe(timeout(timeoutMs))).pipe(
    tap({
      next(result) {
        const error = 'errors' in result && new CombinedGraphQLErrors(result);
        if (error && isOutage(error)) throw error;
      },
      // A large page on a slow line needs longer.
      error(error) {
        if (isQuery && error instanceof TimeoutError) timeoutMs *= 2;
      },
    }),
    retry({
      delay: (error: unknown) => (isOutage(error) ? timer(RETRY_MS) : throwError(() => error)),
    }),
  );
  return isQuery ? attempts : attempts.pipe(timeout(GIVE_UP_MS));
});
