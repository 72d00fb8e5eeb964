// Ordinary texts that would give a plausible, wrong number.
import fc from 'fast-check';
import { DiceError, odds, rollNotation, seededRandom } from '../../src';
import {
  heldInReroll,
  parseAfresh,
  readNotation,
  rollParsed,
  totalsOfRoll,
} from '../../src/core/notation';
import cases from '../fixtures/misreads.json';
import stored from '../fixtures/stored-misreads.json';
import { refusalOf } from '../support/scripted';

const spellingsIn = (message) =>
  [...message.matchAll(/(?:: write|; or) (.+?) to /g)].map(([, each]) => each);

test.each(cases.refused)('$notation is refused', ({ notation, attributes, names, never = [] }) => {
  const { code, message } = refusalOf(() => rollNotation(notation, { attributes }));
  expect(code).toBe('BAD_USER_INPUT');
  for (const name of names) expect(message).toContain(name);
  for (const name of never) expect(message).not.toContain(name);
});

test.each(cases.same)('$notation is $sameAs', ({ notation, sameAs, ...options }) => {
  const { outcomes } = odds(sameAs);
  expect(odds(notation, options).outcomes).toEqual(outcomes);
  expect(odds(rollNotation(notation, options).notation).outcomes).toEqual(outcomes);
});

test.each([
  ['let @g = {1d8,1d6}; @{g}kh1', 'let @g = 1d8+1d6; @{g}kh1'],
  // As a pool, each added die would be a value of its own.
  ['let @g = {1d8!,1d6!}; @{g}kh1'],
  ['let @g = {2d6,1d8}; @g>=5', 'let @g = {2d6,1d8}; {@g}>=5'],
  ['let @g = {1d8,1d6,1d4}kh2; @g; @g>=5', 'let @g = {1d8,1d6,1d4}kh2; @g; {@g}>=5'],
  [
    'let @g = ({1d8,1d6})[a]; let @h = (@g); run((@h))',
    'let @g = 1d8+1d6; let @h = (@g); run((@h))',
  ],
  ['let @g = {1d8,1d6}; max(@g)', 'let @g = 1d8+1d6; @{g}kh1'],
  ['max(2d20)+5', '2d20kh1+5'],
  ['MIN( @{n}d20 )', '2d20kl1'],
  ['max({1d6,1d8})', '{1d6,1d8}kh1'],
  ['1d8+max(1d8)'],
  ['max(2d6+3)'],
  ['let @p = 3d6+1; @{p}kh2*2'],
  ['let @p = 3d6+1; each(@p, 6: 1, 0)'],
  ['let @hits = 8d6>=5; matches(@hits)'],
  ['3d6max+2', '3d6max2', '3d6kh1+2', '3d6min6+2'],
  ['3d6max+2d10min+1', '3d6kh1+2d10kl1+1', '3d6min6+2d10max1+1'],
  ['1d8 MI - 1', '1d8min(-1)', '1d8max1-1'],
  ['2d{1,5}max+1d4', '2d{1,5}kh1+1d4'],
  ['1d20/1d4', '1d20; 1d4', '1d20/(1d4)'],
  ['4D6/2D6/d6', '4d6; 2d6; 1d6', '4d6/(2d6)/(1d6)'],
  ['1/2d6+1', '1d6/2+1', '1/(2d6)+1'],
  ['1/2W6', '1d6/2', '1/(2d6)'],
  ['1d20 / (1d4)', '1d20; (1d4)', '1d20/(1d4)'],
  ['2/3d10', '2/(3d10)'],
  ['1d20//1d8'],
  ['floor(100÷-d4)', 'floor(100/(-1d4))'],
  ['1d20/@{n}d6', '1d20; 2d6', '1d20/(2d6)'],
  ['d6+d8+d12k2+3', '{1d6,1d8,1d12}kh2+3', '1d6+1d8+(1d12kh2)+3'],
  ['2d6+1+2d8kl2', 'let @pool = 2d6+2d8; @{pool}kl2+1', '2d6+1+(2d8kl2)'],
  ['1d6+1d8dl1', '{1d6,1d8}dl1', '1d6+(1d8dl1)'],
  ['1d8!!+1d6!!k', '{1d8!!,1d6!!}kh1', '1d8!!+(1d6!!kh1)'],
  [
    'let @a = 1d6; 1d8+@{a}kh1',
    'let @a = 1d6; let @pool = 1d8+@a; @{pool}kh1',
    'let @a = 1d6; 1d8+(@{a}kh1)',
  ],
  ['(2d6+2d8)k2', 'let @pool = 2d6+2d8; @{pool}kh2'],
  ['1d20; 2*(2d6+1d8+1)kh2', '1d20; let @pool = 2d6+1d8; 2*(@{pool}kh2+1)'],
  ['(1d8!+1d6!)kh', '{1d8!,1d6!}kh1'],
  ['let @p = 2d6; (@p)kh1', 'let @p = 2d6; @{p}kh1'],
  ['(4d6)dl1', '4d6dl1'],
  ['8k6+5', '8d10!!kh6+5', '8d6+5'],
  ['@{n}K@n', '2d10!!kh2', '2d2'],
  ['8k6!', '8d10!!kh6', '8d6!'],
  ['5k2e+1', '5d10!!kh2+1', '5d2!+1'],
  ['3k6', '3d6'],
  ['2d6p+d4P+1', '2d6!p+1d4!p+1'],
  ['(1-@n)d6+1', 'max(0,1-@n)d6+1'],
  ['(1d4-2)d6', 'max(0,1d4-2)d6'],
  ['(@n/3)d6', 'floor(@n/3)d6', 'ceil(@n/3)d6'],
])('the hints for %s', (text, ...spellings) => {
  const options = { attributes: { n: 2 } };
  expect(spellingsIn(refusalOf(() => rollNotation(text, options)).message)).toEqual(spellings);
  for (const spelling of spellings) expect(() => rollNotation(spelling, options)).not.toThrow();
});

test.each(['3#8k6', '3#2d6p'])('%s is not sent to a dialect that would roll no dice', (text) => {
  expect(refusalOf(() => rollNotation(text)).message).not.toContain('dialect');
});

test.each([
  '1d20/(1d4)',
  '3d6max(-2)',
  '4dFmax-1',
  '1d6+(1d8kh1)',
  '1d20kh1+1d4',
  'max((2d20))',
  'max(2d6,1)',
  '5+1d8kh1',
  '1d6+1d8!kh1',
  'let @g = {1d8,1d6}kh1; @g>=5',
  'let @g = {1d8,1d6}; {@g}>=9',
])('%s is meant as it stands, new or stored', (text) => {
  expect([parseAfresh(text).canonical, readNotation(` ${text}`).canonical]).toEqual([text, text]);
});

test.each([
  ['4d6min@x', { attributes: { x: -1 } }, '4d6min(-1)'],
  ['1d4+@{n}d6kh3', { attributes: { n: 3 } }, '1d4+(3d6kh3)'],
  ['1d4+@{n}d6kh3', { attributes: { n: 4 } }, '1d4+4d6kh3'],
  ['let @p = @{n}d6; 1d4+@{p}dl1', { attributes: { n: 1 } }, 'let @p = 1d6; 1d4+(@{p}dl1)'],
  ['1d20/-1d4+1d8k1', { dialect: 'ROLL20' }, '1d20/(-1d4)+(1d8kh1)'],
  ['1d4+1d20kh/1d6', { dialect: 'FOUNDRY' }, '1d4+1d20kh1/(1d6)'],
  ['max(2d20)', { dialect: 'FOUNDRY' }, 'max((2d20))'],
  ['1d20//1d4', { dialect: 'AVRAE' }, 'floor(1d20/(1d4))'],
])('%s with %j is not refused, and rolls again as %s', (text, options, canonical) => {
  const roll = rollNotation(text, { ...options, random: seededRandom(1) });
  expect(roll.notation).toBe(canonical);
  expect(rollParsed(parseAfresh(canonical), seededRandom(1))).toEqual(roll);
  expect(rollParsed(readNotation(` ${canonical}`), seededRandom(1))).toEqual(roll);
});

test('max(2d20), which 0.3.0 stored, still prints as itself', () => {
  expect(readNotation('max(2d20)').canonical).toBe('max(2d20)');
});

test('to replace a part of a text with (@name) keeps its meaning, or is refused', () => {
  const parts = fc.constantFrom(
    ...`3 1d4 2d3 2d3kh1 1d3+1d4 2d3+1 2*1d3 -2d3 1d4/2 3d2>=2 max(1d3,1d4) case(1d2,1:2d3,1)
      {1d3,1d4} {1d3,1d4,1d2}kh2 {1d3,1d4}kh1 {1d3,1d4}>=2 {2d3} {2d2,1d4}[a]`.split(/\s+/),
  );
  // `_` is a whole part, and `~` is a name or a part that is written with modifiers after it.
  const places = fc.constantFrom(
    ...`_ 2*_ 1d3-_ _d2 1d_ _>=3 {_,1d3}kh1 max(_,2) case(_,>=3:1,0) matches(_) run(_+1d3)
      each(_,>=2:1,0) ~kh1 ~dl1 ~kl2>=2 ~>=2 ~=2f1`.split(/\s+/),
  );
  function outcomesOf(text) {
    try {
      return odds(text).outcomes;
    } catch (error) {
      if (error instanceof DiceError) return undefined;
      throw error;
    }
  }
  let [kept, refused] = [0, 0];
  const property = fc.property(parts, places, fc.boolean(), (part, place, isRenamed) => {
    const lets = isRenamed ? `let @m = ${part}; let @n = (@m);` : `let @n = ${part};`;
    const named = outcomesOf(lets + place.replace('_', '(@n)').replace('~', '@{n}'));
    if (!named) return void refused++;
    // A second keep that does nothing is refused in place, and is harmless on a name.
    if (/kh\d$/.test(part) && place.startsWith('~k')) return;
    // Written in place, modifiers need one term, and a sum of dice is then the group of its dice.
    const isTerm = /^(?:\d+d\d+(?:kh1)?|\{.*\}(?:kh\d|\[a\])?)$/.test(part);
    const term = isTerm ? part : part === '1d3+1d4' ? '{1d3,1d4}' : `(${part})`;
    expect(named).toEqual(outcomesOf(place.replace('_', `(${part})`).replace('~', term)));
    kept++;
  });
  fc.assert(property, { seed: 3, numRuns: 600 });
  expect([kept > 300, refused > 100]).toEqual([true, true]);
});

test.each(stored.rolls.map((roll) => [roll.notation.slice(0, 50), roll]))(
  '%s, which 0.3.0 stored, prints as itself, and rolls and rerolls as it did',
  (_, { notation, totals, breakdown, rerolledTotals }) => {
    const parsed = readNotation(notation);
    const roll = rollParsed(parsed, seededRandom('0.3.0'));
    expect(roll).toMatchObject({ notation, totals, breakdown });
    expect(totalsOfRoll(roll).totals).toEqual(totals);
    const rerolled = rollParsed(parsed, seededRandom('again'), heldInReroll(roll, [1]));
    expect(rerolled.totals).toEqual(rerolledTotals);
  },
);
