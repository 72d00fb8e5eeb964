// Rules on how comparisons and their targets are written.
import { isAlwaysWhole } from '../analysis/possible-values';
import { print, printAddends } from '../syntax/printer';
import type { Source } from '../syntax/source';
import { addendsOf, diceTermsOf, isModifiable, isPool } from '../syntax/walk';
import type { WrittenCondition, WrittenModifier, WrittenTerm } from '../syntax/written';
import { forEachModifier, forEachTerm, refuse, rewrite, type Rule, unusedName } from './rule';

const isCount = ({ definition }: WrittenModifier) => definition.stage === 'count';
const isStrict = ({ operator }: WrittenCondition) => operator === '>' || operator === '<';

const MAY_HAVE_FRACTIONS = /[/÷.]/;

/** A fraction is above a whole number just when, rounded up, it reaches the next one. */
const roundedFor = (condition: WrittenCondition, sum: string) =>
  isStrict(condition) && MAY_HAVE_FRACTIONS.test(sum)
    ? `${condition.operator === '>' ? 'ceil' : 'floor'}(${sum})`
    : sum;

/** Dice after a comparison, as in `>1d20+3`, `>=(d8)` or `>=max(1d6,2)`. */
const ROLLED_TARGET = /(?:[ ({]|[a-z]{3,5} *\()*(?:\d+ *)?d *[\d%f]/y;
const TESTS_OF_A_DIFFERENCE = { '>=': '>=0', '<=': '<=0', '>': '>=1', '<': '<=-1', '=': '=0' };

/** Release 0.1.0 read the `>=3d1` of `4d6>=3d1` as a count and a drop. */
export const refuseRolledTarget = forEachModifier((count, term, { source }) => {
  if (!isCount(count)) return;
  const { start, operator, operatorEnd, number } = count;
  const hasOwnDice = number && diceTermsOf(number.node).length > 0;
  if (!hasOwnDice && !source.matchAt(operatorEnd, ROLLED_TARGET)) return;

  if (number && source.matchAt(number.end, /df[\d<>=]/y)) {
    refuse(source, number.end, 'df could be Fate dice, or failures', [
      rewrite(number.end, number.end + 1, '', 'take failures off the count'),
    ]);
  }
  // The parser has not read the target as one sum, so it is taken to run to the end of its statement.
  const { base, sumStart, statementStart, depth } = term;
  const end = operatorEnd + source.matchAt(operatorEnd, /[^#;]*/y)![0].length;
  const target = source.typed(operatorEnd, end).replace(/^ *\(([^()]*)\) *$/, '$1');
  const difference = roundedFor(count, `(${source.typed(sumStart, start)})-(${target})`);
  const name = unusedName(source, 'target');
  const named = `let ${name} = ${target};${source.typed(statementStart, operatorEnd)}${name}`;
  const isPoolOfSeveral =
    isModifiable(base.node) &&
    isPool({ ...base.node, counting: undefined }) &&
    !print(base.node).startsWith('1d');
  const test = `{${difference}}${TESTS_OF_A_DIFFERENCE[operator!]}`;
  const suggestions = [
    isPoolOfSeveral && rewrite(statementStart, end, named, 'count the dice against that roll'),
    rewrite(sumStart, end, test, 'compare the two totals'),
  ];
  const problem = 'a count needs a fixed target or a name, and not dice';
  refuse(source, start, problem, depth === 0 ? suggestions : []);
});

/** `5d10>=7=10` and `2d20<=12<=3` count the same dice twice, which takes a name. */
export const refuseSecondCount = forEachTerm((term, { source }) => {
  const { base, start, end, modifiers, statementStart } = term;
  if (modifiers.length < 2) return;
  const counts = modifiers.filter(isCount);
  const [first, second] = counts;
  if (!first || !second) return;
  if (!first.number && first.end === second.start) {
    refuse(source, first.start, 'a comparison is >=, <= or =', [
      first.operator === '=' && rewrite(first.start, first.end, '', 'count what is equal'),
    ]);
  }

  const isAlone = start === statementStart && source.matchAt(end, / *(?:[;#]|$)/y) !== null;
  const areLast = modifiers.slice(-counts.length).every(isCount);
  const name = unusedName(source, 'pool');
  const definition = `let ${name} = ${source.typed(start, first.start)};`;
  const reads = counts.map((count) => name + source.typed(count.start, count.end));
  const each = (between: string, meaning: string) =>
    isAlone && areLast && rewrite(start, end, definition + reads.join(between), meaning);
  // `8d6=1>=4` may ask for four ones, but no one asks whether two dice have three successes or fewer.
  const most = base.node.kind === 'dice' ? Number(print(base.node.count)) : Infinity;
  const canTest =
    second.operator === '>=' && Number(source.typed(second.operatorEnd, second.end)) <= most;
  const tested = `{${source.typed(start, second.start)}}`;
  refuse(source, second.start, 'found a count twice on one term, which takes only one', [
    each('+', 'add up the counts'),
    each(';', 'have each count as a result'),
    canTest && rewrite(start, second.start, tested, 'test the first count'),
  ]);
});

export const refuseNotEqual = forEachModifier((modifier, { base, sumStart }, { source }) => {
  const { spelling, start, operator, operatorEnd } = modifier;
  if (spelling !== '!' || operator !== '=' || source.matchAt(operatorEnd, / *[+-]/y)) return;
  const [rest, number] = source.matchAt(operatorEnd, / *(\d+) *(?=[,;)}#]|$)/y) ?? [];
  const tested = `case(${source.typed(sumStart, start)},${number}:0,1)`;
  refuse(source, start, '!= could mean "explode on" or "is not"', [
    base.node.kind === 'dice' && rewrite(start + 1, operatorEnd, '', 'explode on that face'),
    !!rest && rewrite(sumStart, operatorEnd + rest.length, tested, 'test that the total differs'),
  ]);
});

export const refuseStrictComparison: Rule = ({ source, terms, arms }) => {
  for (const term of terms) {
    const modifier = term.modifiers.find(isStrict);
    if (!modifier) continue;
    const isWhole =
      term.base.node.kind === 'dice' ||
      (!MAY_HAVE_FRACTIONS.test(source.typed(term.sumStart, term.base.start)) &&
        isAlwaysWhole(
          term.base.node.kind === 'group'
            ? { ...term.base.node, counting: undefined }
            : term.base.node,
        ));
    refuseStrict(source, modifier, isWhole, term);
  }
  for (const { node, conditions } of arms) {
    const condition = conditions.find(isStrict);
    if (condition)
      refuseStrict(source, condition, node.kind === 'each' || isAlwaysWhole(node.subject));
  }
};

/** `isWhole` says that what is compared is never a fraction, on any way to read the text. */
function refuseStrict(
  source: Source,
  condition: WrittenCondition,
  isWhole: boolean,
  term?: WrittenTerm,
): never {
  const { operator: sign, operatorEnd, end } = condition;
  const start = operatorEnd - 1;
  const number = source.typed(operatorEnd, end).trim();
  const next = `(${number}${sign === '>' ? '+' : '-'}1)`;
  // The next whole number after the target of `>5*2` is 11, and not the 12 of `>=6*2`.
  const isScaled = source.matchAt(end, / *(?=[-+*/])[^<>=;#]*[*/]/y) !== null;
  const choices: [target: string, meaning: string][] = [[number, 'include the number']];
  if (isWhole && !isScaled) choices.push([next, 'start at the next whole number']);
  const total = term && roundedFor(condition, source.typed(term.sumStart, start));
  refuse(source, start, `dice tools disagree on whether ${sign}${number} includes ${number}`, [
    ...choices.map(([target, meaning]) => rewrite(start, end, `${sign}=${target}`, meaning)),
    ...choices.map((choice) => term && countOfSingleDice(term, condition, ...choice)),
    !isWhole &&
      !isScaled &&
      term &&
      rewrite(term.sumStart, end, `{${total}}${sign}=${next}`, 'leave out only the number'),
  ]);
}

/** Roll20 reads `{3d20+5}>21` as a count of the dice that reach 21 once 5 is added: `3d20>=16`. */
function countOfSingleDice(
  term: WrittenTerm,
  count: WrittenCondition,
  target: string,
  meaning: string,
) {
  const { node } = term.base;
  if (node.kind !== 'group' || node.members.length > 1 || term.modifiers.length > 1) return;
  const [first, ...others] = addendsOf(node.members[0]!);
  const dice = print(first!.node);
  if (first!.sign === '-' || !/^(?!1d)\d+d\d+$/.test(dice)) return undefined;
  const counted = `${dice}${count.operator}=(${target}-(0${printAddends(others)}))`;
  return rewrite(term.start, count.end, counted, `count single dice and ${meaning}`);
}
