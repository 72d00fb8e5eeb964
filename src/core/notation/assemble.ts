// The second stage. It works out the numbers of modifiers, faces and arms, such as the `(2+2)` of
// `6d10kh(2+2)`, and puts them on the parser's tree.
import type { ListingBudget } from './analysis/possible-values';
import { constantOf } from './checks/possible';
import type { Misfit } from './checks/rule';
import { checkedInteger } from './errors';
import { isWhole, toInteger } from './rational';
import { applyModifier } from './syntax/modifiers';
import { parentheses } from './syntax/nodes';
import { print } from './syntax/printer';
import type { Source } from './syntax/source';
import type { Condition, Expression, Modifiable } from './syntax/tree';
import { nodesOf } from './syntax/walk';
import type {
  Written,
  WrittenArms,
  WrittenCondition,
  WrittenDie,
  WrittenModifier,
  WrittenValue,
} from './syntax/written';

/**
 * Returns what would not fit, and leaves that off the tree. It is refused only later, since a check
 * may know better what the writer meant by it.
 */
export function assemble({ source, terms, dice, arms }: Written, budget: ListingBudget): Misfit[] {
  const assembler = new Assembler(source, budget);
  let nextDie = 0;
  let nextArms = 0;
  // Each list has the inner before the outer, so a number is complete before it is worked out.
  for (const { node, end, modifiers } of terms) {
    while (nextArms < arms.length && arms[nextArms]!.results.at(-1)!.end < end)
      assembler.addArms(arms[nextArms++]!);
    while (nextDie < dice.length && dice[nextDie]!.end <= end) assembler.addFaces(dice[nextDie++]!);
    // An `f` may be written before its count.
    for (const each of modifiers)
      if (!isFailure(each)) assembler.addModifier(node as Modifiable, each);
    for (const each of modifiers)
      if (isFailure(each)) assembler.addModifier(node as Modifiable, each);
  }
  return assembler.misfits;
}

const isFailure = ({ definition }: WrittenModifier) => definition.stage === 'failure';

const RANGE_PROBLEM =
  'a condition is one number, alone or after =, >= or <=: ' +
  'for ranges, give the arms in ascending order, each with <= before its highest total';

/** A check refuses `>` and `<`. */
const OPERATORS = { '>=': '>=', '>': '>=', '<=': '<=', '<': '<=', '=': '=' } as const;

class Assembler {
  readonly misfits: Misfit[] = [];

  constructor(
    private readonly source: Source,
    private readonly budget: ListingBudget,
  ) {}

  addModifier(term: Modifiable, modifier: WrittenModifier): void {
    const { definition, spelling, start, end } = modifier;
    const mayBeBare = definition.isNumberOptional ?? definition.takes === 'nothing';
    const isBare = mayBeBare && !modifier.number && !modifier.operator;
    const readsNames = definition.stage === 'count' || definition.stage === 'failure';
    const condition = isBare ? undefined : this.#conditionOf(modifier, readsNames);
    if (!isBare && !condition) return;
    const problem =
      definition.stage === 'keep' && term.kind === 'group' && term.members.length < 2
        ? 'chooses among the members of a group, so it needs two or more, as in {3d6,3d4}kh1'
        : applyModifier(term, spelling, condition);
    if (problem) this.#note(start, `${this.source.typed(start, end)} ${problem}`);
  }

  addFaces({ dice: { die }, faces }: WrittenDie): void {
    if (faces && 'faces' in die) die.faces = faces.map((face) => this.#wholeNumberOf(face) ?? 0);
  }

  addArms({ node, conditions, results }: WrittenArms): void {
    const scoreOf = (result: WrittenValue) => this.#wholeNumberOf(result) ?? 0;
    conditions.forEach((written, place) => {
      // `1-3` is a range in a printed table, and must not be read as -2.
      if (written.number?.node.kind === 'binary') return this.#note(written.start, RANGE_PROBLEM);
      const [condition, result] = [this.#conditionOf(written, true), results[place]!];
      if (!condition) return;
      if (node.kind === 'case') node.arms.push({ condition, result: result.node });
      else node.arms.push({ condition, result: scoreOf(result) });
    });
    if (node.kind === 'each') node.otherwise = scoreOf(results.at(-1)!);
  }

  #conditionOf(written: WrittenCondition, readsNames?: boolean): Condition | undefined {
    const { number, end } = written;
    if (!number) {
      const what = written.operator ? 'a whole number' : 'a number, or a condition such as >=8,';
      return this.#note(this.source.afterSpaces(end), this.source.expectedAt(end, what));
    }
    const operator = OPERATORS[written.operator ?? '='];
    const { node } = number;
    if (readsNames && isTarget(node)) {
      const isBracketed = node.kind === 'parentheses' && !node.label;
      return { operator, value: 0, target: isBracketed ? node : parentheses(node) };
    }
    const value = this.#wholeNumberOf(number);
    return value === undefined ? undefined : { operator, value };
  }

  #wholeNumberOf(number: WrittenValue): number | undefined {
    const { node, start, end } = number;
    if (node.kind !== 'number') {
      if (node.kind === 'group' || nodesOf(node).some(isRolled)) {
        const found = this.source.typed(start, end);
        return this.#note(
          start,
          `expected one number, without dice or a named roll, but found ${found}`,
        );
      }
      // What is inside the number must fit before the number can be worked out.
      if (this.misfits.some(({ offset }) => offset >= start && offset < end)) return undefined;
    }
    const value = constantOf(node, this.budget)!;
    if (isWhole(value)) return checkedInteger(toInteger(value), node.at);
    return this.#note(start, `expected a whole number but found ${print(node)}`, number);
  }

  #note(offset: number, problem: string, fraction?: WrittenValue): undefined {
    this.misfits.push({ offset, problem, fraction });
  }
}

const isRolled = ({ kind }: Expression) => kind === 'dice' || kind === 'name';

/** Whether a number reads a named roll, and rolls no dice of its own. */
function isTarget(node: Expression): boolean {
  if (node.kind === 'number' || node.kind === 'group') return false;
  const rolled = nodesOf(node).filter(isRolled);
  return rolled.length > 0 && rolled.every(({ kind }) => kind === 'name');
}
