import { DiceError } from '../../errors';
import type { ListingBudget } from '../analysis/possible-values';
import type { Source } from '../syntax/source';
import type { Span, Written, WrittenModifier, WrittenTerm } from '../syntax/written';

/** A text that has been parsed and assembled, and is now to be checked. */
export interface Draft extends Written {
  /** The first modifier, face or arm that could not be put on the tree. */
  assemblyError: UnclearNotation | undefined;
  budget: ListingBudget;
}

/** Only reads, and throws a DiceError if the text breaks it. It may count on the rules before it. */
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
export interface Suggestion extends Span {
  replacement: string;
  /** Completes "write TEXT to…". */
  meaning: string;
  /** What the hint must show, which the canonical text of the roll alone would leave out. */
  shows?: 'comment' | 'attributes';
}

/** Those that do not apply may be given as `false` or `undefined`. */
export type Suggestions = (Suggestion | false | undefined)[];

export const rewrite = (
  start: number,
  end: number,
  replacement: string,
  meaning: string,
  shows?: Suggestion['shows'],
): Suggestion => ({ start, end, replacement, meaning, shows });

export class UnclearNotation extends DiceError {
  readonly suggestions: Suggestion[];

  constructor(
    problem: string,
    column: number | undefined,
    suggestions: Suggestions = [],
    readonly mayNameDialects = true,
  ) {
    super('BAD_USER_INPUT', problem, { argument: 'notation', column });
    this.suggestions = suggestions.filter((each) => each !== false && each !== undefined);
  }
}

export function refuse(
  source: Source,
  offset: number,
  problem: string,
  ideas?: Suggestions,
): never {
  throw new UnclearNotation(problem, source.columnAt(offset), ideas);
}

/** For a text that the dialects would misread just as we would, so that no hint may name them. */
export const refuseNamingNoDialect: typeof refuse = (source, offset, problem, ideas) => {
  throw new UnclearNotation(problem, source.columnAt(offset), ideas, false);
};

/** Whether a span reads an attribute, by itself or through a name. */
export function readsAttribute(draft: Draft, { start, end }: Span): boolean {
  return draft.references.some((reference) => {
    if (reference.start < start || reference.end > end) return false;
    const definition = draft.definitions.find(({ node }) => node === reference.definition);
    return !reference.definition || readsAttribute(draft, definition!);
  });
}

/** Dice, as they would be written in a comment or among other words. */
export const DICE = String.raw`(?<![a-z])\d*d(?:\d|%|f(?![a-z]))`;
