import { isIP } from 'node:net';
import { compile } from '@fastify/proxy-addr';

/** Whether to believe what this hop adds to X-Forwarded-For. Hop 0 is the one that connected. */
type IsTrusted = (address: string, hop: number) => boolean;

const NAMED_NETWORKS = ['loopback', 'linklocal', 'uniquelocal'];

/** Hosts and VPNs use 100.64.0.0/10 inside their own networks. */
const isPrivate = compile([...NAMED_NETWORKS, '100.64.0.0/10']);

/** Reads DICE_TRUST_PROXY. Undefined for a bad value. */
export function readTrustedProxies(text: string | boolean): IsTrusted | false | undefined {
  if (typeof text === 'boolean') return text && isPrivate;
  if (/^[2-9]$/.test(text)) {
    // Whoever reaches the server without its proxies could otherwise make up the other hops.
    return (address, hop) => (hop === 0 ? isPrivate(address, hop) : hop < Number(text));
  }
  const networks = text.match(/[^\s,]+/g) ?? [];
  // `compile` would take 25 or 10.0.0 for an address.
  const isWhole = (each: string) => NAMED_NETWORKS.includes(each) || isIP(each.split('/')[0]!);
  try {
    return networks.every(isWhole) ? compile(networks) : undefined;
  } catch {
    return undefined;
  }
}
