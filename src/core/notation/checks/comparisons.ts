// Rules on how comparisons and their targets are written.
import { isAlwaysWhole } from '../analysis/possible-values';
import type { Source } from '../syntax/source';
import { diceTermsOf } from '../syntax/walk';
import type { WrittenCondition, WrittenModifier, WrittenTerm } from '../syntax/written';
import { forEachModifier, forEachTerm, refuse, rewrite, type Rule } from './rule';

const isCount = ({ definition }: WrittenModifier) => definition.stage === 'count';
const isStrict = ({ operator }: WrittenCondition) => operator === '>' || operator === '<';

/** Dice after a comparison, as in `>1d20+3`, `>=(d8)` or `>=max(1d6,2)`. */
const ROLLED_TARGET = /(?:[ ({]|[a-z]{3,5} *\()*(?:\d+ *)?d *[\d%f]/y;
const TESTS_OF_A_DIFFERENCE = { '>=': '>=0', '<=': '<=0', '>': '>=1', '<': '<=-1', '=': '=0' };

/** Release 0.1.0 read the `>=3d1` of `4d6>=3d1` as a count and a drop. */
export const refuseRolledTarget = forEachModifier((count, term, { source }) => {
  if (!isCount(count)) return;
  const { start, operator, operatorEnd, number } = count;
  const hasOwnDice = number && diceTermsOf(number.node).length > 0;
  if (!hasOwnDice && !source.matchAt(operatorEnd, ROLLED_TARGET)) return;

  // The parser has not read the target as one sum, so it is taken to run to the end of its statement.
  const { sumStart, depth } = term;
  const end = operatorEnd + source.matchAt(operatorEnd, /[^#;]*/y)![0].length;
  const difference = `(${source.typed(sumStart, start)})-(${source.typed(operatorEnd, end)})`;
  const isPlain = depth === 0 && !/[<>=/÷.]/.test(difference);
  const test = `{${difference}}${TESTS_OF_A_DIFFERENCE[operator!]}`;
  const problem = 'a count needs a number or a name, and not dice, as in let @t = 1d6; 2d10<=@t';
  refuse(source, start, problem, [
    isPlain && rewrite(sumStart, end, test, 'compare the two totals'),
  ]);
});

/** `5d10>=7=10` and `2d20<=12<=3` count the same dice twice, which takes a name. */
export const refuseSecondCount = forEachTerm(({ modifiers }, { source }) => {
  if (modifiers.length < 2) return;
  const [first, second] = modifiers.filter(isCount);
  if (!first || !second) return;
  if (!first.number && first.end === second.start)
    refuse(source, first.start, 'a comparison is >=, <= or a single =');
  const advice = 'name the dice to count them again, as in let @p = 5d10; @p>=7; @p=10';
  refuse(source, second.start, `found a count twice on one term: ${advice}`);
});

export const refuseNotEqual = forEachModifier((modifier, { base }, { source }) => {
  const { spelling, start, operator, operatorEnd } = modifier;
  if (spelling !== '!' || operator !== '=' || source.matchAt(operatorEnd, / *[+-]/y)) return;
  refuse(source, start, '!= could mean "explode on", or "is not" as in case(1d6,3:0,1)', [
    base.node.kind === 'dice' && rewrite(start + 1, operatorEnd, '', 'explode on that face'),
  ]);
});

export const refuseStrictComparison: Rule = ({ source, terms, arms }) => {
  for (const term of terms) {
    const modifier = term.modifiers.find(isStrict);
    if (!modifier) continue;
    // The next whole number is no help where a fraction is compared, nor for the 5 of `>5*2`.
    const sum = source.matchAt(term.sumStart, /[^;#]*/y)![0];
    const isWhole = !/[/.]|[<>].*\*/.test(sum) && isAlwaysWhole(term.base.node);
    refuseStrict(source, modifier, isWhole, term);
  }
  for (const { node, conditions } of arms) {
    const condition = conditions.find(isStrict);
    if (condition)
      refuseStrict(source, condition, node.kind === 'each' || isAlwaysWhole(node.subject));
  }
};

function refuseStrict(
  source: Source,
  condition: WrittenCondition,
  isWhole: boolean,
  term?: WrittenTerm,
) {
  const { operator: sign, operatorEnd, end } = condition;
  const start = operatorEnd - 1;
  const number = source.typed(operatorEnd, end).trim();
  const next = `(${number}${sign === '>' ? '+' : '-'}1)`;
  // Roll20 reads `{3d20+5}>21` as a count of the dice that reach 21 once 5 is added: `3d20>=16`.
  const [member, dice, bonus] = (term && source.matchAt(term.start, LONE_MEMBER)) ?? [];
  const ofEachDie = `${dice}${sign}=(${number}-(0${bonus}))`;
  // A fraction is above a whole number just when, rounded up, it reaches the next one.
  const rounded = `{${sign === '>' ? 'ceil' : 'floor'}(${source.typed(term?.sumStart ?? 0, start)})}`;
  const endsSum = term?.base.node.kind !== 'dice' && source.matchAt(end, / *(?:[,;)}#]|$)/y);
  refuse(source, start, `dice tools disagree on whether ${sign}${number} includes ${number}`, [
    rewrite(start, end, `${sign}=${number}`, 'include the number'),
    isWhole && rewrite(start, end, `${sign}=${next}`, 'start at the next whole number'),
    !isWhole &&
      !!endsSum &&
      term &&
      rewrite(term.sumStart, end, `${rounded}${sign}=${next}`, 'leave out the number'),
    !!member && rewrite(term!.start, end, ofEachDie, 'count single dice, as Roll20 does'),
  ]);
}

const LONE_MEMBER = /\{(?!1d)(\d+d\d+)((?: *[+-] *\d+)*)\} *[<>]/y;
