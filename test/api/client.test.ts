import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { parse } from 'graphql';
import WebSocket, { WebSocketServer } from 'ws';
import { follow } from '../../src/client';
import { ROOT } from '../support/command';
import { startNetwork } from '../support/network';
import { atEnd, freePort, times, until, upTo } from '../support/scratch';
import { serve } from '../support/server';

const ROLLED = 'subscription ($after: Int) { rolled(afterSequence: $after) { sequence } }';

let api;
const readers = [];
beforeAll(async () => void (api = await serve()));
afterEach(() => {
  for (const { stop } of readers.splice(0)) stop.abort();
  jest.restoreAllMocks();
});

const roll = (seat, hidden = false) =>
  seat.ok(`mutation { rollNotation(notation: "1d6", hidden: ${hidden}) { id } }`);
const optionsFor = ({ url, token }, more) => ({
  url,
  token,
  query: ROLLED,
  after: 0,
  webSocketImpl: WebSocket,
  ...more,
});

/** Reads in the background. `ended` gives what the loop threw. */
function read(seat, more) {
  const stop = new AbortController();
  const reader = { events: [], retries: [], connections: 0, stop };
  const events = follow({
    signal: stop.signal,
    onConnected: () => reader.connections++,
    onRetry: ({ code }) => reader.retries.push(code),
    ...optionsFor(seat, more),
  });
  reader.ended = (async () => {
    for await (const data of events) reader.events.push(data);
  })().catch((error) => error);
  reader.expectSequences = async (...sequences) => {
    await until(() => reader.events.length >= sequences.length);
    expect(reader.events.map(({ rolled }) => rolled.sequence)).toEqual(sequences);
  };
  readers.push(reader);
  return reader;
}

async function tableBehindNetwork() {
  const [host, network] = [await api.startTable(), await startNetwork(api.url)];
  return { host, network, far: host.at(network.url) };
}

/** A server of the protocol that answers each subscription as the test says. */
async function standIn(onSubscribe) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  const afters = [];
  server.on('connection', (socket) =>
    socket.on('message', (text) => {
      const { type, id, payload } = JSON.parse(text);
      const send = (type, payload) => socket.send(JSON.stringify({ id, type, payload }));
      const sendRoll = (sequence) => send('next', { data: { rolled: { sequence } } });
      if (type === 'connection_init') send('connection_ack');
      if (type !== 'subscribe') return;
      const { after } = payload.variables;
      onSubscribe({ attempt: afters.push(after), after, socket, send, sendRoll });
    }),
  );
  await once(server, 'listening');
  atEnd(() => server.close());
  return { url: `ws://127.0.0.1:${server.address().port}`, token: 'any', afters, server };
}

test.each(['http', 'ws'])('gives the missed rolls and then new ones, from a %s URL', async (to) => {
  const host = await api.startTable();
  await times(3, () => roll(host));
  const reader = read(host, { after: 1, url: api.url.replace('http', to) });
  await reader.expectSequences(2, 3);
  await roll(host);
  await reader.expectSequences(2, 3, 4);
});

test('resumes with no gap or repeat, wherever the cuts fall among the rolls', async () => {
  const { host, network, far } = await tableBehindNetwork();
  const reader = read(far);
  for (const round of upTo(4)) {
    const rolling = times(25, () => roll(host));
    await until(() => reader.events.length > 25 * (round - 1));
    network.cut();
    await rolling;
    network.mend();
  }
  await roll(host);
  await reader.expectSequences(...upTo(101));
  expect(new Set(reader.retries)).toEqual(new Set(['CONNECTION_LOST']));
});

test('with no `after`, it loses nothing to a cut that comes before the first roll', async () => {
  const { host, network, far } = await tableBehindNetwork();
  await roll(host);
  const reader = read(far, { after: undefined });
  await until(() => reader.connections === 1);
  network.cut();
  await roll(host);
  network.mend();
  await reader.expectSequences(2);
});

test('resumes where the sequences skip the rolls that the seat may not see', async () => {
  const { host, network } = await tableBehindNetwork();
  const reader = read((await host.invite()).at(network.url));
  for (const hidden of [true, false, true]) await roll(host, hidden);
  await reader.expectSequences(2);
  network.cut();
  for (const hidden of [true, false]) await roll(host, hidden);
  network.mend();
  await reader.expectSequences(2, 5);
});

test('notices silence, on an open socket and in a handshake', async () => {
  const { host, network, far } = await tableBehindNetwork();
  const reader = read(far, { timeoutMs: 200 });
  await roll(host);
  await reader.expectSequences(1);
  network.hang();
  reader.retries.length = 0;
  await roll(host);
  await until(() => reader.retries.length >= 2);
  expect(reader.retries.slice(0, 2)).toEqual(['CONNECTION_SILENT', 'CONNECTION_SILENT']);
  network.mend();
  await reader.expectSequences(1, 2);
});

test('waits longer each time for an event that is slow to arrive', async () => {
  const slow = await standIn(
    ({ attempt, sendRoll }) => attempt > 1 && setTimeout(sendRoll, 300, 1),
  );
  const reader = read(slow, { timeoutMs: 100 });
  await until(() => reader.events.length > 0);
  expect(reader.retries[0]).toBe('CONNECTION_SILENT');
});

test('waits for a server that is not up yet, and goes on after a restart', async () => {
  const port = String(await freePort());
  let server = await serve({ port });
  const host = await server.startTable();
  await server.close();
  const reader = read(host);
  for (const count of [1, 2]) {
    reader.retries.length = 0;
    await until(() => reader.retries.length > 0);
    server = await serve({ port, database: server.database });
    await roll(host);
    await reader.expectSequences(...upTo(count));
    await server.close();
  }
});

test('backs off, up to 8 seconds, by waits that differ', async () => {
  const busy = await standIn(({ send }) =>
    send('error', [{ message: 'busy', extensions: { code: 'UNAVAILABLE' } }]),
  );
  const waits = [];
  const skipNextWait = () =>
    jest.spyOn(globalThis, 'setTimeout').mockImplementationOnce((wake, ms) => {
      waits.push(ms);
      return setTimeout(wake);
    });
  read(busy, { onRetry: () => waits.length < 9 && skipNextWait() });
  await until(() => waits.length === 9);

  const longest = [250, 500, 1000, 2000, 4000, 8000, 8000, 8000, 8000];
  expect(waits.filter((wait, at) => wait < longest[at] / 2 || wait > longest[at])).toEqual([]);
  expect(new Set(waits.slice(5)).size).toBeGreaterThan(1);
});

const temporary = (code) => [{ message: 'later', extensions: { code } }];

test.each([
  ['RATE_LIMITED', ({ send }) => send('error', temporary('RATE_LIMITED'))],
  [
    'an event that is UNAVAILABLE',
    ({ send }) => send('next', { errors: temporary('UNAVAILABLE') }),
  ],
  ['a normal closure', ({ socket }) => socket.close(1000)],
  ['an internal error of the socket', ({ socket }) => socket.close(1011)],
  ['the end of the subscription', ({ send }) => send('complete')],
])('goes on from the last roll after %s', async (_, interrupt) => {
  const server = await standIn((subscription) => {
    subscription.sendRoll(subscription.after + 1);
    if (subscription.attempt === 1) interrupt(subscription);
  });
  await read(server).expectSequences(1, 2);
  expect(server.afters).toEqual([0, 1]);
});

test('a slow reader holds only so many events, and misses none', async () => {
  const server = await standIn(({ after, sendRoll }) => upTo(2500, after + 1).forEach(sendRoll));
  const sequences = [];
  for await (const { rolled } of follow(optionsFor(server))) {
    if (rolled.sequence === 1) await until(() => server.server.clients.size === 0);
    if (sequences.push(rolled.sequence) === 2500) break;
  }
  expect(sequences).toEqual(upTo(2500));
  expect(server.afters[1]).toBeLessThanOrEqual(1001);
});

test('follows tableChanged, with variables, and gives the table again after a cut', async () => {
  const { host, network, far } = await tableBehindNetwork();
  const query =
    'subscription ($n: Int) { tableChanged { rolls(last: $n) { nodes { sequence } } } }';
  const { events } = read(far, { query, variables: { n: 1 }, after: undefined });
  await until(() => events.length === 1);
  network.cut();
  await times(2, () => roll(host));
  network.mend();
  await until(() => events.length === 2);
  expect(events[1].tableChanged.rolls.nodes).toEqual([{ sequence: 2 }]);
});

test('a back end follows with its API key, and sees only what its seat may', async () => {
  const apiKey = 'the-key-of-the-back-end';
  const host = await (await serve({ apiKey })).as(apiKey).startTable();
  const { seat } = await host.invite();
  for (const hidden of [true, false]) await roll(host, hidden);
  await read(host.as(apiKey), { seat: seat.id }).expectSequences(2);
});

describe('throws, and does not try again, for', () => {
  test.each([
    ['a bad token', () => ({ token: 'wrong' }), 'UNAUTHENTICATED', /token/],
    ['a sequence past the log', () => ({ after: 7 }), 'BAD_USER_INPUT', /between 0 and 1/],
    ['a wrong path', () => ({ url: new URL('/', api.url) }), 'NOT_FOUND', /\/graphql/],
    ['a token too large to send', () => ({ token: 'x'.repeat(20_000) }), 'BAD_REQUEST', /closed/],
    [
      'an unknown field',
      () => ({ query: ROLLED.replace('sequence }', 'luck }') }),
      'GRAPHQL_VALIDATION_FAILED',
      /luck/,
    ],
    [
      'a query with no sequence',
      () => ({ query: ROLLED.replace('sequence }', 'total }') }),
      'BAD_USER_INPUT',
      /select sequence/,
    ],
  ])('%s', async (_, options, code, message) => {
    const host = await api.startTable();
    await roll(host);
    const { ended, retries } = read(host, options());
    expect(await ended).toBeInstanceOf(Error);
    expect(await ended).toMatchObject({ code, extensions: { code } });
    expect((await ended).message).toMatch(message);
    expect(retries).toEqual([]);
  });

  test('a seat that is removed', async () => {
    const host = await api.startTable();
    const player = await host.invite();
    const reader = read(player);
    await roll(host);
    await reader.expectSequences(1);
    await host.ok(`mutation { removeSeat(id: "${player.seat.id}") }`);
    expect([(await reader.ended).code, reader.retries]).toEqual(['UNAUTHENTICATED', []]);
  });

  test.each([
    [{ query: 'subscription { rolled { sequence } }' }, /must take \$after/],
    [{ query: parse(ROLLED) }, /print\(document\)/],
    [{ url: 'localhost:4000/graphql' }, /must begin with http/],
    [{ token: undefined }, /token must be/],
    [{ timeoutMs: 0 }, /above 0/],
  ])('bad option %#', (options, message) => {
    expect(() => follow(optionsFor({ url: api.url, token: 'any' }, options))).toThrow(message);
  });
});

describe('closes its socket', () => {
  test('when the loop is left', async () => {
    const { host, network, far } = await tableBehindNetwork();
    await roll(host);
    for await (const data of follow(optionsFor(far))) {
      expect([data, network.connectionsOpen]).toEqual([{ rolled: { sequence: 1 } }, 1]);
      break;
    }
    await until(() => network.connectionsOpen === 0);
  });

  test('at return(), though next() is waiting for a roll', async () => {
    const { network, far } = await tableBehindNetwork();
    const events = follow(optionsFor(far));
    const next = events.next();
    await until(() => network.connectionsOpen === 1);
    await events.return();
    expect(await next).toEqual({ done: true, value: undefined });
    await until(() => network.connectionsOpen === 0);
  });

  test.each([
    ['connected', 'mend', (reader) => reader.connections > 0],
    ['in a silent handshake', 'hang', (_, network) => network.connectionsOpen > 0],
    ['waiting to try again', 'cut', (reader) => reader.retries.length > 0],
  ])('and throws the reason of a signal, while %s', async (_, state, isReady) => {
    const { network, far } = await tableBehindNetwork();
    network[state]();
    const reader = read(far);
    await until(() => isReady(reader, network));
    reader.stop.abort('enough');
    expect(await reader.ended).toBe('enough');
    await until(() => network.connectionsOpen === 0);
  });

  test('and opens none for a signal that has already fired', async () => {
    const { network, far } = await tableBehindNetwork();
    expect(await read(far, { signal: AbortSignal.abort('enough') }).ended).toBe('enough');
    expect(network.connectionsMade).toBe(0);
  });
});

test('a program imports it by name, and ends by itself once it has left the loop', async () => {
  const host = await api.startTable();
  await roll(host);
  const program = `
    import { follow } from 'graphql-dice/client';
    import WebSocket from 'ws';
    const options = ${JSON.stringify(optionsFor(host, { timeoutMs: 3_600_000 }))};
    for await (const { rolled } of follow({ ...options, webSocketImpl: WebSocket })) {
      console.log(JSON.stringify(rolled));
      break;
    }`;
  const args = ['--input-type=module', '--eval', program];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: ROOT });
  expect(stdout).toBe('{"sequence":1}\n');
});

test('its timeouts, and that of its signal, fire though garbage is collected', async () => {
  const { network, far } = await tableBehindNetwork();
  network.hang();
  // Its handshake fails, so it checks the URL, and that gets no answer.
  const program = `
    import { follow } from 'graphql-dice/client';
    import WebSocket from 'ws';
    class Refused extends WebSocket {
      constructor(...args) {
        super(...args);
        setImmediate(() => this.terminate());
      }
    }
    setInterval(gc, 20).unref();
    const options = { ...${JSON.stringify(optionsFor(far))}, webSocketImpl: Refused };
    const onRetry = ({ code }) => { throw new Error(code) };
    const reasons = [
      follow({ ...options, timeoutMs: 300, onRetry }),
      follow({ ...options, timeoutMs: 3_600_000, signal: AbortSignal.timeout(300) }),
    ].map((events) => events.next().catch(({ name }) => name));
    console.log(...await Promise.all(reasons));
    process.exit();`;
  const args = ['--expose-gc', '--input-type=module', '--eval', program];
  const options = { cwd: ROOT, timeout: 45_000 };
  const { stdout } = await promisify(execFile)(process.execPath, args, options);
  expect(stdout).toBe('Error TimeoutError\n');
});
