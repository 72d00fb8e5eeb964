import type { DieModel } from '../die-model';
import type { EXTREMES, OPERATORS, Rational, UNARY_FUNCTIONS } from '../rational';

export interface Condition {
  operator: '>=' | '<=' | '=';
  value: number;
  /** Set where the number reads a named roll. `withTargets` then gives the `value` of each roll. */
  target?: Expression;
  /** For the `(-2)` of `3d6max(-2)`, where new input takes no bare sign. */
  isBracketed?: boolean;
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

interface Node {
  /** The column where it starts, for messages. */
  at: number;
  label?: string;
}

/** What dice, groups and names share: values, of which some are kept and then added or counted. */
export interface KeepsAndCount {
  selections: Selection[];
  counting?: Counting;
}

export interface Dice extends Node, KeepsAndCount {
  kind: 'dice';
  /** Its place among the dice terms of our own text, in the order rolled, from 1. */
  number: number;
  count: Expression;
  die: { sides: Expression } | { faces: number[]; isFate: boolean };
  /** What its modifiers make of each die. */
  model: DieModel;
  /** Those modifiers, in canonical order. Only the printer reads them. */
  modifiers: readonly { spelling: string; condition: Condition | undefined }[];
}

export interface Group extends Node, KeepsAndCount {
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
export interface Name extends Node, KeepsAndCount {
  kind: 'name';
  definition: Let;
}

export interface Arm<Result> {
  condition: Condition;
  result: Result;
  /**
   * Set where the earlier arms leave nothing for it. New input is refused if plain numbers do that.
   * If it takes brackets or attributes, the arm's number is printed in brackets.
   */
  shadowedBy?: 'literals' | 'formulas';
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

/** The nodes that take keeps, drops and a count. */
export type Modifiable = Dice | Group | Name;

export type Expression =
  | Modifiable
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
  // Each of a sequence's two or more statements gives a result, unless it is a `let`.
  | (Node & { kind: 'sequence'; statements: Expression[] })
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
