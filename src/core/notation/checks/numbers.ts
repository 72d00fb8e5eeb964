// Rules on how numbers and dice are spelled.
import { print } from '../syntax/printer';
import { hasDice } from '../syntax/walk';
import { type Draft, rewrite, type Rule, type TermRule } from './rule';

/** The last dice term that ends at or before an offset. */
export const diceBefore = ({ terms }: Draft, offset: number) =>
  terms.findLast(({ die, end }) => die && end <= offset);

/** One chat bot reads `+d20` as advantage and `-d20` as disadvantage. */
export const refuseSignedDie: TermRule = (term, { source, terms }) => {
  const { statementStart: start, base, die } = term;
  if (!die || die.count || term.modifiers.length > 0) return;
  const [signed, sign, size] = source.matchAt(start, /([+-]) *d(\d+|%)/y) ?? [];
  const { end } = base;
  if (start + (signed?.length ?? 0) !== end) return;
  // `-d4+5` is plain arithmetic.
  const isAlone = terms.every((other) => other === term || other.statementStart !== start);
  if (sign === '-' && !isAlone && size !== '20') return;
  const [keep, name] = sign === '+' ? ['kh1', 'advantage'] : ['kl1', 'disadvantage'];
  source.refuse(`some dice tools read ${sign}d${size} as a roll with ${name}`, start, [
    rewrite(start, end, `2d${size}${keep}`, `roll with ${name}`),
    rewrite(start, end, `${sign}1d${size}`, 'roll one die'),
  ]);
};

/** The same bot reads `1d20+5/1d8+3` as two rolls, and many games write half a die as `1/2d6`. */
export const refuseDiceAfterSlash: TermRule = (term, { source, terms }) => {
  const { die, start, end, depth, statementStart } = term;
  if (!source.folded.includes('/')) return;
  const [, slash, signs = ''] = source.matchAt(start, /(?<=( *\/ *)([ +-]*))/y) ?? [];
  if (!slash) return;
  const [before, after] = [start - signs.length - slash.length, start - signs.length];
  const hasDiceIn = (from: number, to: number) =>
    terms.some((other) => other.start >= from && other.start < to && hasDice(other.node));
  // In `2d6 / 2 + 1d4` the slash is spaced as the other operators are, and parts nothing.
  const nextSpace = start + source.matchAt(start, /[^ ;#]*/y)![0].length;
  const mayPartRolls = depth === 0 && hasDiceIn(statementStart, before);
  const isApart = slash !== '/' && !signs.includes('-') && hasDiceIn(start, nextSpace);
  if (!die && !(mayPartRolls && isApart)) return;

  const divisor = source.typed(after, end);
  const isFraction = die?.count && source.matchAt(after, /(?<=(?:^|[-+;#(]) *1\/)[2-9]/y);
  const part = isFraction && `1${source.typed(die.start, end)}/${print(die.count!.node)}`;
  const problem = 'this / could part two rolls, make a fraction of a die, or divide by dice';
  source.refuse(problem, source.afterSpaces(before), [
    mayPartRolls && rewrite(before, after, ';', 'make separate rolls'),
    !!part && rewrite(before - 1, end, part, 'take that fraction of a die'),
    rewrite(before, end, `/${die ? `(${divisor})` : divisor}`, 'divide by that'),
  ]);
};

export const refuseUnclearSize: TermRule = ({ die }, { source }) => {
  if (!die?.size) return;
  const { node, start, end } = die.size;
  const size = source.folded.slice(start, end);
  if (node.kind === 'group' || (size.includes('.') && !/[(@]/.test(size)))
    source.refuse('a size is one whole number, and listed faces go in braces, as in d{1,2}', start);
  if (die.count || (size !== '66' && size !== '666')) return;
  const digits = size === '66' ? '1d6*10+1d6' : '1d6*100+1d6*10+1d6';
  source.refuse(`d${size} has two meanings`, die.start, [
    rewrite(
      die.start,
      end,
      /^ *.6+ *(#|$)/.test(source.folded) ? digits : `(${digits})`,
      'take a digit from each die',
    ),
    rewrite(die.start, end, `1d${size}`, `roll a die with ${size} sides`),
  ]);
};

/** In `2d20+5 d1` and in `@{p}d1`, the writer almost surely means to drop a die. */
export const refuseOneSidedDie: TermRule = ({ die }, draft) => {
  const { source } = draft;
  if (!die?.count || !die.size) return;
  const { start, count, size } = die;
  if (count.node.kind !== 'name' && source.folded[start] !== ' ') return;
  if (Number(source.folded.slice(size.start, size.end)) !== 1) return;
  const dice = count.node.kind !== 'name' && diceBefore(draft, start);
  const problem =
    'this d1 could be one-sided dice, or a drop, which is dl1 straight after its dice';
  source.refuse(problem, start, [
    dice &&
      !print(dice.node).startsWith('1d') &&
      rewrite(dice.end, size.end, `dl1${source.typed(dice.end, start)}`, 'drop the lowest die'),
    rewrite(start, size.end, 'd1', 'roll one-sided dice'),
  ]);
};

export const refuseThousands: Rule = ({ source, numbers }) => {
  if (!/[,.]/.test(source.folded)) return;
  for (const { start, end } of numbers) {
    const digits = source.folded.slice(start, end);
    if (/\.\d\d0$/.test(digits)) {
      source.refuse(`the point in ${digits} could mark thousands or decimals`, start, [
        /^[1-9]/.test(digits) && rewrite(start, end, digits.replace('.', ''), 'mean thousands'),
        rewrite(start, end, digits.slice(0, -1), 'mean decimals'),
      ]);
    }

    // In a list, `1,500` may well be two members. No member is written as `000`.
    const [thousands] = source.matchAt(end, /(?:,\d{3})+(?!\d)/y) ?? [];
    if (thousands?.includes(',0')) {
      source.refuse('a comma separates the members of a list, and never thousands', end, [
        rewrite(end, end + thousands.length, thousands.replaceAll(',', ''), 'mean thousands'),
      ]);
    }
  }
};

/** `(1d8,1d6)` with nothing after it is more often a number with a comma in it than a sum. */
export const refuseRoundList: TermRule = ({ base, modifiers }, { source, syntaxError }) => {
  const { node, start, end } = base;
  // A keep may be what the parser could not read.
  if (syntaxError) return;
  if (node.kind !== 'group' || modifiers.length > 0 || source.folded[start] !== '(') return;
  const problem = 'a list in round brackets needs a keep, a drop or a count after it';
  const list = source.typed(start + 1, end - 1);
  source.refuse(`${problem}, and a number has no commas`, start, [
    !/\d,\d+(?![\dd])/.test(list) && rewrite(start, end, `{${list}}`, 'add up the members'),
  ]);
};
