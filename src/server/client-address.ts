import { isIPv4 } from 'node:net';
import { normalizeIP } from '@fastify/rate-limit';
import type { FastifyRequest } from 'fastify';
import type { Caller } from '../auth/authenticator';

/** `192.0.2.1:5000` or `[2001:db8::1]:5000`, as some proxies write a client's address. */
const ADDRESS_WITH_PORT = /^(?:([\d.]+):\d+|\[([\da-f:.]+)\](?::\d+)?)$/i;

declare module 'fastify' {
  interface FastifyRequest {
    /** Whose shares it uses. It is set as a request to /graphql arrives. */
    client: string;
  }
}

/** A back end is trusted with the API key, so each seat that it acts as has shares of its own. */
export const clientNameFor = (caller: Caller, address: string) =>
  typeof caller === 'object' && caller.isActedByKey ? `seat ${caller.id}` : address;

/** A client is an IPv4 address or an IPv6 /64. A request has none once its connection is gone. */
export function addressOf(request: FastifyRequest): string {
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
