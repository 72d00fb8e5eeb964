// Rules on how comparisons and their targets are written.
import { isAlwaysWhole } from '../analysis/possible-values';
import { diceNode } from '../syntax/nodes';
import { print } from '../syntax/printer';
import type { Source } from '../syntax/source';
import type { Expression } from '../syntax/tree';
import { diceTermsOf, hasDice, isPool } from '../syntax/walk';
import type { WrittenCondition, WrittenModifier, WrittenTerm } from '../syntax/written';
import {
  forEachModifier,
  forEachTerm,
  type Reading,
  refuse,
  rewrite,
  type Rule,
  unusedName,
} from './rule';

const isCount = ({ definition }: WrittenModifier) => definition.stage === 'count';
const isStrict = ({ operator }: WrittenCondition) => operator === '>' || operator === '<';

const MAY_HAVE_FRACTIONS = /[/÷.]/;

/** A fraction is above a whole number just when, rounded up, it reaches the next one. */
const roundedFor = (condition: WrittenCondition, sum: string) =>
  isStrict(condition) && MAY_HAVE_FRACTIONS.test(sum)
    ? `${condition.operator === '>' ? 'ceil' : 'floor'}(${sum})`
    : sum;

/** Where the sum that starts at an offset would end, had the parser read it as one. */
function endOfSum(source: Source, start: number): number {
  let [end, depth] = [start, 0];
  for (let token; (token = source.matchAt(end, /\[[^\]]*\]|[^#;]/y)?.[0]); end += token.length) {
    if ('({'.includes(token)) depth++;
    else if (')}'.includes(token) && --depth < 0) break;
    else if (depth === 0 && source.matchAt(end, /[,:]|(?<=[\d)\]}]) +[a-z]{2,}(?![a-z\d(])/y))
      break;
  }
  return end;
}

/** Dice after a comparison, as in `>1d20+3`, `>=(d8)` or `>=max(1d6,2)`. */
const ROLLED_TARGET = /(?:[ ({]|[a-z]{3,5} *\()*(?:\d+ *)?d *[\d%f]/y;

const TESTS_OF_A_DIFFERENCE = {
  '>=': ['>=0', 'at least'],
  '<=': ['<=0', 'at most'],
  '>': ['>=1', 'above'],
  '<': ['<=-1', 'below'],
  '=': ['=0', 'equal to'],
};

/** Release 0.1.0 read the `>=3d1` of `4d6>=3d1` as a count and a drop. */
export const refuseRolledTarget = forEachModifier((count, term, { source }) => {
  if (!isCount(count)) return;
  const { start, operatorEnd, number } = count;
  const hasOwnDice = number && diceTermsOf(number.node).length > 0;
  if (!hasOwnDice && !source.matchAt(operatorEnd, ROLLED_TARGET)) return;

  if (number && source.matchAt(number.end, /df[\d<>=]/y)) {
    refuse(source, number.end, 'df could be Fate dice, or failures', [
      rewrite(number.end, number.end + 1, '', 'take failures off the count'),
    ]);
  }
  const { base, sumStart, statementStart } = term;
  const end = endOfSum(source, operatorEnd);
  const target = source.typed(operatorEnd, end);
  const [test, relation] = TESTS_OF_A_DIFFERENCE[count.operator!];
  const [beforeDrop, dropped] = source.matchAt(operatorEnd, / *\d+ *d(?= *(\d+))/y) ?? [];
  const dropStart = operatorEnd + (beforeDrop?.length ?? 0);
  const dice = base.node.kind === 'dice' ? Number(print(base.node.count)) : 1;
  const name = unusedName(source, 'target');
  const named = `let ${name} = ${target.trim().replace(/^\(([^()]*)\)$/, '$1')};`;
  refuse(source, start, 'a count needs a fixed target or a name, and not dice', [
    (base.node.kind === 'name' || dice !== 1) &&
      isPool({ ...base.node, counting: undefined } as Expression) &&
      rewrite(
        statementStart,
        end,
        named + source.typed(statementStart, operatorEnd) + name,
        'count the dice against that roll',
      ),
    rewrite(
      sumStart,
      end,
      `{${roundedFor(count, `(${source.typed(sumStart, start)})-(${target})`)}}${test}`,
      `test whether the first total is ${relation} the second`,
    ),
    dice > Number(dropped) &&
      rewrite(dropStart, dropStart, 'l', 'drop the lowest dice and count the rest'),
  ]);
});

/** The next whole number after the target of `>5*2` is 11, and not the 12 of `>=6*2`. */
export const refuseScaledTarget = forEachModifier((count, { base }, { source }) => {
  const { operator: sign, start, operatorEnd, number } = count;
  if (!isCount(count) || !isStrict(count) || !number) return;
  const end = endOfSum(source, number.end);
  if (!/^ *(?=[-+*/])[^<>=]*[*/]/.test(source.folded.slice(number.end, end))) return;

  const [rounding, step] = sign === '>' ? ['floor', '+1'] : ['ceil', '-1'];
  const nextAfter = (upTo: number) =>
    `${sign}=(${rounding}(${source.typed(operatorEnd, upTo)})${step})`;
  const counted = `(${source.typed(base.start, start)}${nextAfter(number.end)})`;
  const next = 'start at the next whole number';
  refuse(source, start, `dice tools disagree on whether ${sign} includes its number`, [
    rewrite(start, operatorEnd, `${sign}=`, 'include the number'),
    rewrite(start, end, nextAfter(end), `work out the target and ${next}`),
    base.node.kind !== 'number' &&
      rewrite(base.start, number.end, counted, `${next} and count first`),
  ]);
});

/** `5d10>=7=10` and `2d20<=12<=3` count the same dice twice, which takes a name. */
export const refuseSecondCount = forEachTerm((term, { source }) => {
  const { base, start, end, modifiers, statementStart } = term;
  if (modifiers.length < 2) return;
  const counts = modifiers.filter(isCount);
  if (counts.length < 2) return;

  const [first, second] = counts as [WrittenModifier, WrittenModifier];
  if (!first.number && first.end === second.start) {
    refuse(source, first.start, 'a comparison is >=, <= or =', [
      first.operator === '=' && rewrite(first.start, first.end, '', 'count what is equal'),
    ]);
  }

  const areLast = modifiers.slice(-counts.length).every(isCount) && counts.at(-1)!.end === end;
  const isAlone = start === statementStart && source.matchAt(end, / *(?:[;#]|$)/y) !== null;
  const pool = source.typed(start, first.start);
  const name = base.node.kind === 'dice' ? unusedName(source, 'pool') : pool;
  const definition = name === pool ? '' : `let ${name} = ${pool};`;
  const reads = counts.map((count) => name + source.typed(count.start, count.end));
  const sum = reads.map((read) => `(${read})`).join('+');
  const named = (text: string, meaning: string) =>
    areLast &&
    (base.node.kind === 'dice' || base.node.kind === 'name') &&
    rewrite(statementStart, end, definition + source.typed(statementStart, start) + text, meaning);
  // `8d6=1>=4` may ask for four ones, but no one asks whether two dice have three successes or fewer.
  const most = base.node.kind === 'dice' ? Number(print(base.node.count)) : Infinity;
  const canTest =
    second.operator === '>=' && Number(source.typed(second.operatorEnd, second.end)) <= most;
  refuse(source, second.start, 'found a count twice on one term, which takes only one', [
    named(isAlone ? sum : `(${sum})`, 'add up the counts'),
    isAlone && named(reads.join(';'), 'have each count as a result'),
    canTest &&
      rewrite(
        start,
        second.start,
        `{${source.typed(start, second.start)}}`,
        'test the first count',
      ),
  ]);
});

export const refuseNotEqual = forEachModifier((modifier, { base, sumStart }, { source }) => {
  const { spelling, start, operator, operatorEnd } = modifier;
  if (spelling !== '!' || operator !== '=' || source.matchAt(operatorEnd, / *[+-]/y)) return;
  const [rest, number] = source.matchAt(operatorEnd, / *(\d+) *(?=[,;)}#]|$)/y) ?? [];
  const tested = `case(${source.typed(sumStart, start)},${number}:0,1)`;
  refuse(source, start, '!= could mean "explode on" or "is not"', [
    base.node.kind === 'dice' && rewrite(start + 1, operatorEnd, '', 'explode on that face'),
    rest !== undefined &&
      rewrite(sumStart, operatorEnd + rest.length, tested, 'test that the total differs'),
  ]);
});

export const refuseStrictComparison: Rule = ({ source, terms, arms }) => {
  for (const term of terms) {
    for (const modifier of term.modifiers)
      if (isStrict(modifier))
        refuseStrict(source, modifier, comparesWholeNumbers(source, term), term);
  }
  for (const { node, conditions } of arms) {
    const condition = conditions.find(isStrict);
    if (condition)
      refuseStrict(source, condition, node.kind === 'each' || isAlwaysWhole(node.subject));
  }
};

/** Whether a comparison after this term is with whole numbers only, on either reading of it. */
function comparesWholeNumbers(source: Source, { base, sumStart }: WrittenTerm): boolean {
  const { node } = base;
  if (node.kind === 'dice' || (node.kind === 'group' && node.members.length > 1)) return true;
  const before = source.typed(sumStart, base.start);
  return (
    !MAY_HAVE_FRACTIONS.test(before) &&
    isAlwaysWhole(node.kind === 'group' ? node.members[0]! : node)
  );
}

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
  const choices: [target: string, meaning: string][] = [[number, 'include the number']];
  if (isWhole) choices.push([next, 'start at the next whole number']);
  const total = term && roundedFor(condition, source.typed(term.sumStart, start));
  refuse(source, start, `dice tools disagree on whether ${sign}${number} includes ${number}`, [
    ...choices.map(([target, meaning]) => rewrite(start, end, `${sign}=${target}`, meaning)),
    ...choices.map(
      ([target, meaning]) => term && countOfSingleDice(term, condition, target, meaning),
    ),
    !isWhole &&
      term &&
      rewrite(term.sumStart, end, `{${total}}${sign}=${next}`, 'leave out only the number'),
  ]);
}

/** Roll20 reads `{3d20+5}>21` as a count of the dice that reach 21 once 5 is added: `3d20>=16`. */
function countOfSingleDice(
  { base, start, modifiers }: WrittenTerm,
  condition: WrittenCondition,
  target: string,
  meaning: string,
): Reading | undefined {
  const { node } = base;
  const isLoneCount = modifiers.length === 1 && isCount(modifiers[0]!);
  if (node.kind !== 'group' || node.members.length > 1 || !isLoneCount) return undefined;
  const [dice, bonus] = diceAndBonus(node.members[0]!) ?? [];
  if (dice?.kind !== 'dice' || dice.counting || print(dice.count) === '1') return undefined;
  // The count goes before the dice's modifiers, where no `!` can take it for its condition.
  const text = print(dice);
  const bare = print(diceNode(dice.count, dice.die, 1));
  const counted = `${bare}${condition.operator}=(${target}-(${bonus}))${text.slice(bare.length)}`;
  return rewrite(start, condition.end, counted, `count single dice and ${meaning}`);
}

/** Splits `3d20+5-1` into 3d20 and 4. */
function diceAndBonus(node: Expression): [Expression, number] | undefined {
  if (node.kind !== 'binary') return [node, 0];
  const { operator, left, right } = node;
  const [rolled, fixed] = hasDice(left) || operator !== '+' ? [left, right] : [right, left];
  if (fixed.kind !== 'number' || typeof fixed.value !== 'number') return undefined;
  const inner = operator === '+' || operator === '-' ? diceAndBonus(rolled) : undefined;
  return inner && [inner[0], inner[1] + (operator === '+' ? fixed.value : -fixed.value)];
}
