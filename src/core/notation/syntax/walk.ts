// Questions about the shape of a tree.
import type { Case, Condition, Counting, Dice, Expression, Name, Modifiable } from './tree';

const NONE: readonly never[] = [];

export const isModifiable = (node: Expression): node is Modifiable =>
  node.kind === 'dice' || node.kind === 'group' || node.kind === 'name';

export const isCount = (node: Expression): node is Modifiable & { counting: Counting } =>
  isModifiable(node) && node.counting !== undefined;

export const isSum = (node: Expression) =>
  node.kind === 'binary' && (node.operator === '+' || node.operator === '-');

export const isArithmetic = ({ kind }: Expression) => kind === 'binary' || kind === 'negation';

export const hasFaceBelowZero = (node: Expression) =>
  node.kind === 'dice' && 'faces' in node.die && node.die.faces.some((face) => face < 0);

/** A bracket with a label stays, unless `evenLabelled`. */
export const withoutParentheses = (node: Expression, evenLabelled = false): Expression =>
  node.kind === 'parentheses' && (evenLabelled || !node.label)
    ? withoutParentheses(node.inner, evenLabelled)
    : node;

export interface Addend {
  node: Expression;
  sign: '+' | '-';
}

/** What an expression adds and subtracts, through its signs and its unlabelled brackets. */
export function addendsOf(node: Expression, sign: Addend['sign'] = '+'): Addend[] {
  const opposite = sign === '+' ? '-' : '+';
  if (node.label) return [{ node, sign }];
  if (node.kind === 'parentheses') return addendsOf(node.inner, sign);
  if (node.kind === 'negation') return addendsOf(node.inner, opposite);
  if (node.kind !== 'binary' || !isSum(node)) return [{ node, sign }];
  const right = addendsOf(node.right, node.operator === '+' ? sign : opposite);
  return [...addendsOf(node.left, sign), ...right];
}

/** What a `case` can give: the result of each arm, and last the one with no condition. */
export const resultsOf = ({ arms, otherwise }: Case) => [
  ...arms.map(({ result }) => result),
  otherwise,
];

export const repeatsOf = (root: Expression) => (root.kind === 'repeat' ? root.times : 1);

/** The `let`s and results of one repeat. */
export function statementsOf(root: Expression): readonly Expression[] {
  if (root.kind === 'repeat') return statementsOf(root.inner);
  return root.kind === 'sequence' ? root.statements : [root];
}

export const isResult = ({ kind }: Expression) => kind !== 'let';
export const usesNames = (root: Expression) => !statementsOf(root).every(isResult);

/** The numbers of a node's own conditions that read a named roll. */
export function targetsOf(node: Expression): readonly Expression[] {
  if (node.kind === 'case' || node.kind === 'each') {
    return node.arms.some(({ condition }) => condition.target)
      ? targetsIn(node.arms.map(({ condition }) => condition))
      : NONE;
  }
  if (!isCount(node)) return NONE;
  const { success, failure } = node.counting;
  return success.target || failure?.target ? targetsIn([success, failure]) : NONE;
}

const targetsIn = (conditions: (Condition | undefined)[]) =>
  conditions.flatMap((condition) => condition?.target ?? []);

/** A copy of a node, in which each condition has the value that its target has in one roll. */
export function withTargets<Node extends Expression>(
  node: Node,
  valueOf: (target: Expression) => number,
): Node {
  const fixed = (condition: Condition): Condition =>
    condition.target
      ? { operator: condition.operator, value: valueOf(condition.target) }
      : condition;
  if (node.kind === 'case' || node.kind === 'each') {
    const arms = node.arms.map((arm) => ({ ...arm, condition: fixed(arm.condition) }));
    return { ...node, arms };
  }
  if (!isCount(node)) return node;
  const { success, failure } = node.counting;
  return { ...node, counting: { success: fixed(success), failure: failure && fixed(failure) } };
}

/** The parts of an expression, in the order that they are rolled, and then its targets. */
export function childrenOf(node: Expression): readonly Expression[] {
  const targets = targetsOf(node);
  return targets.length > 0 ? [...partsOf(node), ...targets] : partsOf(node);
}

function partsOf(node: Expression): readonly Expression[] {
  switch (node.kind) {
    case 'number':
    case 'name':
      return NONE;
    case 'dice':
      return 'sides' in node.die ? [node.count, node.die.sides] : [node.count];
    case 'binary':
      return [node.left, node.right];
    case 'group':
    case 'extreme':
      return node.members;
    case 'case':
      return [node.subject, ...resultsOf(node)];
    case 'each':
    case 'pattern':
      return [node.pool];
    case 'sequence':
      return node.statements;
    case 'parentheses':
    case 'negation':
    case 'function':
    case 'let':
    case 'repeat':
      return [node.inner];
  }
}

/** Every node, each after its parts. */
export function nodesOf(node: Expression, found: Expression[] = []): Expression[] {
  if (node.kind !== 'number') for (const child of childrenOf(node)) nodesOf(child, found);
  found.push(node);
  return found;
}

export const diceTermsOf = (root: Expression) =>
  nodesOf(root).filter((node) => node.kind === 'dice');

/** Each label once, in the order of the text. */
export function labelsOf(root: Expression): string[] {
  const labels = new Set<string>();
  for (const { label } of nodesOf(root)) if (label) labels.add(label);
  return [...labels];
}

/** Whether a node passes the test, or one inside it does, or one in a definition that it reads. */
const reaches = (node: Expression, test: (node: Expression) => boolean): boolean =>
  test(node) ||
  childrenOf(node).some((child) => reaches(child, test)) ||
  (node.kind === 'name' && reaches(node.definition, test));

export const hasDice = (root: Expression) => reaches(root, ({ kind }) => kind === 'dice');
export const hasLabel = (root: Expression) => reaches(root, ({ label }) => label !== undefined);

/** The dice and the names of pools that an expression adds up, if it is nothing but such a sum. */
export function poolPartsOf(node: Expression): (Dice | Name)[] | undefined {
  if (node.kind === 'parentheses') return poolPartsOf(node.inner);
  if (node.kind === 'binary' && node.operator === '+') {
    const left = poolPartsOf(node.left);
    const right = left && poolPartsOf(node.right);
    return right && [...left, ...right];
  }
  if (isCount(node)) return undefined;
  if (node.kind === 'dice') return [node];
  return node.kind === 'name' && isPool(node.definition.inner) ? [node] : undefined;
}

export const isPool = (node: Expression): boolean => poolPartsOf(node) !== undefined;

/** What `each`, `matches` and `run` can read: a pool, or in stored text any name, as a pool of one. */
export function readablePartsOf(node: Expression): (Dice | Name)[] | undefined {
  if (node.kind === 'parentheses') return readablePartsOf(node.inner);
  return node.kind === 'name' && !node.counting ? [node] : poolPartsOf(node);
}
