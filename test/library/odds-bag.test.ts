import fc from 'fast-check';
import { Bag, odds, seededRandom, simulation } from '../../src';
import { refusalOf } from '../support/scripted';

const gcd = (a, b) => (b === 0 ? a : gcd(b, a % b));
const lexically = (a, b) => a.map((each, at) => each - b[at]).find(Boolean) ?? 0;
const kinds = (length, itemOf) =>
  Array.from({ length }, (_, at) => ({ name: `#${at}`, ...itemOf(at) }));

/** Every order in which `count` items can come out, each as its kinds. They are equally likely. */
function everyDraw(left, full, count) {
  if (count === 0) return [[]];
  const from = left.some((items) => items > 0) ? left : full;
  return from.flatMap((items, kind) => {
    const rest = items > 0 ? everyDraw(from.with(kind, items - 1), full, count - 1) : [];
    return Array.from({ length: items }, () => rest.map((draw) => [kind, ...draw])).flat();
  });
}

function fractionsBy(draws, numbersOf) {
  const counts = new Map();
  for (const key of draws.map((draw) => numbersOf(draw).join()))
    counts.set(key, (counts.get(key) ?? 0) + 1);
  return [...counts]
    .map(([key, count]) => {
      const shared = gcd(count, draws.length);
      return [key.split(',').map(Number), `${count / shared}/${draws.length / shared}`];
    })
    .sort(([a], [b]) => lexically(a, b));
}

test('the odds of a draw are those that listing every order gives', () => {
  const anyItem = fc.record({ count: fc.nat(2), value: fc.constantFrom(-3, 0, 1, 2, 2, 7, 1e6) });
  const anyItems = fc.array(anyItem, { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(
      anyItems,
      fc.boolean(),
      fc.nat(3),
      fc.integer({ min: 1, max: 5 }),
      (items, refillsWhenEmpty, before, count) => {
        const full = items.map((item) => item.count);
        const size = full.reduce((all, each) => all + each);
        fc.pre(size > 0 && size < 7 && (refillsWhenEmpty || before + count <= size));
        const bag = new Bag(
          kinds(items.length, (at) => items[at]),
          refillsWhenEmpty,
        );
        if (before > 0) bag.draw(before, seededRandom(before));

        const draws = everyDraw(
          bag.itemsLeft.map((item) => item.count),
          full,
          count,
        );
        const { outcomes, combinations } = odds(bag.nextDraw(count));
        expect(outcomes.map(({ total, fraction }) => [[total], fraction])).toEqual(
          fractionsBy(draws, (draw) => [draw.reduce((all, kind) => all + items[kind].value, 0)]),
        );
        expect(combinations.map(({ faces, fraction }) => [faces, fraction])).toEqual(
          fractionsBy(draws, (draw) => draw.map((kind) => kind + 1).sort()),
        );
      },
    ),
    { seed: 19, numRuns: 200 },
  );
});

test('a bag stands for a draw of one, which names the items that their values tell apart', () => {
  const bag = new Bag([
    { name: 'skull', count: 2, value: 0 },
    { name: 'blank', value: 0 },
    { name: 'gem', value: 5 },
  ]);
  const result = odds(bag);
  bag.draw(4);
  expect(result.outcomes).toEqual([
    { total: 0, faceName: null, probability: 0.75, fraction: '3/4' },
    { total: 5, faceName: 'gem', probability: 0.25, fraction: '1/4' },
  ]);
  expect(result.combinations.map(({ faceNames }) => faceNames.join())).toEqual([
    'skull',
    'blank',
    'gem',
  ]);
  expect(refusalOf(() => odds(bag)).message).toContain('empty');
});

test('a bridge hand from a deck of 52', () => {
  const deck = new Bag(kinds(52, () => ({})));
  const { outcomes, mean } = odds(deck.nextDraw(13));
  expect(outcomes[0]).toMatchObject({ total: 91, fraction: '1/635013559600' });
  expect(mean).toBe(13 * 26.5);
  expect(simulation(deck.nextDraw(13), { trials: 2000, seed: 1 }).mean / mean).toBeCloseTo(1, 1);
  expect(deck.remaining).toBe(52);
});

test('the largest bag has odds for a small draw, and refuses a large one', () => {
  const bag = new Bag(kinds(1000, () => ({ count: 100 })));
  expect(odds(bag).outcomes[0].fraction).toBe('1/1000');
  expect(refusalOf(() => odds(bag.nextDraw(1000))).extensions).toEqual({
    code: 'LIMIT_EXCEEDED',
    argument: 'count',
  });
});

test('the fractions of a long draw are in lowest terms', () => {
  const { outcomes } = odds(new Bag(kinds(2, () => ({ count: 300 }))).nextDraw(100));
  const euclid = (a, b) => (b === 0n ? a : euclid(b, a % b));
  const shared = outcomes.map(({ fraction }) => euclid(...fraction.split('/').map(BigInt)));
  expect(shared).toEqual(Array(101).fill(1n));
});
