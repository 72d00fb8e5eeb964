import { ApolloServerErrorCode } from '@apollo/server/errors';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import { DiceError, type ErrorCode } from '../../core/errors';
import { requestTooLarge } from '../../metering/document-limits';
import { RateLimited } from '../../metering/rate-limit';
import { type ErrorReporter, requestFault } from '../error-reporter';
import { mediaTypeFor } from './media-type';

/** For an error that ends a whole request. One from a field leaves the status at 200. */
const HTTP_STATUS: Record<ErrorCode, number> = {
  BAD_USER_INPUT: 400,
  LIMIT_EXCEEDED: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  IDEMPOTENCY_CONFLICT: 409,
  RATE_LIMITED: 429,
  UNAVAILABLE: 503,
};

const badRequest = (message: string) =>
  requestFault(new Error(message), ApolloServerErrorCode.BAD_REQUEST);

/** What Fastify refused, in our words where its own give no advice. */
function faultOf(error: FastifyError): Error {
  const { statusCode = 500, message } = error;
  if (statusCode === 413) return requestTooLarge();
  if (statusCode === 415) return badRequest('send JSON, with Content-Type: application/json');
  return statusCode < 500 ? badRequest(message) : error;
}

/** Answers whatever ends a request outside Apollo as a GraphQL error. */
export const errorHandler =
  (errors: ErrorReporter) =>
  (error: FastifyError | DiceError, request: FastifyRequest, reply: FastifyReply) => {
    const isOurs = error instanceof DiceError;
    const status = isOurs ? HTTP_STATUS[error.code] : (error.statusCode ?? 500);
    if (status === 401) reply.header('www-authenticate', 'Bearer realm="graphql-dice"');
    if (error instanceof RateLimited) reply.header('retry-after', error.retryAfterSeconds);
    return reply
      .code(status)
      .type(mediaTypeFor(request.headers.accept))
      .send({ errors: [errors.report(isOurs ? error : faultOf(error), request.label)] });
  };
