import type { EXTREMES, OPERATORS, Rational, UNARY_FUNCTIONS } from '../rational';

export interface Condition {
  operator: '>=' | '<=' | '=';
  value: number;
  /** Set where the number reads a named roll. `withTargets` then gives the `value` of each roll. */
  target?: Expression;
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

export interface Reroll {
  conditions: Condition[];
  /** The most times in a row that a die is rerolled. */
  limit: number;
}

export interface Explosion {
  /** Absent for the highest face. */
  condition?: Condition;
  /** The most dice that one die can add. */
  limit: number;
  /** Whether a die and those that it adds are one value in the pool. */
  compounds: boolean;
  /** What is taken off each added die. */
  penalty: number;
}

interface Node {
  /** The column where it starts, for messages. */
  at: number;
  label?: string;
}

/** What dice, groups and names share: values, of which some are kept and then added or counted. */
export interface Pool {
  selections: Selection[];
  counting?: Counting;
}

export interface Dice extends Node, Pool {
  kind: 'dice';
  /** Its place among the dice terms of our own text, in the order rolled, from 1. */
  number: number;
  count: Expression;
  die: { sides: Expression } | { faces: number[]; isFate: boolean };
  reroll?: Reroll;
  explosion?: Explosion;
  min?: number;
  max?: number;
}

export interface Group extends Node, Pool {
  kind: 'group';
  members: Expression[];
}

/** `let @p = 4d6`. It is only ever a statement. */
export interface Let extends Node {
  kind: 'let';
  name: string;
  inner: Expression;
}

/** `@p`, which reads an earlier `let`. The definition is not among its children. */
export interface Name extends Node, Pool {
  kind: 'name';
  definition: Let;
}

export interface Arm<Result> {
  condition: Condition;
  result: Result;
  /** Whether earlier arms leave nothing for it. Its number is then printed in brackets. */
  isUnreachable?: boolean;
}

/** `case(subject, 20: a, >=10: b, otherwise)`. Only the first arm that matches is rolled. */
export interface Case extends Node {
  kind: 'case';
  subject: Expression;
  arms: Arm<Expression>[];
  otherwise: Expression;
}

/** `each(pool, 10: 2, >=7: 1, 0)`. Every value of the pool scores by the first arm that it meets. */
export interface Each extends Node {
  kind: 'each';
  pool: Expression;
  arms: Arm<number>[];
  otherwise: number;
}

export interface Pattern extends Node {
  kind: 'pattern';
  name: 'matches' | 'run';
  pool: Expression;
}

export interface Binary extends Node {
  kind: 'binary';
  operator: keyof typeof OPERATORS;
  left: Expression;
  right: Expression;
}

/** Two or more statements with `;` between them. Each that is not a `let` gives a result. */
export interface Sequence extends Node {
  kind: 'sequence';
  statements: Expression[];
}

/** The nodes that take keeps, drops and a count. */
export type PoolNode = Dice | Group | Name;

export type Expression =
  | PoolNode
  | Case
  | Each
  | Pattern
  | (Node & { kind: 'number'; text: string; value: Rational })
  | (Node & { kind: 'parentheses' | 'negation'; inner: Expression })
  | (Node & { kind: 'function'; name: keyof typeof UNARY_FUNCTIONS; inner: Expression })
  | (Node & { kind: 'extreme'; name: keyof typeof EXTREMES; members: Expression[] })
  | Binary
  | Let
  // These two are only ever the root, or a sequence is inside a repeat such as `6#4d6kh3`.
  | Sequence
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
