import { badInput } from '../../errors';
import type { ListingBudget } from '../analysis/possible-values';
import { rangeOf } from '../analysis/range';
import type { Attributes } from '../attributes';
import { checkPossible } from '../checks/possible';
import { compare } from '../rational';
import { withCanonical } from '../syntax/printer';
import { fold } from '../syntax/scanner';
import type { Formula, Notation } from '../syntax/tree';
import { AvraeParser } from './avrae/parser';
import { FoundryParser } from './foundry/parser';
import { inOurForm } from './our-form';
import { readRoll20, wordsOfMessage } from './roll20/messages';
import { DialectScanner } from './scanner';

/** Each gives what a text means to its tool, or throws a DiceError where we cannot say that. */
const READERS = {
  ROLL20: readRoll20,
  FOUNDRY: (text, attributes) => new FoundryParser(new DialectScanner(text), attributes).parse(),
  AVRAE: (text, attributes) => new AvraeParser(new DialectScanner(text), attributes).parse(),
} satisfies Record<string, (text: string, attributes: Attributes) => Formula>;

export type Dialect = keyof typeof READERS;
export const DIALECTS = Object.keys(READERS) as readonly Dialect[];

/** What another tool's text means, with our canonical text for it. */
export function translate(
  text: string,
  dialect: Dialect,
  attributes: Attributes,
  budget: ListingBudget,
): Notation {
  if (!DIALECTS.includes(dialect)) {
    throw badInput(`dialect must be one of ${DIALECTS.join(', ')}`, { argument: 'dialect' });
  }
  const { expression, comment } = READERS[dialect](text, attributes);
  // Checked in the dialect's own tree first, so that an error has a column of the text as typed.
  checkPossible(expression, budget);
  return withCanonical({ expression: inOurForm(expression), comment });
}

/**
 * Whether a hint may name the dialect that gave this translation. It must not take any of the text
 * for a comment, unless a `#` says so, nor pass over numbers, nor always give the same total.
 */
export function readsAllAsDice(text: string, { expression, comment }: Formula): boolean {
  const folded = fold(text);
  if (comment && !folded.replace(/# +/g, '#').includes(`#${fold(comment)}`)) return false;
  if (/[1-9]/.test(wordsOfMessage(folded) ?? '')) return false;
  const { low, high } = rangeOf(expression, Infinity);
  return compare(low, high) < 0;
}
