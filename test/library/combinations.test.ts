import fc from 'fast-check';
import { DiceRoller, Die, odds } from '../../src';
import { combinations as cases } from '../fixtures/formulas.json';
import { refusalOf } from '../support/scripted';

const upTo = (last) => Array.from({ length: last }, (_, at) => at + 1);
const gcd = (a, b) => (b === 0 ? a : gcd(b, a % b));
const lexically = (a, b) => a.map((face, at) => face - b[at]).find(Boolean) ?? 0;

/** The combinations of dice, each given as its list of faces, found by listing every roll. */
function byEnumeration(dice) {
  const rolls = dice.reduce(
    (earlier, faces) => earlier.flatMap((roll) => faces.map((face) => [...roll, face])),
    [[]],
  );
  const counts = new Map();
  for (const roll of rolls) {
    const key = JSON.stringify(roll.sort((a, b) => a - b));
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return [...counts]
    .map(([key, count]) => {
      const shared = gcd(count, rolls.length);
      return {
        faces: JSON.parse(key),
        faceNames: null,
        probability: count / rolls.length,
        fraction: `${count / shared}/${rolls.length / shared}`,
      };
    })
    .sort((a, b) => lexically(a.faces, b.faces));
}

const anyDie = fc.oneof(
  fc.integer({ min: 1, max: 7 }).map((sides) => ({ text: `d${sides}`, faces: upTo(sides) })),
  fc.constant({ text: 'dF', faces: [-1, 0, 1] }),
  fc
    .array(fc.integer({ min: -2, max: 6 }), { minLength: 2, maxLength: 4 })
    .map((faces) => ({ text: `d{${faces}}`, faces })),
);
const anySum = fc.array(fc.tuple(fc.integer({ min: 0, max: 3 }), anyDie), {
  minLength: 1,
  maxLength: 4,
});

test.each(cases)('$notation has $count combinations', ({ notation, count, faces, fraction }) => {
  const { combinations } = odds(notation);
  expect(combinations).toHaveLength(count);
  expect(combinations).toContainEqual(expect.objectContaining({ faces, fraction }));
});

test('any sum of dice has the combinations that listing its rolls gives, in ascending order', () => {
  fc.assert(
    fc.property(anySum, (terms) => {
      const dice = terms.flatMap(([count, { faces }]) => Array(count).fill(faces));
      fc.pre(dice.reduce((rolls, faces) => rolls * faces.length, 1) <= 3000);
      const notation = terms.map(([count, { text }]) => count + text).join('+');
      expect(odds(notation).combinations).toEqual(byEnumeration(dice));
    }),
    { seed: 11, numRuns: 300 },
  );
});

test.each([
  ['10d10', 92_378],
  ['1000d2', 1001],
  ['10000d1', 1],
  ['1d100000', 100_000],
  ['1d50000+1d{60000,60001}', 100_000],
  ['1d2+1d3+1d4+1d5+1d6+1d7+1d8+1d9+1d10+1d11', 58_786],
])('the combinations of %s add up to exactly 1', (notation, count) => {
  const { combinations } = odds(notation, { fractions: false });
  const fractions = combinations.map(({ fraction }) => fraction.split('/').map(BigInt));
  const common = fractions.reduce((most, [, under]) => (under > most ? under : most), 1n);
  expect(fractions).toHaveLength(count);
  expect(fractions.reduce((sum, [over, under]) => sum + (over * common) / under, 0n)).toBe(common);
});

test('a weighted die has one for each face that can come up', () => {
  expect(odds(new Die(3, [1, 0, 3], ['miss', 'graze', 'hit'])).combinations).toEqual([
    { faces: [1], faceNames: ['miss'], probability: 0.25, fraction: '1/4' },
    { faces: [3], faceNames: ['hit'], probability: 0.75, fraction: '3/4' },
  ]);
});

test('dice with face names give them in the order of the faces', () => {
  const { combinations } = odds({ notation: '2d2', faceNames: ['tails', 'heads'] });
  expect(combinations.map(({ faceNames }) => faceNames.join())).toEqual([
    'tails,tails',
    'tails,heads',
    'heads,heads',
  ]);
});

test.each([new DiceRoller(3, 6), '(1d6[a]+1d6)+d6 # three', '(1+2)d(12/2)'])(
  '%s has the combinations of 3d6',
  (subject) => expect(odds(subject).combinations).toEqual(odds('3d6').combinations),
);

test.each([
  ...['4d6kh3', '1d6!', '2d6ro1', '2d6min2', '5d6>=5', '2d6+1', '2d6-1d4', '2*1d6', '-1d6', '7'],
  ...['(1d4)d6', '1d(1d4)', '{1d6,1d8}', 'max(1d6,1d8)', '2#1d6', 'case(1d2, 1: 1d4, 1d6)'],
])('%s has odds, but no combinations', (notation) => {
  const result = odds(notation);
  expect(refusalOf(() => result.combinations)).toMatchObject({
    code: 'BAD_USER_INPUT',
    message: expect.stringContaining('sum of dice'),
  });
});

describe('too many are refused', () => {
  const refusalFor = (subject) => refusalOf(() => odds(subject, { fractions: false }).combinations);

  test.each([
    ['11d10', '100,000 combinations'],
    ['100d20', '100,000 combinations'],
    ['1d1000+1d999', '100,000 combinations'],
    ['2000d2', '2,500,000 faces'],
    ['400d3', '2,500,000 faces'],
    [{ notation: '20d6', faceNames: Array(6).fill('x'.repeat(100)) }, 'face names'],
  ])('for %s', (subject, limit) => {
    expect(refusalFor(subject)).toMatchObject({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringContaining(limit),
    });
  });

  test.each([(at) => `1d${at + 1}`, (at) => `d{0,${at}}`])(
    'for a sum of small terms (%#)',
    (termOf) => {
      expect(refusalFor(upTo(90).map(termOf).join('+')).code).toBe('LIMIT_EXCEEDED');
    },
  );
});
