// All that the rest of the program uses of notation, stage by stage. pipeline.ts runs the first three.

// 1. syntax/ reads text into a tree, and prints a tree as canonical text. It is the grammar alone.
export { print } from './syntax/printer';
export type * from './syntax/tree';
export * from './syntax/walk';

// 2. dialects/ translates the text of other tools into ours.
export { type Dialect, DIALECTS } from './dialects';

// 3. checks/ runs an ordered list of rules over the tree, and gives the hints.
export { fitsInt, pastLimit, tooLargeForInt, tooManyDice, tooManySides } from './errors';
export { type NotationOptions, parseAfresh, parseNotation, readNotation } from './pipeline';

// 4. analysis/ says what a tree can come to, without rolling it.
export { type Bounds, boundsOf, workOf } from './analysis/bounds';
export { fewestDiceOf } from './analysis/draw-bounds';
export { rangeOf, wholeRangeOf } from './analysis/range';

// 5. roll/ rolls a tree: with every die, a breakdown and subtotals, or for its total alone.
export { heldInReroll } from './reroll';
export type { HeldDie } from './roll/faces';
export { type DieResult, plainDie, type RollResult, type Subtotal, sumResult } from './roll/result';
export { rollNotation, type RollOptions, rollParsed } from './roll/roll';
export type { Trial } from './roll/simulate-term';
export { evaluatorOf } from './roll/simulate-tree';
export { allHeld, type EarlierRoll, ordinaryTermsOf, totalsOfRoll } from './stored-rolls';

// The model of a die, and what keeps, counts and arithmetic do, which exact odds share with rolls.
export * from './die-model';
export * from './effects';
export * from './rational';
