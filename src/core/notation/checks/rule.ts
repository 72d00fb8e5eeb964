import type { ListingBudget } from '../analysis/possible-values';
import type { NotationError, Suggestion } from '../errors';
import type { Span, Written, WrittenModifier, WrittenTerm } from '../syntax/written';

/** A text that has been parsed and assembled, and is now to be checked. */
export interface Draft extends Written {
  /** The first modifier, face or arm that could not be put on the tree. */
  assemblyError: NotationError | undefined;
  budget: ListingBudget;
}

/** Only reads, and throws a DiceError if the text breaks it. It may count on the rules before it. */
export type Rule = (draft: Draft) => void;
export type TermRule = (term: WrittenTerm, draft: Draft) => void;
export type ModifierRule = (modifier: WrittenModifier, term: WrittenTerm, draft: Draft) => void;

/** The tree, for the rules that come after the one on syntax errors. */
export const rootOf = ({ formula }: Draft) => formula!.expression;

export const rewrite = (
  start: number,
  end: number,
  replacement: string,
  meaning: string,
  shows?: Suggestion['shows'],
): Suggestion => ({ start, end, replacement, meaning, shows });

/** Whether a span reads an attribute, by itself or through a name. */
export function readsAttribute(draft: Draft, { start, end }: Span): boolean {
  return draft.references.some((reference) => {
    if (reference.start < start || reference.end > end) return false;
    const definition = draft.definitions.find(({ node }) => node === reference.definition);
    return !reference.definition || readsAttribute(draft, definition!);
  });
}
