import { connect, createServer } from 'node:net';
import { atEnd } from './scratch';

/**
 * Stands in front of a server on loopback, and can stop passing bytes without closing anything.
 * `ignored` has the connections that were used meanwhile, and `packets` counts what clients send.
 */
export async function startRelay(target) {
  const url = new URL(target);
  const [port, sockets] = [Number(url.port), new Set()];
  const relay = { isSilent: false, ignored: new Set(), packets: 0 };
  const server = createServer((near) => {
    const far = connect(port, '127.0.0.1');
    near.on('data', () => relay.packets++);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('data', (bytes) => (relay.isSilent ? relay.ignored.add(near) : to.write(bytes)));
      from.on('close', () => to.destroy()).on('error', () => {});
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  atEnd(() => (sockets.forEach((socket) => socket.destroy()), server.close()));
  url.port = server.address().port;
  return Object.assign(relay, { url: url.href });
}
