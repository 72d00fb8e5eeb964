import fc from 'fast-check';
import { DiceRoller, Die, odds, rollNotation, seededRandom, simulation } from '../../src';
import { anyNotation } from '../support/expressions';
import { refusalOf } from '../support/scripted';

const countsOf = ({ tallies }) =>
  Object.fromEntries(tallies.map((each) => [each.total, each.count]));

// The vectors were computed in Python, from the method in docs/formats.md.
test.each([
  ['1d6', 'dice', { 1: 1729, 2: 1665, 3: 1646, 4: 1641, 5: 1721, 6: 1598 }],
  ['2d2kh1+1', '', { 2: 2429, 3: 7571 }],
  [new Die(3, [1000, 0, 3000]), '🎲', { 1: 2510, 3: 7490 }],
])('%s with the seed %j always gives the same tallies', (subject, seed, counts) => {
  expect(countsOf(simulation(subject, { trials: 10_000, seed }))).toEqual(counts);
});

test('a number as a seed is its text', () => {
  expect(rollNotation('9d6', seededRandom(42))).toEqual(rollNotation('9d6', seededRandom('42')));
  expect(simulation('9d6', { trials: 9, seed: 42 })).toEqual(
    simulation('9d6', { trials: 9, seed: '42' }),
  );
});

test('a simulation is a run of ordinary rolls', () => {
  fc.assert(
    fc.property(anyNotation, (text) => {
      const random = seededRandom('same');
      const counts = {};
      for (let trial = 0; trial < 10; trial++) {
        const { total } = rollNotation(text, random);
        counts[total] = (counts[total] ?? 0) + 1;
      }
      expect(countsOf(simulation(text, { trials: 10, seed: 'same' }))).toEqual(counts);
    }),
    { seed: 5, numRuns: 200 },
  );
});

test.each([
  '4d6kh3',
  '40d10!kh20',
  '6d6rr1!pkl4',
  '5d4!!min3>=6',
  '30d8dh5dl5',
  '{3d6!,2d8,1d20/2}dl1',
])('%s comes close to its exact odds', (notation) => {
  const exact = odds(notation);
  const simulated = simulation(notation, { trials: 10_000, seed: 'close' });
  expect(Math.abs(simulated.mean - exact.mean)).toBeLessThan((4 * exact.standardDeviation) / 100);
  expect(simulated.standardDeviation / exact.standardDeviation).toBeCloseTo(1, 1);
});

test('the seed that was chosen repeats the run', () => {
  const first = simulation('3d6', { trials: 500 });
  expect(simulation('3d6', { trials: 500, seed: first.seed })).toEqual(first);
  expect(simulation('3d6', { trials: 500 }).seed).not.toBe(first.seed);
});

test('leaves a die or roller as it was', () => {
  const [die, roller] = [new Die(), new DiceRoller(2, 6)];
  simulation(die, { trials: 10 });
  simulation(roller, { trials: 10 });
  expect([die.isRolled, roller.isRolled]).toEqual([false, false]);
});

test.each([
  ['1d6', 0, 'BAD_USER_INPUT', 'trials'],
  ['1d6', 2.5, 'BAD_USER_INPUT', 'trials'],
  ['1d6', 10_000_001, 'LIMIT_EXCEEDED', '10,000,000'],
  ['100d6', 10_000_000, 'LIMIT_EXCEEDED', '200,000,000'],
  ['1d1000000', 200_000, 'LIMIT_EXCEEDED', '100,000'],
])('%s for %d trials is refused', (notation, trials, code, named) => {
  expect(refusalOf(() => simulation(notation, { trials, seed: 'a' }))).toMatchObject({
    code,
    message: expect.stringContaining(named),
  });
});
