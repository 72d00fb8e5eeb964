import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import type { WebSocket } from 'ws';
import {
  call,
  nextMessage,
  openSocket,
  repeatedly,
  startTable,
  subscribe,
  type Target,
} from '../test/support/plain-client';
import { startBuilds } from './builds';
import { type Database, onEachDatabase } from './databases';
import { BESIDE, ROUNDS } from './options';
import { compare, figure, printHead, printRow } from './rounds';
import { startPeer } from './servers';

const SUBSCRIBERS = 1_000;

const ROLL = `mutation ($key: String) {
  rollNotation(notation: "4d6kh3", idempotencyKey: $key) { sequence total breakdown seat { name } }
}`;
const ROLLED =
  'subscription { rolled(afterSequence: 0) { sequence total breakdown seat { name } } }';

/** The time from the start of `send` until every socket has a message. They are read afterwards. */
async function timeDelivery<Sent>(sockets: WebSocket[], send: () => Promise<Sent>) {
  const arrivals = Promise.all(sockets.map(nextMessage));
  const start = performance.now();
  const [sent, messages] = await Promise.all([send(), arrivals]);
  return { milliseconds: performance.now() - start, sent, messages: messages.map(String) };
}

/** Subscribes at a new table. Gives the sockets, and the means to time a roll there. */
async function audienceAt(server: Target) {
  const host = await startTable(server);
  const roll = () => call(host, ROLL, { key: randomUUID() });
  await roll();
  const audience = {
    sockets: await repeatedly(SUBSCRIBERS, 20, () => subscribe(host, ROLLED)),
    lastMessage: '',
    time: async () => {
      const { milliseconds, sent, messages } = await timeDelivery(audience.sockets, roll);
      const payload = JSON.stringify({ data: { rolled: sent } });
      for (const message of messages) assert(message.includes(payload), message);
      audience.lastMessage = messages[0]!;
      return milliseconds;
    },
  };
  return audience;
}

async function fanOut(database: Database): Promise<void> {
  await using builds = await startBuilds(database);
  await using broadcaster = await startPeer('broadcaster');
  const audiences = await Promise.all(builds.all.map(audienceAt));
  const listeners = await repeatedly(SUBSCRIBERS, 20, () => openSocket(broadcaster.url));

  async function bare() {
    const body = audiences[0]!.lastMessage;
    const { milliseconds, messages } = await timeDelivery(listeners, async () =>
      (await fetch(broadcaster.url, { method: 'POST', body })).text(),
    );
    for (const message of messages) assert.equal(message, body);
    return milliseconds;
  }

  const cells = await compare(10 * ROUNDS + 1, ...audiences.map(({ time }) => time), bare);
  printRow(database.name, ...cells, figure(builds.ours.peakMegabytes()));
  for (const socket of [...audiences.flatMap(({ sockets }) => sockets), ...listeners]) {
    socket.terminate();
  }
}

export async function benchSubscribers(): Promise<void> {
  printHead(
    'Milliseconds for one roll to reach 1,000 subscribers',
    ...['Database', 'graphql-dice', ...BESIDE, 'Bare ws', 'Ratio', 'Peak MB'],
  );
  await onEachDatabase(fanOut);
}
