import { isIPv4 } from 'node:net';
import { normalizeIP } from '@fastify/rate-limit';
import type { FastifyRequest } from 'fastify';

/** `192.0.2.1:5000` or `[2001:db8::1]:5000`, as some proxies write a client's address. */
const ADDRESS_WITH_PORT = /^(?:([\d.]+):\d+|\[([\da-f:.]+)\](?::\d+)?)$/i;

declare module 'fastify' {
  interface FastifyRequest {
    /** Its `clientNameOf`. It is set as a request to /graphql arrives. */
    client: string;
  }
}

/** A client is an IPv4 address or an IPv6 /64. A request has none once its connection is gone. */
export function clientNameOf(request: FastifyRequest): string {
  const { headers } = request.raw;
  const forwarded = headers['x-forwarded-for'];
  // With its port, each connection would be a new client.
  if (typeof forwarded === 'string') {
    headers['x-forwarded-for'] = forwarded
      .split(',')
      .map((address) => address.trim().replace(ADDRESS_WITH_PORT, '$1$2'))
      .join();
  }
  const address = request.ip ?? '';
  return isIPv4(address) ? address : normalizeIP(address);
}
