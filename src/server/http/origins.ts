import type { IncomingHttpHeaders } from 'node:http';
import { forbidden } from '../../auth/access';

const LOCALHOST = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;
const SANDBOX = ['https://studio.apollographql.com', 'https://sandbox.embed.apollographql.com'];

export function isAllowedOrigin(origin: string, configured: string[] | undefined): boolean {
  if (!configured) return LOCALHOST.test(origin) || SANDBOX.includes(origin);
  return configured.includes('*') || configured.includes(origin);
}

/** For sockets and GET requests, which a browser sends for any page without asking us first. */
export function assertAllowedOrigin(
  headers: IncomingHttpHeaders,
  configured: string[] | undefined,
) {
  const { origin, host, 'sec-fetch-site': site } = headers;
  if (origin === undefined) {
    // An image or a script on another site's page names no origin.
    if (site !== 'cross-site' && site !== 'same-site') return;
    throw forbidden('a request from another site must name its origin: send it with fetch');
  }
  // The server's own origin is where Sandbox runs.
  if (URL.parse(origin)?.host === host || isAllowedOrigin(origin, configured)) return;
  throw forbidden('this origin is not in DICE_CORS_ORIGINS');
}
