// Makes nodes in the one form that printing and parsing again gives back.
import { PLAIN_DIE } from '../die-model';
import { fromDecimal, type OPERATORS } from '../rational';
import type { Dice, Expression, Group } from './tree';

/** A number from its digits, without needless zeros: `01.50` is `1.5`. */
export function numberNode(digits: string, at: number): Expression {
  const value = Number(digits);
  if (Number.isSafeInteger(value) && !digits.includes('.')) return integerNode(value, at);
  const [whole = '', decimals = ''] = digits.split('.');
  const text = `${whole.replace(/^0+/, '') || 0}.${decimals}`.replace(/\.?0*$/, '');
  return { kind: 'number', at, text, value: fromDecimal(text) };
}

/** A whole number. A number node has no sign, so a negative one is a negation. */
export function integerNode(value: number, at: number): Expression {
  const size = Math.abs(value);
  const number: Expression = { kind: 'number', at, text: String(size), value: size };
  return value < 0 ? { kind: 'negation', at, inner: number } : number;
}

/** Every key is present from the start: simulations are fastest on objects of one shape. */
export const diceNode = (count: Expression | undefined, die: Dice['die'], at: number): Dice => ({
  kind: 'dice',
  at,
  number: 0,
  count: count ?? integerNode(1, at),
  die,
  model: PLAIN_DIE,
  modifiers: [],
  selections: [],
  counting: undefined,
  label: undefined,
});

export const fateDie = (): Dice['die'] => ({ faces: [-1, 0, 1], isFate: true });
export const listedDie = (faces: number[]): Dice['die'] => ({ faces, isFate: false });

/** Whether `face` is above every face of a plain die, so that `3d6x10` cannot mean to explode. */
export const isPastSides = (node: Expression, face: number) =>
  node.kind === 'dice' &&
  'sides' in node.die &&
  node.die.sides.kind === 'number' &&
  face > Number(node.die.sides.text);

export const group = (members: Expression[], at: number): Group => ({
  kind: 'group',
  at,
  members,
  selections: [],
});

export const parentheses = (inner: Expression, at = inner.at): Expression => ({
  kind: 'parentheses',
  at,
  inner,
});

export const sequence = (statements: Expression[]): Expression =>
  statements.length === 1 ? statements[0]! : { kind: 'sequence', at: 1, statements };

export const repeated = (inner: Expression, times: number): Expression =>
  times > 1 ? { kind: 'repeat', at: 1, times, inner } : inner;

export const binary = (
  left: Expression,
  operator: keyof typeof OPERATORS,
  right: Expression,
): Expression => ({ kind: 'binary', at: left.at, operator, left, right });

export const negated = (node: Expression, at: number): Expression =>
  node.kind === 'negation' ? node.inner : { kind: 'negation', at, inner: node };

/** `a + -b * c` is `a - b * c`. */
export function joinSum(left: Expression, sign: '+' | '-', term: Expression): Expression {
  const right = withoutLeadingMinus(term);
  return binary(left, right === term ? sign : sign === '+' ? '-' : '+', right);
}

/** Returns the same node when it has no leading minus. */
function withoutLeadingMinus(node: Expression): Expression {
  if (node.kind === 'negation') return node.inner;
  if (node.kind !== 'binary') return node;
  const left = withoutLeadingMinus(node.left);
  return left === node.left ? node : { ...node, left };
}
