import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import * as op from '../generated/graphql';
import {
  aliases,
  FOURTEEN_MEGABYTES,
  mutateMany,
  postWithoutReading,
} from '../support/plain-client';
import { atEnd, scratchSqlite, times, until, upTo } from '../support/scratch';
import { serve } from '../support/server';
import { useTickingClock } from '../support/ticking-clock';

// Server and clients share this process, so what comes first depends only on this clock and on the
// passes of the event loop. How long anything really waits is for bench/sharing.ts.
const clock = useTickingClock(0);
beforeEach(() => void (clock.millisecondsPerReading = 0));

let api;
beforeAll(async () => {
  api = await serve({ trustProxy: 'on', rateLimit: '0', database: scratchSqlite() });
});

/** The server's side of each request of a test. */
let arrivals;
const noteArrival = ({ response }) => arrivals.push(response);
beforeEach(() => {
  arrivals = [];
  subscribe('http.server.request.start', noteArrival);
});
afterEach(() => void unsubscribe('http.server.request.start', noteArrival));

/** SQLite has one connection, so no request gets to storage until `work` has ended. */
const whileStorageIsBusy = (work) => api.runtime.database.write([], work);

const from = (address) => ({ headers: { 'x-forwarded-for': address } });
const codeOf = ({ errors }) => errors?.[0].extensions.code ?? 'served';

describe('while one client has much to do, another is answered again and again', () => {
  const hints = `${'d9!+'.repeat(225)}2d6r<2`;
  test.each([
    ['rolls', `mutation { ${aliases(40, 'rollNotation(notation: "10000d6kh9") { total }')} }`],
    ['reads', `{ viewer { table { ${aliases(300, 'rolls { totalCount }')} } } }`],
    ['a long list', `{ odds(notation: "1d100000") { outcomes { ${aliases(4, 'total')} } } }`],
    ['hints', `query ($text: String!) { ${aliases(100, 'odds(notation: $text) { mean }')} }`],
  ])('%s', async (kind, query) => {
    const caller = kind === 'reads' ? await api.startTable() : api;
    if (kind === 'reads') await caller.ok('mutation { rollNotation(notation: "200d6") { id } }');
    // The time that a thread takes is not the point, so the odds are in the cache already.
    if (kind === 'a long list') await caller.ok(query);
    clock.millisecondsPerReading = 3;
    let [answers, isDone] = [0, false];
    const long = caller.send(query, { text: hints }).finally(() => (isDone = true));
    for (; !isDone; answers++) await api.send('{ __typename }', {}, from('192.0.2.2'));
    expect(codeOf(await long)).toBe(kind === 'hints' ? 'BAD_USER_INPUT' : 'served');
    expect(answers).toBeGreaterThan(4);
  });
});

test("a client's many requests take turns as one", async () => {
  const query = `mutation { ${aliases(8, 'rollNotation(notation: "1000d6kh9") { total }')} }`;
  clock.millisecondsPerReading = 3;
  const finished = [];
  const send = async (address) => {
    expect(codeOf(await api.send(query, {}, from(address)))).toBe('served');
    finished.push(address);
  };
  await Promise.all([times(16, () => send('192.0.2.1')), send('192.0.2.2')]);
  // Among seventeen equals, the request that was sent last would end last.
  expect(finished.indexOf('192.0.2.2')).toBeLessThan(8);
});

test.each([
  ['rolls', 250, 'rollDie(id: "ID") { id }'],
  ['other writes', 80, 'createDie { id }'],
])("a client's many waiting %s do not all go before another's", async (_, count, field) => {
  const mutation = `mutation { ${field.replace('ID', (await api.ok(op.CreateDieDocument)).id)} }`;
  const finished = [];
  const send = async (address) => {
    expect(codeOf(await api.send(mutation, {}, from(address)))).toBe('served');
    finished.push(address);
  };
  const requests = await whileStorageIsBusy(async () => {
    arrivals = [];
    const flood = times(count, () => send('192.0.2.1'));
    await until(() => arrivals.length === count);
    const other = send('192.0.2.2');
    await until(() => arrivals.length > count);
    return [flood, other];
  });
  await Promise.all(requests);
  expect(finished.indexOf('192.0.2.2')).toBeLessThan(count * 0.75);
});

describe('nothing more is started for a caller that has left', () => {
  async function leaveWhileItWaitsForStorage(query) {
    await whileStorageIsBusy(async () => {
      arrivals = [];
      const request = postWithoutReading(api, query);
      await until(() => arrivals[0]?.req.readableEnded);
      request.destroy();
      await once(arrivals[0], 'close');
    });
    // This write is behind whatever the request was waiting for, and the next behind what follows.
    for (let write = 0; write < 3; write++) await api.ok(op.CreateDieDocument);
  }

  test.each(['odds { mean }', 'odds { combinations { faces } }', 'simulation(trials: 9) { mean }'])(
    '%s',
    async (fields) => {
      const query = `{ die(id: "${(await api.ok(op.CreateDieDocument)).id}") { ${fields} } }`;
      // Every job begins by looking in the cache.
      const jobs = jest.spyOn(api.runtime.workers, 'cached').mockClear();
      await leaveWhileItWaitsForStorage(query);
      expect(jobs).toHaveBeenCalledTimes(0);
      await api.ok(query);
      expect(jobs).toHaveBeenCalledTimes(1);
    },
  );

  test('its later mutations', async () => {
    const before = await api.countRows('factories');
    await leaveWhileItWaitsForStorage(
      `mutation { ${aliases(5, 'createFactory(sides: 6) { id }')} }`,
    );
    expect(await api.countRows('factories')).toBe(before + 1);
  });
});

test('a client that does not read its large answers holds up only its own', async () => {
  const [greedy, other] = await times(2, () => api.startTable());
  await greedy.ok('mutation { rollNotation(notation: "10000d6") { id } }');
  await mutateMany(other, 100, 'rollNotation(notation: "10d6") { id }');
  const statuses = [];
  const unread = upTo(40).map(() =>
    postWithoutReading({ ...greedy, address: '192.0.2.1' }, FOURTEEN_MEGABYTES).on(
      'response',
      ({ headers }) => statuses.push(headers['content-length'] > 14e6 ? 'made' : 'refused'),
    ),
  );
  atEnd(() => unread.forEach((request) => request.destroy()));
  await until(() => statuses.filter((status) => status === 'made').length >= 2);

  const page =
    '{ viewer { table { rolls(last: 100) { nodes { dice { sides face value isKept isHeld } } } } } }';
  for (const address of ['192.0.2.2', '192.0.2.1']) {
    const { data } = await other.send(page, {}, from(address));
    expect(data.viewer.table.rolls.nodes).toHaveLength(100);
  }
  expect(codeOf(await greedy.send(FOURTEEN_MEGABYTES, {}, from('192.0.2.2')))).toBe('served');
  // The rest wait until it reads, and past its part of the queue are refused.
  expect(statuses.filter((status) => status === 'made')).toHaveLength(2);
  await until(() => statuses.includes('refused'));
});

test('clients that together hold all the room, and do not read, are let go', async () => {
  const own = await serve({ trustProxy: 'on' });
  const host = await own.startTable();
  await host.ok('mutation { rollNotation(notation: "10000d6") { id } }');
  // The check for a stalled client is run by hand, and not after its five seconds.
  const intervals = jest.spyOn(globalThis, 'setInterval');
  let made = 0;
  const unread = upTo(6).map((at) =>
    postWithoutReading({ ...host, address: `192.0.2.${at}` }, FOURTEEN_MEGABYTES).on(
      'response',
      () => made++,
    ),
  );
  atEnd(() => unread.forEach((request) => request.destroy()));
  await until(() => made === 6);
  let answer;
  void host.send(FOURTEEN_MEGABYTES, {}, from('192.0.2.99')).then((given) => (answer = given));
  await until(() => {
    for (const [check] of intervals.mock.calls) check();
    return answer;
  });
  intervals.mockRestore();
  expect(codeOf(answer)).toBe('served');
});

test('large writes count against the rate limit, and ordinary rolls do not', async () => {
  const own = await serve({ rateLimit: '100', trustProxy: 'on' });
  const host = await own.startTable();
  await mutateMany(host, 300, 'rollNotation(notation: "4d6kh3+2") { id }');
  const large = { notation: `100#1[${'🎲'.repeat(990)}]` };
  expect(codeOf(await host.send(op.RollNotationDocument, large))).toBe('served');
  expect((await host.send('{ __typename }')).status).toBe(429);
  expect(codeOf(await host.send('{ __typename }', {}, from('192.0.2.2')))).toBe('served');
});

test("one user of a back end uses up only their own seat's allowance", async () => {
  const backEnd = (await serve({ rateLimit: '100', apiKey: 'the-api-key-of-tests' })).as(
    'the-api-key-of-tests',
  );
  const [greedy, other] = await times(2, () => backEnd.startTable());
  const rollAs = async ({ seat }, notation) =>
    codeOf(
      await backEnd.send(
        op.RollNotationDocument,
        { notation },
        { headers: { 'dice-seat': seat.id } },
      ),
    );
  const large = `100#1[${'🎲'.repeat(990)}]`;
  expect([await rollAs(greedy, large), await rollAs(greedy, large)]).toEqual([
    'served',
    'RATE_LIMITED',
  ]);
  expect([await rollAs(greedy, '1d20'), await rollAs(other, large)]).toEqual(['served', 'served']);
});
