import { BlockList, isIP } from 'node:net';

/** Whether to believe what this hop adds to X-Forwarded-For. Hop 0 is the one that connected. */
type IsTrusted = (address: string, hop: number) => boolean;

const NAMED_NETWORKS = new Map([
  ['loopback', ['127.0.0.0/8', '::1']],
  ['linklocal', ['169.254.0.0/16', 'fe80::/10']],
  ['uniquelocal', ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', 'fc00::/7']],
]);

/** Hosts and VPNs use 100.64.0.0/10 inside their own networks. */
const PRIVATE_NETWORKS = [...NAMED_NETWORKS.keys(), '100.64.0.0/10'];

const familyOf = (address: string) => (isIP(address) === 6 ? 'ipv6' : 'ipv4');

/** Reads DICE_TRUST_PROXY. Undefined for a bad value. */
export function readTrustedProxies(text: string): IsTrusted | false | undefined {
  if (/^(off|false|no|0|)$/i.test(text)) return false;
  if (/^(on|true|yes|1)$/i.test(text)) return isInOneOf(PRIVATE_NETWORKS);
  if (/^[2-9]$/.test(text)) {
    // Whoever reaches the server without its proxies could otherwise make up the other hops.
    const isPrivate = isInOneOf(PRIVATE_NETWORKS)!;
    return (address, hop) => (hop === 0 ? isPrivate(address, hop) : hop < Number(text));
  }
  return isInOneOf(text.match(/[^\s,]+/g) ?? []);
}

function isInOneOf(networks: string[]): IsTrusted | undefined {
  const trusted = new BlockList();
  for (const network of networks.flatMap((each) => NAMED_NETWORKS.get(each) ?? each)) {
    // A prefix of 0 would trust every address on the internet.
    const [, address = '', prefix] = /^([^/]+)(?:\/([1-9]\d*))?$/.exec(network) ?? [];
    const bits = isIP(address) === 6 ? 128 : 32;
    if (!isIP(address) || Number(prefix) > bits) return undefined;
    trusted.addSubnet(address, Number(prefix ?? bits), familyOf(address));
  }
  return (address) => isIP(address) !== 0 && trusted.check(address, familyOf(address));
}
