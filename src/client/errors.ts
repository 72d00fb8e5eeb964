/** The server's own codes for what may pass, and ours for a connection that broke. */
const TEMPORARY = ['UNAVAILABLE', 'RATE_LIMITED', 'CONNECTION_LOST', 'CONNECTION_SILENT'];

/** What the server refused, or what became of the connection. */
export class FollowError extends Error {
  override readonly name = 'FollowError';
  /** As in a GraphQL error, so that one handler serves requests and subscriptions. */
  readonly extensions: { code: string; [detail: string]: unknown };

  constructor(
    readonly code: string,
    message: string,
    details?: object,
  ) {
    super(message);
    this.extensions = { ...details, code };
  }
}

export const isTemporary = (error: unknown): error is FollowError =>
  error instanceof FollowError && TEMPORARY.includes(error.code);

export const badOption = (argument: string, message: string) =>
  new FollowError('BAD_USER_INPUT', message, { argument });
