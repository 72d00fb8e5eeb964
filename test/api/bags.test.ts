import { randomUUID } from 'node:crypto';
import * as op from '../generated/graphql';
import { spawnServer } from '../support/command';
import { scratchDatabase, times, upTo } from '../support/scratch';
import { serve } from '../support/server';

let api;
beforeAll(async () => (api = await serve()));

const named = (...names) => names.map((name) => ({ name }));
const DECK = upTo(52).map((number) => ({ name: `card ${number}` }));
const namesOf = ({ dice }) => dice.map(({ faceName }) => faceName);
const countsOf = ({ itemsLeft }) => itemsLeft?.map(({ count }) => count);
const oddsOf = (caller, { id }, count = 1) =>
  caller.send(`{ bag(id: "${id}") { odds(count: ${count}) { outcomes { total fraction } } } }`);

test('a bag fills in counts and values, and a draw is a roll with a die for each item', async () => {
  const items = [
    { name: 'red', count: 2 },
    { name: 'none', count: 0 },
    { name: 'blue', value: -5 },
  ];
  const bag = await api.ok(op.CreateBagDocument, { items, name: 'Tiles' });
  expect(bag).toMatchObject({
    name: 'Tiles',
    remaining: 3,
    refillsWhenEmpty: false,
    isCovered: false,
    items: [
      { name: 'red', count: 2, value: 1 },
      { name: 'none', count: 0, value: 2 },
      { name: 'blue', count: 1, value: -5 },
    ],
  });

  const roll = await api.ok(op.DrawDocument, { id: bag.id, count: 3 });
  expect(roll).toMatchObject({ total: -3, totals: [-3], bag: { id: bag.id, remaining: 0 } });
  expect(roll.breakdown).toBe(`draw 3 (${namesOf(roll).join(', ')}) = -3`);
  expect(roll.dice.toSorted((a, b) => a.face - b.face)).toEqual([
    { face: 1, faceName: 'red', value: 1, isOrdinary: false },
    { face: 1, faceName: 'red', value: 1, isOrdinary: false },
    { face: 3, faceName: 'blue', value: -5, isOrdinary: false },
  ]);
  const after = await api.ok(op.GetBagDocument, bag);
  expect(countsOf(after)).toEqual([0, 0, 0]);
  expect([after.lastRoll, after.rolls]).toEqual([roll, { totalCount: 1 }]);
});

test('52 concurrent draws take each card once, and the next is refused', async () => {
  const bag = await api.ok(op.CreateBagDocument, { items: DECK });
  const rolls = await times(52, () => api.ok(op.DrawDocument, bag));
  expect(rolls.flatMap(namesOf).sort()).toEqual(DECK.map(({ name }) => name).sort());
  expect(await api.refused(op.DrawDocument, bag)).toEqual({
    code: 'BAD_USER_INPUT',
    argument: 'count',
    message: 'cannot draw 1: the bag is empty',
  });
});

test('another process finds exactly what is left, however many kinds have been drawn from', async () => {
  const database = await scratchDatabase();
  const [here, there] = [await serve({ database }), await spawnServer({ DICE_DATABASE: database })];
  const { id } = await here.ok(op.CreateBagDocument, { items: DECK });
  const drawn = [];
  for (const [server, count] of [
    [here, 5],
    [there, 30],
    [here, 3],
    [there, 4],
    [here, 10],
  ]) {
    drawn.push(...namesOf(await server.ok(op.DrawDocument, { id, count })));
    const left = DECK.map(({ name }) => (drawn.includes(name) ? 0 : 1));
    expect(countsOf(await there.ok(op.GetBagDocument, { id }))).toEqual(left);
  }
  expect(new Set(drawn).size).toBe(52);
});

test('drawing more than is left draws nothing', async () => {
  const bag = await api.ok(op.CreateBagDocument, { items: named('a', 'b') });
  expect((await api.refused(op.DrawDocument, { id: bag.id, count: 3 })).code).toBe(
    'BAD_USER_INPUT',
  );
  expect(await api.ok(op.GetBagDocument, bag)).toMatchObject({ remaining: 2, lastRoll: null });
});

test('a bag that refills does so in the middle of a draw', async () => {
  const bag = await api.ok(op.CreateBagDocument, { items: named('a', 'b', 'c'), refills: true });
  const first = namesOf(await api.ok(op.DrawDocument, { id: bag.id, count: 7 }));
  expect((await api.ok(op.GetBagDocument, bag)).remaining).toBe(2);
  const all = [...first, ...namesOf(await api.ok(op.DrawDocument, { id: bag.id, count: 2 }))];
  expect(
    [0, 3, 6].map((at) =>
      all
        .slice(at, at + 3)
        .sort()
        .join(''),
    ),
  ).toEqual(['abc', 'abc', 'abc']);
  expect((await api.ok(op.GetBagDocument, bag)).remaining).toBe(3);
});

test('refillBag puts everything back, or replaces the contents', async () => {
  const { id } = await api.ok(op.CreateBagDocument, { items: named('a', 'b') });
  await api.ok(op.DrawDocument, { id });
  expect(countsOf(await api.ok(op.RefillBagDocument, { id }))).toEqual([1, 1]);
  expect(
    await api.ok(op.RefillBagDocument, { id, items: [{ name: 'z', count: 4 }] }),
  ).toMatchObject({
    remaining: 4,
    items: [{ name: 'z', count: 4, value: 1 }],
  });
  expect(await api.countRows(`fills where bag_id = '${id}'`)).toBe(1);
  expect((await api.ok(op.GetBagDocument, { id })).rolls.totalCount).toBe(1);
});

test('a retry of a draw takes nothing more, and another count is a conflict', async () => {
  for (const caller of [api, await api.startTable()]) {
    const { id } = await caller.ok(op.CreateBagDocument, { items: DECK });
    const rolls = await times(10, () => caller.ok(op.DrawDocument, { id, count: 5, key: 'deal' }));
    expect(new Set(rolls.map((roll) => roll.id)).size).toBe(1);
    expect((await caller.ok(op.GetBagDocument, { id })).remaining).toBe(47);
    expect((await caller.refused(op.DrawDocument, { id, key: 'deal' })).code).toBe(
      'IDEMPOTENCY_CONFLICT',
    );
  }
});

test('the odds are those of what is left', async () => {
  const bag = await api.ok(op.CreateBagDocument, { items: named('a', 'b', 'c', 'd') });
  const { total: taken } = await api.ok(op.DrawDocument, bag);
  const left = upTo(4).filter((value) => value !== taken);
  expect((await oddsOf(api, bag, 2)).data.bag.odds.outcomes).toEqual(
    left.toReversed().map((value) => ({ total: 10 - taken - value, fraction: '1/3' })),
  );
  expect((await oddsOf(api, bag, 4)).errors[0].extensions.code).toBe('BAD_USER_INPUT');
});

test.each([
  [[], 'BAD_USER_INPUT', 'at least one kind'],
  [[{ name: 'a', count: 0 }], 'BAD_USER_INPUT', 'must not all be 0'],
  [[{ name: 'a' }, { name: 'b', count: -1 }], 'BAD_USER_INPUT', 'item 2'],
  [[{ name: 'a\0' }], 'BAD_USER_INPUT', 'U+0000'],
  [[{ name: 'a', value: 2_000_001 }], 'LIMIT_EXCEEDED', '±2,000,000'],
  [[{ name: 'a', count: 100_001 }], 'LIMIT_EXCEEDED', '100,000 items'],
  [Array(1_001).fill({ name: 'a' }), 'LIMIT_EXCEEDED', '1,000 kinds'],
  [[{ name: 'x'.repeat(1_001) }], 'LIMIT_EXCEEDED', '1,000 characters'],
])('bad items %# are refused, when made and when refilled', async (items, code, words) => {
  const { id } = await api.ok(op.CreateBagDocument);
  const refusal = { code, argument: 'items', message: expect.stringContaining(words) };
  expect(await api.refused(op.CreateBagDocument, { items })).toEqual(refusal);
  expect(await api.refused(op.RefillBagDocument, { id, items })).toEqual(refusal);
});

test('the largest bag gives the largest draw, with long names and extreme values', async () => {
  const items = upTo(1_000).map((number) => ({
    name: String(number).padEnd(900, '.'),
    count: 100,
    value: 2_000_000,
  }));
  const { id } = await api.ok(op.CreateBagDocument, { items });
  const roll = await api.ok(op.DrawDocument, { id, count: 1_000 });
  expect([roll.total, roll.bag.remaining]).toEqual([2_000_000_000, 99_000]);
  expect(namesOf(roll)).toEqual(roll.dice.map(({ face }) => items[face - 1].name));
  expect((await api.refused(op.DrawDocument, { id, count: 1_001 })).code).toBe('LIMIT_EXCEEDED');
  expect(countsOf(await api.ok(op.GetBagDocument, { id })).reduce((a, b) => a + b)).toBe(99_000);
});

test('a face may have a name of 1,000 characters', async () => {
  const faceNames = ['🎲'.repeat(1_000), 'b'];
  expect((await api.ok(op.CreateDieDocument, { faceNames })).faceNames).toEqual(faceNames);
});

test('outside a table, a deleted bag takes its draws and its fill with it', async () => {
  const bag = await api.ok(op.CreateBagDocument);
  await api.ok(op.DrawDocument, bag);
  await api.ok(op.DeleteBagDocument, bag);
  expect(await api.ok(op.GetBagDocument, bag)).toBeNull();
  expect(await api.countRows(`rolls where source_id = '${bag.id}'`)).toBe(0);
  expect(await api.countRows(`fills where bag_id = '${bag.id}'`)).toBe(0);
});

describe('at a table', () => {
  let host, ann, bob;
  beforeEach(async () => {
    host = await api.startTable();
    [ann, bob] = [await host.invite('PLAYER', 'Ann'), await host.invite('PLAYER', 'Bob')];
  });
  const commitments = () => host.ok('{ viewer { table { commitment hiddenCommitment } } }');

  test('a hidden card is seen by the seat that it was dealt to, and covers the bag', async () => {
    const bag = await host.ok(op.CreateBagDocument, { items: DECK });
    const deal = { id: bag.id, count: 2, hidden: true, forSeatId: ann.seat.id };
    const hand = await host.ok(op.DrawDocument, deal);

    expect(await ann.ok(op.GetBagDocument, bag)).toMatchObject({
      remaining: 50,
      isCovered: true,
      itemsLeft: null,
      lastRoll: { dice: hand.dice },
    });
    expect(await bob.ok(op.GetBagDocument, bag)).toMatchObject({ remaining: 50, lastRoll: null });
    expect((await oddsOf(bob, bag, 51)).errors[0].extensions.code).toBe('FORBIDDEN');
    expect(countsOf(await host.ok(op.GetBagDocument, bag))).toHaveLength(52);
    expect((await oddsOf(host, bag)).data.bag.odds.outcomes).toHaveLength(50);
  });

  test('open draws come from the hidden secret until the bag is refilled', async () => {
    const { id } = await host.ok(op.CreateBagDocument, { items: DECK });
    const { commitment, hiddenCommitment } = (await commitments()).table;
    const draw = async (hidden) => (await host.ok(op.DrawDocument, { id, hidden })).commitment;
    const before = [await draw(false), await draw(true), await draw(false)];
    await host.ok(op.RefillBagDocument, { id });
    expect([...before, await draw(false)]).toEqual([
      commitment,
      hiddenCommitment,
      hiddenCommitment,
      commitment,
    ]);
  });

  test('a hidden draw that runs across a refill covers the new round, and no later one', async () => {
    const bag = await host.ok(op.CreateBagDocument, { items: named('a', 'b', 'c'), refills: true });
    async function isCoveredAfter(count, hidden) {
      await host.ok(op.DrawDocument, { id: bag.id, count, hidden });
      return (await bob.ok(op.GetBagDocument, bag)).isCovered;
    }
    expect(await isCoveredAfter(3, true)).toBe(false);
    expect(await isCoveredAfter(4, true)).toBe(true);
    expect(await isCoveredAfter(1, false)).toBe(true);
    expect(await isCoveredAfter(1, false)).toBe(false);
  });

  test('a bag goes round in turn order, and only its owner draws', async () => {
    const { id } = await host.ok(op.CreateBagDocument, { items: DECK });
    await host.ok(op.SetRulesDocument, { turnOrder: [ann.seat.id, bob.seat.id] });
    await host.ok(op.GiveBagDocument, { id, to: ann.seat.id });
    expect((await bob.refused(op.DrawDocument, { id })).code).toBe('FORBIDDEN');
    await ann.ok(op.DrawDocument, { id });
    expect((await ann.refused(op.GiveBagDocument, { id, to: host.seat.id })).code).toBe(
      'FORBIDDEN',
    );
    await ann.ok(op.GiveBagDocument, { id, to: bob.seat.id });
    expect((await bob.ok(op.DrawDocument, { id })).bag.remaining).toBe(50);
  });

  test('a draw cannot be rerolled, and is not in the statistics', async () => {
    await host.ok(op.DrawDocument, await host.ok(op.CreateBagDocument, { items: DECK }));
    expect((await host.refused(op.RerollDocument)).code).toBe('BAD_USER_INPUT');
    expect((await host.ok(op.StatisticsDocument)).table.statistics).toEqual([]);
  });

  test('fills last as long as the log, and come in pages', async () => {
    const items = upTo(200).map(() => ({ name: randomUUID().repeat(25) }));
    const { id } = await host.ok(op.CreateBagDocument, { items });
    await times(4, () => host.ok(op.RefillBagDocument, { id }));
    await host.ok(op.DeleteBagDocument, { id });

    const query =
      'query ($after: String) { viewer { table { fills(after: $after) { hash number } } } }';
    const pages = [];
    do pages.push((await bob.ok(query, { after: pages.at(-1)?.at(-1).hash })).table.fills);
    while (pages.at(-1).length > 0);
    expect(pages.length).toBeGreaterThan(2);
    expect(
      pages
        .flat()
        .map(({ number }) => number)
        .sort(),
    ).toEqual(upTo(5));

    await host.ok(op.DeleteTableDocument, host.seat.table);
    expect(await api.countRows(`fills where bag_id = '${id}'`)).toBe(0);
  });
});
