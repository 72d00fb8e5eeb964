import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { destination, type DestinationStream, type Logger, pino } from 'pino';
import { SEAT_PREFIX } from '../auth/tokens';

/** What every log line about a request has. */
export interface RequestLabel {
  requestId: string;
  /** As the caller named it, until the request's document has been read. */
  operation?: unknown;
}

/** The caller's own X-Request-Id, if that is short and plain, and no token. */
export function requestIdOf({ headers }: IncomingMessage): string {
  const given = String(headers['x-request-id'] ?? '');
  return /^[\w.:-]{1,64}$/.test(given) && !given.startsWith(SEAT_PREFIX) ? given : randomUUID();
}

const FIRST_NAME = /^\s*(?:query|mutation|subscription)\s+(\w+)/;

/** For a request that may fail before its document is read. Its parameters are still unchecked. */
export function operationNamedIn(parameters: unknown): unknown {
  const { operationName, query } = (parameters ?? {}) as Record<string, unknown>;
  return operationName || (typeof query === 'string' && FIRST_NAME.exec(query)?.[1]);
}

/** Not pino's own serializer: it copies every property, and a database error's hold row values. */
function describeError(error: unknown): object {
  const { name, message, code, stack, cause } = error as NodeJS.ErrnoException;
  return { name, message, code, stack, cause: cause ? describeError(cause) : undefined };
}

/** A caller may send anything as a name, and as much of it as a request holds. */
const describeOperation = (name: unknown) =>
  typeof name === 'string' && /^\w+$/.test(name) ? name.slice(0, 100) : undefined;

/** One JSON object a line, on standard error. */
export const createLog = (level: string, stream: DestinationStream = destination(2)): Logger =>
  pino(
    {
      level,
      serializers: { err: describeError, operation: describeOperation },
      timestamp: pino.stdTimeFunctions.isoTime,
    },
    stream,
  );
