import { DiceError, odds, rollNotation, seededRandom, simulation } from '../../src';
import {
  boundsOf,
  ordinaryTermsOf,
  parseNotation,
  readNotation,
  totalsOfRoll,
} from '../../src/core/notation';
import { rollSpec, specOfNotation, specOfReroll } from '../../src/core/roll-spec';
import { bruteForce, namedText } from '../support/named-texts';
import { refusalOf, showing } from '../support/scripted';

const rolled = (text, faces, attributes?) =>
  rollNotation(text, { random: showing(...faces), attributes });
const sum = (values) => values.reduce((all, value) => all + value, 0);

test.each([
  ['1d20+5; 1d8+3', [12, 3], [17, 6], '1d20 (12) + 5 = 17; 1d8 (3) + 3 = 6; sum = 23'],
  [
    '2#1d3/2; 1d4 # hit',
    [3, 4, 1, 2],
    [1, 4, 0, 2],
    '1d3 (3) / 2 = 1; 1d4 (4) = 4; 1d3 (1) / 2 = 0; 1d4 (2) = 2; sum = 7 # hit',
  ],
  ['let @x = 1d6/2; @x*2', [3], [3], 'let @x = 1d6 (3) / 2; @x (=3/2) * 2 = 3'],
  [
    'let @p = 3d6; @p>=5; @{p}kl1',
    [5, 2, 6],
    [2, 2],
    'let @p = 3d6 (5, 2, 6); @p>=5 = 2; @{p}kl1 = 2; sum = 4',
  ],
  ['let @a = 1d6+2; 2d10<=(@a-1)', [4, 5, 6], [1], 'let @a = 1d6 (4) + 2; 2d10<=5 (5*, 6) = 1'],
  ['let @p = 2d6!!; @{p}kh1', [6, 2, 5], [8], 'let @p = 2d6!! (6!, 2, 5); @{p}kh1 = 8'],
  ['let @p = 1d6!p; run(@p)', [6, 6, 5], [3], 'let @p = 1d6!p (6!, 6!->5, 5->4); run(@p) = 3'],
  ['each(3d10, 10: 2, >=7: 1, 0)', [10, 7, 6], [3], 'each(3d10 (10, 7, 6), 10: 2, >=7: 1, 0) = 3'],
  ['matches(3d6kh2)+1', [2, 2, 5], [2], 'matches(3d6kh2 (~2~, 2, 5)) (=1) + 1 = 2'],
  [
    '2#{1/2,1d2-1}kh1',
    [1, 2],
    [0, 1],
    '{1 / 2, ~1d2 (1) - 1~}kh1 = 0; {~1 / 2~, 1d2 (2) - 1}kh1 = 1; sum = 1',
  ],
])('%s showing %j has the totals %j', (text, faces, totals, breakdown) => {
  const roll = rolled(text, faces);
  expect(roll).toMatchObject({ totals, total: sum(totals), breakdown });
  expect(roll.dice.map(({ face }) => face)).toEqual(faces);
});

test('a named die has the flags of its own let, whatever reads it', () => {
  const { dice } = rolled('let @p = 3d6kh2; @{p}kl1>=4; 1d4', [1, 4, 6, 2]);
  expect(dice.map(({ term, isKept, isSuccess }) => [term, isKept, isSuccess])).toEqual([
    [1, false, false],
    [1, true, false],
    [1, true, false],
    [2, true, false],
  ]);
});

test('a name outranks an attribute, and other attributes are filled in', () => {
  const roll = rolled('let @str = 1d6+@dex; @str', [2], { str: 100, dex: 1 });
  expect(roll).toMatchObject({ total: 3, notation: 'let @str = 1d6+1; @str' });
  expect(refusalOf(() => rolled('@str; let @str = 1d6; @str', [], { str: 1 })).message).toContain(
    '@str',
  );
});

test.each([
  ['LET@p=4D6;@p;', 'let @p = 4d6; @p'],
  ['let @p = 4d6;\r\n  @p k 3 ;\n@p ≥ 5 # two lines', 'let @p = 4d6; @{p}kh3; @p>=5 # two lines'],
  [
    'ｌｅｔ ＠{my pool}＝２ｄ６；MATCHES ( @{my pool} )',
    'let @{my pool} = 2d6; matches(@{my pool})',
  ],
  ['let @n = 1d4; @{n}d@{n}kh1', 'let @n = 1d4; (@n)d(@n)kh1'],
  ['let @n = 1d4; 3d6>=@{n}f@n', 'let @n = 1d4; 3d6>=(@n)f=(@n)'],
  ['let @n = 1d4; case(1d6, @n: 1, >=-@n: 2, 0)', 'let @n = 1d4; case(1d6,=(@n):1,>=(-@n):2,0)'],
])('%j is %s', (typed, canonical) => {
  expect(parseNotation(typed).canonical).toBe(canonical);
  expect(parseNotation(canonical).canonical).toBe(canonical);
});

test.each([
  ['let @d = 2d6[fire]; @d+3', [1, 2], 'fire 3, null 3'],
  ['let @p = 1d6[fire]+1d8[cold]+1d4; @{p}kh2[rest]', [1, 7, 4], 'cold 7, rest 4'],
  ['let @x = 1d6[fire]+2; 2*@x[cold]', [3], 'fire 6, cold 4'],
  ['let @p = 2d6[dice]; @p>=4; @p=1[ones]', [1, 4], 'dice 1, ones 1'],
  ['let @k = 2; @k*(1d6[a]+1d6[b])', [1, 4], 'a 2, b 8'],
  ['1d6[a]/2; 1d6[a]/2+1', [3, 3], 'a 2, null 1'],
])('%s showing %j has the subtotals %s', (text, faces, expected) => {
  const { subtotals } = rolled(text, faces);
  expect(subtotals.map(({ label, total }) => `${label} ${total}`).join(', ')).toBe(expected);
});

const doubling = (first, operator, times) =>
  `let @a0 = ${first};` +
  Array.from({ length: times }, (_, at) => `let @a${at + 1}=@a${at}${operator}@a${at};`).join('') +
  `@a${times}`;

describe('refusals', () => {
  test.each([
    ['let @p = 4d6; 1d20', '@p is never read'],
    ['let @p = 4d6', '@p is never read'],
    ['let @p = 4d6; let @p = 2d6; @p', '@p is defined twice'],
    ['@p; let @p = 4d6; @p', '@p can be read only after'],
    ['let @p = @p+1; @p', '@p can be read only after'],
    ['let @p = 4d6; @{p}!', 'straight after dice'],
    ['let @p = 4d6; @{p}min2', 'straight after dice'],
    ['let @x = 1d6-1; 6/@x', 'divisor'],
    ['let @x = 1d6-2; (@x)d6', 'number of dice'],
    ['let @x = 1d6/2; 3d6>=@x', 'always whole'],
    ['let @n = 1d3; 4d6kh@n', 'named roll'],
    ['let @n = 1d3; 4d6!>=@n', 'named roll'],
    ['let @n = 1d3; 1d{1,@n}', 'named roll'],
    ['let @n = 1d3; each(2d6, 1: @n, 0)', 'named roll'],
    ['matches(2d6+1)', 'matches() reads'],
    ['run(5d6>=3)', 'run() reads'],
    ['each({1d6,1d8}, 1: 1, 0)', 'each() reads'],
    ['each(2d6, 1: 1)', 'no condition'],
    ['1d6;;1d6', '";"'],
    ['let @{a\u0000} = 1d6; @{a\u0000}', 'printable'],
  ])('%j says "%s"', (text, said) => {
    expect(refusalOf(() => parseNotation(text))).toMatchObject({
      code: 'BAD_USER_INPUT',
      message: expect.stringContaining(said),
    });
  });

  test.each([
    ['let @p = 6000d6; 6000d6; @p', '10,000 dice'],
    ['let @n = 1d2!; (@n*1000)d6', '10,000 dice'],
    ['let @p = 6000d6; matches(@p+@p)', '10,000 values'],
    ['let @x = 1d100000; @x*@x', 'total'],
    ['3000000000; -3000000000', 'total'],
    ['2000000000; 2000000000', 'total'],
    ['let @x = 1d100000; 1d6>=(@x*@x)', 'target'],
    ['let @p = 1d6[a]; @p*1000000000-@p*1000000000[b]', 'total'],
    [doubling('1d6/7', '*', 50), '4,000 characters'],
    [doubling('1d6', '+', 50), '4,000 characters'],
  ])('text %# could pass a limit', (text, said) => {
    expect(refusalOf(() => parseNotation(text))).toMatchObject({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringContaining(said),
    });
  });

  test.each([doubling('1d6/7', '*', 50), doubling('9000d6', '+', 5), 'let @p = 1d6; @q'])(
    'forged text %# gets one of our errors',
    (text) => {
      expect(() => rollSpec(specOfNotation(text), seededRandom('a'))).toThrow(DiceError);
    },
  );
});

describe('rerolls', () => {
  test.each([
    ['let @p = 2d6; case(@p=6, 2: 3, 0); @p', [6, 1], [2], [6], [3, 12]],
    ['let @a = 1d6; 2d10<=@a', [1, 3, 4], [1], [3], [1]],
    ['let @x = case(1d6, 6: 1, 0); @x', [1], [1], [6], [1]],
    ['let @n = 1d2; (@n)d6', [1, 2], [2], [5], [5]],
    ['2#let @n = 1d2; case(1d2, 1: (@n)d6, @n)', [1, 1, 3, 1, 2], [4], [2], [3, 2]],
  ])('%s showing %j can have dice %j rerolled', (text, faces, dieNumbers, fresh, totals) => {
    const spec = specOfReroll(rolled(text, faces), dieNumbers);
    expect(rollSpec(spec, showing(...fresh)).totals).toEqual(totals);
  });

  test.each([
    ['let @n = 1d2; (@n)d6', [1, 2], 'a count'],
    ['let @a = 1d2; let @b = @a+1; 1d(@b)', [1, 2], 'a size'],
    ['let @a = 1d20; case(@a, 20: 1d6, 0)', [3], 'the arm'],
    ['let @a = 1d6; case(1d6, >=@a: 1d4, 0)', [3, 1], 'the arm'],
    ['let @a = 1d6; (2d6>=@a)d4', [3, 1, 1], 'a count'],
  ])('the first die of %s decides which others are drawn', (text, faces, decision) => {
    expect(refusalOf(() => specOfReroll(rolled(text, faces), [1])).message).toContain(decision);
  });
});

test.each([
  ['3d6+1d20', [true, true]],
  ['2#let @p = 4dF; @p; 1d6', [false, true, false, true]],
  ['(1d{1,2})d6[d{x}]', [false, true]],
  ['1d{1d4,2}', [false]],
])('the terms of %s are ordinary: %j', (text, expected) => {
  expect(expected.map((_, place) => ordinaryTermsOf(text)(place + 1))).toEqual(expected);
});

describe('against a brute force that shares no code', () => {
  const random = seededRandom('names');
  const examples = [];
  for (let tries = 0; tries < 500; tries++) {
    const example = namedText(random);
    try {
      examples.push({ ...example, parsed: parseNotation(example.text) });
    } catch (error) {
      // Only what is idle may be refused.
      if (!/counts single dice|never taken|changes nothing/.test(error.message)) throw error;
    }
  }
  const playing = ({ play }, source) => play((sides) => source.below(sides));
  /** The texts for which `check` does not hold. */
  const failing = (check) => examples.filter((example) => !check(example)).map(({ text }) => text);
  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

  test.each([/@\{p\}k/, /=\(@/, /\)d/, /each\(@/, /matches\(@/, /run\(@/, /case\(/, /^2#/])(
    'at least ten of the texts that are taken have %s',
    (feature) => {
      expect(examples.filter(({ text }) => feature.test(text)).length).toBeGreaterThanOrEqual(10);
    },
  );

  test('rolls have its totals, and so do the same rolls once they are stored', () => {
    const holds = (example, seed) => {
      const roll = rollNotation(example.text, seededRandom(seed));
      const { totals, subtotals, total, dice, breakdown } = roll;
      const bounds = boundsOf(example.parsed);
      return (
        same(totals, playing(example, seededRandom(seed))) &&
        same(totalsOfRoll(roll), { totals, subtotals }) &&
        sum(totals) === total &&
        sum(subtotals.map((each) => each.total)) === total &&
        dice.length <= bounds.dice &&
        breakdown.length <= bounds.breakdownBytes &&
        sum(dice.map(({ label }) => label?.length ?? 0)) <= bounds.labelBytes
      );
    };
    expect(failing((example) => [1, 2, 3].every((seed) => holds(example, seed)))).toEqual([]);
  });

  test('canonical text is its own canonical text, new or stored, and rolls alike', () => {
    const holds = ({ text, parsed: { canonical } }) =>
      parseNotation(` ${canonical}`).canonical === canonical &&
      readNotation(` ${canonical}`).canonical === canonical &&
      same(rollNotation(` ${canonical}`, seededRandom(4)), rollNotation(text, seededRandom(4)));
    expect(failing(holds)).toEqual([]);
  });

  test('a simulation tallies its totals', () => {
    const holds = (example) => {
      const source = seededRandom('a');
      const totals = Array.from({ length: 8 }, () => sum(playing(example, source)));
      const { tallies } = simulation(example.text, { trials: 8, seed: 'a' });
      return same(
        tallies.flatMap(({ total, count }) => Array(count).fill(total)),
        totals.sort((a, b) => a - b),
      );
    };
    expect(failing(holds)).toEqual([]);
  });

  test('odds have its chances', () => {
    let compared = 0;
    const holds = ({ text, play }) => {
      const chances = bruteForce(play, 500);
      if (!chances) return true;
      compared++;
      const { results, mean } = odds(text);
      const expectedMean = sum(
        [...chances].map(([totals, chance]) => chance * sum(totals.split(',').map(Number))),
      );
      return (
        results.length === chances.size &&
        results.every(
          ({ totals, probability }) => Math.abs(probability - chances.get(totals.join())) < 1e-12,
        ) &&
        Math.abs(mean - expectedMean) < 1e-9
      );
    };
    expect(failing(holds)).toEqual([]);
    expect(compared).toBeGreaterThan(200);
  });

  test('a reroll that is allowed draws only the die that was named', () => {
    let rerolled = 0;
    const chainsOf = ({ dice }) =>
      dice
        .filter((die) => !die.isRerolled && !die.isExploded)
        .map(({ term, sides }) => [term, sides]);
    const holds = ({ text }) => {
      const old = rollNotation(text, seededRandom(5));
      let spec;
      try {
        spec = specOfReroll(old, [1]);
      } catch (error) {
        return error.extensions.argument === 'dieNumbers';
      }
      rerolled++;
      return [6, 7, 8].every((seed) =>
        same(chainsOf(rollSpec(spec, seededRandom(seed))), chainsOf(old)),
      );
    };
    expect(failing(holds)).toEqual([]);
    expect(rerolled).toBeGreaterThan(200);
  });
});
