import { isIPv6 } from 'node:net';
import type { FastifyRequest } from 'fastify';
import { IPv6 } from 'ipaddr.js';
import type { Caller } from '../auth/authenticator';

/** `192.0.2.1:5000` or `[2001:db8::1]:5000`, as some proxies write a client's address. */
const ADDRESS_WITH_PORT = /^(?:([\d.]+):\d+|\[([\da-f:.]+)\](?::\d+)?)$/i;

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
  if (!isIPv6(address)) return address;
  const parsed = IPv6.parse(address.split('%')[0]!);
  if (parsed.isIPv4MappedAddress()) return parsed.toIPv4Address().toString();
  return parsed.parts.slice(0, 4).join(':');
}
