import * as op from '../generated/graphql';
import {
  aliases,
  FOURTEEN_MEGABYTES,
  mutateMany,
  postWithoutReading,
} from '../support/plain-client';
import { atEnd, times, until, upTo } from '../support/scratch';
import { serve } from '../support/server';

let api;
beforeAll(async () => (api = await serve({ trustProxy: 'on' })));

const from = (address) => ({ headers: { 'x-forwarded-for': address } });
const codeOf = ({ errors }) => errors?.[0].extensions.code ?? 'served';

describe('while one client has much to do, another is answered again and again', () => {
  const hints = `${'d9!+'.repeat(225)}2d6r<2`;
  test.each([
    ['rolls', `mutation { ${aliases(80, 'rollNotation(notation: "10000d6kh9") { total }')} }`],
    ['reads', `{ viewer { table { ${aliases(1000, 'rolls { totalCount }')} } } }`],
    ['a long list', `{ odds(notation: "1d100000") { outcomes { ${aliases(4, 'total')} } } }`],
    ['hints', `query ($text: String!) { ${aliases(100, 'odds(notation: $text) { mean }')} }`],
  ])('%s', async (kind, query) => {
    const caller = kind === 'reads' ? await api.startTable() : api;
    if (kind === 'reads') await caller.ok('mutation { rollNotation(notation: "200d6") { id } }');
    let [answers, isDone] = [0, false];
    const long = caller.send(query, { text: hints }).finally(() => (isDone = true));
    for (; !isDone; answers++) await api.send('{ __typename }', {}, from('192.0.2.2'));
    expect(codeOf(await long)).toBe(kind === 'hints' ? 'BAD_USER_INPUT' : 'served');
    expect(answers).toBeGreaterThan(4);
  });
});

test("a client's many requests take turns as one", async () => {
  const query = `mutation { ${aliases(20, 'rollNotation(notation: "10000d6kh9") { total }')} }`;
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
  ['rolls', 400, 'rollNotation(notation: "1000d6") { id }'],
  ['other writes', 300, 'createDie { id }'],
])("a client's many waiting %s do not all go before another's", async (_, count, field) => {
  const [greedy, other] = await times(2, () => api.startTable());
  let done = 0;
  const flood = times(count, async () => {
    expect(codeOf(await greedy.send(`mutation { ${field} }`, {}, from('192.0.2.1')))).toBe(
      'served',
    );
    done++;
  });
  await until(() => done > 0);
  expect(codeOf(await other.send(`mutation { ${field} }`, {}, from('192.0.2.2')))).toBe('served');
  expect(done).toBeLessThan(count * 0.75);
  await flood;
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
  let made = 0;
  const unread = upTo(6).map((at) =>
    postWithoutReading({ ...host, address: `192.0.2.${at}` }, FOURTEEN_MEGABYTES).on(
      'response',
      () => made++,
    ),
  );
  atEnd(() => unread.forEach((request) => request.destroy()));
  await until(() => made === 6);
  expect(codeOf(await host.send(FOURTEEN_MEGABYTES, {}, from('192.0.2.99')))).toBe('served');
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
