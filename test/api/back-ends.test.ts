import { randomUUID } from 'node:crypto';
import * as op from '../generated/graphql';
import { times, until, upTo } from '../support/scratch';
import { serve } from '../support/server';
import { logOf } from '../support/table-log';

const KEY = 'the-api-key-of-tests';
let api, backEnd;
beforeAll(async () => {
  api = await serve({ apiKey: KEY });
  backEnd = api.as(KEY);
});

/** A caller that acts as a seat of a table, which is a new one unless it is named. */
async function seated(variables = {}) {
  const seat = await backEnd.ok(op.EnsureSeatDocument, { table: randomUUID(), ...variables });
  return backEnd.actingAs(seat);
}

test('concurrent calls of ensureSeat make one table, and one seat for each user', async () => {
  const table = randomUUID();
  const seats = await times(20, (at) =>
    backEnd.ok(op.EnsureSeatDocument, { table, user: `user ${at % 2}` }),
  );
  expect(new Set(seats.map(({ id }) => id)).size).toBe(2);
  expect(await api.countRows(`tables where external_id = '${table}'`)).toBe(1);
  expect((await backEnd.ok(op.GetTableDocument, { table })).seats).toHaveLength(2);
});

test('ensureSeat makes what it is given true, and leaves the rest', async () => {
  const table = `🎲 '; ${randomUUID()}`;
  const first = await backEnd.ok(op.EnsureSeatDocument, { table, tableName: 'Dice night' });
  expect(first).toMatchObject({
    name: 'Ann',
    role: 'PLAYER',
    externalId: 'user',
    table: { name: 'Dice night', externalId: table },
  });
  const ensure = (changes) => backEnd.ok(op.EnsureSeatDocument, { table, ...changes });
  expect(await ensure({ role: 'HOST' })).toEqual({ ...first, role: 'HOST' });
  expect(await ensure({ name: 'Bea', role: null })).toEqual({
    ...first,
    name: 'Bea',
    role: 'HOST',
  });
  // Its last host may go, since the back end can name another.
  expect(await ensure({ role: 'PLAYER', tableName: 'Other' })).toEqual({
    ...first,
    table: { ...first.table, name: 'Other' },
  });
});

test('ensureSeat leaves the table untouched when nothing differs', async () => {
  const wanted = { table: randomUUID(), role: 'HOST', tableName: 'Same' };
  const { table } = await backEnd.ok(op.EnsureSeatDocument, wanted);
  const rowOf = () => api.query(`select * from tables where id = '${table.id}'`);
  const before = await rowOf();
  await backEnd.ok(op.EnsureSeatDocument, wanted);
  await backEnd.ok(op.EnsureSeatDocument, { ...wanted, key: randomUUID() });
  expect(await rowOf()).toEqual(before);
});

test('a retry of ensureSeat undoes no later change, and fails once the seat is removed', async () => {
  const call = { table: randomUUID(), role: 'HOST', key: randomUUID() };
  const { id } = await backEnd.ok(op.EnsureSeatDocument, call);
  await backEnd.ok(op.UpdateSeatDocument, { id, role: 'PLAYER' });
  for (const retry of [call, { ...call, tableName: 'Table' }]) {
    expect(await backEnd.ok(op.EnsureSeatDocument, retry)).toMatchObject({ id, role: 'PLAYER' });
  }
  const other = { ...call, tableName: 'Other' };
  expect((await backEnd.refused(op.EnsureSeatDocument, other)).code).toBe('IDEMPOTENCY_CONFLICT');
  await backEnd.ok(op.RemoveSeatDocument, { id });
  expect((await backEnd.refused(op.EnsureSeatDocument, call)).code).toBe('NOT_FOUND');
});

test('a back end finds a user without making a seat, and forgets them', async () => {
  const [table, user, name] = [randomUUID(), randomUUID(), randomUUID()];
  const player = await seated({ table, user, name });
  await player.ok(op.RollNotationDocument);
  const find = async (id) =>
    (await backEnd.ok(`{ table(externalId: "${table}") { seats(externalId: "${id}") { id } } }`))
      .seats;
  expect([await find(user), await find('other')]).toEqual([[{ id: player.seat.id }], []]);

  await backEnd.ok(op.RemoveSeatDocument, player.seat);
  await backEnd.ok(op.UpdateSeatDocument, { id: player.seat.id, name: 'Gone' });
  expect(await find(user)).toEqual([]);
  const rows = await times(3, (at) =>
    api.query(`select * from ${['seats', 'rolls', 'receipts'][at]}`),
  );
  expect(JSON.stringify(rows)).not.toMatch(new RegExp(`${user}|${name}`));
  const { rolls } = await backEnd.ok(
    `{ table(externalId: "${table}") { rolls { nodes { seat { name } } } } }`,
  );
  expect(rolls.nodes).toEqual([{ seat: { name: 'Gone' } }]);
});

test('the key deletes a table, and can retry that', async () => {
  const host = await seated({ role: 'HOST' });
  const remove = `mutation { deleteTable(id: "${host.seat.table.id}", idempotencyKey: "${randomUUID()}") }`;
  expect(await backEnd.ok(remove)).toBe(await backEnd.ok(remove));
  expect((await host.refused(op.ViewerDocument)).code).toBe('UNAUTHENTICATED');
  for (const id of [host.seat.table.id, 'x\0']) {
    for (const operation of [
      op.DeleteTableDocument,
      op.RemoveSeatDocument,
      op.UpdateSeatDocument,
    ]) {
      expect((await backEnd.refused(operation, { id })).code).toBe('NOT_FOUND');
    }
  }
});

test('a prefix is plain text, with letter case', async () => {
  const own = (await serve({ apiKey: KEY })).as(KEY);
  const ids = [
    'G:1',
    'g',
    'g%1',
    'g1',
    'g:',
    'g:1',
    'g:2',
    'g:é',
    'g:🎲',
    'g:\u{10FFFF}x',
    'g;',
    'g_1',
    'h',
  ];
  await Promise.all(ids.map((table) => own.ok(op.EnsureSeatDocument, { table })));
  const beforeAll = (await own.ok(op.TablesDocument, { first: 1 })).pageInfo.endCursor;
  for (const prefix of ['', 'g', 'G', 'g:', 'g%', 'g_', 'g:🎲', 'g\\', 'z']) {
    const found = [];
    let page = { pageInfo: { hasNextPage: true, endCursor: prefix === 'g:' ? beforeAll : null } };
    while (page.pageInfo.hasNextPage) {
      page = await own.ok(op.TablesDocument, { prefix, first: 4, after: page.pageInfo.endCursor });
      found.push(...page.nodes.map(({ externalId }) => externalId));
    }
    expect(found).toEqual(ids.filter((id) => id.startsWith(prefix)));
  }
  expect((await own.refused(op.TablesDocument, { prefix: '\0' })).argument).toBe(
    'externalIdPrefix',
  );
});

test("removing a seat frees its external id, and deleting a table the table's", async () => {
  const table = randomUUID();
  const [host, player] = [
    await seated({ table, user: 'bot', role: 'HOST' }),
    await seated({ table }),
  ];
  await host.ok(op.RemoveSeatDocument, player.seat);
  expect((await player.refused(op.ViewerDocument)).code).toBe('UNAUTHENTICATED');
  expect((await seated({ table })).seat.id).not.toBe(player.seat.id);

  await host.ok(op.DeleteTableDocument, host.seat.table);
  expect(await backEnd.ok(op.GetTableDocument, { table })).toBeNull();
  expect((await seated({ table })).seat.table.id).not.toBe(host.seat.table.id);
});

test.each([
  ['', 'BAD_USER_INPUT'],
  ['a\0', 'BAD_USER_INPUT'],
  ['x'.repeat(256), 'LIMIT_EXCEEDED'],
])('the external id %j is refused', async (id, code) => {
  for (const [operation, variables, argument] of [
    [op.EnsureSeatDocument, { table: id }, 'tableExternalId'],
    [op.EnsureSeatDocument, { user: id }, 'externalId'],
    [op.GetTableDocument, { table: id }, 'externalId'],
  ]) {
    expect(await backEnd.refused(operation, variables)).toMatchObject({ code, argument });
  }
});

test("the key acts as a seat, with no more than the seat's rights", async () => {
  const player = await seated();
  expect((await player.ok(op.RollNotationDocument)).seat.id).toBe(player.seat.id);
  for (const [operation, variables] of [
    [op.CreateSeatDocument],
    [op.ReissueTokenDocument, player.seat],
    [op.EnsureSeatDocument],
    [op.TablesDocument],
  ]) {
    expect((await player.refused(operation, variables)).code).toBe('FORBIDDEN');
  }
});

test('Dice-Seat needs the key, and a seat that exists', async () => {
  const [host, open] = [await backEnd.startTable(), await serve()];
  const openHost = await open.startTable();
  for (const caller of [
    api.actingAs(host.seat),
    host.actingAs(host.seat),
    open.actingAs(openHost.seat),
    backEnd.actingAs({ id: randomUUID() }),
    backEnd.actingAs({ id: '' }),
  ]) {
    expect(await caller.send(op.ViewerDocument)).toMatchObject({
      status: 401,
      errors: [{ extensions: { code: 'UNAUTHENTICATED' } }],
    });
    expect((await caller.subscribe().ended).code).toBe('UNAUTHENTICATED');
  }
});

test("a back end's subscription outlasts the seat's tokens, and ends with the seat", async () => {
  const table = randomUUID();
  const [host, player] = [
    await seated({ table, user: 'bot', role: 'HOST' }),
    await seated({ table }),
  ];
  const { sequences, ended } = player.subscribe({ after: 0 });
  await player.ok(op.RollNotationDocument);
  await until(() => sequences().length === 1);
  const { token } = await backEnd.ok(op.ReissueTokenDocument, player.seat);
  await api.as(token).ok(op.RollNotationDocument);
  await until(() => sequences().length === 2);
  await host.ok(op.RemoveSeatDocument, player.seat);
  expect((await ended).code).toBe('UNAUTHENTICATED');
});

test('only hosts and the key see external ids, and an export has none', async () => {
  const [table, user] = [randomUUID(), randomUUID()];
  const host = await seated({ table, user, role: 'HOST' });
  const query = '{ viewer { externalId table { externalId } } }';
  expect(await host.ok(query)).toEqual({ externalId: user, table: { externalId: table } });
  expect(await (await seated({ table })).ok(query)).toEqual({
    externalId: null,
    table: { externalId: null },
  });
  await host.ok(op.RollNotationDocument);
  expect(JSON.stringify(await logOf(host))).not.toMatch(new RegExp(`${table}|${user}`));
});

test('`table` shows the key what a spectator sees', async () => {
  const table = randomUUID();
  const host = await seated({ table, role: 'HOST' });
  const spectator = await seated({ table, user: 'watcher', role: 'SPECTATOR' });
  const die = await host.ok(op.CreateDieDocument);
  await host.ok(op.ThrowDieDocument, die);
  await host.ok(op.ThrowDieDocument, { id: die.id, hidden: true });
  await host.ok(op.RollBlindDocument);
  const fields = '{ rolls { entries { __typename } nodes { die { isCovered dots } } } }';
  const seen = await backEnd.ok(`{ table(externalId: "${table}") ${fields} }`);
  expect(seen.rolls.nodes).toEqual([{ die: { isCovered: true, dots: 0 } }]);
  expect(seen).toEqual((await spectator.ok(`{ viewer { table ${fields} } }`)).table);
});

test('`tables` pages through the tables that have an external id, and no others', async () => {
  const own = (await serve({ apiKey: KEY })).as(KEY);
  await own.startTable();
  const ids = upTo(5).map((number) => `table${number}`);
  await Promise.all(ids.map((table) => own.ok(op.EnsureSeatDocument, { table })));

  const pages = [];
  do
    pages.push(
      await own.ok(op.TablesDocument, { first: 2, after: pages.at(-1)?.pageInfo.endCursor }),
    );
  while (pages.at(-1).pageInfo.hasNextPage);
  expect(pages.flatMap(({ nodes }) => nodes.map(({ externalId }) => externalId))).toEqual(ids);
  expect(pages.map(({ pageInfo }) => pageInfo.hasPreviousPage)).toEqual([false, true, true]);
  const afterFirst = await own.ok(op.TablesDocument, { after: pages[0].edges[0].cursor });
  expect(afterFirst.nodes).toHaveLength(4);
  expect((await own.refused(op.TablesDocument, { after: 'nonsense' })).argument).toBe('after');
  expect((await own.refused(op.TablesDocument, { first: 101 })).code).toBe('LIMIT_EXCEEDED');
});

describe('node', () => {
  async function everythingOf(host) {
    const creations = [
      op.CreateDieDocument,
      op.CreateRollerDocument,
      op.CreateFactoryDocument,
      op.CreateBagDocument,
    ];
    const things = await Promise.all(creations.map((create) => host.ok(create)));
    return host.seat ? [...things, host.seat, host.seat.table] : things;
  }
  const typesFor = (caller, objects) =>
    Promise.all(
      objects.map(async ({ id }) => (await caller.ok(op.GetNodeDocument, { id }))?.__typename),
    );
  const TYPES = ['Die', 'DiceRoller', 'Factory', 'Bag', 'Seat', 'Table'];

  test("finds each type within the caller's scope, and nothing beyond it", async () => {
    const [host, other] = await times(2, () => backEnd.startTable());
    const [inside, outside] = [await everythingOf(host), await everythingOf(backEnd)];
    expect(await typesFor(await host.invite('SPECTATOR'), inside)).toEqual(TYPES);
    expect(await typesFor(backEnd, outside)).toEqual(TYPES.slice(0, 4));
    for (const [caller, objects] of [
      [other, inside],
      [backEnd, inside],
      [host, [...outside, { id: 'x\0' }, { id: randomUUID() }]],
    ]) {
      expect((await typesFor(caller, objects)).filter(Boolean)).toEqual([]);
    }
  });

  test('shows the key what is at a table with an external id', async () => {
    expect(await typesFor(backEnd, await everythingOf(await seated({ role: 'HOST' })))).toEqual(
      TYPES,
    );
  });
});
