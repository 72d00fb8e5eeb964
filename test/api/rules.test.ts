// A table's rules, what holds with none, and rolling for a seat.
import * as op from '../generated/graphql';
import { times, until } from '../support/scratch';
import { serve } from '../support/server';

let api, host, ann, bob, cat, spectator;
beforeAll(async () => (api = await serve()));
beforeEach(async () => {
  host = await api.startTable();
  [ann, bob, cat] = await times(3, (at) => host.invite('PLAYER', ['Ann', 'Bob', 'Cat'][at]));
  spectator = await host.invite('SPECTATOR');
});

const codeOf = async (caller, operation, variables) =>
  (await caller.send(operation, variables)).errors?.[0].extensions.code ?? 'ok';
const idsOf = (...callers) => callers.map(({ seat }) => seat.id);
const give = (from, { id }, to) => codeOf(from, op.GiveRollerDocument, { id, to: to.seat.id });

test('the rules start open, and one that is left out stays as it is', async () => {
  const start = {
    playersMayCreate: true,
    playersMayRollNotation: true,
    playersMayGive: true,
    maxRerolls: null,
    turnOrder: [],
  };
  expect(await host.ok(op.SetRulesDocument)).toEqual(start);
  const changes = { give: false, maxRerolls: 2, turnOrder: idsOf(bob, ann) };
  const set = {
    ...start,
    playersMayGive: false,
    maxRerolls: 2,
    turnOrder: [{ name: 'Bob' }, { name: 'Ann' }],
  };
  expect(await host.ok(op.SetRulesDocument, changes)).toEqual(set);
  expect(await host.ok(op.SetRulesDocument, { give: null, turnOrder: null })).toEqual(set);
  const lifted = { give: true, maxRerolls: null, turnOrder: [] };
  expect(await host.ok(op.SetRulesDocument, lifted)).toEqual(start);
});

test('bad rules are refused, and change nothing', async () => {
  const other = await api.startTable();
  for (const [changes, code] of [
    [{ maxRerolls: -1 }, 'BAD_USER_INPUT'],
    [{ turnOrder: idsOf(ann, bob, ann) }, 'BAD_USER_INPUT'],
    [{ turnOrder: idsOf(ann, spectator) }, 'BAD_USER_INPUT'],
    [{ turnOrder: idsOf(ann, other) }, 'NOT_FOUND'],
  ]) {
    expect(await host.refused(op.SetRulesDocument, { give: false, ...changes })).toMatchObject({
      code,
      argument: Object.keys(changes)[0],
    });
  }
  expect(await host.ok(op.SetRulesDocument)).toMatchObject({ playersMayGive: true, turnOrder: [] });
});

test('each rule that is turned off binds players, and not hosts', async () => {
  await host.ok(op.SetTableRulesDocument, { hide: true });
  const [die, factory] = [
    await ann.ok(op.CreateDieDocument),
    await ann.ok(op.CreateFactoryDocument),
  ];
  const calls = {
    create: [
      [op.CreateDieDocument],
      [op.CreateRollerDocument],
      [op.CreateFactoryDocument],
      [op.MakeDieDocument, factory],
    ],
    notation: [[op.RollNotationDocument], [op.RollBlindDocument]],
    give: [[op.GiveDieDocument, { id: die.id, to: ann.seat.id }]],
  };
  for (const [rule, itsCalls] of Object.entries(calls)) {
    for (const call of itsCalls) expect(await codeOf(ann, ...call)).toBe('ok');
    await host.ok(op.SetRulesDocument, { [rule]: false });
    for (const call of itsCalls) {
      expect([await codeOf(ann, ...call), await codeOf(host, ...call)]).toEqual([
        'FORBIDDEN',
        'ok',
      ]);
    }
  }
  expect(await codeOf(ann, op.RollDieDocument, die)).toBe('ok');
});

test("maxRerolls counts a player's rerolls along one line of rolls", async () => {
  await host.ok(op.SetTableRulesDocument, { reroll: true });
  await host.ok(op.SetRulesDocument, { maxRerolls: 2 });
  const reroll = (caller, sequence) => codeOf(caller, op.RerollDocument, { sequence });
  await ann.ok(op.RollNotationDocument);
  const outcomes = [await reroll(ann, 1), await reroll(host, 2), await reroll(ann, 3)];
  outcomes.push(await reroll(ann, 4), await reroll(host, 4), await reroll(ann, 5));
  expect(outcomes).toEqual(['ok', 'ok', 'ok', 'FORBIDDEN', 'ok', 'FORBIDDEN']);

  const { sequence } = await ann.ok(op.RollNotationDocument);
  expect(await reroll(ann, sequence)).toBe('ok');
});

test('with a turn order, a cup goes only to the next seat that is still there', async () => {
  await host.ok(op.SetRulesDocument, { turnOrder: idsOf(ann, bob, cat) });
  const cup = await ann.ok(op.CreateCupDocument, { throws: 1 });
  expect(await ann.refused(op.GiveRollerDocument, { id: cup.id, to: cat.seat.id })).toEqual({
    code: 'FORBIDDEN',
    message: 'a player may give only to the next seat in the turn order: Bob',
  });
  expect([await give(ann, cup, bob), await give(bob, cup, ann)]).toEqual(['ok', 'FORBIDDEN']);
  expect([await give(bob, cup, cat), await give(cat, cup, ann)]).toEqual(['ok', 'ok']);
  await host.ok(op.RemoveSeatDocument, bob.seat);
  expect(await give(ann, cup, cat)).toBe('ok');

  const latecomer = await host.invite();
  expect(await give(host, cup, latecomer)).toBe('ok');
  expect(await give(latecomer, cup, ann)).toBe('FORBIDDEN');
  for (const { seat } of [ann, cat]) await host.ok(op.RemoveSeatDocument, seat);
  expect(await give(latecomer, cup, host)).toBe('FORBIDDEN');
  await host.ok(op.SetRulesDocument, { turnOrder: [] });
  expect(await give(latecomer, cup, host)).toBe('ok');
});

test('a player who is alone in the turn order gains no throw', async () => {
  await host.ok(op.SetRulesDocument, { turnOrder: idsOf(ann) });
  const cup = await ann.ok(op.CreateCupDocument, { throws: 1 });
  await ann.ok(op.RollRollerDocument, cup);
  expect(await give(ann, cup, ann)).toBe('ok');
  expect(await codeOf(ann, op.RollRollerDocument, cup)).toBe('FORBIDDEN');
});

test('nothing can be given to a spectator', async () => {
  const cup = await ann.ok(op.CreateCupDocument);
  expect([await give(ann, cup, spectator), await give(host, cup, spectator)]).toEqual([
    'FORBIDDEN',
    'FORBIDDEN',
  ]);
});

test("a player may have made 100 things, and never uses up the hosts' room", async () => {
  const fields = Array.from({ length: 100 }, (_, at) => `a${at}: createFactory(sides: 2) { id }`);
  const hundred = `mutation { ${fields.join(' ')} }`;
  const factory = await ann.ok(hundred);
  expect(await ann.refused(op.CreateDieDocument)).toMatchObject({
    code: 'LIMIT_EXCEEDED',
    message: expect.stringContaining('at most 100'),
  });
  await host.ok(op.DeleteFactoryDocument, factory);
  await ann.ok(op.CreateFactoryDocument);

  await times(9, async () => (await host.invite()).ok(hundred));
  expect(await codeOf(bob, op.CreateFactoryDocument)).toBe('LIMIT_EXCEEDED');
  expect(await codeOf(host, op.CreateFactoryDocument)).toBe('ok');
});

describe('rolling for a seat', () => {
  const rollFor = (caller, { seat }, variables) =>
    caller.ok(op.RollForSeatDocument, { to: seat.id, ...variables });

  test('the roll belongs to that seat, which sees it hidden, live and afterwards', async () => {
    const followers = [ann, bob].map((seat) =>
      seat.subscribe({ after: 0 }, { operation: op.LoggedDocument }),
    );
    const roll = await rollFor(host, ann, { hidden: true });
    expect(roll).toMatchObject({
      seat: { id: ann.seat.id },
      rolledBy: { id: host.seat.id },
      proof: { version: 2 },
    });
    await until(() => followers.every(({ rolls }) => rolls.length === 1));
    const seen = [{ __typename: 'Roll', total: roll.total }, { __typename: 'HiddenRoll' }];
    expect(followers.map(({ rolls }) => rolls[0])).toMatchObject(seen);
    expect([...(await ann.entries()), ...(await bob.entries())]).toMatchObject(seen);
  });

  test('a stalling player sees the cup that a host throws hidden for them', async () => {
    const { id } = await ann.ok(op.CreateCupDocument);
    const { total } = await host.ok(
      `mutation { rollDiceRoller(id: "${id}", hidden: true, forSeatId: "${ann.seat.id}") { total } }`,
    );
    const totals = await times(
      2,
      async (at) => (await [ann, bob][at].ok(op.GetRollerDocument, { id })).total,
    );
    expect(totals).toEqual([total, -1]);
  });

  test("the key stays the host's, and a player who copies it gets other dice", async () => {
    const variables = { notation: '20d1000', key: 'copied' };
    const dealt = await rollFor(host, ann, variables);
    expect(await rollFor(host, ann, variables)).toEqual(dealt);
    expect(await codeOf(host, op.RollForSeatDocument, { ...variables, to: bob.seat.id })).toBe(
      'IDEMPOTENCY_CONFLICT',
    );
    expect((await ann.ok(op.RollForSeatDocument, variables)).dice).not.toEqual(dealt.dice);
  });

  test("a host's reroll names the host, and a roll for one's own seat names no one", async () => {
    expect((await rollFor(ann, ann)).rolledBy).toBeNull();
    expect(
      await host.ok(
        'mutation { reroll(sequence: 1, dieNumbers: [1]) { seat { name } rolledBy { name } } }',
      ),
    ).toEqual({
      seat: { name: 'Ann' },
      rolledBy: { name: 'Host' },
    });
  });

  test('it takes a host, and a seat that can play at that table', async () => {
    await host.ok(op.RemoveSeatDocument, cat.seat);
    const other = await api.startTable();
    const attempts = [
      [ann, bob],
      [api, ann],
      [host, spectator],
      [host, cat],
      [host, other],
    ];
    const codes = attempts.map(([caller, { seat }]) =>
      codeOf(caller, op.RollForSeatDocument, { to: seat.id }),
    );
    expect(await Promise.all(codes)).toEqual([
      'FORBIDDEN',
      'FORBIDDEN',
      'FORBIDDEN',
      'NOT_FOUND',
      'NOT_FOUND',
    ]);
    expect(await host.entries()).toEqual([]);
  });
});
