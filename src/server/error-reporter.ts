import { ApolloServerErrorCode } from '@apollo/server/errors';
import { GraphQLError, type GraphQLFormattedError, Kind } from 'graphql';
import type { Logger } from 'pino';
import { DiceError } from '../core/errors';
import type { RequestLabel } from './log';
import type { Metrics } from './metrics';

const INTERNAL = ApolloServerErrorCode.INTERNAL_SERVER_ERROR;
const REQUEST_FAULTS = new Set<unknown>(
  Object.values(ApolloServerErrorCode).filter((code) => code !== INTERNAL),
);
const OUTAGE_LOG_GAP_MS = 5_000;

const rootCauseOf = (error: unknown): unknown =>
  error instanceof GraphQLError && error.originalError ? rootCauseOf(error.originalError) : error;

/** A fault in the request itself, under one of Apollo's codes. */
export const requestFault = (error: Error, code: ApolloServerErrorCode) =>
  new GraphQLError(error.message, {
    ...(error instanceof GraphQLError && { source: error.source, positions: error.positions }),
    extensions: { code },
  });

/** Decides what a caller is told about an error, for HTTP and WebSocket alike. */
export class ErrorReporter {
  #outageLoggedAt = -Infinity;

  constructor(
    private readonly log: Logger,
    private readonly metrics: Metrics,
  ) {}

  report(error: unknown, label?: RequestLabel): GraphQLFormattedError {
    const { locations, path }: Partial<GraphQLError> = error instanceof GraphQLError ? error : {};
    const { message, extensions } = this.#describe(error, label);
    this.metrics.errors.inc({ code: extensions.code });
    return { message, locations, path, extensions };
  }

  #describe(
    error: unknown,
    label?: RequestLabel,
  ): { message: string; extensions: { code: string } } {
    const cause = rootCauseOf(error);
    if (cause instanceof DiceError) {
      if (cause.cause) this.#logOutage(cause.cause, label);
      return cause;
    }
    if (error instanceof GraphQLError) {
      const { message, extensions } = error;
      if (REQUEST_FAULTS.has(extensions.code))
        return { message, extensions: { code: extensions.code as string } };
      // While executing, graphql-js blames a variable or an argument for the caller's faults, and
      // the field itself for ours.
      if (cause instanceof GraphQLError && error.nodes?.[0]?.kind !== Kind.FIELD) {
        return { message, extensions: { code: 'BAD_USER_INPUT' } };
      }
    }
    this.log.error({ ...label, err: cause }, 'internal error');
    return { message: 'internal server error', extensions: { code: INTERNAL } };
  }

  /** Every request fails alike during an outage, and one line now and then says as much. */
  #logOutage(cause: unknown, label?: RequestLabel): void {
    if (performance.now() - this.#outageLoggedAt < OUTAGE_LOG_GAP_MS) return;
    this.#outageLoggedAt = performance.now();
    this.log.error({ ...label, err: cause }, 'storage is unavailable');
  }
}
