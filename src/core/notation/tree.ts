import type { Rational, EXTREMES, OPERATORS, UNARY_FUNCTIONS } from './rational';

export interface Condition {
  operator: '>=' | '<=' | '=';
  value: number;
}

/** One keep or drop. */
export interface Selection {
  action: 'kh' | 'kl' | 'dh' | 'dl';
  amount: number;
}

/** Turns a sum into a count of successes, less failures. */
export interface Counting {
  success: Condition;
  failure?: Condition;
}

export interface Explosion {
  /** Add dice, add them into one die, add them less 1 each, or add one die at most. */
  style: '!' | '!!' | '!p' | '!o';
  /** Absent for the highest face. */
  condition?: Condition;
  /** The most dice that one die can add. */
  limit: number;
  /** Whether a die and those that it adds are one value in the pool. */
  compounds: boolean;
  /** What is taken off each added die. */
  penalty: number;
}

export const explosionOf = (style: Explosion['style'], condition?: Condition): Explosion => ({
  style,
  condition,
  limit: style === '!o' ? 1 : Infinity,
  compounds: style === '!!',
  penalty: style === '!p' ? 1 : 0,
});

export const rerollOf = (style: 'ro' | 'rr', conditions: Condition[] = []) => ({
  style,
  conditions,
  limit: style === 'ro' ? 1 : Infinity,
});

interface Node {
  /** The column where it starts, for messages. */
  at: number;
  label?: string;
}

/** What dice and groups share: a pool of values, of which some are kept and then added or counted. */
export interface Pool {
  selections: Selection[];
  counting?: Counting;
}

export interface Dice extends Node, Pool {
  kind: 'dice';
  count: Expression;
  die: { sides: Expression } | { faces: number[]; isFate: boolean };
  reroll?: { style: 'ro' | 'rr'; conditions: Condition[]; limit: number };
  explosion?: Explosion;
  min?: number;
  max?: number;
}

export interface Group extends Node, Pool {
  kind: 'group';
  members: Expression[];
}

/** `case(subject, 20: a, >=10: b, otherwise)`. Only the first arm that matches is rolled. */
export interface Case extends Node {
  kind: 'case';
  subject: Expression;
  arms: { condition: Condition; result: Expression }[];
  otherwise: Expression;
}

export interface Binary extends Node {
  kind: 'binary';
  operator: keyof typeof OPERATORS;
  left: Expression;
  right: Expression;
}

export type Expression =
  | Dice
  | Group
  | Case
  | (Node & { kind: 'number'; text: string; value: Rational })
  | (Node & { kind: 'parentheses' | 'negation'; inner: Expression })
  | (Node & { kind: 'function'; name: keyof typeof UNARY_FUNCTIONS; inner: Expression })
  | (Node & { kind: 'extreme'; name: keyof typeof EXTREMES; members: Expression[] })
  | Binary
  // `6#4d6kh3`. It is only ever the root.
  | (Node & { kind: 'repeat'; times: number; inner: Expression });

/** What a text says, in our notation or in a dialect. */
export interface Formula {
  expression: Expression;
  comment?: string;
}

export interface Notation extends Formula {
  /** The one spelling that all ways of typing it share. */
  canonical: string;
}

/** A whole number. A number node has no sign, so a negative one is a negation. */
export function integerNode(value: number, at: number): Expression {
  const size = Math.abs(value);
  const number: Expression = { kind: 'number', at, text: String(size), value: size };
  return value < 0 ? { kind: 'negation', at, inner: number } : number;
}

/** What a `case` can give: the result of each arm, and last the one with no condition. */
export const resultsOf = ({ arms, otherwise }: Case) => [
  ...arms.map(({ result }) => result),
  otherwise,
];

const NO_CHILDREN: readonly Expression[] = [];

/** The parts of an expression, in the order that they are written and rolled. */
export function childrenOf(node: Expression): readonly Expression[] {
  switch (node.kind) {
    case 'number':
      return NO_CHILDREN;
    case 'dice':
      return 'sides' in node.die ? [node.count, node.die.sides] : [node.count];
    case 'group':
    case 'extreme':
      return node.members;
    case 'case':
      return [node.subject, ...resultsOf(node)];
    case 'binary':
      return [node.left, node.right];
    case 'parentheses':
    case 'negation':
    case 'function':
    case 'repeat':
      return [node.inner];
  }
}

/** Every node, each after its parts. */
export function nodesOf(node: Expression, found: Expression[] = []): Expression[] {
  for (const child of childrenOf(node)) nodesOf(child, found);
  found.push(node);
  return found;
}

const hasNode = (node: Expression, test: (node: Expression) => boolean): boolean =>
  test(node) || childrenOf(node).some((child) => hasNode(child, test));

export const hasDice = (root: Expression) => hasNode(root, ({ kind }) => kind === 'dice');
export const hasLabel = (root: Expression) => hasNode(root, ({ label }) => label !== undefined);

export const diceTermsOf = (root: Expression) =>
  nodesOf(root).filter((node) => node.kind === 'dice');
