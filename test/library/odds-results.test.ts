import { Die, odds } from '../../src';
import { oddsOfEachResult } from '../../src/core/odds/odds';
import cases from '../fixtures/result-cases.json';
import { enumerate } from '../support/enumerate';
import { refusalOf } from '../support/scripted';

const fractionsOf = (notation) =>
  odds(notation).results.map(({ totals, fraction }) => [totals, fraction]);

test.each(cases)('$notation has $count results', ({ notation, count, some, ...options }) => {
  const { results } = odds(notation, options);
  expect(results).toHaveLength(count);
  // The samples ascend, so this checks the order too.
  const keys = some.map(({ totals }) => totals.join());
  expect(results.filter(({ totals }) => keys.includes(totals.join()))).toMatchObject(some);
});

test('with one result, the results are the outcomes', () => {
  expect(odds(new Die(3, [1, 0, 3])).results).toEqual([
    { totals: [1], probability: 0.25, fraction: '1/4' },
    { totals: [3], probability: 0.75, fraction: '3/4' },
  ]);
});

test('results have no fractions past a cut-off, or where none are wanted', () => {
  const { results, cutOff } = odds('let @p = 2d6!; @p>=5; @p=1');
  expect(results[0]).toEqual({ totals: [0, 0], probability: 0.25, fraction: null });
  expect(results.reduce((sum, { probability }) => sum + probability, cutOff)).toBeCloseTo(1, 13);
  expect(odds('1d2; 1d2', { fractions: false }).results[0].fraction).toBeNull();
});

test.each([
  // Dice of two terms are walked, where those of one have a shortcut.
  ['let @p = 9d7; matches(@p); run(@p)', 'let @p = 4d7+5d7; matches(@p); run(@p)'],
  ['matches(12d3)', 'matches(6d3+6d3)'],
  ['run(4d30)', 'run(2d30+2d30)'],
  ['let @p = 8d6!; @p; @p', 'let @x = 8d6!+0; @x; @x'],
  // A reading that needs another reading of the same dice.
  ['let @p = 5d2; @p=(@{p}kh1)', 'case(5d2=2, 0: 5, 1: 1, 2: 2, 3: 3, 4: 4, 5)'],
  ['let @a = 1d4; let @b = 1d4; (@a>=(@b))+(@b>=(@a))', '(1d4=1)+1'],
  // Each name is forgotten once the next is known, or this would have 6^9 cases.
  [
    `let @a = 1d6+0; ${[...'bcdefghi'].map((name, at) => `let @${name} = @${'abcdefgh'[at]}+1d6;`).join('')} @i+@i`,
    '9d6*2',
  ],
])('%s equals %s', (a, b) => {
  expect(fractionsOf(a)).toEqual(fractionsOf(b));
});

test('two counts of a large pool have a case for each pair of counts', () => {
  const { results } = odds('let @p = 60d6; @p>=5; @p=1');
  expect(results).toHaveLength(1891);
  expect(results[0]).toMatchObject({ totals: [0, 0], fraction: `1/${2n ** 60n}` });
});

test('23 people share a birthday more often than not', () => {
  expect(odds('matches(23d365)').atLeast(2)).toBeCloseTo(0.507297234324, 12);
});

test.each([
  ['6#4d6kh3', '100,000 results'],
  ['1d1000; 1d1000', '100,000 results'],
  ['let @p = 5000d6; @p>=5; @p=1; @p=2', 'simulation'],
  ['let @p = 300d100; @p; matches(@p); run(@p)', 'simulation'],
  ['matches(5000d1000)', 'simulation'],
  ['let @a = 1d999; let @b = 1d999; let @c = 1d999; @a*@b+@c; @a*@c+@b', 'simulation'],
  [`matches(${Array(240).fill('d2!').join('+')})`, 'simulation'],
])('the results of %s are too large', (notation, named) => {
  expect(refusalOf(() => odds(notation, { fractions: false }).results)).toMatchObject({
    code: 'LIMIT_EXCEEDED',
    message: expect.stringContaining(named),
  });
});

test('each result has odds of its own, even where they are too many together', () => {
  const each = oddsOfEachResult('6#let @p = 4d6; let @q = 1d8!; @{p}kh3; @p=1; @q');
  expect(each).toEqual([
    odds('4d6kh3'),
    odds('4d6=1'),
    expect.objectContaining({ minimum: 1, maximum: null }),
  ]);
});

test('a target may read the pool that it is for, through a number with dice of its own', () => {
  const numbers = [
    'case(@p, >=5: @{p}kh1, 1d3)',
    '2d3>=(@{p}kl1)',
    'case(1d4, <=@p: 1, 2)',
    '(@{p}kl1)d2+0',
    '1d2+matches(@p)*run(@p)',
    'each(2d2, >=(@{p}kl1): 1, 0)+@{p}kh1',
  ];
  const uses = [
    '@p>=@n',
    '@p>=@n; @n; @p',
    'let @m = @n+(1d3>=(@p=@n)); each(@p, >=@m: 2, 1); @n',
    'let @q = @p+(abs(@n-2))d2; @{q}kh2; @p<=@n',
  ];
  for (const text of numbers.flatMap((number) =>
    uses.map((use) => `let @p = 2d3; let @n = ${number}; ${use}`),
  )) {
    const { chances } = enumerate(text, { mostRolls: 20_000 });
    const { outcomes } = odds(text);
    const isOff = ({ total, probability }) => !(Math.abs(probability - chances.get(total)) < 1e-12);
    expect([text, outcomes.length, outcomes.filter(isOff)]).toEqual([text, chances.size, []]);
  }
});
