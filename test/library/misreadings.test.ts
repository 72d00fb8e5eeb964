import fc from 'fast-check';
import { DiceError, odds, rollNotation, seededRandom } from '../../src';
import { parseNotation, readNotation, totalsOfRoll } from '../../src/core/notation';
import { rollSpec, specOfNotation } from '../../src/core/roll-spec';
import cases from '../fixtures/misreading-cases.json';
import misreads from '../fixtures/misread-cases.json';
import { rolls } from '../fixtures/stored-notation.json';
import { refusalOf, scripted } from '../support/scripted';

const refusalFor = (text, dialect?) => refusalOf(() => parseNotation(text, { dialect }));

/** The spellings in a message, each with what it is said to mean. */
const offersIn = (message) =>
  [
    ...message.replace(/ \(if it was written.*/, '').matchAll(/(?:: write|; or) (.+?) to ([^;]+)/g),
  ].map(([, spelling, meaning]) => ({ spelling, meaning }));

test.each([
  ...cases.refused,
  ...misreads.refused,
  ...[...cases.sameOrNamed, ...misreads.sameOrNamed].map(({ notation, sameAs }) => ({
    notation,
    names: [sameAs],
  })),
])('$notation is refused', ({ notation, dialect, names, never = [] }) => {
  const { code, message } = refusalFor(notation, dialect);
  expect(code).toBe('BAD_USER_INPUT');
  for (const name of names) expect(message).toContain(name);
  for (const name of never) expect(message).not.toContain(name);
});

test.each([
  ...cases.same,
  ...misreads.same,
  { notation: '2Д6+К4+w%', sameAs: '2d6+1d4+1d100' },
  { notation: '4d6=<2', sameAs: '4d6<=2' },
  { notation: '4dF!=-1', sameAs: '4dF!<=-1' },
  { notation: '4d6dl1kh3', sameAs: '4d6kh3' },
  { notation: '3d6>=5-2d6>=5', sameAs: '(3d6>=5)-(2d6>=5)' },
  { notation: '1d8*1.125', sameAs: '1d8*9/8' },
  { notation: '1d6[\u200fאש]', sameAs: '1d6' },
])('$notation has the odds of $sameAs', ({ notation, sameAs, ...options }) => {
  expect(odds(parseNotation(notation, options).canonical).outcomes).toEqual(odds(sameAs).outcomes);
});

test.each([
  ['/r 1d20+5', 'ROLL20 or FOUNDRY'],
  ['/r 10d10>7 # pool', 'ROLL20'],
  ['[[1d20]] to hit for [[1d8]]', 'ROLL20'],
  ['1d20+5 adv', 'AVRAE'],
  // Roll20 would count single dice, and always get 3.
  ['3d6<12', 'AVRAE'],
  // Each of these would lose a part of its text, or compare the answer of a comparison.
  ['6d6 t6', undefined],
  ['1d20 plus 5', undefined],
  ['[[1d20]]>15', undefined],
  ['Roll 2d6 and [[1d4]]', undefined],
  ['3#[[1d4]] damage', undefined],
  ['Roll 4dF and [[1d4]]', undefined],
  ['2d20<=12<=0', undefined],
  ['1d20+5 / 1d8', undefined],
  ['+d20', undefined],
])('the hint for %s names the dialects %s', (text, dialects) => {
  expect(/with the dialect (.*)\)$/.exec(refusalFor(text).message)?.[1]).toBe(dialects);
});

test.each([
  ['ROLL20', '1d20+5 for [[1d8]]'],
  ['ROLL20', '[[1d20 for [[1d8]] ]]+1'],
  ['ROLL20', '/r 1d20 hit; /r 1d8 harm'],
  ['ROLL20', '[[1d4]]d6k!x and [[1d8]]'],
  ['ROLL20', 'max(1d6,2)+[[1d4]]'],
  ['ROLL20', '{[[1d6]],[[1d8]]}k>=3'],
  ['FOUNDRY', '1d20 # hit | 1d8'],
  ['FOUNDRY', '[[/r 1d20]] [[/r 1d8]]'],
  ['AVRAE', '1d20 hit; 1d8 harm'],
  ['AVRAE', '1d20 in the city of Dis'],
])('%s does not leave out the dice of %s in silence', (dialect, text) => {
  expect(refusalFor(text, dialect).code).toBe('BAD_USER_INPUT');
});

test.each([
  ['2d20<=@x', ([a, b], x) => (a <= x) + (b <= x)],
  ['2d20=(@x+1)', ([a, b], x) => (a === x + 1) + (b === x + 1)],
  ['2d(@x+1)>=7', ([a, b]) => (a >= 7) + (b >= 7)],
  ['(@x)d1>=1', (faces) => faces.length],
  ['let @p = 2d(@x+1); @p>=7', ([a, b]) => (a >= 7) + (b >= 7)],
  ['2d6kh(@x)kl1', (faces, x) => [0, Math.max(...faces)][x] ?? Math.min(...faces)],
  ['@{x}d1d1', (_, x) => Math.max(0, x - 1)],
  ['case(1d20, >=@x: 1, 10: 2, <=@x: 3, 0)', ([a], x) => (a >= x ? 1 : a === 10 ? 2 : 3)],
  ['each(1d20, 10: 2, @x: 1, 0)', ([a], x) => (a === 10 ? 2 : +(a === x))],
])('%s rolls for every value, and so does its canonical text', (text, totalOf) => {
  for (const x of [0, 1, 2, 5, 6, 10, 19, 20, 21]) {
    const roll = rollNotation(text, { attributes: { x }, random: seededRandom(x) });
    expect(roll.total).toBe(
      totalOf(
        roll.dice.map(({ face }) => face),
        x,
      ),
    );
    // The space keeps the cache from answering.
    expect(rollNotation(` ${roll.notation}`, seededRandom(x))).toEqual(roll);
    expect(readNotation(` ${roll.notation}`).canonical).toBe(roll.notation);
  }
});

test.each([
  ['1d20*2>=10', '{1d20*2}>=10'],
  ['-1d20>=10', '{-1d20}>=10', '-(1d20>=10)'],
  ['1+1d20>=15+2', '{1+1d20}>=17', '1+(1d20>=15)+2'],
  ['1d100>=45/2', '1d100>=23', '(1d100>=45)/2'],
  ['{1d20+5}>=15+2', '{1d20+5}>=17', '({1d20+5}>=15)+2'],
  ['8d10>=8f1+2', '(8d10>=8f1)+2'],
  ['3d6>=5+2d6>=5+1', '(3d6>=5)+(2d6>=5)+1'],
  ['1d20>=10+1d4', '{1d20-(10+1d4)}>=0', '(1d20>=10)+1d4'],
  ['3d6<=10+2', '{3d6}<=12', '({3d6}<=10)+2'],
  ['1d20+5<1d20', '{(1d20+5)-(1d20)}<=-1'],
  ['4d6>=3d1', '{(4d6)-(3d1)}>=0'],
  ['1d20+5>15', '{1d20+5}>=15', '{1d20+5}>=16'],
  ['{3d20-2}<5', '{3d20-2}<=5', '{3d20-2}<=4', '3d20<=7'],
  ['1d10>7+1d10>7', '1d10>=7+1d10>=7', '1d10>=8+1d10>=8'],
  ['2d6r<2', '2d6ro<=2', '2d6ro<=1', '2d6rr<=2', '2d6rr<=1'],
  ['1d6!>1', '1d6!>=2'],
  ['case(1d6,>3:1,2)', 'case(1d6,>=3:1,2)', 'case(1d6,>=4:1,2)'],
  ['4d6*1,000', '4d6*1000'],
  ['max(4d6*1,000,1)', 'max(4d6*1000,1)'],
  ['(1d8,1d6)[loot]', '{1d8,1d6}[loot]'],
  ['4d6*2.500', '4d6*2500', '4d6*2.5'],
  ['4d6*0.250', '4d6*0.25'],
  ['2d20+5 d1', '2d20dl1+5', '2d20+5d1'],
  ['4d6max5!', '4d6!max5'],
  ['4d6dl<=2', '4d6dl1<=2'],
  ['2*d66', '2*(1d6*10+1d6)', '2*1d66'],
  ['2d20-H+1', '2d20dh1+1'],
  ['1d20 dis + 5', '2d20kl1+5'],
  ['1d20+5 vs AC 15', '1d20+5 # vs AC 15'],
  ['5d10!cs>=8', '5d10!'],
  ['1d100<13*5', '1d100<=65', '(1d100<=13)*5'],
  ['1d20>5+3/2', '1d20>=7', '(1d20>=5)+3/2'],
  ['1d20+1>5*2', '{1d20+1}>=10'],
  ['3d6x10', '3d6*10'],
  ['1d20+5x2', '1d20+5*2'],
  ['3d6x6', '3d6!6', '3d6*6'],
  ['1d20+5 d1', '1d20+5d1'],
  ['2d20+5kh1', '2d20kh1+5'],
  ['2d20+5k1', '2d20kh1+5', '2d20+5d1'],
  ['1k6+2k4', '1d6+2d4'],
  ['1d6[fire]+2!+1', '1d6![fire]+2+1'],
  ['1d10 000', '1d10000'],
  ['4d6*1 000', '4d6*1000'],
  ['4d6b3', '4d6kh3'],
  ['1d8 and 2d6', '1d8; 2d6', '1d8+2d6'],
  ['6d10 t8 f1', '6d10>=8f1'],
  ['5d10cs7', '5d10=7', '5d10'],
  ['6d6 e6', '6d6!6'],
  ['4d6 drop lowest', '4d6dl1'],
  ['4d6 keep the highest 3 + 1', '4d6kh3+1'],
  ['4d6L', '4d6kl1', '4d6dl1'],
  ['3t6+T4', '3d6+1d4'],
  ['8d6 ! fireball', '8d6 # fireball', '8d6! # fireball'],
  ['1d20+5 ! attack', '1d20+5 # attack'],
  ['2d6*3/2U', 'ceil(2d6*3/2)'],
  ['- d20+5', '2d20kl1+5', '-1d20+5'],
  ['1d20+5 / 1d8+3', '1d20+5; 1d8+3', '1d20+5/(1d8)+3'],
  ['d6,d8', '1d6; 1d8', '1d6+1d8'],
  ['1d4#d8', '(1d4)d8', '1d4; 1d8'],
  ['each(5d10,>=7:1,10:2,0)', 'each(5d10,10:2,>=7:1,0)'],
  ['let @p = 4d6\n@p', 'let @p = 4d6; @p'],
  ['let @p = 4d6; max(@p)', 'let @p = 4d6; @{p}kh1'],
  ['let @p = 2d6; @p>=7', 'let @p = 2d6; {@p}>=7'],
  // None of these is a comment, and we cannot be sure what they are.
  ['4d6 drop ones'],
  ['1d20 plus five'],
  ['1d20+1d20 adv'],
  ['1d8x3=8'],
  ['6d6! t6'],
  ['4d6p1'],
  ['1d20 # hit [[1d8+3]]'],
  ['let p = 4d6; p'],
  ['@p = 4d6; @p'],
  ['1d6 # \u2067'],
])('the hints for %s', (text, ...spellings) => {
  const { code, message } = refusalFor(text);
  expect(code).toBe('BAD_USER_INPUT');
  expect(offersIn(message).map(({ spelling }) => spelling)).toEqual(spellings);
});

test.each([
  ['(1d8*1,5)', 'a number has no commas'],
  ['1d(1,2)', 'd{1,2}'],
  ['{1d6,1d8,1d4}kh2kh2', 'second keep'],
  ['1d20+5!=20', 'case(1d6,3:0,1)'],
  ['2d6 fire + 3', '2d6[fire]+3'],
  ['5d10cs>=8df1', 'FOUNDRY'],
  ['5d10>=8df<=2', 'not dice'],
  ['1d8 slashing + 2d6 fire', 'square brackets'],
  ['1d20; 2#1d6', 'at the very start'],
  ['case(1d6,<=2:1,3:2,<=3:4,0)', 'never taken'],
  ['let @p = 4d6; @pkh3', '@{p}kh1'],
  ['let @p = 4d6; @p d1', 'dl1'],
  ['let @p = 4d6; @p==6', 'single ='],
  ['let @p = 3d6; 2d10<=@{p}kh1', 'in brackets'],
  ['5d10>=7=10', 'let @p = 5d10; @p>=7; @p=10'],
  ['2d10<=(1d6+1)', 'let @t = 1d6; 2d10<=@t'],
  ['4d6kh3x6', '6#4d6'],
])('%s is told "%s"', (text, advice) => expect(refusalFor(text).message).toContain(advice));

test.each([
  ['1[🎲]+?', 6],
  ['1[🎲🎲]+2[é🎲]+', 13],
  [`1[${'🎲'.repeat(400)}]${'+1'.repeat(200)}?`, 804],
])('an emoji takes one column (%#)', (text, column) => {
  expect(refusalFor(text).extensions.column).toBe(column);
});

describe('the spellings that hints offer', () => {
  test('all parse, and none makes a comment of dice or a modifier', () => {
    const pieces =
      `+1d4 +2 -1 *2 /2 >3 <3 >=3 =3 !=3 ! r1 r x x2 cs>4 cf1 k kh1 kl1 min2 rr1 d1 d6 d66 ,000 .500
      -L //2 (2d4) adv fire e6 b3 [a] f1 >1d6 t4 ;d8 ,d8 /1d4 #1d8 h p max+2 min-1 +1d8k2 k6`.split(
        /\s+/,
      );
    const spaced = fc.tuple(fc.constantFrom('', '', ' '), fc.constantFrom(...pieces));
    const starts = fc.constantFrom('1d20', '4d6', '{3d6+1}', '(2d6,1d8)', '2#3d6', '5');
    let offered = 0;
    fc.assert(
      fc.property(starts, fc.array(spaced, { minLength: 1, maxLength: 3 }), (start, rest) => {
        let message = '';
        try {
          parseNotation(start + rest.flat().join(''));
        } catch (error) {
          expect(error).toBeInstanceOf(DiceError);
          ({ message } = error);
        }
        for (const { spelling } of offersIn(message)) {
          offered++;
          const { canonical, comment = '' } = parseNotation(spelling);
          expect(canonical).toBe(spelling);
          expect(comment).not.toMatch(/[a-z]\d|[<>=*/[]| !|\b(adv|[rxkL])\b/);
        }
      }),
      { seed: 8, numRuns: 1500 },
    );
    expect(offered).toBeGreaterThan(700);
  });

  test('are left out where they would be too long to parse', () => {
    expect(offersIn(refusalFor(`${'d6+'.repeat(300)}d6r1`).message)).toEqual([]);
  });

  // Each meaning is worked out here from the faces, and compared with a roll of its spelling.
  test('mean what they are said to', () => {
    const sum = (values) => values.reduce((all, value) => all + value, 0);
    const howMany = (values, target) => values.filter((value) => value >= target).length;
    const texts = (count, bonus, target) => ({
      [`{${count}d6+${bonus}}>${target}`]: {
        'include the number': (faces) => +(sum(faces) + bonus >= target),
        'start at the next whole number': (faces) => +(sum(faces) + bonus > target),
        'count single dice, as Roll20 does': (faces) => howMany(faces, target - bonus),
      },
      [`${count}d6>=${target}-${bonus}`]: {
        'work out the target first': (faces) => howMany(faces, target - bonus),
        'count first and do the arithmetic after': (faces) => howMany(faces, target) - bonus,
      },
      [`${bonus}*${count}d6>=${target}`]: {
        'test the total': (faces) => +(bonus * sum(faces) >= target),
        'count first and do the arithmetic after': (faces) => bonus * howMany(faces, target),
      },
      [`1d6+${bonus}>${count}d6-${target}`]: {
        'compare the two totals': ([first, ...others]) => +(first + bonus > sum(others) - target),
      },
      [`${count}d10<(1d6+${bonus})`]: {
        'compare the two totals': (faces) => +(sum(faces.slice(0, -1)) < faces.at(-1) + bonus),
      },
      [`${count}d6 t${target}`]: {
        'count the dice that reach the number': (faces) => howMany(faces, target),
      },
      [`${bonus}*${count}d6/${target}R`]: {
        'round the division': (faces) => Math.round((bonus * sum(faces)) / target),
      },
      [`${count}d6b${bonus}`]: {
        'keep the highest': (faces) => sum(faces.toSorted().slice(-bonus)),
      },
      [`+d${target}+${bonus}`]: {
        'roll with advantage': ([a, b]) => Math.max(a, b) + bonus,
        'roll one die': (faces) => sum(faces) + bonus,
      },
      [`1d20+${bonus} / 1d6+${target}`]: {
        'make separate rolls': ([a, b]) => a + bonus + b + target,
        'divide by that': ([a, b]) => Math.floor(a + bonus / b + target),
      },
      [`case(1d6, >=${count}: 1, ${target}: 2, 0)`]: {
        'test it first': ([face]) => (face === target ? 2 : +(face >= count)),
      },
    });

    const numbers = [
      [2, 4],
      [1, 2],
      [4, 6],
    ].map(([min, max]) => fc.integer({ min, max }));
    fc.assert(
      fc.property(...numbers, fc.nat(), (count, bonus, target, seed) => {
        for (const [text, meanings] of Object.entries(texts(count, bonus, target))) {
          const offers = offersIn(refusalFor(text).message);
          expect(offers.map(({ meaning }) => meaning)).toEqual(Object.keys(meanings));
          for (const { spelling, meaning } of offers) {
            const { total, dice } = rollNotation(spelling, seededRandom(seed));
            expect(total).toBe(meanings[meaning](dice.map(({ face }) => face)));
          }
        }
      }),
      { seed: 9, numRuns: 40 },
    );
  });
});

describe('stored notation', () => {
  test.each(rolls)('$typed rolls as it did in 0.1.0', ({ typed, ...stored }) => {
    expect(readNotation(typed).canonical).toBe(stored.notation);
    const roll = rollSpec(specOfNotation(stored.notation), seededRandom('0.1.0'));
    expect(roll).toMatchObject(stored);
    expect(roll.subtotals.reduce((sum, { total }) => sum + total, 0)).toBe(stored.total);
    for (const { total } of roll.subtotals) expect(total | 0).toBe(total);
  });

  test.each([
    'case(1d20,>=10:1d8,20:2d8,0)',
    '(1d4) # 1d8',
    '1d20 # hit; 1d8',
    '1d6[a;b] # let @p = 1',
  ])('%s, which 0.2.0 took, is still one roll with that text', (text) => {
    const roll = rollSpec(specOfNotation(text), seededRandom('0.2.0'));
    expect(roll).toMatchObject({ notation: text, totals: [roll.total] });
    expect(totalsOfRoll(roll).totals).toEqual([roll.total]);
  });

  test('reading a text does not make it acceptable as new input', () => {
    readNotation('3d10>=8+7');
    expect(refusalFor('3d10>=8+7').code).toBe('BAD_USER_INPUT');
  });

  test('a roll whose faces do not fit its canonical text still has totals', () => {
    const dice = [{ face: 3, isRerolled: false, isExploded: false }];
    expect(totalsOfRoll({ notation: '1d{1,2}[a]', dice, total: 3 })).toEqual({
      totals: [3],
      subtotals: [{ label: null, total: 3 }],
    });
  });

  test('a stored size that is a list reads as 0.1.0 read it back', () => {
    const { dice, breakdown } = rollSpec(specOfNotation('1d{1,2}'), scripted([1]));
    expect([dice[0].sides, breakdown]).toEqual([2, '1d{1,2} (2) = 2']);
    const rolled = [{ face: 3, isRerolled: false, isExploded: false }];
    expect(totalsOfRoll({ notation: '1d{1d4,2}[a]', dice: rolled, total: 3 }).totals).toEqual([3]);
  });

  test.each([
    '1d6/0',
    '1d1!',
    '100#10000d6',
    '10000d1000000',
    '1d(1d6!<=5*999999)',
    '('.repeat(1000),
    '@a',
  ])('a forged %s gets one of our errors', (text) => {
    expect(() => rollSpec(specOfNotation(text), seededRandom('a'))).toThrow(DiceError);
  });
});
