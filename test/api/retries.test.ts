// Retries of the mutations that are not rolls. Those of rolls are in idempotency.test.ts.
import { hash, randomUUID } from 'node:crypto';
import { buildDiceSchema } from '../../src/resolvers/schema';
import { sweep } from '../../src/services/maintenance';
import * as op from '../generated/graphql';
import { times, until } from '../support/scratch';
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

test('every mutation takes a key, as its last argument', () => {
  const fields = Object.values(buildDiceSchema().getMutationType().getFields());
  const typeOfKey = ({ args }) => `${args.at(-1).name}: ${args.at(-1).type}`;
  expect(new Set(fields.map(typeOfKey))).toEqual(new Set(['idempotencyKey: String']));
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

test('a reveal that arrives late opens no roll that its host had not seen', async () => {
  const host = await api.startTable();
  const bag = await host.ok(op.CreateBagDocument, { items: [{ name: 'card', count: 9 }] });
  const stateOf = () => host.ok('{ viewer { table { commitment hiddenCommitment revealCount } } }');
  const makeSecret = [
    () => host.ok(op.ThrowDocument, { hidden: true }),
    () => host.ok(op.RollBlindDocument),
    () => host.ok(op.DrawDocument, { id: bag.id, hidden: true }),
    // This draw is open, but the bag is now covered.
    () => host.ok(op.DrawDocument, bag),
  ];
  for (const [through, roll] of makeSecret.entries()) {
    await roll();
    const before = await stateOf();
    expect(await host.refused(op.RevealAllDocument, { through })).toMatchObject({
      code: 'BAD_USER_INPUT',
      argument: 'throughSequence',
    });
    expect(await stateOf()).toEqual(before);
  }
  await host.ok('mutation { revealSecret(throughSequence: 0) { id } }');
  await host.ok(op.RollNotationDocument);
  await host.ok(op.RevealAllDocument, { through: 4 });
  expect((await host.entries()).filter(({ isHidden }) => isHidden)).toEqual([]);
});

test('concurrent retries of createTable make one table, and every token works', async () => {
  const [key, name] = [randomUUID(), randomUUID()];
  const grants = await times(10, () => api.ok(keyed(`createTable(name: "${name}")`, key, GRANT)));
  expect(await api.countRows(`tables where name = '${name}'`)).toBe(1);
  for (const { token } of grants) expect(await viewerOf(token)).toBe(grants[0].seat.id);
});

describe.each([
  ['a roll', op.RollNotationDocument],
  ['another change', op.CreateSeatDocument],
])('after %s, the key of createTable is of no use to one who guesses it', (_, change) => {
  test.each([0, 1])('when the host has token %i', async (own) => {
    const create = keyed('createTable(name: "T")', `${randomUUID()}-0`, GRANT);
    const grants = [await api.ok(create), await api.ok(create), await api.ok(create)];
    const callers = grants.map(({ token }) => api.as(token));
    const feeds = callers.map((each) => each.subscribe({}, { operation: op.TableChangedDocument }));
    await until(() => feeds.every(({ rolls }) => rolls.length === 1));

    await callers[own].ok(change);
    expect(await api.refused(create)).toMatchObject({
      code: 'FORBIDDEN',
      message: expect.stringContaining('use a new key'),
    });
    for (const other of [1 - own, 2]) {
      expect(await viewerOf(grants[other].token)).toBeUndefined();
      expect((await feeds[other].ended).code).toBe('UNAUTHENTICATED');
    }
    await callers[own].ok(op.RollNotationDocument);
    await until(() => feeds[own].rolls.length > 1);
  });

  test("a retry's token works throughout the change that makes it the only one", async () => {
    for (let round = 0; round < 10; round++) {
      const create = keyed('createTable(name: "T")', randomUUID(), GRANT);
      await api.ok(create);
      const { token, seat } = await api.ok(create);
      const [, viewers] = await Promise.all([
        api.as(token).ok(change),
        times(4, () => viewerOf(token)),
      ]);
      expect(viewers).toEqual(Array(4).fill(seat.id));
    }
  });

  test('no retry that races with the change is left with a token', async () => {
    for (let round = 0; round < 5; round++) {
      const create = keyed('createTable(name: "T")', randomUUID(), GRANT);
      const host = api.as((await api.ok(create)).token);
      const tokens = [];
      const guessing = times(3, async () => {
        for (let grant; (grant = (await api.send(create)).data.createTable);) {
          tokens.push(grant.token);
        }
      });
      await until(() => tokens.length > 0);
      await Promise.all([host.ok(change), guessing]);
      expect((await Promise.all(tokens.map(viewerOf))).filter(Boolean)).toEqual([]);
    }
  });

  test('of two tokens that race to make it, one is left', async () => {
    const create = keyed('createTable(name: "T")', randomUUID(), GRANT);
    const grants = [await api.ok(create), await api.ok(create)];
    const answers = await times(2, (at) => api.as(grants[at].token).send(change));
    const codes = answers.map(({ errors }) => errors?.[0].extensions.code);
    expect(codes.sort()).toEqual(['UNAUTHENTICATED', undefined]);
  });
});

test('behind an API key, createTable can be retried after the seat has been used', async () => {
  const backEnd = (await serve({ apiKey: 'the-api-key-of-tests' })).as('the-api-key-of-tests');
  const create = keyed('createTable(name: "T")', randomUUID(), GRANT);
  const first = await backEnd.ok(create);
  await backEnd.as(first.token).ok(op.RollNotationDocument);
  for (const { token } of [await backEnd.ok(create), first]) {
    expect((await backEnd.as(token).ok(op.RollNotationDocument)).seat.id).toBe(first.seat.id);
  }
});

test("a host's keys give nothing to the seats that read them, nor to itself once demoted", async () => {
  const host = await api.startTable();
  const [other, player] = [await host.invite('HOST'), await host.invite()];
  const calls = [
    keyed('createSeat(name: "Ann", role: HOST)', randomUUID(), GRANT),
    keyed(`reissueToken(seatId: "${(await host.invite()).seat.id}")`, randomUUID(), GRANT),
    keyed(
      `rollNotation(notation: "1d6", hidden: true, forSeatId: "${other.seat.id}")`,
      randomUUID(),
    ),
  ];
  for (const call of calls) await host.ok(call);
  await other.ok(op.UpdateSeatDocument, { id: host.seat.id, role: 'PLAYER' });
  for (const caller of [api, player, host]) {
    for (const call of calls) expect((await caller.refused(call)).code).toBe('FORBIDDEN');
  }
});

test('receipts have the fingerprints that earlier releases stored', async () => {
  const own = await serve({ apiKey: 'the-api-key-of-tests' });
  const backEnd = own.as('the-api-key-of-tests');
  const ensure = 'ensureSeat(tableExternalId: "t", externalId: "u", name: "Ann")';
  const { id: to } = await backEnd.ok(keyed(ensure, randomUUID()));
  await backEnd.ok(op.UpdateSeatDocument, { id: to, role: 'HOST' });
  const host = backEnd.actingAs({ id: to });
  const [die, bag] = [await host.ok(op.CreateDieDocument), await host.ok(op.CreateBagDocument)];
  await host.ok(keyed(`giveDie(id: "${die.id}", toSeatId: "${to}")`, 'a'));
  await host.ok(keyed(`refillBag(id: "${bag.id}", items: { name: "x" })`, 'b'));
  await host.ok(keyed('setTableRules(maxRerolls: null, playersMayHide: true)', 'c'));
  await host.ok(keyed('revealSecret()', 'd'));

  const expected = [
    ['ensureSeat', 'name', 'Ann', 'role', 'PLAYER', 'tableExternalId', 't', 'externalId', 'u'],
    ['giveDie', 'toSeatId', to, 'id', die.id],
    ['refillBag', 'items', [['name', 'x', 'count', 1]], 'id', bag.id],
    ['setTableRules', 'playersMayHide', true, 'maxRerolls', null],
    ['revealSecret', 'includingHidden', false],
  ].map((fields) => hash('sha256', JSON.stringify(fields), 'base64'));
  const stored = await own.query('select fingerprint from receipts');
  expect(stored.map(({ fingerprint }) => fingerprint).sort()).toEqual(expected.sort());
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
