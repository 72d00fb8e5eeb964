import { seededRandom } from '../../src/core';
import { isCoveredAfter } from '../../src/core/bag';
import { rollSpec } from '../../src/core/roll-spec';
import { Bag } from '../../src/models/bag';
import { refusalOf, scripted } from '../support/scripted';

const TILES = [{ name: 'a', count: 2 }, { name: 'none', count: 0 }, { name: 'b', value: -5 }, 'c'];
const namesOf = ({ dice }) => dice.map(({ faceName }) => faceName).join('');

test('an item has a count of 1 and its number as its value, unless it says otherwise', () => {
  expect(new Bag([...TILES, { name: 'd', count: null, value: null }])).toMatchObject({
    remaining: 5,
    refillsWhenEmpty: false,
    items: [
      { name: 'a', count: 2, value: 1 },
      { name: 'none', count: 0, value: 2 },
      { name: 'b', count: 1, value: -5 },
      { name: 'c', count: 1, value: 4 },
      { name: 'd', count: 1, value: 5 },
    ],
  });
});

test('a draw has a die for each item, and takes them out', () => {
  const bag = new Bag(TILES);
  expect(bag.draw(2, scripted([2, 1]))).toMatchObject({
    notation: 'draw 2',
    total: -4,
    totals: [-4],
    breakdown: 'draw 2 (b, a) = -4',
    dice: [
      { term: 1, sides: 4, face: 3, value: -5, faceName: 'b', isKept: true },
      { term: 1, sides: 4, face: 1, value: 1, faceName: 'a', isKept: true },
    ],
  });
  expect(bag.remaining).toBe(2);
  expect(bag.itemsLeft.map(({ count }) => count)).toEqual([1, 0, 0, 1]);
  expect(bag.items[0].count).toBe(2);
});

test('a breakdown stays on one line, and the name stays whole', () => {
  expect(new Bag(['one\ntwo\u2028three']).draw()).toMatchObject({
    breakdown: 'draw 1 (one two three) = 1',
    dice: [{ faceName: 'one\ntwo\u2028three' }],
  });
});

test('drawing more than is left draws nothing', () => {
  const bag = new Bag(TILES);
  bag.draw();
  expect(refusalOf(() => bag.draw(4))).toMatchObject({
    message: 'cannot draw 4: the bag has only 3 left',
    extensions: { code: 'BAD_USER_INPUT', argument: 'count' },
  });
  expect(bag.draw(3).dice).toHaveLength(3);
  expect(refusalOf(() => bag.draw()).message).toBe('cannot draw 1: the bag is empty');
  expect(refusalOf(() => bag.nextDraw()).message).toBe('cannot draw 1: the bag is empty');
});

test('a bag that refills does so as soon as it is empty, in the middle of a draw too', () => {
  const [bag, random] = [new Bag(TILES, true), seededRandom('refills')];
  const names = [3, 7, 2].map((count) => namesOf(bag.draw(count, random))).join('');
  const rounds = names.match(/.{4}/g).map((round) => [...round].sort().join(''));
  expect(rounds).toEqual(['aabc', 'aabc', 'aabc']);
  expect(bag.remaining).toBe(4);
});

test('refill puts everything back, or replaces it, and a refusal changes nothing', () => {
  const bag = new Bag(TILES);
  bag.draw(3);
  refusalOf(() => bag.refill([]));
  expect(bag.remaining).toBe(1);
  bag.refill();
  expect(bag.itemsLeft).toEqual(bag.items);
  bag.refill(['x']);
  expect(bag.itemsLeft).toEqual([{ name: 'x', count: 1, value: 1 }]);
});

test('refill keeps out the draws that it is given, for as long as they are out', () => {
  const bag = new Bag([...'abcdef']);
  const [hand, discard] = [bag.draw(2), bag.draw(3)];
  for (let times = 0; times < 2; times++) bag.refill({ keepOut: [hand, hand] });
  for (const keepOut of [[discard], [new Bag(['x']).draw()], [1], hand]) {
    expect(refusalOf(() => bag.refill({ keepOut }))).toMatchObject({
      extensions: { argument: 'keepOut' },
    });
  }
  expect(bag.remaining).toBe(4);
  expect([...namesOf(hand), ...namesOf(bag.draw(4))].sort().join('')).toBe('abcdef');

  const tiles = new Bag(TILES, true);
  expect(() => tiles.refill({ keepOut: [tiles.draw()] })).toThrow('refills itself');
});

test('a draw of a different bag is not kept out, though an item of that name is out', () => {
  const bag = new Bag([...'abcd']);
  bag.draw(4);
  expect(() => bag.refill({ keepOut: [new Bag([...'ab']).draw()] })).toThrow('not out of this bag');
});

test('a reactive bag, as Vue makes one, keeps out a draw that was saved as JSON', () => {
  const bag = new Proxy(new Bag([...'abcd']), {});
  bag.refill({ keepOut: [JSON.parse(JSON.stringify(bag.draw(3)))] });
  expect(bag.remaining).toBe(1);
});

test('the spec of a draw gives what the bag gives, and leaves the bag as it is', () => {
  const bag = new Bag(TILES, true);
  const result = rollSpec(bag.nextDraw(9), seededRandom('spec'));
  expect(bag.remaining).toBe(4);
  expect(bag.draw(9, seededRandom('spec'))).toEqual(result);
});

test('the largest draw of the largest values fits a GraphQL Int', () => {
  const bag = new Bag(Array(1000).fill({ name: 'x', count: 100, value: 2e6 }));
  expect(bag.draw(1000).total).toBe(2e9);
});

test.each([
  ['must be a list', 'BAD_USER_INPUT', () => new Bag('ace')],
  ['at least one kind', 'BAD_USER_INPUT', () => new Bag([])],
  ['1,000 kinds', 'LIMIT_EXCEEDED', () => new Bag(Array(1001).fill('x'))],
  ['item 2 must have a name', 'BAD_USER_INPUT', () => new Bag(['x', null])],
  ['item 1 must have a name', 'BAD_USER_INPUT', () => new Bag([7])],
  ['item 1 must have a count', 'BAD_USER_INPUT', () => new Bag([{ name: 'x', count: -1 }])],
  ['item 1 must have a count', 'BAD_USER_INPUT', () => new Bag([{ name: 'x', count: '2' }])],
  ['value that is an integer', 'BAD_USER_INPUT', () => new Bag([{ name: 'x', value: 0.5 }])],
  ['within ±2,000,000', 'LIMIT_EXCEEDED', () => new Bag([{ name: 'x', value: -2_000_001 }])],
  ['not all be 0', 'BAD_USER_INPUT', () => new Bag([{ name: 'x', count: 0 }])],
  ['100,000 items', 'LIMIT_EXCEEDED', () => new Bag([{ name: 'x', count: 1e5 }, 'y'])],
  ['true or false', 'BAD_USER_INPUT', () => new Bag(['x'], { refillsWhenEmpty: false })],
  ['at least 1', 'BAD_USER_INPUT', () => new Bag(['x']).draw(0)],
  ['an integer', 'BAD_USER_INPUT', () => new Bag(['x']).draw(seededRandom(1))],
  ['1,000 items', 'LIMIT_EXCEEDED', () => new Bag(['x'], true).draw(1001)],
])('"%s" is %s', (named, code, attempt) => {
  expect(refusalOf(attempt)).toMatchObject({ code, message: expect.stringContaining(named) });
});

test.each([
  [false, 0, 3, 'neither', false],
  [false, 3, 1, 'before', true],
  [false, 0, 4, 'now', true],
  [true, 1, 2, 'before', true],
  [true, 1, 3, 'before', false],
  [true, 3, 2, 'before', false],
  [true, 0, 4, 'now', false],
  [true, 3, 2, 'now', true],
])(
  'a bag of 4 whose refillsWhenEmpty is %s gives %d and then %d, hidden %s: covered is %s',
  (refills, drawnBefore, count, hidden, isCovered) => {
    const [bag, place] = [new Bag(TILES, refills), { drawnBefore, count }];
    expect(isCoveredAfter(bag, place, hidden === 'before', hidden === 'now')).toBe(isCovered);
  },
);

describe('every order is equally likely', () => {
  // The chi-square values that chance exceeds once in 1,000, by the number of orders.
  const CRITICAL = { 12: 31.26, 24: 49.73 };
  const SHUFFLES = 12_000;

  function chiSquareOf(items, counts, random) {
    const bag = new Bag(items, true);
    const tallies = new Map();
    for (let shuffle = 0; shuffle < SHUFFLES; shuffle++) {
      const order = counts.map((count) => namesOf(bag.draw(count, random))).join('');
      tallies.set(order, (tallies.get(order) ?? 0) + 1);
    }
    const expected = SHUFFLES / tallies.size;
    const sum = [...tallies.values()].reduce((all, seen) => all + (seen - expected) ** 2, 0);
    return { orders: tallies.size, chiSquare: sum / expected };
  }

  test.each([
    ['four cards, in one draw', [...'abcd'], [4], 24],
    ['four cards, in three draws', [...'abcd'], [1, 2, 1], 24],
    ['tiles of which two are alike', TILES, [3, 1], 12],
  ])('for %s', (name, items, counts, expectedOrders) => {
    const { orders, chiSquare } = chiSquareOf(items, counts, seededRandom(name));
    expect(orders).toBe(expectedOrders);
    expect(chiSquare).toBeLessThan(CRITICAL[orders]);
  });

  test('and a source with modulo bias fails the same test', () => {
    const source = seededRandom('bias');
    const biased = { below: (bound) => source.below(16) % bound };
    expect(chiSquareOf([...'abcd'], [4], biased).chiSquare).toBeGreaterThan(CRITICAL[24]);
  });
});
