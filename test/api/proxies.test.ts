import { readTrustedProxies } from '../../src/server/trusted-proxies';
import { serve } from '../support/server';

test.each([
  ['on', 'a hop in 100.64.0.0/10', '100.64.3.7'],
  ['2', "Fly.io, which adds the app's public address", '198.51.100.9'],
  ['3', 'two more proxies', '198.51.100.9, 10.0.0.1'],
  ['loopback, 2001:db8::/32 198.51.100.9', 'listed proxies', '2001:db8::1, 198.51.100.9'],
])('with %s, behind %s, clients are told apart and cannot pose', async (trustProxy, _, hops) => {
  const api = await serve({ trustProxy, rateLimit: '1', database: ':memory:' });
  async function statusFor(client) {
    const headers = { 'x-forwarded-for': `${client}, ${hops}` };
    return (await api.send('{ __typename }', {}, { headers })).status;
  }
  expect(await statusFor('203.0.113.1')).toBe(200);
  expect(await statusFor('203.0.113.2')).toBe(200);
  expect(await statusFor('203.0.113.3, 203.0.113.1')).toBe(429);
});

test('an IPv4 address is one client however it is written, as is an IPv6 /64', async () => {
  const api = await serve({ trustProxy: 'on', rateLimit: '1', database: ':memory:' });
  for (const [address, status] of [
    ['::ffff:192.0.2.1', 200],
    ['192.0.2.1', 429],
    ['::FFFF:c000:202', 200],
    ['2001:db8::1', 200],
    ['2001:0DB8:0:0:1::%eth0', 429],
    ['2001:db8:0:1::1', 200],
  ]) {
    const headers = { 'x-forwarded-for': address };
    expect([address, (await api.send('{ __typename }', {}, { headers })).status]).toEqual([
      address,
      status,
    ]);
  }
});

test('a count of proxies is believed only from a private address', () => {
  const isTrusted = readTrustedProxies('2');
  const peers = ['203.0.113.1', '172.16.0.2', '::ffff:172.16.0.2', 'fdaa::3', 'unknown'];
  expect(peers.map((peer) => isTrusted(peer, 0))).toEqual([false, true, true, true, false]);
});

test.each(['0.0.0.0/0', '::/0', '10.0.0.0/33', '10.0.0', '10.0.0.0/8/8', '25'])(
  '%s is refused',
  (trustProxy) => expect(serve({ trustProxy })).rejects.toThrow('DICE_TRUST_PROXY'),
);
