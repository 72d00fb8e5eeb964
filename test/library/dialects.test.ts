import * as library from '../../src';
import { DIALECTS, parseNotation } from '../../src/core/notation';
import cases from '../fixtures/dialect-cases.json';
import { blocksOf, codeIn, rowsOf } from '../support/docs';
import { refusalOf } from '../support/scripted';

const { odds, rollNotation } = library;
const PAGE = 'docs/dialects.md';
const attributes = { n: 2, less: -1, 'Dex mod': 3, 'target|ac': 15, 'a.b-c': 4, Bonus: 7 };

const canonicalOf = (text, dialect) => parseNotation(text, { dialect, attributes }).canonical;
const errorOf = (text, dialect) => refusalOf(() => canonicalOf(text, dialect));
const chancesOf = (text) =>
  odds(text).outcomes.map(({ total, probability }) => [total, probability.toFixed(8)]);

test.each(cases.same)('$dialect $notation has the odds of $sameAs', (example) => {
  const { canonical } = parseNotation(example.notation, example);
  expect(chancesOf(canonical)).toEqual(chancesOf(example.sameAs));
});

test.each(cases.refused)('$dialect $notation is refused', ({ notation, dialect, names }) => {
  const { code, message } = errorOf(notation, dialect);
  expect(code).toBe('BAD_USER_INPUT');
  for (const name of names) expect(message).toContain(name);
});

const TRANSLATIONS = {
  ROLL20: [
    ['1d100!>95cf<3cs=77+4[bow skill]', '1d100!>=95+4[bow skill]'],
    ['{ (2 + 5)d10!sd}>8', '7d10>=8!'],
    ['[speed] ([[4]]-1)+2d6 &{tracker}', '(4-1)[speed]+2d6'],
    ['d20+2 (to climb)', '1d20+2 # (to climb)'],
    ['{3d20kl1} + 1 for luck', '3d20kl1+1 # for luck'],
    ['[[1d20+5 Stealth]]', '1d20+5 # Stealth'],
    ['[[1d20 to hit]]+[[2*3]] &{tracker:+} Go', '1d20+2*3 # Go'],
    ['/ROLL ２Ｄ６ − 1 dex', '2d6-1 # dex'],
    ['1d20+[rank]-2[a] [b]', '1d20+(-2[a b])[rank]'],
    ['@{n}d@{Dex mod}k@{n}', '2d3kh2'],
    ['{1d20+@{less}}>@{target|ac}', '{1d20-1}>=15'],
    ['4dF>@{less}f<[[-2]]', '4dF>=-1f<=-2'],
    ['1d20+?{Bonus|2}+?{Other|-3}', '1d20+7-3'],
    ['2*?{Mod|1+2}?{Sign|-3}', '2*1+2-3'],
    ['?{Dice|2d4}k1?{Explode|No, |Yes,!}', '2d4kh1'],
    ['?{Dice|3}d6+?{Dice}', '3d6+3'],
    ['?{Roll|Advantage,2d20kh1|Normal,1d20}+?{With @{Dex mod}|@{target|ac}}', '2d20kh1+15'],
    ['1d20cs>[[45/2]]cf<[[1d2]]', '1d20'],
    ['{3d20dl1}dh1', '3d20dl1dh1'],
    ['{3d20kh1}kh1', '3d20kh1'],
    ['{2d6+1d8-1}k2', '{1d6,1d6,1d8}kh2-1'],
    ['{1d20*2}>21', '{1d20*2}>=21'],
    ['{1d0+5}>3', '{0+5}>=3'],
    ['d%+d66', '1d100+1d66'],
    ['/r 1d100<40 @{character_name} climbs', '1d100<=40 # @{character_name} climbs'],
    ['1d20 X?', '1d20 # X?'],
    ['2d6 @{SkillName}', '2d6 # @{SkillName}'],
    ['{3d6>4}+{2d8}>5+0d0', '(3d6>=4)+(2d8>=5)+0'],
    ['1d20+[[3d6>4]]', '1d20+(3d6>=4)'],
    ['4d6>3d1', '4d6dl1>=3'],
    ['[[1d20]] to hit', '1d20 # to hit'],
    ['[[1d4]]d6', '(1d4)d6'],
    ['[[1d20]] [[1d6]]', '1d20; 1d6'],
    ['/em swings for [[1d8]] (1d8 slashing)', '1d8'],
    ['[[[[1d4]]d6 [fire] ]] and [[3]], again $[[0]]', '(1d4)d6[fire]; 3'],
    [
      '&{template:a} {{name=@{weapon}}}\n{{hit=[[1d20+?{Mod|2}]]}} {{n=[[@{n}d6>4 &{tracker}]]}}',
      '1d20+2; 2d6>=4',
    ],
  ],
  FOUNDRY: [
    ['(floor((9 - 1)/2)d8)[lasting,cold]', '(4d8)[lasting,cold]'],
    ['[[/roll 2D6 [Fire]]]{Burn}', '2d6[Fire] # Burn'],
    ['/r 1d100cs<26#Capsized', '1d100<=25 # Capsized'],
    ['(@n)d@a.b-c kh@n', '2d4kh2'],
    ['5D10 cs ≥ 8', '5d10>=8'],
    ['6d6cs>3df', '6d6>=4f<=3'],
    ['{1d6/2}cs>1', '{ceil(1d6/2)}>=2'],
    ['4dFr1kh2', '4dFro1kh2'],
    ['clamp(1d20, 5, 15)', 'min(max(1d20,5),15)'],
    ['1d0 + 1d4', '0+1d4'],
    ['1d8x= + 1d6r=', '1d8!+1d6ro1'],
    ['[[/r 1d8]]{1d8}', '1d8 # 1d8'],
  ],
  AVRAE: [
    ['!r', '1d20'],
    ['!rr {n} 1d20+5 adv Claws', '2#2d20kh1+5 # Claws'],
    ['!RR 1 1D20 ADV', '2d20kh1'],
    ['!roll adv 1d20mi10[a][b] + {less}', '2d20min10kh1[a b]-1'],
    ['1d20 Stealth adv check', '2d20kh1 # Stealth check'],
    ['1d20 advantage', '1d20 # advantage'],
    ['{n}d6ro1ro2 # min', '2d6ro1ro2 # min'],
    ['2d6 ≤ 7', '{2d6}<=7'],
    ['1d4 min', '1d4 # min'],
    ['{{n}}d{{n}}+{{less}}', '2d2-1'],
    ['(1d6,)+()+0d0', '(1d6)+(0)+0'],
  ],
};

/** Each text, the column at fault, and what the message must hold. */
const REFUSALS = {
  ROLL20: [
    ['/r 1d20+5>15', 10, '{1d20+5}>15'],
    ['3d6+5>=15', 6, '{[[2d6+5]]}>15'],
    ['5d10!>=8', 7, 'write > alone'],
    ['5d10>=@{n}+1', 6, 'write > alone'],
    ['1d20 ≥ 15', 6, '"≥"'],
    ['5d6mt', 4, '"mt"'],
    ['1t[loot]', 2, '"t"'],
    ['4d6min2', 4, '"min2"'],
    ['2d6rr<3', 4, '2d6r<3'],
    ['1d20 2d6+1', 6, '"2d6+1"'],
    ['1d20 > 15', 6, '">"'],
    ['1d20 @{n}', 6, '"@{n}"'],
    ['/r [[1d20]] [[1d6]]', 13, '"[[1d6]]"'],
    ['[[1d20 kh1]]+1', 8, '"kh1"'],
    ['1d20[🎲]oops', 8, '"oops"'],
    ['d20@{n}', 4, '"@"'],
    ['1d20+@{N}', 6, '"N"'],
    ['1d20+?{Mod}', 6, '"Mod"'],
    ['d20?{Mod|3}', 4, 'two numbers'],
    ['?{A|1}?{B|2}', 7, 'two numbers'],
    ['d20?{Bonus|+3}', 4, '"?"'],
    ['?{🎲|2d6}+?{B|1d4mt}', 17, '"mt"'],
    ['4d6k@{less}', 5, '0 or more'],
    ['/gmroll 1d20', 1, 'visibility'],
    ['!r 1d20', 1, '/r'],
    ['/w gm [[1d20]]', 1, 'visibility'],
    ['Hit: [[1d20 kh1]]', 13, '"kh1"'],
    ['1d6/(2-2)', 5, 'divisor'],
    ['2d20 kh@{n}', 6, '"kh@{n}"'],
    ['2d6 r<2+@{Dex mod}', 5, 'comment'],
    ['1d20 2+1d4', 6, '"2+1d4"'],
    ['1d20 1d4+(2)', 6, 'comment'],
    ['1d20 floor(1d4/2)', 6, 'comment'],
    ['1d20+1d4>15', 6, 'summed'],
    ['[[{3d6}>4-1d6]]+1', 11, 'summed'],
    ['1d20>1d20', 7, 'every die'],
    ['1d20+5>1d20+3', 7, 'test of a total'],
    ['2d6>=7', 4, 'test of a total'],
    ['1d20>=1d20', 6, 'write > alone'],
    ['3d6x10', 4, 'to multiply'],
  ],
  FOUNDRY: [
    ['1 + 3d6!>=5', 8, '3d6x>=5'],
    ['5d10>=8', 5, '5d10cs>=8'],
    ['1d20+5 >= 15', 8, '{1d20+5}cs>=15'],
    ['2d6ro<3', 4, '2d6r<3'],
    ['2d6 rounds', 5, '#'],
    ['2d6 x10', 5, '"x10"'],
    ['3d6!!', 4, '"!"'],
    ['1d20 d4', 6, '"d4"'],
    ['1d6+@n-1', 5, '"n-1"'],
    ['4d6cs>=@less', 8, '0 or more'],
    ['4d6kh(2)', 6, '"("'],
    ['4dFx', 4, 'does nothing'],
    ['2d6>=7', 4, 'test of a total'],
    ['1d20+5cs>=15', 7, '{1d20+5}cs>=15'],
    ['5d10 >= 8', 6, '5d10cs>=8'],
    ['{1d6,1d8}cs>4df1', 14, 'does nothing'],
  ],
  AVRAE: [
    ['4d6dl1', 4, '4d6pl1'],
    ['3d6!', 4, '3d6e6'],
    ['2d6ro<=2', 4, '2d6ro<3'],
    ['1d20=20', 5, '1d20==20'],
    ['2d6rr<=2', 4, 'ro or rr'],
    ['5d10cs>7', 5, '"cs"'],
    ['4d6 dl1', 5, '"dl1"'],
    ['5+1d20 adv', 8, 'adv'],
    ['1d20 adv dis', 10, 'once'],
    ['!rr 1d20', 6, '!rr 3 1d20+5'],
    ['(4d6)kh3', 6, 'straight after dice'],
    ['1d0', 3, 'sides'],
    ['2d20 kh{n}', 6, '"kh{n}"'],
    ['2d20kh+5', 5, '2d20kh1'],
    ['2d20kl', 5, '2d20kl1'],
    ['3d6x10', 4, 'to multiply'],
    ['1d6+{{n+1}}', 5, '{name}'],
  ],
};

describe.each(DIALECTS)('%s', (dialect) => {
  test.each(TRANSLATIONS[dialect])('%s becomes %s', (text, canonical) => {
    expect(canonicalOf(text, dialect)).toBe(canonical);
    expect(parseNotation(canonical).canonical).toBe(canonical);
  });

  test.each(REFUSALS[dialect])('%s is refused at column %i', (text, column, named) => {
    const { code, message, extensions } = errorOf(text, dialect);
    expect(message).toContain(named);
    expect([code, extensions.column]).toEqual(['BAD_USER_INPUT', column]);
  });

  test('every spelling that a refusal offers is taken', () => {
    const modifiers = '! !o x xo e e6 r ro rr d dl pl ph min2 mi2 max5 ma5 kh'.split(' ');
    const offers = ['', ...modifiers, '+2']
      .flatMap((modifier) => ['', '>=5', '<=2', '>4', '=1'].map((end) => `3d6${modifier}${end}`))
      .flatMap((text) => {
        try {
          canonicalOf(text, dialect);
          return [];
        } catch (error) {
          return /(?:as in|write|dice) (\S*\dd\d\S*)$/.exec(error.message)?.[1] ?? [];
        }
      });
    expect(offers.length).toBeGreaterThan(20);
    for (const offer of offers) expect(() => canonicalOf(offer, dialect)).not.toThrow();
  });

  test.each(['1d6[a\u202e]', '1d6[a\nb]', '1d6 # a\u202e', '1d6 # a\u0000'])(
    'the text in %j is refused',
    (text) => expect(errorOf(text, dialect).message).toMatch(/label or comment/),
  );

  test.each([
    ['long', `1d6${'+1'.repeat(500)}`],
    ['long once it is translated', `d6${'+d6'.repeat(330)}`],
    ['deep', `${'('.repeat(400)}1${')'.repeat(400)}`],
    ['too many dice', '10001d6'],
    ['too large in a modifier', '4d6kh9999999999'],
  ])('a text that is %s is past a limit', (_, text) => {
    expect(errorOf(text, dialect).code).toBe('LIMIT_EXCEEDED');
  });

  test('a formula without dice rolls, with or without a comment', () => {
    expect(rollNotation('6 # 2 apples', { dialect }).totals).toEqual([6]);
  });

  describe('the docs', () => {
    test.each(rowsOf(PAGE, dialect))('%s becomes%s', (written, becomes) => {
      expect(canonicalOf(codeIn(written)[0], dialect)).toBe(codeIn(becomes)[0]);
    });

    const refusals = rowsOf(PAGE, `Refused in ${dialect}`);
    test.each(refusals.flatMap(([cell]) => codeIn(cell)))('%s is refused', (text) => {
      expect(errorOf(text, dialect).code).toBe('BAD_USER_INPUT');
    });
    test.each(refusals.flatMap(([, , cell]) => codeIn(cell)))('%s rolls', (text) => {
      expect(rollNotation(text, { dialect }).dice.length).toBeGreaterThan(0);
    });
  });
});

test.each([
  ['ROLL20', '3d6>7', 0],
  ['ROLL20', '{3d6+5}>2', 3],
  ['FOUNDRY', '3d6cs<=6', 3],
])('in %s, %s counts dice though every face gives the same answer', (dialect, text, total) => {
  const { canonical } = parseNotation(text, { dialect });
  expect(chancesOf(canonical)).toEqual(chancesOf(String(total)));
});

test.each([
  ['{9000d6+1d8}kh1', 2],
  ['{200d6+1d8}kh1+{200d6+1d8}kh1', 17],
])('ROLL20 %s has too many single dice to list, from column %i', (text, column) => {
  expect(errorOf(text, 'ROLL20').extensions).toMatchObject({ code: 'LIMIT_EXCEEDED', column });
});

test('ROLL20 defaults may not paste a text past the limit on length', () => {
  const text = `?{a|${'0+'.repeat(200)}0}${'+?{a}'.repeat(100)}`;
  expect(errorOf(text, 'ROLL20').message).toContain('defaults of its queries');
});

test('the program in the docs gives what it says', () => {
  expect.hasAssertions();
  const program = blocksOf(PAGE, 'js')[0]
    .replace(/^import (.*) from 'graphql-dice';/, 'const $1 = library;')
    .replace(/^(.*); \/\/ → (.*)$/gm, 'expect($1).toEqual($2);');
  new Function('library', 'expect', program)(library, expect);
});
