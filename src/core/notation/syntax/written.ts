// What the parser gives: the tree, and where and how each part of it was written.
import type { DiceError } from '../../errors';
import type { Modifier } from './modifiers';
import type { Source } from './scanner';
import type { Case, Each, Expression, Formula, Let } from './tree';

/** From one offset in the text up to another. */
export interface Span {
  start: number;
  end: number;
}

export interface WrittenValue extends Span {
  node: Expression;
}

/** A comparison and a number. Either may be missing, and the comparison may be one that we refuse. */
export interface WrittenCondition extends Span {
  operator: '>=' | '<=' | '=' | '>' | '<' | undefined;
  /** Where the number may start. */
  operatorEnd: number;
  number: WrittenValue | undefined;
}

/** Its span has its letters too. */
export interface WrittenModifier extends WrittenCondition {
  definition: Modifier;
  spelling: string;
}

/** An operand, with its modifiers. They are not on its `node` until it is assembled. */
export interface WrittenTerm extends WrittenValue {
  /** The term before its modifiers. A count makes a group around anything that is not a pool. */
  base: WrittenValue;
  modifiers: readonly WrittenModifier[];
  die: WrittenDie | undefined;
  /** Those of a `case` or an `each` that is the base, or its number of dice. */
  arms: WrittenArms | undefined;
  /** The innermost sum around it, which has no end where the parser stopped inside it. */
  sum: Span;
  statementStart: number;
  /** How many brackets it is in. */
  depth: number;
}

/** The parts of a dice term. */
export interface WrittenDie {
  /** Where the count ends. */
  start: number;
  count: WrittenValue | undefined;
  size?: WrittenValue;
  faces?: WrittenValue[];
}

/** The arms of a `case` or an `each`. The last result has no condition. */
export interface WrittenArms {
  node: Case | Each;
  conditions: WrittenCondition[];
  results: WrittenValue[];
}

/** An `@name`. Without a definition it is an attribute, which `isGiven` or not. */
interface Reference extends Span {
  name: string;
  definition: Let | undefined;
  isGiven: boolean;
}

/** A `let`. Its node is missing where the parser stopped inside it. */
export interface Definition extends Span {
  name: string;
  node?: Let;
}

/** Each list is in the order in which its items end. */
export interface Written {
  source: Source;
  terms: WrittenTerm[];
  numbers: WrittenValue[];
  references: Reference[];
  definitions: Definition[];
  /** Where the parser stopped: at the end, at the `#` of a comment, or at a syntax error. */
  end: number;
  /** It has one of these two. */
  formula?: Formula;
  syntaxError?: DiceError;
}
