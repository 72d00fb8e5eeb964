// Rules on counts and arms, and on how their comparisons and targets are written.
import { answerForEveryDie } from '../clarify';
import { NotationError } from '../errors';
import { print, printCounting } from '../syntax/printer';
import type { Expression } from '../syntax/tree';
import { childrenOf, diceTermsOf, hasDice, isArithmetic, isCount, isSum } from '../syntax/walk';
import type { WrittenCondition, WrittenModifier } from '../syntax/written';
import {
  type ModifierRule,
  readsAttribute,
  rewrite,
  rootOf,
  type Rule,
  type TermRule,
} from './rule';

const counts = ({ definition }: WrittenModifier) => definition.stage === 'count';
const isStrict = ({ operator }: WrittenCondition) => operator === '>' || operator === '<';

/** Dice after a comparison, as in `>1d20+3`, `>=(d8)` or `>=max(1d6,2)`. */
const ROLLED_TARGET = /(?:[ ({]|[a-z]{3,5} *\()*(?:\d+ *)?d *[\d%f]/y;

/** Release 0.1.0 read the `>=3d1` of `4d6>=3d1` as a count and a drop. */
export const refuseRolledTarget: ModifierRule = (count, { sum }, { source }) => {
  if (!counts(count)) return;
  const { start, operator, operatorEnd, number } = count;
  const hasOwnDice = number && diceTermsOf(number.node).length > 0;
  if (!hasOwnDice && !source.matchAt(operatorEnd, ROLLED_TARGET)) return;

  const difference = `(${source.typed(sum.start, start)})-(${source.typed(operatorEnd, sum.end)})`;
  const test = { '>': '>=1', '<': '<=-1' }[operator as string] ?? `${operator}0`;
  const problem = 'a count needs a number or a name, and not dice, as in let @t = 1d6; 2d10<=@t';
  source.refuse(problem, start, [
    !/[<>=/÷.]/.test(difference) &&
      rewrite(sum.start, sum.end, `{${difference}}${test}`, 'compare the two totals'),
  ]);
};

/** `5d10>=7=10` and `2d20<=12<=3` count the same dice twice, which takes a name. */
export const refuseSecondCount: ModifierRule = (modifier, { modifiers }, { source }) => {
  const first = counts(modifier) && modifiers.find(counts);
  if (!first || first === modifier) return;
  if (!first.number) source.refuse('a comparison is >=, <= or a single =', first.start);
  const advice = 'name the dice to count them again, as in let @p = 5d10; @p>=7; @p=10';
  source.refuse(`found a count twice on one term: ${advice}`, modifier.start);
};

export const refuseNotEqual: ModifierRule = (modifier, { die }, { source }) => {
  const { spelling, start, operator, operatorEnd } = modifier;
  if (spelling !== '!' || operator !== '=' || source.matchAt(operatorEnd, / *[+-]/y)) return;
  source.refuse('!= could mean "explode on", or "is not" as in case(1d6,3:0,1)', start, [
    die && rewrite(start + 1, operatorEnd, '', 'explode on that face'),
  ]);
};

const LONE_MEMBER = /\{(?!1d)(\d+d\d+)((?: *[+-] *\d+)*)\} *[<>]/y;

export const refuseStrictComparison: TermRule = (term, draft) => {
  const condition = term.modifiers.find(isStrict) ?? term.arms?.conditions.find(isStrict);
  if (!condition) return;
  const { source } = draft;
  const { operator: sign, operatorEnd, end } = condition;
  const start = operatorEnd - 1;
  const number = source.typed(operatorEnd, end).trim();
  // The next whole number is no help where a fraction is compared, nor for the 5 of `>5*2`.
  const isWhole = !/[/.]|[<>].*\*/.test(source.folded.slice(0, draft.end));
  const next = `(${number}${sign === '>' ? '+' : '-'}1)`;
  // Roll20 reads `{3d20+5}>21` as a count of the dice that reach 21 once 5 is added: `3d20>=16`.
  const [member, dice, bonus] = source.matchAt(term.start, LONE_MEMBER) ?? [];
  const ofEachDie = `${dice}${sign}=(${number}-(0${bonus}))`;
  const suggestions = [
    rewrite(start, end, `${sign}=${number}`, 'include the number'),
    isWhole && rewrite(start, end, `${sign}=${next}`, 'start at the next whole number'),
    !!member && rewrite(term.start, end, ofEachDie, 'count single dice, as Roll20 does'),
  ];
  const problem = `dice tools disagree on whether ${sign}${number} includes ${number}`;
  throw new NotationError(problem, source.columnAt(start), suggestions, true);
};

/** A count binds tightly here, so `1d20*2>=10` would test the 2, and `1d20>=15+2` add 2 to a count. */
export const refuseCountInArithmetic: Rule = (draft) => {
  const { source, terms } = draft;
  const count = terms.some(({ node }) => isCount(node)) && countInArithmetic(rootOf(draft));
  if (!count) return;

  const { start, end, die, sum, modifiers } = terms.find(({ node }) => node === count)!;
  const comparison = modifiers.find(counts)!;
  const { operator, operatorEnd } = comparison;
  const before = source.typed(sum.start, comparison.start);
  const after = source.typed(operatorEnd, sum.end);
  const [isFirst, hasFraction] = [start === sum.start, /[/÷.]/.test(after)];
  // A die reaches a fraction just when it reaches that fraction rounded up. A total may be a fraction too.
  const rounding = hasFraction && { '>=': 'ceil', '<=': 'floor' }[operator as string];
  const target = rounding ? `${rounding}(${after})` : after;
  const [comparedLast, meaning] =
    /\bd\d|\dd/i.test(after) || (hasFraction && !(die && isFirst))
      ? [`{${before}-(${after})}${operator}0`, 'compare the two totals']
      : isFirst
        ? [`${before}${operator}(${target})`, 'work out the target first']
        : [`{${before}}${operator}(${after})`, 'test the total'];
  const isPlain = comparison === modifiers.at(-1) && !/[<>=≤≥]/.test(after);
  const problem =
    'arithmetic beside a count needs parentheses or braces, to show which comes first';
  source.refuse(problem, start, [
    isPlain && rewrite(sum.start, sum.end, comparedLast, meaning),
    hasDice(count) &&
      rewrite(
        start,
        end,
        `(${source.typed(start, end)})`,
        'count first and do the arithmetic after',
      ),
  ]);
};

/** The first count that has an operator or a sign beside it, unless only counts are added there. */
function countInArithmetic(node: Expression): Expression | undefined {
  const parts = isArithmetic(node) ? operandsOf(node) : childrenOf(node);
  if (isArithmetic(node) && !(parts.length > 1 && isSumOfCounts(node)) && parts.some(isCount))
    return parts.find(isCount);
  return parts.map(countInArithmetic).find(Boolean);
}

/** What stands between the operators of some arithmetic, outside any bracket. */
const operandsOf = (node: Expression): Expression[] =>
  isArithmetic(node) ? childrenOf(node).flatMap(operandsOf) : [node];

const isSumOfCounts = (node: Expression): boolean =>
  isSum(node) || node.kind === 'negation' ? childrenOf(node).every(isSumOfCounts) : isCount(node);

/** `3d6<=12` is always 3, so its writer means to test the total. */
export const refuseCountOfAllOrNone: TermRule = (term, draft) => {
  const { node, start, end } = term;
  if (!isCount(node) || readsAttribute(draft, term)) return;
  const answer = answerForEveryDie(node);
  if (answer === undefined) return;
  const [total, target] = [print({ ...node, counting: undefined }), printCounting(node.counting)];
  const problem = `${target} counts single dice, and ${answer ? 'every' : 'no'} face matches`;
  draft.source.refuse(problem, start, [
    rewrite(start, end, `{${total}}${target}`, 'test the total'),
  ]);
};

/** In `case(1d20, >=10: 1d8, 20: 2d8, 0)`, a 20 takes the first arm. */
export const refuseUnreachableArm: TermRule = ({ arms }, { source }) => {
  const place = arms?.node.arms.findIndex(({ shadowedBy }) => shadowedBy === 'literals') ?? -1;
  if (!arms || place < 0) return;
  const { conditions, results } = arms;
  const [first, arm, { end }] = [conditions[0]!.start, conditions[place]!, results[place]!];
  const earlier = source.typed(first, results[place - 1]!.end);
  const condition = source.typed(arm.start, arm.end);
  const problem = `the arm for ${condition} is never taken, since the arms before it come first`;
  source.refuse(problem, arm.start, [
    rewrite(first, end, `${source.typed(arm.start, end)},${earlier}`, 'test it first'),
  ]);
};
