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
} from '../test/support/plain-client';
import { type Database, postgres, sqlite } from './databases';
import { isChosen } from './options';
import { compare, figure, printHead, printRow } from './rounds';
import { startPeer, startServer } from './servers';

const SUBSCRIBERS = 1_000;
const ROUNDS = 101;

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

async function fanOut(createDatabase: () => Database): Promise<void> {
  using database = createDatabase();
  await using server = await startServer(database);
  await using broadcaster = await startPeer('broadcaster');
  const host = await startTable(server);
  const roll = () => call(host, ROLL, { key: randomUUID() });
  await roll();
  const subscribers = await repeatedly(SUBSCRIBERS, 20, () => subscribe(host, ROLLED));
  const listeners = await repeatedly(SUBSCRIBERS, 20, () => openSocket(broadcaster.url));
  let lastMessage = '';

  async function ours() {
    const { milliseconds, sent, messages } = await timeDelivery(subscribers, roll);
    const payload = JSON.stringify({ data: { rolled: sent } });
    for (const message of messages) assert(message.includes(payload), message);
    lastMessage = messages[0]!;
    return milliseconds;
  }
  async function bare() {
    const { milliseconds, messages } = await timeDelivery(listeners, async () =>
      (await fetch(broadcaster.url, { method: 'POST', body: lastMessage })).text(),
    );
    for (const message of messages) assert.equal(message, lastMessage);
    return milliseconds;
  }

  printRow(database.name, ...(await compare(ROUNDS, ours, bare)), figure(server.peakMegabytes()));
  for (const socket of [...subscribers, ...listeners]) socket.terminate();
}

export async function benchSubscribers(): Promise<void> {
  printHead(
    'Milliseconds for one roll to reach 1,000 subscribers',
    ...['Database', 'graphql-dice', 'Bare ws', 'Ratio', 'Peak MB'],
  );
  if (isChosen('SQLite')) await fanOut(sqlite);
  if (isChosen('PostgreSQL')) await fanOut(postgres);
}
