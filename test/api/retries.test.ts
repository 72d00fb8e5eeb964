// Retries of the mutations that are not rolls. Those of rolls are in idempotency.test.ts.
import { randomUUID } from 'node:crypto';
import { buildDiceSchema } from '../../src/resolvers/schema';
import { sweep } from '../../src/services/maintenance';
import * as op from '../generated/graphql';
import { times } from '../support/scratch';
import { serve } from '../support/server';

const DAY = 86_400_000;
let api;
let now = Date.UTC(2030, 0, 1);
beforeAll(async () => (api = await serve({}, { clock: () => now })));

const CONFLICT = { code: 'IDEMPOTENCY_CONFLICT', argument: 'idempotencyKey' };
const GRANT = '{ token seat { id table { id } } }';

/** `call` is a field with its arguments, such as `createDie(sides: 4)`. */
const keyed = (call, key, selection = '{ id }') =>
  `mutation { ${call.replace('(', `(idempotencyKey: "${key}" `)} ${selection} }`;
const viewerOf = async (token) => (await api.as(token).send('{ viewer { id } }')).data?.viewer.id;

test('every mutation takes a key', () => {
  const fields = Object.values(buildDiceSchema().getMutationType().getFields());
  const typeOfKey = ({ args }) => String(args.find(({ name }) => name === 'idempotencyKey')?.type);
  expect(new Set(fields.map(typeOfKey))).toEqual(new Set(['String']));
});

test('a retried gift gives no second throw', async () => {
  const host = await api.startTable();
  const player = await host.invite();
  const cup = await host.ok(op.CreateCupDocument, { throws: 1 });
  const gift = `giveDiceRoller(id: "${cup.id}", toSeatId: "${player.seat.id}")`;
  const give = () => host.ok(keyed(gift, 'turn 1', '{ throwsLeft }'));
  expect(await give()).toEqual({ throwsLeft: 1 });
  await player.ok(op.RollRollerDocument, cup);
  expect(await give()).toEqual({ throwsLeft: 0 });
});

test('a retried reveal does not expose a roll made in between', async () => {
  const host = await api.startTable();
  const reveal = keyed('revealSecret(includingHidden: true)', 'k', '{ hiddenCommitment }');
  const first = await host.ok(reveal);
  await host.ok(op.ThrowDocument, { hidden: true });
  expect(await host.ok(reveal)).toEqual(first);
  expect(await host.entries()).toMatchObject([{ isHidden: true }]);
});

test('concurrent retries of createTable make one table, and every token works', async () => {
  const [key, name] = [randomUUID(), randomUUID()];
  const grants = await times(10, () => api.ok(keyed(`createTable(name: "${name}")`, key, GRANT)));
  expect(await api.countRows(`tables where name = '${name}'`)).toBe(1);
  for (const { token } of grants) {
    expect((await api.as(token).ok(op.RollNotationDocument)).seat.id).toBe(grants[0].seat.id);
  }
});

test('the database holds neither a token nor the key that would give one', async () => {
  const key = randomUUID();
  const grants = await times(2, () => api.ok(keyed('createTable(name: "T")', key, GRANT)));
  const rows = await times(3, (at) =>
    api.query(`select * from ${['seats', 'extra_tokens', 'receipts'][at]}`),
  );
  expect(rows.map(({ length }) => length > 0)).toEqual([true, true, true]);
  for (const secret of [key, ...grants.map(({ token }) => token.slice('seat_'.length))]) {
    expect(JSON.stringify(rows)).not.toContain(secret);
  }
});

test.each([
  ['removed', op.RemoveSeatDocument, 'NOT_FOUND'],
  ['given a newer token', op.ReissueTokenDocument, 'FORBIDDEN'],
])('once its seat is %s, a retry fails and its tokens are dead', async (_, end, code) => {
  const host = await api.startTable();
  const invite = keyed('createSeat(name: "Ann")', 'k', GRANT);
  const grants = [await host.ok(invite), await host.ok(invite)];
  const { id } = grants[0].seat;
  expect(await times(2, (at) => viewerOf(grants[at].token))).toEqual([id, id]);
  const subscription = api
    .as(grants[1].token)
    .subscribe({}, { operation: op.TableChangedDocument });

  await host.ok(end, { id });
  expect((await host.refused(invite)).code).toBe(code);
  expect(await times(2, (at) => viewerOf(grants[at].token))).toEqual([undefined, undefined]);
  expect((await subscription.ended).code).toBe('UNAUTHENTICATED');
});

test('a retried reissueToken leaves the first answer working', async () => {
  const host = await api.startTable();
  const player = await host.invite();
  const { id } = player.seat;
  const reissue = keyed(`reissueToken(seatId: "${id}")`, 'k', GRANT);
  const tokens = [player.token, (await host.ok(reissue)).token, (await host.ok(reissue)).token];
  expect(await times(3, (at) => viewerOf(tokens[at]))).toEqual([undefined, id, id]);
});

test('a retried delete answers as the first did, unless it ended its own token', async () => {
  const host = await api.startTable();
  for (const caller of [api, host]) {
    const { id } = await caller.ok(op.CreateDieDocument);
    const remove = keyed(`deleteDie(id: "${id}")`, randomUUID(), '');
    expect([await caller.ok(remove), await caller.ok(remove)]).toEqual([id, id]);
  }
  const deleteTable = keyed(`deleteTable(id: "${host.seat.table.id}")`, 'k', '');
  await host.ok(deleteTable);
  expect((await host.refused(deleteTable)).code).toBe('UNAUTHENTICATED');
});

test('a retry does not make again what has been deleted since', async () => {
  const create = keyed('createDie(sides: 4)', randomUUID());
  await api.ok(op.DeleteDieDocument, await api.ok(create));
  expect((await api.refused(create)).code).toBe('NOT_FOUND');
});

test('the same call, differently written, is a retry; any other is a conflict', async () => {
  const host = await api.startTable();
  const first = await host.ok(keyed('createBag(items: [{ name: "a" }])', 'bag'));
  for (const same of [
    'createBag(name: null, refillsWhenEmpty: false, items: { count: 1, name: "a" })',
    'createBag(items: [{ name: "a", value: null, count: null }], refillsWhenEmpty: null)',
  ]) {
    expect(await host.ok(keyed(same, 'bag'))).toEqual(first);
  }
  for (const same of ['revealSecret()', 'revealSecret(includingHidden: false)'])
    await host.ok(keyed(same, 'reveal'));
  await host.ok(keyed('setTableRules(playersMayHide: true)', 'rules'));
  await host.ok(keyed('rollNotation(notation: "1d6")', 'roll'));
  for (const [call, key] of [
    ['createBag(items: [{ name: "b" }])', 'bag'],
    ['createDie(sides: 4)', 'bag'],
    ['rollNotation(notation: "1d6")', 'bag'],
    ['createDie(sides: 4)', 'roll'],
    ['setTableRules(playersMayHide: true, maxRerolls: null)', 'rules'],
  ]) {
    expect(await host.refused(keyed(call, key))).toMatchObject(CONFLICT);
  }
});

test('a refused call does not use up its key', async () => {
  const host = await api.startTable();
  await host.refused(keyed('giveDie(id: "none", toSeatId: "none")', 'k'));
  expect(await host.ok(keyed('createDie(sides: 4)', 'k', '{ sides }'))).toEqual({ sides: 4 });
});

test('a key is unique to its seat, and with none needs 16 characters', async () => {
  const host = await api.startTable();
  const create = keyed('createDie(sides: 4)', 'k');
  expect(await host.ok(create)).not.toEqual(await (await host.invite()).ok(create));
  expect(await api.refused(create)).toMatchObject({
    code: 'BAD_USER_INPUT',
    message: expect.stringContaining('16 characters'),
  });
  expect((await host.refused(keyed('createDie(sides: 4)', ' '))).message).toContain('blank');
});

test('a key belongs to one mutation of a request, and to no later one', async () => {
  const host = await api.startTable();
  const create = 'createDie(idempotencyKey: "k") { id }';
  const { data, errors } = await host.send(
    `mutation { a: ${create} b: ${create} c: createDie { id } }`,
  );
  expect(errors).toMatchObject([{ path: ['b'], extensions: CONFLICT }]);
  expect(data.c.id).not.toBe(data.a.id);
});

test('a key outlives a restart, lasts 24 hours, and is then swept away', async () => {
  const create = keyed('createFactory(sides: 4)', randomUUID());
  const first = await api.ok(create);
  const restarted = await serve({ database: api.database }, { clock: () => now });
  now += DAY - 1;
  await sweep(api.runtime.database, now);
  expect(await restarted.ok(create)).toEqual(first);
  now += 1;
  const second = await api.ok(create);
  expect([second.id === first.id, await api.ok(create)]).toEqual([false, second]);

  await sweep(api.runtime.database, now + DAY);
  expect(await api.countRows('receipts')).toBe(0);
});
