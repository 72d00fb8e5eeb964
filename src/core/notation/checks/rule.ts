import { DiceError } from '../../errors';
import type { ListingBudget } from '../analysis/possible-values';
import type { Source } from '../syntax/source';
import type { Span, Written, WrittenModifier, WrittenTerm } from '../syntax/written';

/** A modifier, a face or an arm that could not be put on the tree. */
export interface Misfit {
  offset: number;
  problem: string;
  /** The number, where the problem is that it is not whole. */
  fraction?: Span;
}

/** A text that has been parsed and assembled, and is now to be checked. */
export interface Draft extends Written {
  misfits: Misfit[];
  budget: ListingBudget;
}

/** Throws a DiceError if the text breaks it. A rule may count on those before it in the list. */
export type Rule = (draft: Draft) => void;

export const forEachTerm =
  (check: (term: WrittenTerm, draft: Draft) => void): Rule =>
  (draft) => {
    for (const term of draft.terms) check(term, draft);
  };

export const forEachModifier =
  (check: (modifier: WrittenModifier, term: WrittenTerm, draft: Draft) => void): Rule =>
  (draft) => {
    for (const term of draft.terms) for (const each of term.modifiers) check(each, term, draft);
  };

/** The tree, for the rules that come after the one on syntax errors. */
export const rootOf = ({ formula }: Draft) => formula!.expression;

/** One thing that an unclear text may mean: the text with a span replaced. */
export interface Reading extends Span {
  replacement: string;
  /** Completes "write TEXT to…". */
  meaning: string;
  /** Set where the replacement makes a comment, which the hint must then show. */
  showsComment?: boolean;
}

/** Readings that do not apply may be given as `false` or `undefined`. */
export type Readings = (Reading | false | undefined)[];

export const rewrite = (
  start: number,
  end: number,
  replacement: string,
  meaning: string,
): Reading => ({ start, end, replacement, meaning });

export class UnclearNotation extends DiceError {
  readonly readings: Reading[];

  constructor(
    problem: string,
    column: number | undefined,
    readings: Readings,
    readonly mayNameDialects = true,
  ) {
    super('BAD_USER_INPUT', problem, { argument: 'notation', column });
    this.readings = readings.filter((reading) => reading !== false && reading !== undefined);
  }
}

export function refuse(
  source: Source,
  offset: number,
  problem: string,
  readings: Readings = [],
): never {
  throw new UnclearNotation(problem, source.columnAt(offset), readings);
}

/** For the way of a chat bot, which our dialects would misread just as we would. */
export function refuseBotSpelling(
  source: Source,
  offset: number,
  problem: string,
  readings: Readings,
): never {
  throw new UnclearNotation(problem, source.columnAt(offset), readings, false);
}

/** Whether a span reads an attribute, by itself or through a name. */
export function readsAttribute(draft: Draft, { start, end }: Span): boolean {
  return draft.references.some(({ definition, ...reference }) => {
    if (reference.start < start || reference.end > end) return false;
    return (
      !definition ||
      readsAttribute(
        draft,
        draft.definitions.find(({ node }) => node === definition)!,
      )
    );
  });
}

/** A name for a `let` that a hint adds, which the text does not use yet. */
export function unusedName({ text }: Source, wanted: string): string {
  let name = wanted;
  for (let number = 2; text.includes(name); number++) name = wanted + number;
  return `@${name}`;
}

/** Dice, as they would be written in a comment or among other words. */
export const DICE = String.raw`(?<![a-z])\d*d(?:\d|%|f(?![a-z]))`;
