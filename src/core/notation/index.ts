// All that the rest of the program uses of notation.
export { type Bounds, boundsOf } from './bounds';
export { ordinaryTermsOf } from './ordinary-terms';
export { type Dialect, DIALECTS } from './dialects';
export { type Run } from './draw';
export { type HeldDie } from './draws';
export { evaluatorOf } from './evaluate';
export {
  armFor,
  clamp,
  explodes,
  isClamped,
  type Kept,
  keptOf,
  rerolls,
  scoreOf,
} from './modifiers';
export { fitsInt, pastLimit, tooManyDice, tooManySides, TOTAL_MUST_FIT } from './notation-error';
export { type NotationOptions, parseAfresh, parseNotation, readNotation } from './parse';
export { print } from './print';
export { fewestDiceOf, rangeOf, wholeRangeOf } from './range';
export {
  add,
  compare,
  floor,
  gcd,
  keyOf,
  multiply,
  negate,
  OPERATORS,
  type Rational,
  toInteger,
  UNARY_FUNCTIONS,
} from './rational';
export { type EarlierRoll } from './replay';
export { heldInReroll } from './reroll';
export { type DieResult, plainDie, type RollResult, type Subtotal, sumResult } from './result';
export { rollNotation, type RollOptions, rollParsed, totalsOfRoll } from './roll';
export {
  type Case,
  type Dice,
  diceTermsOf,
  type Expression,
  nodesOf,
  type Notation,
  type Pool,
  resultsOf,
} from './tree';
