import fc from 'fast-check';
import { odds, rollNotation, seededRandom } from '../../src';
import { parseNotation, totalsOfRoll } from '../../src/core/notation';
import cases from '../fixtures/formula-cases.json';
import { anyNotation } from '../support/expressions';
import { refusalOf, scripted, showing } from '../support/scripted';

const canonicalOf = (text, attributes) => parseNotation(text, { attributes }).canonical;
const pairsOf = ({ subtotals }) => subtotals.map(({ label, total }) => [label, total]);

test.each(cases.same)('$notation has the odds of $sameAs', ({ notation, attributes, sameAs }) => {
  const chancesOf = (text) =>
    odds(text).outcomes.map(({ total, probability }) => [total, probability]);
  expect(chancesOf(canonicalOf(notation, attributes))).toEqual(chancesOf(sameAs));
});

test.each(cases.means)('$notation has the mean $mean', ({ notation, mean }) => {
  const [numerator, denominator] = mean.split('/').map(Number);
  expect(odds(notation)).toMatchObject({ mean: numerator / denominator, cutOff: 0 });
});

test.each([
  ...cases.refused,
  { notation: '1d20+@constructor', attributes: {}, names: ['constructor'] },
  { notation: '1d20+@Str', attributes: { str: 1 }, names: ['Str'] },
  { notation: '@nd6', attributes: { n: 1 }, names: ['nd6'] },
  { notation: '1d@n', attributes: { n: 0 }, names: ['sides'] },
  { notation: '@{n}d6', attributes: { n: -1 }, names: ['number of dice'] },
  { notation: '4d6kh@n', attributes: { n: -1 }, names: ['-1'] },
  { notation: '1d6/@n', attributes: { n: 0 }, names: ['divisor'] },
  { notation: '@n#1d6', attributes: { n: 2 }, names: ['repeats'] },
  { notation: '1d6', attributes: { half: 0.5 }, names: ['half', 'whole'] },
  { notation: '1d6', attributes: { text: '3' }, names: ['text', 'whole'] },
  { notation: '1d6', attributes: new Map([['a', 1]]), names: ['object'] },
  { notation: '1d6', attributes: [null], names: ['name'] },
  {
    notation: '1d6',
    attributes: [
      { name: 'str', value: 1 },
      { name: 'str', value: 1 },
    ],
    names: ['str', 'twice'],
  },
  { notation: '1d6+@', names: ['name'] },
  { notation: '4d6kh(1d4)', names: ['without dice'] },
  { notation: '4d6kh(3/2)', names: ['4d6kh1', '4d6kh2'] },
  { notation: '4d6kh(1/0)', names: ['divisor'] },
  { notation: '0#1d6', names: ['at least 1'] },
  { notation: '(2+4)#4d6kh3', names: ['repeats'] },
  { notation: 'case(1d6, 5)', names: [':'] },
  { notation: 'case(1d6, 1-3: 1, 2)', names: ['<='] },
  { notation: 'case(1d6, 1d6: 1, 2)', names: ['without dice'] },
  { notation: 'case(1d6, 1: 1, 2, 3)', names: ['last arm'] },
  { notation: 'case(1d6, 7: 1d0, 2)', names: ['sides'] },
])('$notation is refused, naming $names', ({ notation, attributes, names }) => {
  const error = refusalOf(() => rollNotation(notation, { attributes, random: scripted([]) }));
  expect(error.code).toBe('BAD_USER_INPUT');
  for (const name of names) expect(error.message).toContain(name);
});

describe('attributes', () => {
  const attributes = { n: 2, low: -3, 'sneak dice': 4, 'abilities.dex.mod': 1, Stärke_2: 5 };

  test.each([
    ['1d20+@low', '1d20-3'],
    ['1d20-@low[curse]', '1d20+3[curse]'],
    ['-@low*1d4', '3*1d4'],
    ['2*@low', '2*-3'],
    ['(@n)d6+@{n}d@{sneak dice}kh@n', '2d6+(2d4kh2)'],
    ['1d20 + @abilities.dex.mod + @Stärke_2', '1d20+1+5'],
    ['ceil(@Stärke_2/2)d6', 'ceil(5/2)d6'],
    ['4dFro@low', '4dFro=-3'],
    ['3d6ro<=@{n}!(@n*3)min@n>=(@n+3)f(@n)', '3d6ro<=2!6min2>=5f2'],
    ['case(1d6, @n: 1, >=(@n+2): 2, 0)', 'case(1d6,2:1,>=4:2,0)'],
    ['@n # luck', '(2) # luck'],
    ['1d6[@n] # @low', '1d6[@n] # @low'],
  ])('%s is %s', (text, canonical) => {
    expect(canonicalOf(text, attributes)).toBe(canonical);
    expect(canonicalOf(canonical)).toBe(canonical);
  });

  test('the same text follows the attributes that come with it', () => {
    expect(canonicalOf('1d20+@str', { str: 1 })).toBe('1d20+1');
    expect(canonicalOf('1d20+@str', [{ name: 'str', value: 2 }])).toBe('1d20+2');
    expect(refusalOf(() => canonicalOf('1d20+@str')).message).toContain('str');
  });

  test('there may be 1,000, and no more', () => {
    const many = (length) => Array.from({ length }, (_, value) => ({ name: `a${value}`, value }));
    expect(canonicalOf('@a999', many(1000))).toBe('999');
    expect(refusalOf(() => canonicalOf('1d6', many(1001))).code).toBe('LIMIT_EXCEEDED');
  });

  test('a text that their values make too long is refused', () => {
    const text = Array(300).fill('@a').join('+');
    expect(refusalOf(() => canonicalOf(text, { a: 1000 })).code).toBe('LIMIT_EXCEEDED');
  });
});

test.each([
  ['case(1d6/2, 1: 10, >=1: 20, 30)', [3], 20],
  ['case(1d6, >=2: 1d4, <=6: 100, 0)', [6, 3], 3],
  ['case(1d6-2, -1: 7, 0)', [1], 7],
  ['case(1d2, 1: 1, 2)d6', [2, 3, 4], 7],
  ['2d6!o>=5', [5, 6, 1], 12],
  ['1d6ro1!o', [1, 6, 1, 6], 12],
  ['2d10>=8!o', [10, 10, 3], 2],
  ['trunc(-1d6/2)', [5], -2],
  ['2#1d6 # 3#1d6', [1, 2], 3],
])('%s showing %j is %d', (notation, faces, total) => {
  const random = showing(...faces);
  expect(rollNotation(notation, { random }).total).toBe(total);
  expect(random.unused).toEqual([]);
});

test('terms are numbered by their place in the text, and on through the repeats', () => {
  const { dice } = rollNotation('2#case(1d2, 1: 1d4, 1d6)', showing(2, 1, 1, 1));
  expect(dice.map(({ term }) => term)).toEqual([1, 3, 4, 5]);
});

describe('totals and subtotals', () => {
  test.each(cases.scripted)('$notation', ({ notation, faces, totals, subtotals }) => {
    const roll = rollNotation(notation, showing(...faces));
    expect([roll.totals, pairsOf(roll)]).toEqual([totals, subtotals]);
  });

  test.each([
    ['1d6-1', [1], []],
    [
      '(1d6[cold]+2)[fire]',
      [3],
      [
        ['cold', 3],
        ['fire', 2],
      ],
    ],
    ['(1d6[cold])[fire]+0d6[acid]+1d6kh0[void]', [3, 1], [['cold', 3]]],
    ['{1d6[a],1d6[b]}kh1', [2, 5], [['b', 5]]],
    ['{1d6[a],1d6[a]}>=3', [4, 5], [['a', 2]]],
    ['1d6[miss]>=6', [1], [['miss', 0]]],
    ['max(1d6[a],1d6[b])', [2, 5], [[null, 5]]],
    ['(max(1d6[a],1d6[b]))[c]', [2, 5], [['c', 5]]],
    ['(floor(1d6[a]/2))[c]', [5], [['a', 2]]],
    ['floor(1d6[a]/2)[c]', [5], [['c', 2]]],
    ['1d6[a]*1d6[b]', [2, 5], [[null, 10]]],
    [
      '2*3[a]+4[b]*2',
      [],
      [
        ['a', 6],
        ['b', 8],
      ],
    ],
    [
      '(1d6[a]+1d6[b])*0.5',
      [3, 3],
      [
        ['a', 1],
        ['b', 1],
        [null, 1],
      ],
    ],
    [
      '2#1d6[a]/2+1d6[b]/2',
      [3, 3, 1, 2],
      [
        ['a', 1],
        ['b', 2],
        [null, 1],
      ],
    ],
    [
      'case(1d20[hit], 20: 1d8[b], 1d4[a]+1[b])',
      [3, 2],
      [
        ['b', 1],
        ['a', 2],
      ],
    ],
    ['case(1d20, >=10: 1d8[fire], 0)/2', [10, 7], [['fire', 3]]],
    ['1d6[__proto__]', [2], [['__proto__', 2]]],
  ])('%s showing %j has the subtotals %j', (notation, faces, subtotals) => {
    expect(pairsOf(rollNotation(notation, showing(...faces)))).toEqual(subtotals);
  });

  test('both add up to the total, and the faces alone give them again', () => {
    const sum = (values) => values.reduce((all, value) => all + value, 0);
    fc.assert(
      fc.property(anyNotation, fc.nat(), (text, seed) => {
        const roll = rollNotation(text, seededRandom(seed));
        const { notation, dice, total, totals, subtotals } = roll;
        expect(sum(totals)).toBe(total);
        expect(sum(subtotals.map((each) => each.total))).toBe(total);
        expect(totalsOfRoll({ notation, dice })).toEqual({ totals, subtotals });
        expect(totalsOfRoll(roll)).toEqual({ totals, subtotals });
      }),
      { seed: 7, numRuns: 500 },
    );
  });
});

test.each([
  ['ROLL20', '8d10>8+2', '(8d10>=8)+2'],
  ['ROLL20', '3d6<12', '3d6<=12f13'],
  ['ROLL20', '3d6>7', '3d6>=7f>=7'],
  ['FOUNDRY', '5 # flat', '(5) # flat'],
  ['AVRAE', '1d20+-2', '1d20-2'],
])(
  'in %s, %s has the canonical text %s, which is taken as new input',
  (dialect, text, canonical) => {
    expect(parseNotation(text, { dialect }).canonical).toBe(canonical);
    expect(canonicalOf(canonical)).toBe(canonical);
  },
);
