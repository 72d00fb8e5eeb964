import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { atEnd } from './scratch';

/** Stands between clients and a server on loopback, where a network would. */
export async function startNetwork(serverUrl) {
  const sockets = new Set();
  const track = (socket) => {
    sockets.add(socket);
    return socket.on('error', () => {}).on('close', () => sockets.delete(socket));
  };
  const pass = (near) => {
    const far = track(connect(new URL(serverUrl).port, '127.0.0.1'));
    near.pipe(far).pipe(near);
    far.on('error', () => near.destroy());
    near.on('error', () => far.destroy());
  };
  let onConnection = pass;
  let broken = [];
  const relay = createServer((socket) => {
    network.connectionsMade++;
    network.connectionsOpen++;
    socket.on('close', () => network.connectionsOpen--);
    onConnection(track(socket));
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');

  const network = {
    url: `http://127.0.0.1:${relay.address().port}/graphql`,
    connectionsMade: 0,
    connectionsOpen: 0,
    /** Ends every connection, and each new one. */
    cut() {
      onConnection = (socket) => socket.destroy();
      sockets.forEach(onConnection);
    },
    /** Nothing more passes, and nothing is closed. */
    hang() {
      onConnection = (socket) => socket.unpipe().resume();
      sockets.forEach(onConnection);
      broken = [...sockets];
    },
    /** Resets the connections from before a hang. Those begun during it stay silent for good. */
    mend() {
      onConnection = pass;
      for (const socket of broken.splice(0)) socket.destroy();
    },
  };
  atEnd(() => (network.cut(), relay.close()));
  return network;
}
