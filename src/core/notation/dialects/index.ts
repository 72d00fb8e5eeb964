import { badInput } from '../../errors';
import type { ListingBudget } from '../analysis/possible-values';
import { rangeOf } from '../analysis/range';
import type { Attributes } from '../attributes';
import { checkPossible } from '../checks/possible';
import { compare } from '../rational';
import { withCanonical } from '../syntax/printer';
import { fold } from '../syntax/source';
import type { Expression, Notation } from '../syntax/tree';
import { hasDice, isCount, nodesOf } from '../syntax/walk';
import { AvraeParser } from './avrae/parser';
import { FoundryParser } from './foundry/parser';
import { inOurForm } from './our-form';
import type { Translation } from './parser';
import { readRoll20 } from './roll20/messages';
import { DialectScanner } from './scanner';

/** Each gives what a text means to its tool, or throws a DiceError where we cannot say that. */
const READERS = {
  ROLL20: readRoll20,
  FOUNDRY: (text, attributes) => new FoundryParser(new DialectScanner(text), attributes).parse(),
  AVRAE: (text, attributes) => new AvraeParser(new DialectScanner(text), attributes).parse(),
} satisfies Record<string, (text: string, attributes: Attributes) => Translation>;

export type Dialect = keyof typeof READERS;
export const DIALECTS = Object.keys(READERS) as readonly Dialect[];

/** What another tool's text means, with our canonical text for it. */
export function translate(
  text: string,
  dialect: Dialect,
  attributes: Attributes,
  budget: ListingBudget,
): Translation & Notation {
  if (!DIALECTS.includes(dialect)) {
    throw badInput(`dialect must be one of ${DIALECTS.join(', ')}`, { argument: 'dialect' });
  }
  const { expression, comment, words }: Translation = READERS[dialect](text, attributes);
  // Checked in the dialect's own tree first, so that an error has a column of the text as typed.
  checkPossible(expression, budget);
  return { ...withCanonical({ expression: inOurForm(expression), comment }), words };
}

/**
 * Whether a hint may name the dialect that gave this translation. It must not take any of the text
 * for a comment, unless a `#` says so, nor pass over numbers, nor make a roll that no one would mean.
 */
export function readsAllAsDice(text: string, { expression, comment, words }: Translation): boolean {
  const unspaced = (some: string) => fold(some).replaceAll(' ', '');
  if (comment && !unspaced(text).includes(`#${unspaced(comment)}`)) return false;
  // Foundry reads `3#8k6` as a 3 with a comment.
  if (comment && !hasDice(expression)) return false;
  if (words && /[1-9]/.test(words)) return false;
  const { low, high } = rangeOf(expression, Infinity);
  return (
    !(hasDice(expression) && compare(low, high) === 0) && !nodesOf(expression).some(testsATest)
  );
}

/** Avrae reads `2d20<=12<=3` as a test of whether the 1 or 0 of `2d20<=12` is 3 or less. */
const testsATest = (node: Expression) =>
  node.kind === 'group' &&
  isCount(node) &&
  node.members.some((member) => member.kind === 'group' && isCount(member));
