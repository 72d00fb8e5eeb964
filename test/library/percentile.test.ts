import fc from 'fast-check';
import { Die, odds } from '../../src';

test.each([
  ['3d6', 0, 3],
  ['3d6', 50, 10],
  ['3d6', 50.00000000000001, 11],
  ['3d6', 100, 18],
  ['1d8', 12.5, 1],
  ['1d1000', 0.1, 1],
  ['1d1000', 1.1, 11],
  ['1d100', 7, 7],
  ['1d100', 57, 57],
  ['1d3', 33.33333333333333, 1],
  ['1d3', 33.333333333333336, 2],
  ['2d6*2', 51, 14],
  // As doubles, the chances of the last thousands of totals or less are all 1.
  ['1000d6', 100, 6000],
  ['1000d6', 0, 1000],
  ['100d10', 1e-98, 100],
  ['100d10', 1.1e-98, 101],
  ['1d6!', 0, 1],
  ['1d6!', 50, 3],
  ['1d6!', 50.00000000001, 4],
  ['1d6!', 90, 9],
  ['1d6!', 99.9999999999, null],
  ['1d6!', 100, null],
  ['-1d6!', 0, null],
  ['-1d6!', 1e-12, null],
  ['-1d6!', 50, -4],
  ['-1d6!', 100, -1],
  ['1d6!-1d6!+1d2', 50, 1],
  ['4d6!kh3', 0, 3],
  ['4d6!kh3', 100, 18],
])('for %s, the percentile %d is %s', (notation, percent, total) => {
  expect(odds(notation, { fractions: false }).percentile(percent)).toBe(total);
});

test('it is the face that so many of all the rolls, in order, end on', () => {
  const anyWeights = fc.array(fc.nat(10), { minLength: 2, maxLength: 8 });
  fc.assert(
    fc.property(anyWeights, fc.nat(200), (weights, halves) => {
      const rolls = weights.flatMap((weight, at) => Array(weight).fill(at + 1));
      fc.pre(rolls.length > 0);
      const needed = Math.max(1, Math.ceil((rolls.length * halves) / 200));
      expect(odds(new Die(weights.length, weights)).percentile(halves / 2)).toBe(rolls[needed - 1]);
    }),
    { seed: 12, numRuns: 1000 },
  );
});
