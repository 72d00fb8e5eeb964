import fc from 'fast-check';
import { DiceError, rollNotation, seededRandom } from '../../src';
import { rollSpec, specOfNotation, specOfReroll } from '../../src/core/roll-spec';
import { anyNotation } from '../support/expressions';
import { refusalOf, showing } from '../support/scripted';

const rolled = (notation, faces) => rollNotation(notation, showing(...faces));

test.each([
  ['2d20kh1+5', [3, 9], [1], [15], '2d20kh1 (15, ~[9]~) + 5 = 20'],
  ['3d6!', [6, 2, 6, 6, 1, 4], [3], [5], '3d6! ([6!], [2], 5, [4]) = 17'],
  ['2d6ro1!', [2, 3], [1], [1, 6, 4], '2d6ro1! (~1~, 6!, 4, [3]) = 13'],
  ['3d10>=8', [9, 2, 3], [3, 2, 2], [8, 1], '3d10>=8 ([9*], 8*, 1) = 2'],
  ['{1d8,1d6}kh1', [2, 5], [1], [7], '{1d8 (7), ~1d6 ([5])~}kh1 = 7'],
  ['(1d4)d6', [2, 1, 1], [3], [6], '(1d4 ([2]))d6 ([1], 6) = 7'],
  ['2#1d6', [1, 2], [2], [6], '1d6 ([1]) = 1; 1d6 (6) = 6; sum = 7'],
  ['case(1d20,20:2d8,0)', [20, 1, 2], [2], [8], 'case(1d20 ([20]), 20: 2d8 (8, [2])) = 10'],
])(
  '%s showing %j, with dice %j rerolled as %j',
  (notation, faces, dieNumbers, fresh, breakdown) => {
    const random = showing(...fresh);
    const spec = specOfReroll(rolled(notation, faces), dieNumbers);
    expect(rollSpec(spec, random).breakdown).toBe(breakdown);
    expect(random.unused).toEqual([]);
  },
);

test('held dice go by their places in the old roll', () => {
  expect(specOfReroll(rolled('3d6!', [6, 2, 6, 1, 4]), [3]).held).toEqual([
    { dieNumber: 1, face: 6, cascade: 0 },
    { dieNumber: 2, face: 2, cascade: 0 },
    { dieNumber: 5, face: 4, cascade: 2 },
  ]);
});

test.each([
  ['2d6', [1, 2], [], 'at least one'],
  ['2d6', [1, 2], [0], 'no die 0'],
  ['2d6', [1, 2], [3], 'no die 3'],
  ['2d6', [1, 2], [1.5], 'no die 1.5'],
  ['2d6!', [1, 6, 6, 2], [4], 'name die 2'],
  ['1d6ro1', [1, 2], [2], 'name die 1'],
  ['(1d4+1)d6', [1, 2, 3], [1], 'a count'],
  ['1d(1d4)', [3, 2], [1], 'a size'],
  ['case(1d20+1,20:1d8,0)', [19, 2], [2, 1], 'the arm'],
  ['case(1d2,1:1d4,0)d6', [1, 1, 5], [2], 'a count'],
])('%s showing %j cannot have dice %j rerolled', (notation, faces, dieNumbers, reason) => {
  const error = refusalOf(() => specOfReroll(rolled(notation, faces), dieNumbers));
  expect(error.extensions).toEqual({ code: 'BAD_USER_INPUT', argument: 'dieNumbers' });
  expect(error.message).toContain(reason);
});

test('a reroll that could pass a limit, beside the dice that it holds, is refused', () => {
  const withExplosions = (length) => rolled('2d2!', [...Array(length).fill(2), 1, 1]);
  expect(specOfReroll(withExplosions(9000), [9002]).held).toHaveLength(9001);
  expect(refusalOf(() => specOfReroll(withExplosions(9990), [9992])).code).toBe('LIMIT_EXCEEDED');
});

test.each([
  ['2d6', [{ dieNumber: 1, face: 7, cascade: 0 }]],
  ['2d6', [{ dieNumber: 3, face: 1, cascade: 2 }]],
  ['2d6!', [{ dieNumber: 1, face: 6, cascade: 0 }]],
  ['2dF', [{ dieNumber: 1, face: 2, cascade: 0 }]],
])('%s cannot hold %j', (notation, held) => {
  expect(() => rollSpec({ ...specOfNotation(notation), held }, seededRandom(1))).toThrow(DiceError);
});

test('held dice never change, and only the fresh ones are drawn', () => {
  const drawOf = ({ term, sides, face, isRerolled, isExploded }) => [
    term,
    sides,
    face,
    isRerolled,
    isExploded,
  ];
  fc.assert(
    fc.property(anyNotation, fc.nat(), (text, seed) => {
      const old = rollNotation(text, seededRandom(seed));
      let spec;
      try {
        spec = specOfReroll(old, [1 + (seed % old.dice.length)]);
      } catch (error) {
        expect(error.extensions.argument).toBe('dieNumbers');
        fc.pre(false);
      }

      const source = seededRandom(seed + 1);
      const below = jest.fn((bound) => source.below(bound));
      const { dice } = rollSpec(spec, { below });
      const held = dice.filter(({ isHeld }) => isHeld);
      expect(held.map(drawOf)).toEqual(
        spec.held.map(({ dieNumber }) => drawOf(old.dice[dieNumber - 1])),
      );
      expect(dice.length).toBeGreaterThan(held.length);
      expect(below).toHaveBeenCalledTimes(dice.length - held.length);
    }),
    { seed: 10, numRuns: 300 },
  );
});

test('rerolled dice are fair, and independent of each other', () => {
  const spec = specOfReroll(rolled('4d6kh3', [1, 6, 1, 5]), [1, 3]);
  const random = seededRandom('fair');
  const counts = Array(36).fill(0);
  for (let trial = 0; trial < 7200; trial++) {
    const { dice } = rollSpec(spec, random);
    counts[(dice[0].face - 1) * 6 + dice[2].face - 1]++;
  }
  // With 35 degrees of freedom, fair dice pass 66.6 once in 1,000 runs.
  expect(counts.reduce((sum, count) => sum + (count - 200) ** 2 / 200, 0)).toBeLessThan(66.6);
});
