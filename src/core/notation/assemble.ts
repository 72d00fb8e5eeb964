// The second stage. It works out the numbers of modifiers, faces and arms, such as the `(2+2)` of
// `6d10kh(2+2)`, and puts them on the parser's tree.
import { isAlwaysWhole, type ListingBudget } from './analysis/possible-values';
import { constantOf } from './checks/possible';
import { rewrite } from './checks/rule';
import { checkedInteger, NotationError, type Suggestions } from './errors';
import { isWhole, toInteger } from './rational';
import { applyModifier, facesMeeting, isForCount } from './syntax/modifiers';
import { listedDie, parentheses } from './syntax/nodes';
import { print } from './syntax/printer';
import type { Source } from './syntax/scanner';
import type { Condition, Expression, Modifiable } from './syntax/tree';
import { hasFaceBelowZero, nodesOf } from './syntax/walk';
import type {
  Written,
  WrittenArms,
  WrittenCondition,
  WrittenModifier,
  WrittenValue,
} from './syntax/written';

/**
 * Leaves off the tree what does not fit, and returns the first such error. It is thrown only later,
 * since a rule may know better what the writer meant.
 */
export function assemble({ source, terms }: Written, budget: ListingBudget) {
  const assembler = new Assembler(source, budget);
  // The inner come before the outer, so a number is complete before it is worked out.
  for (const { node, die, arms, modifiers } of terms) {
    if (arms) assembler.addArms(arms);
    if (die?.faces && node.kind === 'dice')
      node.die = listedDie(die.faces.map((face) => assembler.wholeNumberOf(face) ?? 0));
    // An `f` may be written before its count.
    for (const each of modifiers)
      if (each.definition.stage !== 'failure') assembler.addModifier(node as Modifiable, each);
    for (const each of modifiers)
      if (each.definition.stage === 'failure') assembler.addModifier(node as Modifiable, each);
  }
  return assembler.error;
}

const RANGE_PROBLEM =
  'a condition is one number, alone or after =, >= or <=: ' +
  'for ranges, give the arms in ascending order, each with <= before its highest total';

/** A rule refuses `>` and `<`. */
const OPERATORS = { '>=': '>=', '>': '>=', '<=': '<=', '<': '<=', '=': '=' } as const;

class Assembler {
  error: NotationError | undefined;

  constructor(
    private readonly source: Source,
    private readonly budget: ListingBudget,
  ) {}

  addModifier(term: Modifiable, modifier: WrittenModifier): void {
    const { definition, spelling, start, end, operator, number } = modifier;
    const { takes, isNumberOptional } = definition;
    const isBare = (isNumberOptional ?? takes === 'nothing') && !number && !operator;
    const condition = isBare
      ? undefined
      : this.#conditionOf(modifier, isForCount(definition), takes);
    if (!isBare && !condition) return;
    if (takes === 'number' && condition!.value < 0 && this.source.folded[number!.start] !== '-')
      condition!.isBracketed = !hasFaceBelowZero(term);
    const problem = applyModifier(term, spelling, condition);
    if (problem) this.#note(start, `${this.source.typed(start, end)} ${problem}`);
  }

  addArms({ node, conditions, results }: WrittenArms): void {
    const scoreOf = (result: WrittenValue) => this.wholeNumberOf(result) ?? 0;
    // Where fractions can come up, a half stands for all that lie between two whole numbers.
    const step = isAlwaysWhole(node.kind === 'case' ? node.subject : node.pool) ? 1 : 0.5;
    const [numbers, literals]: [Condition[], Condition[]] = [[], []];
    conditions.forEach((written, place) => {
      // `1-3` is a range in a printed table, and must not be read as -2.
      if (written.number?.node.kind === 'binary') return this.#note(written.start, RANGE_PROBLEM);
      const [condition, result] = [this.#conditionOf(written, true), results[place]!];
      if (!condition) return;
      let shadowedBy: 'literals' | 'formulas' | undefined;
      if (!condition.target) {
        const isLiteral = !/[(@]/.test(this.source.folded.slice(written.start, written.end));
        if (leaveNothing(numbers, condition, step))
          shadowedBy =
            isLiteral && leaveNothing(literals, condition, step) ? 'literals' : 'formulas';
        numbers.push(condition);
        if (isLiteral) literals.push(condition);
      }
      if (node.kind === 'case') node.arms.push({ condition, result: result.node, shadowedBy });
      else node.arms.push({ condition, result: scoreOf(result), shadowedBy });
    });
    if (node.kind === 'each') node.otherwise = scoreOf(results.at(-1)!);
  }

  #conditionOf(
    written: WrittenCondition,
    takesNames: boolean,
    takes = 'condition',
  ): Condition | undefined {
    const { number } = written;
    if (!number) {
      const mayCompare = !written.operator && takes === 'condition';
      const what = mayCompare ? 'a number, or a condition such as >=8,' : 'a whole number';
      const offset = this.source.afterSpaces(written.end);
      return this.#note(offset, this.source.expectedAt(offset, what));
    }
    const operator = OPERATORS[written.operator ?? '='];
    const { node } = number;
    if (takesNames && isTarget(node)) {
      const isBracketed = node.kind === 'parentheses' && !node.label;
      return { operator, value: 0, target: isBracketed ? node : parentheses(node) };
    }
    const value = this.wholeNumberOf(number);
    return value === undefined ? undefined : { operator, value };
  }

  wholeNumberOf({ node, start, end }: WrittenValue): number | undefined {
    const typed = this.source.typed(start, end);
    if (node.kind !== 'number') {
      const problem = `expected one number, without dice or a named roll, but found ${typed}`;
      if (node.kind === 'group' || nodesOf(node).some(isRolled)) return this.#note(start, problem);
      // What is inside the number may be missing from its tree.
      if (this.error) return undefined;
    }
    const value = constantOf(node, this.budget)!;
    if (isWhole(value)) return checkedInteger(toInteger(value), node.at);
    return this.#note(start, `expected a whole number but found ${print(node)}`, [
      rewrite(start, end, `(floor(${typed}))`, 'round it down'),
      rewrite(start, end, `(ceil(${typed}))`, 'round it up'),
    ]);
  }

  #note(offset: number, problem: string, suggestions?: Suggestions): undefined {
    this.error ??= new NotationError(problem, this.source.columnAt(offset), suggestions);
  }
}

const isRolled = ({ kind }: Expression) => kind === 'dice' || kind === 'name';

/** Whether a number reads a named roll, and rolls no dice of its own. */
function isTarget(node: Expression): boolean {
  if (node.kind === 'number' || node.kind === 'group') return false;
  const rolled = nodesOf(node).filter(isRolled);
  return rolled.length > 0 && rolled.every(({ kind }) => kind === 'name');
}

/** Whether the earlier conditions take every value, in steps of this size, that a later one meets. */
function leaveNothing(earlier: Condition[], later: Condition, step: number): boolean {
  let { low, high } = facesMeeting(later);
  for (const { operator, value } of earlier) {
    if (operator === '<=') low = Math.max(low, value + step);
    if (operator === '>=') high = Math.min(high, value - step);
  }
  while (low <= high && earlier.some(({ value }) => value === low)) low += step;
  return low > high;
}
