import { once } from 'node:events';
import WebSocket from 'ws';
import * as op from '../generated/graphql';
import { until } from '../support/scratch';
import { serve } from '../support/server';

const UUID = /^[\da-f-]{36}$/;

let api;
beforeAll(async () => (api = await serve()));

const post = (id, body, headers) =>
  fetch(api.url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'x-request-id': id, ...headers },
    body: JSON.stringify(body),
  });

/** Waits for that many lines with the id, and gives each one's message and operation. */
async function linesOf(id, count) {
  const lines = () =>
    api.logged.map((line) => JSON.parse(line)).filter((line) => line.requestId === id);
  await until(() => lines().length >= count);
  return lines().map(({ msg, operation }) => [msg, operation]);
}

/** A seat whose table has a roll that cannot be read. */
async function seatAtBrokenTable() {
  const host = await api.startTable();
  await host.ok(op.ThrowDocument);
  await api.query("update rolls set dice = 'broken'");
  // Another instance has none of it in memory.
  api = await serve({ database: api.database });
  return host.at(api.url);
}

test.each(['/graphql?query={__typename}', '/graphql?query={', '/healthz', '/nothing', '/%zz'])(
  'the answer to %s has the id that was sent, or a new one',
  async (path) => {
    const idFor = async (headers) =>
      (await fetch(new URL(path, api.url), { headers })).headers.get('x-request-id');
    expect(await idFor({ 'x-request-id': 'bot:7.a_b-c' })).toBe('bot:7.a_b-c');
    expect(await idFor()).toMatch(UUID);
    expect(await idFor()).not.toBe(await idFor());
  },
);

test.each(['', 'x'.repeat(65), 'two words', '","level":60', 'caf\xe9', `seat_${'a'.repeat(43)}`])(
  'the id %j is replaced',
  async (given) => {
    const { headers } = await post(given, { query: '{ __typename }' });
    expect(headers.get('x-request-id')).toMatch(UUID);
    expect(await linesOf(headers.get('x-request-id'), 1)).toEqual([['request', undefined]]);
  },
);

test('a page on another origin may read the id', async () => {
  const { headers } = await post('page', {}, { origin: 'http://localhost:5173' });
  expect(headers.get('access-control-expose-headers')).toContain('x-request-id');
});

test.each([
  ['refused', 'Roll', 'Roll'],
  ['long', 'A'.repeat(5000), 'A'.repeat(100)],
  ['no-name', 'a\nb', undefined],
  ['no-text', { token: 'secret' }, undefined],
])(
  "the line of a request that is %s has only a plain operation's name",
  async (id, operationName, logged) => {
    await post(id, { query: '{ __typename }', operationName }, { authorization: 'Bearer wrong' });
    expect(await linesOf(id, 1)).toEqual([['request', logged]]);
  },
);

test.each([
  ['named', '\nmutation Make{ createDie { id } }', 'Make'],
  ['unnamed', '{ odds(notation: "query Secret") { mean } }', undefined],
])(
  'a request that fails before it is read has the name that it begins with: %s',
  async (id, query, logged) => {
    await post(id, { query }, { authorization: 'Bearer wrong' });
    expect(await linesOf(id, 1)).toEqual([['request', logged]]);
  },
);

test("an error's line has the id, and the name that only the document gave", async () => {
  const { token } = await seatAtBrokenTable();
  const query =
    '# A comment.\nquery History { viewer { table { rolls { nodes { dice { face } } } } } }';
  await post('broken', { query }, { authorization: `Bearer ${token}` });
  expect(await linesOf('broken', 2)).toEqual([
    ['internal error', 'History'],
    ['request', 'History'],
  ]);
});

test("a socket's lines have the id of its handshake, and each subscription's name", async () => {
  const { url, token } = await seatAtBrokenTable();
  const headers = { 'x-request-id': 'socket', authorization: `Bearer ${token}` };
  const socket = new WebSocket(url.replace('http', 'ws'), 'graphql-transport-ws', { headers });
  const [[response]] = await Promise.all([once(socket, 'upgrade'), once(socket, 'open')]);
  expect(response.headers['x-request-id']).toBe('socket');

  socket.send('{"type":"connection_init"}');
  await once(socket, 'message');
  const query = 'subscription Follow { rolled(afterSequence: 0) { dice { face } } }';
  socket.send(JSON.stringify({ type: 'subscribe', id: '1', payload: { query } }));
  await once(socket, 'message');
  socket.send('{"type":"connection_ack"}');
  expect(await linesOf('socket', 3)).toEqual([
    ['subscription', 'Follow'],
    ['internal error', 'Follow'],
    ['bad message', undefined],
  ]);
});
