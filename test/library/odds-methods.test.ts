import fc from 'fast-check';
import { odds } from '../../src';
import { withBudget } from '../../src/core/odds/budget';
import { resultRows, totalsOf } from '../../src/core/odds/exact-odds';
import { specOfSubject } from '../../src/core/odds/subject';
import { enumerate } from '../support/enumerate';
import { refusalOf } from '../support/scripted';

const named = (letters, dice) => [...letters].map((name) => `let @${name} = ${dice}; `).join('');

function expectChances(text, chances, tolerance) {
  const found = new Map(odds(text).outcomes.map(({ total, probability }) => [total, probability]));
  const isOff = (total) =>
    Math.abs((found.get(total) ?? 0) - (chances.get(total) ?? 0)) > tolerance;
  expect([text, [...found.keys(), ...chances.keys()].filter(isOff)]).toEqual([text, []]);
}

const expectEveryRollToAgree = (text) =>
  expectChances(text, enumerate(text, { mostRolls: 20_000 }).chances, 1e-12);

/** Terms, with `+`, `-` or `;` between them. */
const joined = (term) =>
  fc
    .array(fc.tuple(fc.constantFrom('+', '-', '; '), term), { minLength: 2, maxLength: 4 })
    .map((terms) => terms.flat().slice(1).join(''));

describe('against brute force', () => {
  test('sums of readings of one pool', () => {
    const pool = fc.constantFrom('3d3', '3d4kh2', '2d3!o', '2dF+1d4', '(1d2)d3ro1', '2d{1,3,50}');
    const reading = fc.constantFrom(
      ...[
        '@p',
        '(@p>=2)',
        '(@p=1)',
        '(@p>=3f1)',
        '(@{p}kl1)',
        '(@{p}dl1)',
        'each(@p, 3: 2, <=1: -1, 0)',
      ],
      ...['(-@p)', '2*(@p=1)', '(@p>=2)*3', '30*(@p=1)', '(@p-(@p=1))', '2*(@p+(@p=1))'],
      ...[
        '@p/2',
        '0.5*@p',
        'trunc(@p-7/2)',
        'ceil(@p+1d2/2)',
        'abs(@p-4)',
        '(@p=(@{p}kl1))',
        'matches(@p)',
      ],
    );
    fc.assert(
      fc.property(pool, joined(reading), (dice, sum) =>
        expectEveryRollToAgree(`let @p = ${dice}; ${sum}`),
      ),
      { seed: 1, numRuns: 120 },
    );
  });

  test('products of readings of one pool', () => {
    const pool = fc.constantFrom('4d5', '2d4+2d6', '4d{-4,0,2,6,8}', '3d{1,2,900,5000,800000}');
    const reading = fc.constantFrom(
      ...['@p', '(@{p}kh2)', '(@{p}dl1dh1)', '(@{p}kh0)', '(@p>=4)', '(@p>=3f<=1)', '(@{p}kl3=2)'],
      ...['matches(@p)', 'run(@p)', 'run(@{p}kh3)', 'each(@p, >=5: 2, <=1: -1, 0)'],
    );
    fc.assert(
      fc.property(pool, fc.array(reading, { minLength: 2, maxLength: 3 }), (dice, readings) =>
        expectEveryRollToAgree(
          `let @p = ${dice}; min(9999, abs(${readings.join('*')}))+${readings[0]}`,
        ),
      ),
      { seed: 4, numRuns: 60 },
    );
  });

  test('arithmetic on several named rolls', () => {
    const term = fc.constantFrom(
      ...['@a', '@b', '@m', '@a*@c', 'min(@a,@b,@c)', 'abs(@a-@m)', 'round(@b/@a)', '@c/@a'],
      ...['({@a,@b,@c}kh2)', '({@b,@m}>=(@a))', 'case(@a, >=(@c): @b, -@m)', '(@c)d(@c)*1'],
    );
    const names = 'let @a = 1d3; let @b = 2d2; let @c = 1d2+0; let @m = max(@a,@b)-@c;';
    fc.assert(
      fc.property(joined(term), (sum) => {
        fc.pre(sum.split('d(').length <= 2);
        expectEveryRollToAgree(`${names} @m*(${sum.replaceAll('; ', '); (')})`);
      }),
      { seed: 2, numRuns: 80 },
    );
  });

  test('a keep of dice that compound', () => {
    const die = fc.constantFrom('d3!!', 'd4!!', 'd6!!', 'd6ro1!!', 'd4!!min2', 'd5!!max40');
    fc.assert(
      fc.property(die, fc.boolean(), (one, keepsHighest) => {
        const faces = odds(one).outcomes;
        const chances = new Map();
        for (const a of faces)
          for (const b of faces)
            for (const c of faces) {
              const dropped = (keepsHighest ? Math.min : Math.max)(a.total, b.total, c.total);
              const total = a.total + b.total + c.total - dropped;
              const chance = a.probability * b.probability * c.probability;
              chances.set(total, (chances.get(total) ?? 0) + chance);
            }
        expectChances(`3${one}${keepsHighest ? 'kh' : 'kl'}2`, chances, 4e-9);
      }),
      { seed: 3, numRuns: 10 },
    );
  });
});

test.each([
  [`${named('abc', '1d100')} @a+@b+@c-min(@a,@b,@c)`, '3d100kh2'],
  [
    'let @p = 30d10!; @p; @p>=8; @p=1',
    'each(30d10!, 1: 2, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 9, 9: 10, 11)',
  ],
  [
    'let @p = 3d6; case(1000000000*(1000000000*@p)+@p-1000000000*(1000000000*@p)+(@p=1), >=11: 1, 0)',
    'let @p = 3d6; {@p+(@p=1)}>=11',
  ],
  ['60d{0,1,1000}', 'let @p = 60d3; ((@p=2)+1000*(@p=3))/1'],
  ['12d{-7,1,1,50,3000,70000}', Array(12).fill('1d{-7,1,1,50,3000,70000}').join('+')],
  // Dice of two terms are walked, where two counts of one term are a sum.
  ['let @p = 9d6; (@p=6)*(@p>=4f1)', 'let @p = 4d6+5d6; (@p=6)*(@p>=4f1)'],
  // The weights of so many dice are not packed, but for a keep at an end there is no walk at all.
  ['let @p = 90d20; @{p}kh4+0*matches(@{p}kh1)', '90d20kh4'],
  // With a pattern beside it, the keep is walked.
  ['7d6!!kh4', 'let @p = 7d6!!; @{p}kh4+0*matches(@{p}kh1)'],
  ['7d2!!kh4', 'let @p = 7d2!!; @{p}kh4+0*matches(@{p}kh1)'],
  ['7d6!!kl4', 'let @p = 7d6!!; @{p}kl4+0*matches(@{p}kl1)'],
])('%s equals %s', (a, b) => {
  expect(odds(a).outcomes).toEqual(odds(b).outcomes);
});

test('the highest less the lowest of five named 3d6', () => {
  const result = odds(`${named('abcde', '3d6')} max(@a,@b,@c,@d,@e)-min(@a,@b,@c,@d,@e)`);
  const { outcomes } = odds('3d6');
  const allAlike = outcomes.reduce((sum, { probability }) => sum + probability ** 5, 0);
  expect(result.outcomes[0].probability).toBeCloseTo(allAlike, 15);
  // Both ends come up, by inclusion and exclusion.
  expect(result.outcomes[15].probability).toBe((216 ** 5 - 2 * 215 ** 5 + 214 ** 5) / 216 ** 5);
  expect(result.mean).toBeCloseTo(2 * odds('max(3d6,3d6,3d6,3d6,3d6)').mean - 21, 12);
});

describe('a rehearsal', () => {
  const LISTS = {
    results: (spec) => resultRows(spec, false),
    outcomes: (spec) => totalsOf(spec).rows(false),
    fractions: (spec) => totalsOf(spec).rows(true),
  };

  test.each([
    ['results', 'let @p = 100d6; @p; @p=6; @p=1', '100,000 results'],
    ['results', 'let @p = 150d6; @p; @p=6; @p=1', 'memory'],
    ['results', 'let @p = 100d6; @p>=5; @p=1; @p=2', '100,000 results'],
    ['results', 'let @p = 460d6; @p>=5; @p=1', '100,000 results'],
    ['outcomes', 'let @p = 145d20; matches(@p)*(@p>=19)', 'time'],
    ['outcomes', '45d{1,50,3000,70000,999999}', '100,000 totals'],
    ['outcomes', '{150d{1,50,3000,70000,999999}}>=5000000', 'memory'],
    ['results', 'let @p = 62d6; @p; @p=6; @p=1', '100,000 results'],
    ['outcomes', `${named('abc', '1d1000')} @a+@b+@c-min(@a,@b,@c)`, 'time'],
    ['outcomes', `${named('ab', '1d150')} (@a)d6+(@b)d8+@a*@b`, 'time'],
    ['outcomes', '400d20dh130dl130', 'time'],
    ['outcomes', Array(8).fill('150d50kh75').join('+'), 'time'],
    ['outcomes', '250d1000kh125', '100,000 totals'],
    ['outcomes', '500d{0,1,1000}', '100,000 totals'],
    ['outcomes', '1d2000*1d2000', '100,000 totals'],
    ['fractions', '500d100kh250', 'fractions'],
  ])('refuses the %s of %s, so that they are never computed', (list, text, reason) => {
    const compute = jest.fn(() => LISTS[list](specOfSubject(text)));
    expect(refusalOf(() => withBudget(compute))).toMatchObject({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringContaining(reason),
    });
    expect(compute).toHaveBeenCalledTimes(1);
  });

  test.each([
    'let @p = 126d4; matches(@p)*@p',
    '1285d3dh321dl321',
    'let @p = 330d6; (@p>=5)d20kh5+(@p=1)',
    'let @p = 97d{0,1,2,25}; min(matches(@p), each(@p, >=4: 7, <=1: -2, 0))',
  ])('lets %s through, though it comes near a limit', (text) => {
    const compute = jest.fn().mockImplementationOnce(() => totalsOf(specOfSubject(text)));
    withBudget(compute);
    expect(compute).toHaveBeenCalledTimes(2);
  });

  test.each([
    ['a walk', '120d20dh40dl40', 420],
    ['far-apart faces', '{600d{0,1,1000000}}>=1', 1],
    ['a keep', '{100d100kh50,0}kh1+100d100kl50', 5050],
    ['cases that are remembered', 'let @p = 90d6; (@p>=5)d50kh20*0+(@p=1)*6', 90],
  ])('leaves nothing of what it made up for %s', (_, text, mean) => {
    const compute = jest.fn(() => totalsOf(specOfSubject(text)).moments().mean);
    expect(withBudget(compute)).toBe(mean);
    expect(compute).toHaveBeenCalledTimes(2);
  });
});
