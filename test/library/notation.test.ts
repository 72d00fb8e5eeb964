import fc from 'fast-check';
import { DiceError, odds, rollNotation, seededRandom, simulation } from '../../src';
import { parseNotation } from '../../src/core/notation';
import cases from '../fixtures/notation-cases.json';
import { anyNotation } from '../support/expressions';
import { refusalOf, scripted, showing } from '../support/scripted';

function scriptFor({ notation, faces }) {
  const listed = notation.includes('dF')
    ? [-1, 0, 1]
    : notation.match(/d\{(.*?)\}/)?.[1].split(',');
  return listed
    ? scripted(faces.map((face) => listed.map(Number).indexOf(face)))
    : showing(...faces);
}

describe('totals', () => {
  test.each([
    ...cases.scripted,
    { notation: '2d(1d4+2)', faces: [2, 4, 3], total: 7 },
    { notation: '1d(1d2+2)!', faces: [1, 3, 1], total: 4 },
    { notation: '1d6!!max8', faces: [6, 6, 3], total: 8 },
    { notation: '2d6!!6>=8', faces: [6, 2, 5], total: 1 },
    { notation: '1d6!pmin1', faces: [6, 1], total: 7 },
    { notation: '2d6!ph1', faces: [6, 2, 3], total: 5 },
    { notation: '1d10*0.1*10', faces: [3], total: 3 },
    { notation: '1d6/3+1d6/3+1d6/3', faces: [1, 1, 1], total: 1 },
    { notation: '1d6+9007199254740993-9007199254740992', faces: [1], total: 2 },
    { notation: '0*-1d6', faces: [1], total: 0 },
    { notation: '6/(1d2*2-3)', faces: [1], total: -6 },
    { notation: '(1d2*2/2)d6', faces: [1, 5], total: 5 },
    { notation: '3d10>=8+2d6>=5', faces: [8, 1, 9, 5, 1], total: 3 },
    { notation: '5+(1d20>=15)', faces: [15], total: 6 },
    { notation: '{1d6/2,1d6/2}kh1*2', faces: [3, 2], total: 3 },
  ])('$notation showing $faces is $total', (example) => {
    const random = scriptFor(example);
    const roll = rollNotation(example.notation, random);
    expect(roll.total).toBe(example.total);
    expect(roll.dice.map((die) => die.face)).toEqual(example.faces);
    expect(random.unused).toEqual([]);
  });
});

describe('the dice and the breakdown', () => {
  test.each([
    ['4d6kh3+2', [6, 5, 3, 1], '4d6kh3 (6, 5, 3, ~1~) + 2 = 16'],
    ['2d6ro1', [1, 4, 2], '2d6ro1 (~1~, 4, 2) = 6'],
    ['2d6!', [6, 1, 2], '2d6! (6!, 1, 2) = 9'],
    ['1d6!p', [6, 3], '1d6!p (6!, 3->2) = 8'],
    ['3d10>=8f1', [9, 1, 5], '3d10>=8f1 (9*, 1f, 5) = 0'],
    ['{1d8,1d6}kh1', [3, 5], '{~1d8 (3)~, 1d6 (5)}kh1 = 5'],
    ['{1d20+5}>=15', [12], '{1d20 (12) + 5}>=15 = 1'],
    ['(1d4)d6', [1, 5], '(1d4 (1))d6 (5) = 5'],
    ['2d6!o', [6, 6, 2], '2d6!o (6!, 6, 2) = 14'],
    ['2#1d6+1 # twice', [3, 5], '1d6 (3) + 1 = 4; 1d6 (5) + 1 = 6; sum = 10 # twice'],
    ['case(1d20,20:2d8,>=10:1d8,0)', [12, 5], 'case(1d20 (12), >=10: 1d8 (5)) = 5'],
    ['case(1d20,20:2d8,0)[hit]', [3], 'case(1d20 (3), otherwise: 0)[hit] = 0'],
    ['2d6[fire]+3[bless] # to hit', [2, 3], '2d6[fire] (2, 3) + 3[bless] = 8 # to hit'],
  ])('%s showing %j reads %s', (notation, faces, breakdown) => {
    expect(rollNotation(notation, showing(...faces)).breakdown).toBe(breakdown);
  });

  test('says what became of each die', () => {
    const { dice } = rollNotation('2d6ro1!min3kh2>=6', showing(1, 6, 2, 4));
    expect(dice).toMatchObject([
      { face: 1, isRerolled: true, isKept: false },
      { face: 6, value: 6, isExploded: true, isKept: true, isSuccess: true },
      { face: 2, value: 3, isKept: false },
      { face: 4, value: 4, isKept: true, isSuccess: false },
    ]);
  });

  test('a label reaches the unlabelled dice inside its term', () => {
    const { dice } = rollNotation('(1d6+1d4[Cold])[fire]+1d8', showing(1, 1, 1));
    expect(dice).toMatchObject([
      { term: 1, sides: 6, label: 'fire' },
      { term: 2, sides: 4, label: 'Cold' },
      { term: 3, sides: 8, label: null },
    ]);
  });

  test('the dice of a dropped member are dropped', () => {
    const { dice } = rollNotation('{2d6,1d12}kh1', showing(1, 2, 9));
    expect(dice.map((die) => die.isKept)).toEqual([false, false, true]);
  });

  test('the draws of a clamped chain add up to it', () => {
    const { dice } = rollNotation('1d6!!max8', showing(6, 6, 3));
    expect(dice.map((die) => die.value)).toEqual([6, 2, 0]);
  });

  test.each([
    ['1d6!!min9', [5, 0], [6, 3]],
    ['1d{-2000000000,1}!!<=-1min0', [0, 0, 0, 1], [-1, 0, 0, 1]],
    ['1d{2000000000,-1}!!max0', [0, 0, 0, 1], [1, 0, 0, -1]],
  ])('no draw of %s is given a value beyond its face or the clamp', (notation, indexes, values) => {
    const { dice } = rollNotation(notation, scripted(indexes));
    expect(dice.map((die) => die.value)).toEqual(values);
  });
});

describe('as people type it', () => {
  test.each(cases.typed)('$typed has the odds of $clean', ({ typed, clean }) => {
    expect(odds(typed)).toEqual(odds(clean));
  });

  test.each([
    ['d20', '1d20'],
    ['D%', '1d100'],
    ['d00', '1d100'],
    ['++d4', '1d4'],
    ['1d6 - -1', '1d6+1'],
    ['1d6 – 1', '1d6-1'],
    ['8d6 ÷ 2', '8d6/2'],
    ['\t4 d 6 k 3\r\n', '4d6kh3'],
    ['4d6d1', '4d6dl1'],
    ['2d20 PH', '2d20dh1'],
    ['2d6 mi 3 ma 5', '2d6min3max5'],
    ['2d6 RO = 1', '2d6ro1'],
    ['4dFro=-1', '4dFro=-1'],
    ['10d10 ≥ 8', '10d10>=8'],
    ['10d10>=8!', '10d10>=8!'],
    ['( 1d8 , 1d6 ) k', '{1d8,1d6}kh1'],
    ['(1d20+5) >= 15', '{1d20+5}>=15'],
    ['FLOOR ( 1d6 * 01.50 )', 'floor(1d6*1.5)'],
    ['1d6*.5', '1d6*0.5'],
    ['（１ｄ６＋２）＊２', '(1d6+2)*2'],
    ['2d20 [ Ｆire × 2 ] kh1 #To <b>Hit</b> ', '2d20kh1[Ｆire × 2] # To <b>Hit</b>'],
  ])('%j is %s', (typed, canonical) => {
    expect(rollNotation(typed).notation).toBe(canonical);
  });

  test('a text that would outgrow the limit when written in full stays as typed', () => {
    const typed = Array(333).fill('d6').join('+');
    expect(rollNotation(rollNotation(typed).notation).dice).toHaveLength(333);
  });
});

describe('refusals', () => {
  const bad = (notation, ...names) => ({ notation, code: 'BAD_USER_INPUT', names });
  const tooMuch = (notation, ...names) => ({ notation, code: 'LIMIT_EXCEEDED', names });

  test.each([
    ...cases.refused,
    bad('1d6!>5', '>=5', '>=6'),
    bad('2d6r<=2', 'ro<=2', 'rr<=2'),
    bad('4d6kh3ro1', '4d6ro1kh3'),
    bad('2d6x2', '!', '*'),
    bad('2d6d8', '+', 'dl'),
    bad('4d6d', '+', 'dl'),
    bad('4d6 d1', '+', 'dl'),
    bad('2d6d%', '+', 'dl'),
    bad('4d6kh3d3', '+', 'dl'),
    bad('5+1d20>=15', '{5+1d20}>=15', '5+(1d20>=15)'),
    bad('2+1d20+5 >= 15 # hit', '{2+1d20+5}>=15'),
    bad('2d6>=8', '{2d6}>=8'),
    bad('1d100<=45*2', 'parentheses'),
    bad('D666', '1d6*100+1d6*10+1d6', '1d666'),
    bad('1d20 dis', '2d20kl1'),
    bad('1d20 Advantage', '2d20kh1'),
    bad('2d6 damage', '# damage'),
    bad('1d20 kill', '# kill'),
    bad('1d6!>=1', 'never'),
    bad('1d6rr<=5!', 'never'),
    bad('1d(1d6)!', 'never'),
    bad('1d{3,3}!', 'never'),
    bad('(3/2)d6', 'whole'),
    bad('1.5d6', 'whole'),
    bad('(1d6/2)d6', 'whole'),
    bad('1d(1d6-1)', 'sides'),
    bad('1d6/(1d2-1)', 'divisor'),
    bad('1d6/(1d6!-50)', 'divisor'),
    bad('1d6ro1rr2', 'ro', 'rr'),
    bad('6d10f1', '>='),
    bad('1d6ro', 'condition'),
    bad('1d6min5max3', 'min5', 'max3'),
    bad('1d6! !', 'twice'),
    bad('{1d6,1d6}!', 'dice'),
    bad('1d6[a][b]', 'twice'),
    bad('1d6[fire', ']'),
    bad('1d6 # a\n+2', 'one line'),
    bad('1d6[\0]', 'one line'),
    bad('(1d6', '","', '")"'),
    bad('4d6k>=3', '4d6kh1>=3', '4d6>=3'),
    bad('1d6e6', '1d6!6'),
    bad('1d6xo', '1d6!o'),
    bad('1d20cs>=19', 'critical'),
    bad('2d', 'number of sides'),
    bad('/r 1d20+5', 'notation alone'),
    bad('!roll 1d20', 'notation alone'),
    bad('[[1d20+5]]', 'notation alone'),
    tooMuch(Array(60).fill('1/(1d990*2-3)').join('+'), 'too intricate'),
    tooMuch(Array(40).fill('(1d990*2/2)d1d0').join('+'), 'too intricate'),
    tooMuch('10001d6', '10,000'),
    tooMuch('6000d6+6000d6', '10,000'),
    tooMuch('(1d20000)d6', '10,000'),
    tooMuch('1d1000001', '1,000,000'),
    tooMuch('10000d1000000', '2,147,483,647'),
    tooMuch('101#1d6', '100'),
    tooMuch('1d2!*1000000000', '2,147,483,647'),
    tooMuch('1d{1,3000000000}*0', '2,147,483,647'),
    tooMuch('1'.padEnd(1001, '+1'), '1,000'),
    tooMuch(`${'('.repeat(33)}1${')'.repeat(33)}`, '32'),
    tooMuch('('.repeat(1000), '32'),
  ])('$notation', ({ notation, code, names }) => {
    const error = refusalOf(() => rollNotation(notation, scripted([])));
    expect(error.code).toBe(code);
    for (const name of names) expect(error.message).toContain(name);
  });

  test.each([
    ['2d6 3', 5],
    ['2d6+', 5],
    ['10d10>7', 6],
    ['1d6[🎲]+?', 8],
    ['1d6/0', 5],
  ])('%s is at fault in column %d', (notation, column) => {
    expect(refusalOf(() => rollNotation(notation)).extensions.column).toBe(column);
  });

  test('says what was expected and what was found', () => {
    expect(refusalOf(() => rollNotation('2d6+?')).message).toMatch(
      /expected .*dice.* but found "\?"/,
    );
  });

  test('what is not text is named', () => {
    expect(refusalOf(() => rollNotation(6)).message).toContain('found number');
    expect(refusalOf(() => rollNotation()).message).toContain('found undefined');
  });

  test('a random source may be a function, and anything else is named', () => {
    expect(rollNotation('2d6', () => 0.5).total).toBe(8);
    expect(rollNotation('2d6', { random: () => 0 }).total).toBe(2);
    expect(refusalOf(() => rollNotation('2d6', 'seed')).extensions.argument).toBe('random');
    expect(refusalOf(() => rollNotation('2d6', { dialect: 'GURPS' })).message).toContain('ROLL20');
  });

  test('the limits themselves are allowed', () => {
    expect(rollNotation('10000d6').dice).toHaveLength(10_000);
    expect(rollNotation(`${'('.repeat(32)}1${')'.repeat(32)}`).total).toBe(1);
    expect(rollNotation('1d1000000!').dice[0].sides).toBe(1_000_000);
  });

  test('a source that never stops exploding gets an error, not a shorter roll', () => {
    const alwaysHighest = { below: (bound) => bound - 1 };
    expect(refusalOf(() => rollNotation('1d6!', alwaysHighest)).code).toBe('LIMIT_EXCEEDED');
  });
});

describe('properties', () => {
  const withoutPlaces = (tree) =>
    JSON.stringify(tree, (key, value) =>
      key === 'at' ? undefined : typeof value === 'bigint' ? String(value) : value,
    );

  test('printing and parsing gives the same tree and the same roll', () => {
    fc.assert(
      fc.property(anyNotation, (text) => {
        const parsed = parseNotation(text);
        expect(withoutPlaces(parseNotation(parsed.canonical))).toBe(withoutPlaces(parsed));
        expect(rollNotation(parsed.canonical, seededRandom('a'))).toEqual(
          rollNotation(text, seededRandom('a')),
        );
      }),
      { seed: 1, numRuns: 600 },
    );
  });

  test('a simulation has the totals of real rolls with the same seed', () => {
    fc.assert(
      fc.property(anyNotation, (text) => {
        const random = seededRandom('a');
        const totals = Array.from({ length: 10 }, () => rollNotation(text, random).total);
        const { tallies } = simulation(text, { trials: 10, seed: 'a' });
        expect(tallies.flatMap(({ total, count }) => Array(count).fill(total))).toEqual(
          totals.sort((a, b) => a - b),
        );
      }),
      { seed: 5, numRuns: 300 },
    );
  });

  test('any string gives a roll that can be repeated, or one of our errors', () => {
    const pieces =
      `d d d6 2d6 4d 1 2 0 99999999999 . F % ( ) { } [ ] , + - * / ! !! p kh k l h ro rr r
      @ @a case( : !o w trunc min max floor abs >= <= = > f # x cs \0 \ud800 🎲 −`.split(/\s+/);
    const text = fc.oneof(fc.string({ unit: 'binary' }), {
      arbitrary: fc.string({ unit: fc.constantFrom(...pieces, ' '), maxLength: 7 }),
      weight: 9,
    });
    let rolled = 0;
    fc.assert(
      fc.property(fc.constantFrom('', '3d6'), text, (start, rest) => {
        let roll;
        try {
          roll = rollNotation(start + rest, seededRandom('a'));
        } catch (error) {
          expect(error).toBeInstanceOf(DiceError);
          return;
        }
        rolled++;
        expect(roll.total).toBe(roll.total | 0);
        expect(rollNotation(roll.notation, seededRandom('a'))).toEqual(roll);
      }),
      { seed: 2, numRuns: 6000 },
    );
    expect(rolled).toBeGreaterThan(250);
  });
});
