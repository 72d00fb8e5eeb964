// The second stage. It works out the numbers of modifiers, faces and arms, such as the `(2+2)` of
// `6d10kh(2+2)`, and puts them on the parser's tree.
import type { ListingBudget } from './analysis/possible-values';
import { constantOf } from './checks/possible';
import type { Misfit } from './checks/rule';
import { checkedInteger } from './errors';
import { isWhole, toInteger } from './rational';
import { applyModifier, MODIFIERS } from './syntax/modifiers';
import { parentheses } from './syntax/nodes';
import { print } from './syntax/printer';
import type { Condition, Expression, PoolNode } from './syntax/tree';
import { nodesOf } from './syntax/walk';
import type {
  Written,
  WrittenArms,
  WrittenCondition,
  WrittenDie,
  WrittenModifier,
  WrittenTerm,
  WrittenValue,
} from './syntax/written';

/**
 * Returns what would not fit, and leaves that off the tree. It is refused only later, since a check
 * may know better what the writer meant by it.
 */
export function assemble(written: Written, budget: ListingBudget): Misfit[] {
  const { source, terms, dice, arms } = written;
  const misfits: Misfit[] = [];
  const note = (offset: number, problem: string) => void misfits.push({ offset, problem });

  function wholeNumberOf(number: WrittenValue): number | undefined {
    const { node, start } = number;
    if (node.kind !== 'number' && (node.kind === 'group' || nodesOf(node).some(isRolled))) {
      const what = 'one number, without dice or a named roll,';
      return note(start, `expected ${what} but found ${source.typed(start, number.end)}`);
    }
    // What is inside the number must fit before the number can be worked out.
    if (misfits.some(({ offset }) => offset >= start && offset < number.end)) return undefined;
    const value = constantOf(node, budget)!;
    if (isWhole(value)) return checkedInteger(toInteger(value), node.at);
    const problem = `expected a whole number but found ${print(node)}`;
    return void misfits.push({ offset: start, problem, fraction: number });
  }

  function conditionOf(written: WrittenCondition, readsNames?: boolean): Condition | undefined {
    const { number, end } = written;
    if (!number) {
      const what = written.operator ? 'a whole number' : 'a number, or a condition such as >=8,';
      return note(source.afterSpaces(end), source.expectedAt(end, what));
    }
    // A check refuses `>` and `<`.
    const operator =
      written.operator === '>' ? '>=' : written.operator === '<' ? '<=' : (written.operator ?? '=');
    const { node } = number;
    if (readsNames && isTarget(node)) {
      const isBracketed = node.kind === 'parentheses' && !node.label;
      return { operator, value: 0, target: isBracketed ? node : parentheses(node) };
    }
    const value = wholeNumberOf(number);
    return value === undefined ? undefined : { operator, value };
  }

  function applyOne(term: PoolNode, modifier: WrittenModifier): void {
    const { definition, spelling, start } = modifier;
    const isBare = definition.isNumberOptional && !modifier.number && !modifier.operator;
    const condition = isBare ? undefined : conditionOf(modifier, definition.readsNames);
    if (!isBare && !condition) return;
    const problem =
      definition === MODIFIERS.selection && term.kind === 'group' && term.members.length < 2
        ? 'chooses among the members of a group, so it needs two or more, as in {3d6,3d4}kh1'
        : applyModifier(term, spelling, condition);
    if (problem) note(start, `${source.typed(start, modifier.end)} ${problem}`);
  }

  function assembleTerm({ node, modifiers }: WrittenTerm): void {
    // An `f` may be written before its count.
    for (const each of modifiers) if (!isFailure(each)) applyOne(node as PoolNode, each);
    for (const each of modifiers) if (isFailure(each)) applyOne(node as PoolNode, each);
  }

  function assembleFaces({ dice, faces }: WrittenDie): void {
    if (!faces || dice.kind !== 'dice' || !('faces' in dice.die)) return;
    dice.die.faces = faces.map((face) => wholeNumberOf(face) ?? 0);
  }

  function assembleArms({ node, conditions, results }: WrittenArms): void {
    conditions.forEach((written, place) => {
      // `1-3` is a range in a printed table, and must not be read as -2.
      const isRange = written.number?.node.kind === 'binary';
      const condition = isRange ? note(written.start, RANGE_PROBLEM) : conditionOf(written, true);
      const result = results[place]!;
      if (!condition) return;
      if (node.kind === 'case') node.arms.push({ condition, result: result.node });
      if (node.kind === 'each') node.arms.push({ condition, result: wholeNumberOf(result) ?? 0 });
    });
    if (node.kind === 'each') node.otherwise = wholeNumberOf(results.at(-1)!) ?? 0;
  }

  // Terms are listed after those inside them, so a number is complete before it is worked out.
  let [nextDie, nextArms] = [0, 0];
  const assembleUpTo = (end: number) => {
    while (nextArms < arms.length && arms[nextArms]!.results.at(-1)!.end < end) {
      assembleArms(arms[nextArms++]!);
    }
    while (nextDie < dice.length && dice[nextDie]!.end <= end) assembleFaces(dice[nextDie++]!);
  };
  for (const term of terms) {
    assembleUpTo(term.end);
    assembleTerm(term);
  }
  return misfits;
}

const RANGE_PROBLEM =
  'a condition is one number, alone or after =, >= or <=: ' +
  'for ranges, give the arms in ascending order, each with <= before its highest total';

const isFailure = ({ definition }: WrittenModifier) => definition === MODIFIERS.failure;
const isRolled = ({ kind }: Expression) => kind === 'dice' || kind === 'name';

/** Whether a number reads a named roll, and rolls no dice of its own. */
function isTarget(node: Expression): boolean {
  if (node.kind === 'number' || node.kind === 'group') return false;
  const rolled = nodesOf(node).filter(isRolled);
  return rolled.length > 0 && rolled.every(({ kind }) => kind === 'name');
}
