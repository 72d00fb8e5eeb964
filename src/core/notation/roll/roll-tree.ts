import { LIMITS } from '../../limits';
import {
  armFor,
  droppedOf,
  keptOf,
  PATTERNS,
  scoreInEach,
  scoreOf,
  sortedByValue,
} from '../effects';
import { checkedTotal, poolTooLarge, tooManySides } from '../errors';
import {
  add,
  EXTREMES,
  negate,
  OPERATORS,
  type Rational,
  toInteger,
  UNARY_FUNCTIONS,
} from '../rational';
import type { Dice, Expression, Let, Name, Modifiable } from '../syntax/tree';
import { diceTermsOf, isPool, isResult, resultsOf, targetsOf, withTargets } from '../syntax/walk';
import type { FaceSupply } from './faces';
import type { DieResult } from './result';
import { type PoolEntry, rollTerm } from './roll-term';

/** What became of one node of the syntax tree. The dice, breakdown and subtotals are read off it. */
export interface ResultNode {
  node: Expression;
  /** The node as it was rolled: the same, unless it has targets, which are numbers here. */
  rolled: Expression;
  value: Rational;
  /** Its children, in the order rolled. A `case` has its subject and the one arm that it took. */
  parts: readonly ResultNode[];
  /** The draws of a dice term. */
  dice: readonly DieResult[];
  /** The values of a dice term, kept or not. */
  pool: readonly PoolEntry[];
  /** The values that a name read and kept. */
  read: readonly NamedValue[];
  /** Whether it is a member that its group dropped. */
  isDropped: boolean;
}

/** One die of a named pool, or the one value of a named number, with the `source` that gave it. */
interface NamedValue {
  value: Rational;
  label: string | null;
  source?: ResultNode;
}

// Repeats of a long text make 100,000 nodes. So they share one empty list, and other lists are made
// whole: one that grows by `push` reserves room for many more.
const NONE: readonly never[] = [];

const resultOf = (
  node: Expression,
  value: Rational,
  parts: readonly ResultNode[],
  rolled = node,
): ResultNode => ({
  node,
  rolled,
  value,
  parts,
  dice: NONE,
  pool: NONE,
  read: NONE,
  isDropped: false,
});

export function rollTree(root: Expression, faces: FaceSupply): ResultNode {
  const result = new TreeRoller(faces).roll(root, null);
  faces.finish();
  return result;
}

class TreeRoller {
  /** Terms are numbered as if each repeat were written out. */
  #earlierTerms = 0;
  /** The values of each name, ascending. */
  #names?: Map<Let, readonly NamedValue[]>;

  constructor(private readonly faces: FaceSupply) {}

  roll(node: Expression, outerLabel: string | null): ResultNode {
    const label = node.label ?? outerLabel;
    switch (node.kind) {
      case 'number':
        return resultOf(node, node.value, NONE);
      case 'dice':
        return this.#rollDice(node, label);
      case 'binary': {
        const left = this.roll(node.left, label);
        const right = this.roll(node.right, label);
        return resultOf(node, OPERATORS[node.operator](left.value, right.value), [left, right]);
      }
      case 'parentheses':
      case 'negation':
      case 'function': {
        const inner = this.roll(node.inner, label);
        let { value } = inner;
        if (node.kind === 'negation') value = negate(value);
        if (node.kind === 'function') value = UNARY_FUNCTIONS[node.name](value);
        return resultOf(node, value, [inner]);
      }
      case 'group': {
        const parts = this.#rollEach(node.members, label);
        for (const member of droppedOf(parts, node.selections)) member.isDropped = true;
        const rolled = this.#withTargets(node);
        const kept = parts.filter(({ isDropped }) => !isDropped);
        return resultOf(node, totalOf(rolled, kept), parts, rolled);
      }
      case 'extreme': {
        const parts = this.#rollEach(node.members, label);
        return resultOf(node, parts.map(({ value }) => value).reduce(EXTREMES[node.name]), parts);
      }
      case 'case': {
        const [subject, rolled] = [this.roll(node.subject, label), this.#withTargets(node)];
        const taken = this.roll(resultsOf(node)[armFor(rolled, subject.value)]!, label);
        return resultOf(node, taken.value, [subject, taken], rolled);
      }
      case 'each': {
        const [pool, rolled] = [this.roll(node.pool, label), this.#withTargets(node)];
        const sum = keptIn(pool).reduce((all, { value }) => all + scoreInEach(rolled, value), 0);
        return resultOf(node, sum, [pool], rolled);
      }
      case 'pattern': {
        const pool = this.roll(node.pool, label);
        const ascending = sortedByValue(keptIn(pool)).map(({ value }) => value);
        return resultOf(node, PATTERNS[node.name](ascending), [pool]);
      }
      case 'let': {
        const inner = this.roll(node.inner, label);
        const values = isPool(node.inner)
          ? sortedByValue(keptIn(inner))
          : [{ value: inner.value, label, source: inner }];
        (this.#names ??= new Map()).set(node, values);
        return resultOf(node, 0, [inner]);
      }
      case 'name':
        return this.#readName(node, label);
      case 'sequence':
        return sumOfResults(node, this.#rollEach(node.statements, label));
      case 'repeat': {
        const terms = diceTermsOf(node).length;
        const parts = [];
        for (; parts.length < node.times; this.#earlierTerms += terms)
          parts.push(this.roll(node.inner, label));
        return sumOfResults(node, parts);
      }
    }
  }

  #rollEach(nodes: readonly Expression[], label: string | null): ResultNode[] {
    return nodes.map((node) => this.roll(node, label));
  }

  #withTargets<Node extends Expression>(node: Node): Node {
    if (targetsOf(node).length === 0) return node;
    return withTargets(node, (target) => toInteger(this.roll(target, null).value));
  }

  #rollDice(node: Dice, label: string | null): ResultNode {
    const { die } = node;
    const parts = [this.roll(node.count, label)];
    const count = toInteger(parts[0]!.value);
    const sides =
      'sides' in die ? toInteger((parts[1] = this.roll(die.sides, label)).value) : die.faces.length;
    if (sides > LIMITS.sides) throw tooManySides();

    const number = this.#earlierTerms + node.number;
    const rolled = this.#withTargets(node);
    const term = { node: rolled, number, count, sides, label };
    const { value, dice, pool } = rollTerm(term, this.faces);
    return { node, rolled, value, parts, dice, pool, read: NONE, isDropped: false };
  }

  #readName(node: Name, label: string | null): ResultNode {
    const values = this.#names!.get(node.definition)!;
    const { start, end } = keptOf(node.selections, values.length);
    let read = end - start < values.length ? values.slice(start, end) : values;
    if (label !== null) read = read.map((each) => (each.label ? each : { ...each, label }));
    const rolled = this.#withTargets(node);
    return { ...resultOf(node, totalOf(rolled, read), NONE, rolled), read };
  }
}

const totalOf = ({ counting }: Modifiable, kept: readonly { value: Rational }[]) =>
  kept.reduce<Rational>((sum, { value }) => add(sum, scoreOf(counting, value)), 0);

/** Each result is rounded down by itself. */
function sumOfResults(node: Expression, parts: ResultNode[]): ResultNode {
  const sum = parts.reduce((all, { value }) => all + checkedTotal(value), 0);
  return resultOf(node, sum, parts);
}

/** The kept values of a pool that has been rolled: dice, a name, or a sum of those. */
function keptIn({ node, parts, pool, read }: ResultNode, found: NamedValue[] = []): NamedValue[] {
  if (node.kind === 'dice') {
    for (const { value, dice } of pool)
      if (dice[0]!.isKept) found.push({ value, label: dice[0]!.label });
  } else if (node.kind === 'name') for (const value of read) found.push(value);
  else for (const part of parts) keptIn(part, found);
  if (found.length > LIMITS.diceInRoll) throw poolTooLarge();
  return found;
}

/** The `let`s and results of a roll, through all its repeats. */
export function statementsIn(result: ResultNode, found: ResultNode[] = []): ResultNode[] {
  const { kind } = result.node;
  if (kind !== 'repeat' && kind !== 'sequence') found.push(result);
  else for (const part of result.parts) statementsIn(part, found);
  return found;
}

export const resultsIn = (root: ResultNode) =>
  statementsIn(root).filter(({ node }) => isResult(node));

/** Every die, in the order drawn. The dice of a dropped member are dropped with it. */
export function diceOf(
  result: ResultNode,
  isInsideDropped = false,
  found: DieResult[] = [],
): DieResult[] {
  const isDropped = isInsideDropped || result.isDropped;
  for (const part of result.parts) diceOf(part, isDropped, found);
  for (const die of result.dice) found.push(isDropped ? { ...die, isKept: false } : die);
  return found;
}
