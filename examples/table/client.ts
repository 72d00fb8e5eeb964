// Apollo Client for one seat: what it does when the server is slow or gone.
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

/** `onOutage` is called each time that a request is going to be sent again. */
export function connect(token?: string, onOutage?: () => void): ApolloClient {
  const headers: Record<string, string> = token ? { authorization: `Bearer ${token}` } : {};
  return new ApolloClient({
    link: retryLink(onOutage).concat(new HttpLink({ uri: SERVER_URL, headers })),
    // The cache would go over the whole log for each new roll, so follow.ts keeps what is known.
    cache: new InMemoryCache(),
    defaultOptions: { query: { fetchPolicy: 'no-cache' }, mutate: { fetchPolicy: 'no-cache' } },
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
const retryLink = (onOutage?: () => void) =>
  new ApolloLink((operation, forward) => {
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
        delay(error: unknown) {
          if (!isOutage(error)) return throwError(() => error);
          onOutage?.();
          return timer(RETRY_MS);
        },
      }),
    );
    return isQuery ? attempts : attempts.pipe(timeout(GIVE_UP_MS));
  });

const keysOfThisPage = new Set<unknown>();
export const isKeyOfThisPage = (key: unknown) => keysOfThisPage.has(key);

export function newKey(): string {
  // crypto.randomUUID would do, but a page served over plain HTTP on a home network lacks it.
  const key = crypto.getRandomValues(new Uint32Array(4)).join('-');
  keysOfThisPage.add(key);
  return key;
}
