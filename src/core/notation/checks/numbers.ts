// Rules on how numbers and dice are spelled.
import { print } from '../syntax/printer';
import { hasDice } from '../syntax/walk';
import type { WrittenTerm } from '../syntax/written';
import { type Draft, forEachTerm, refuse, refuseNamingNoDialect, rewrite, type Rule } from './rule';

/** The last dice term that ends at or before an offset. */
export const diceBefore = ({ terms }: Draft, offset: number): WrittenTerm | undefined =>
  terms.findLast(({ node, end }) => node.kind === 'dice' && end <= offset);

/** One chat bot reads `+d20` as advantage and `-d20` as disadvantage. */
export const refuseSignedDie = forEachTerm((term, { source, terms }) => {
  const { statementStart: start, base } = term;
  if (term.start === start || term.modifiers.length > 0) return;
  const [signed, sign, size] = source.matchAt(start, /([+-]) *d(\d+|%)/y) ?? [];
  const { end } = base;
  if (start + (signed?.length ?? 0) !== end) return;
  // `-d4+5` is plain arithmetic.
  const isAlone = terms.every((other) => other === term || other.statementStart !== start);
  if (sign === '-' && !isAlone && size !== '20') return;
  const [keep, name] = sign === '+' ? ['kh1', 'advantage'] : ['kl1', 'disadvantage'];
  const problem = `some dice tools read ${sign}d${size} as a roll with ${name}`;
  refuseNamingNoDialect(source, start, problem, [
    rewrite(start, end, `2d${size}${keep}`, `roll with ${name}`),
    rewrite(start, end, `${sign}1d${size}`, sign === '+' ? 'roll one die' : 'negate one die'),
  ]);
});

/** The same bot reads `1d20+5/1d8+3` as two rolls, and many games write half a die as `1/2d6`. */
export const refuseDiceAfterSlash = forEachTerm((term, { source, terms }) => {
  const { node, start, end, depth, statementStart } = term;
  const [, slash, signs = ''] = source.matchAt(start, /(?<=( *\/ *)([ +-]*))/y) ?? [];
  if (!slash) return;
  const [before, after] = [start - signs.length - slash.length, start - signs.length];
  const hasDiceIn = (from: number, to: number) =>
    terms.some((other) => other.start >= from && other.start < to && hasDice(other.node));
  // In `2d6 / 2 + 1d4` the slash is spaced as the other operators are, and parts nothing.
  const nextSpace = start + source.matchAt(start, /[^ ;#]*/y)![0].length;
  const mayPartRolls = depth === 0 && hasDiceIn(statementStart, before);
  const isApart = slash !== '/' && !signs.includes('-') && hasDiceIn(start, nextSpace);
  if (node.kind !== 'dice' && !(mayPartRolls && isApart)) return;

  const divisor = source.typed(after, end);
  const numerator = terms.find((other) => other.end === before && other.node.kind === 'number');
  const [fraction, under, die] = /^ *(\d+) *([dwкд].*)/i.exec(divisor) ?? [];
  const over = numerator && print(numerator.node);
  const part = `1${die}${over === '1' ? '' : `*${over}`}/${under}`;
  const problem = 'this / could part two rolls, make a fraction of a die, or divide by dice';
  refuseNamingNoDialect(source, source.afterSpaces(before), problem, [
    mayPartRolls && rewrite(before, after, ';', 'make separate rolls'),
    !!fraction &&
      Number(over) < Number(under) &&
      rewrite(numerator!.start, end, part, 'take that fraction of a die'),
    rewrite(before, end, `/${node.kind === 'dice' ? `(${divisor})` : divisor}`, 'divide by that'),
  ]);
});

export const refuseUnclearSize: Rule = ({ source, dice }) => {
  for (const { start: dieStart, count, size } of dice) {
    if (!size) continue;
    const { node, start, end } = size;
    const written = source.folded.slice(start, end);

    if (node.kind === 'group')
      refuse(source, start, 'a size is one number, and listed faces go in braces, as in d{1,2}');
    if (node.kind === 'number' && written.includes('.') && !/[(@]/.test(written)) {
      refuse(source, start, `expected a whole number of sides but found ${written}`);
    }
    if (!count && (written === '66' || written === '666')) {
      const digits = written === '66' ? '1d6*10+1d6' : '1d6*100+1d6*10+1d6';
      const isAlone = source.typed(0, dieStart).trim() === '' && source.matchAt(end, / *(#|$)/y);
      refuse(source, dieStart, `d${written} has two meanings`, [
        rewrite(dieStart, end, isAlone ? digits : `(${digits})`, 'take a digit from each die'),
        rewrite(dieStart, end, `1d${written}`, `roll a die with ${written} sides`),
      ]);
    }
  }
};

/** In `2d20+5 d1` and in `@{p}d1`, the writer almost surely means to drop a die. */
export const refuseOneSidedDie: Rule = (draft) => {
  const { source } = draft;
  for (const { start, end, count, size } of draft.dice) {
    if (!count || !size || (count.node.kind !== 'name' && source.folded[start] !== ' ')) continue;
    if (Number(source.folded.slice(size.start, end)) !== 1) continue;
    if (count.node.kind === 'name')
      refuse(source, start, 'this d1 could be one-sided dice, and a name drops a die with dl1');
    const dice = diceBefore(draft, start);
    const problem = 'this d1 could be a one-sided die, or a drop that stands apart from its dice';
    refuse(source, start, problem, [
      dice?.node.kind === 'dice' &&
        print(dice.node.count) !== '1' &&
        rewrite(dice.end, end, `dl1${source.typed(dice.end, start)}`, 'drop the lowest die'),
      rewrite(start, end, 'd1', 'roll one-sided dice'),
    ]);
  }
};

export const refuseThousands: Rule = ({ source, numbers }) => {
  for (const { start, end } of numbers) {
    const digits = source.folded.slice(start, end);
    if (digits.length > 3 && /\.\d\d0$/.test(digits)) {
      refuse(source, start, `the point in ${digits} could mark thousands or decimals`, [
        /^[1-9]\d{0,2}\./.test(digits) &&
          rewrite(start, end, digits.replace('.', ''), 'mean thousands'),
        rewrite(start, end, digits.slice(0, -1), 'mean decimals'),
      ]);
    }

    // In a list, `1,500` may well be two members. No member is written as `000`.
    const [thousands] = source.matchAt(end, /(?:,\d{3})+(?!\d)/y) ?? [];
    if (thousands?.includes(',0')) {
      refuse(source, end, 'a comma separates the members of a list, and never thousands', [
        rewrite(end, end + thousands.length, thousands.replaceAll(',', ''), 'mean thousands'),
      ]);
    }
  }
};

/** `(1d8,1d6)` with nothing after it is more often a number with a comma in it than a sum. */
export const refuseRoundList = forEachTerm(({ base, modifiers }, { source, syntaxError }) => {
  const { node, start, end } = base;
  // A keep may be what the parser could not read.
  if (syntaxError) return;
  if (node.kind !== 'group' || modifiers.length > 0 || source.folded[start] !== '(') return;
  const problem = 'a list in round brackets needs a keep, a drop or a count after it';
  const list = source.typed(start + 1, end - 1);
  refuse(source, start, `${problem}, and a number has no commas`, [
    !/\d,\d+(?![\dd])/.test(list) && rewrite(start, end, `{${list}}`, 'add up the members'),
  ]);
});
