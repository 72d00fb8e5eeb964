import fc from 'fast-check';
import { DiceRoller, Die, odds, simulation } from '../../src';
import { parseNotation } from '../../src/core/notation';
import { boundsPastCutOff } from '../../src/core/odds/exact-odds';
import { cases } from '../fixtures/odds-cases.json';
import { enumerate } from '../support/enumerate';
import { anyNotation, explodingDice, finiteNotation } from '../support/expressions';
import { refusalOf } from '../support/scripted';

const byTotal = ({ outcomes }, field) =>
  Object.fromEntries(outcomes.map((outcome) => [outcome.total, outcome[field]]));

describe('against answers computed with icepool', () => {
  test.each(cases.filter((each) => each.fractions))(
    '$notation',
    ({ notation, mean, fractions }) => {
      const result = odds(notation);
      expect(byTotal(result, 'fraction')).toEqual(fractions);
      expect(result.mean).toBeCloseTo(mean, 6);
      expect(result.cutOff).toBe(0);
    },
  );

  test.each(cases.filter((each) => each.probabilities))('$notation', (example) => {
    const result = odds(example.notation);
    const found = byTotal(result, 'probability');
    for (const [total, probability] of Object.entries(example.probabilities)) {
      expect(Math.abs(found[total] - probability)).toBeLessThan(2e-9);
    }
    expect(result.mean).toBeCloseTo(example.mean, 6);
    expect(result.cutOff).toBeGreaterThan(0);
    expect(result.cutOff).toBeLessThanOrEqual(1e-9);
    expect(result.outcomes[0].fraction).toBeNull();
  });
});

describe('against every roll of the real roller', () => {
  test('finite notation has the same totals, chances and bounds', () => {
    fc.assert(
      fc.property(finiteNotation, (text) => {
        const listed = enumerate(text, { mostRolls: 800 });
        fc.pre(listed !== undefined);
        const totals = [...listed.chances.keys()].sort((a, b) => a - b);
        const { outcomes, minimum, maximum } = odds(text);
        expect(outcomes.map(({ total }) => total)).toEqual(totals);
        expect([minimum, maximum]).toEqual([totals[0], totals.at(-1)]);
        const isOff = ({ total, probability }) =>
          Math.abs(probability - listed.chances.get(total)) > 1e-12;
        expect(outcomes.filter(isOff)).toEqual([]);
      }),
      { seed: 3, numRuns: 200 },
    );
  });

  test('exploding dice agree, as far as their rolls can be listed', () => {
    fc.assert(
      fc.property(explodingDice, (text) => {
        const listed = enumerate(text, { negligible: 1e-4, mostRolls: 2000 });
        fc.pre(listed !== undefined && listed.unexplored < 0.01);
        const result = odds(text);
        const found = byTotal(result, 'probability');
        const agrees = ([total, chance]) =>
          found[total] > chance - 2e-9 &&
          total >= (result.minimum ?? total) &&
          total <= (result.maximum ?? total);
        expect([...listed.chances].filter((each) => !agrees(each))).toEqual([]);
        const sum = result.outcomes.reduce((all, { probability }) => all + probability, 0);
        expect(sum + result.cutOff).toBeCloseTo(1, 12);
      }),
      { seed: 4, numRuns: 100 },
    );
  });
});

test('no total lies outside the minimum and the maximum', () => {
  fc.assert(
    fc.property(anyNotation, (text) => {
      const { minimum, maximum } = boundsPastCutOff(parseNotation(text).expression);
      for (const { total } of simulation(text, { trials: 100, seed: 'a' }).tallies) {
        if (total < (minimum ?? total) || total > (maximum ?? total)) throw new Error(`${total}`);
      }
    }),
    { seed: 6, numRuns: 150 },
  );
});

test('a weighted die has the odds of its weights, without the faces that cannot come up', () => {
  const result = odds(new Die(4, [0, 1, 0, 6]));
  expect(byTotal(result, 'fraction')).toEqual({ 2: '1/7', 4: '6/7' });
  expect([result.minimum, result.maximum]).toEqual([2, 4]);
});

test('a roller has the odds of its notation', () => {
  expect(odds(new DiceRoller(3, 6))).toEqual(odds('3d6'));
});

test('atLeast and atMost include the total, and reach beyond the ends', () => {
  const result = odds('2d6*2');
  expect([3, 4, 13, 14, 24, 25].map((total) => result.atLeast(total))).toEqual(
    [36, 36, 21, 21, 1, 0].map((ways) => ways / 36),
  );
  expect([3, 4, 13, 14, 24, 25].map((total) => result.atMost(total))).toEqual(
    [0, 1, 15, 21, 36, 36].map((ways) => ways / 36),
  );
  expect([odds('1d6!').atLeast(1), odds('4d6!kh3').atMost(18)]).toEqual([1, 1]);
});

test('1000d6 is right although its counts overflow a double', () => {
  const result = odds('1000d6');
  expect(result.mean).toBe(3500);
  expect(result.standardDeviation).toBeCloseTo(Math.sqrt((1000 * 35) / 12), 10);
  expect(result.outcomes[0].fraction).toBe(`1/${6n ** 1000n}`);
  expect(result.outcomes[2500].probability).toBeCloseTo(
    1 / Math.sqrt((2000 * Math.PI * 35) / 12),
    5,
  );
  expect(odds('400d6').outcomes[0].probability / 6 ** -200 / 6 ** -200).toBeCloseTo(1, 9);
});

test.each([
  ['(40d30)+(40d30)', '80d30'],
  ['60d20dl30', '60d20kh30'],
  ['40d{1,2,3,4}kl9', '45-40d4kh9'],
  ['100d6!!', '100d6!'],
  // Halves are multiplied pair by pair, and whole numbers in two quicker ways.
  ['(1d60-20)*(1d50-9)', '(1d60-20)/2*(1d50-9)*2'],
  ['(14d6-30)*12d8', '(14d6-30)/2*12d8*2'],
  ['9d8ro3kl4', 'let @p = 9d8ro3; @{p}kl1+@{p}dl1kl3'],
  ['12d4+9d6-7d8', '(12d4)+(9d6)-(7d8)'],
  ['(2d3)dF', 'let @n = 2d3; (@n)dF+0*@n'],
  ['round((3d6-9)/(1d3*2-5))', 'round((3d6-9)/(1d3*2-5)+0)'],
  ['3d1!okh4', '4'],
  ['100#3d6', '300d6'],
  ['{1d200000}>=100001', '1d2-1'],
  ['30d{0,1000000}/1000000', '30d2-30'],
])('%s equals %s', (a, b) => {
  expect(odds(a).outcomes).toEqual(odds(b).outcomes);
});

test.each([
  ['1d6!', 1, null],
  ['-1d6!', null, -1],
  ['1d6!1', 2, null],
  ['4d6!kh3', 3, 18],
  ['2d6!kl1', 1, 5],
  ['1d6!kh20', 1, 120],
  ['min(1d6!,1000)', 1, 1000],
  ['1d6!!max8', 1, 8],
  ['{1d6!}>=100', 0, 1],
  ['{1d20!}>=3000', 0, 1],
  ['1d6!!6>=1500', 0, 1],
  ['1d6!dl50kh1', 0, 6],
  ['3d6!kl2', 2, 10],
  ['ceil(100/(1d6!))', 1, 100],
  ['100/(1d6!)', 0, 100],
  ['8d10!10>=8', 0, null],
  ['4dF!', -4, null],
  ['1d6!-1d6!', null, null],
  ['1d6!7', 1, 6],
  ['3d6!p', 3, null],
  ['2d6!kl3', 2, 16],
  ['2#1d6!kh1', 2, 12],
  // Only 83 explosions reach 500, far past the cut-off.
  ['{1d6!+1d{0,1000}}=500', 0, 1],
])('%s lies between %s and %s', (notation, minimum, maximum) => {
  expect(odds(notation)).toMatchObject({ minimum, maximum });
});

test('the cut-off is shared among the terms', () => {
  expect(odds(Array(30).fill('1d2!').join('+')).cutOff).toBeLessThanOrEqual(1e-9);
});

test.each([
  ['10000d6', true],
  ['5000d100kh2500', true],
  ['1d10000*1d10000', true],
  ['(1d5000)d(1d1000)', true],
  ['1d1000000', false],
  ['1000d1000', false],
])('%s is too large', (notation, simulationHelps) => {
  const { code, message } = refusalOf(() => odds(notation));
  expect(code).toBe('LIMIT_EXCEEDED');
  if (simulationHelps) expect(message).toContain('simulation');
});

test('fractions can be left out where they alone are too large', () => {
  expect(refusalOf(() => odds('2500d6')).message).toContain('fraction');
  expect(odds('2500d6', { fractions: false }).mean).toBe(8750);
});

// The expected doubles are Python's, whose division of whole numbers is correctly rounded.
test.each([
  ['a tie, which goes to the even neighbour', '60d2', 85, 0.04502946450984255],
  ['the smallest double', '1074d2', 1074, 5e-324],
  ['half of the smallest double', '1075d2', 1075, 0],
  ['a double with few digits', '410d6', 412, 7.64861896e-315],
])('a probability is correctly rounded at %s', (_, notation, total, probability) => {
  expect(byTotal(odds(notation, { fractions: false }), 'probability')[total]).toBe(probability);
});
