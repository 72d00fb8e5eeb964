import { badInput, DiceError } from '../../errors';
import type { ListingBudget } from '../analysis/possible-values';
import { rangeOf } from '../analysis/range';
import type { Attributes } from '../attributes';
import { checkPossible } from '../checks/possible';
import { DICE } from '../checks/rule';
import { compare } from '../rational';
import { withCanonical } from '../syntax/printer';
import { fold } from '../syntax/source';
import type { Expression, Notation } from '../syntax/tree';
import { hasDice, isCount, nodesOf } from '../syntax/walk';
import { avrae } from './avrae/parser';
import type { DialectReader } from './dialect';
import { foundry } from './foundry/parser';
import { inOurForm } from './our-form';
import { roll20 } from './roll20/messages';

const READERS = { ROLL20: roll20, FOUNDRY: foundry, AVRAE: avrae } satisfies Record<
  string,
  DialectReader
>;

export type Dialect = keyof typeof READERS;
export const DIALECTS = Object.keys(READERS) as readonly Dialect[];

/** Our canonical text for what another tool's text means. */
export function translate(
  text: string,
  dialect: Dialect,
  attributes: Attributes,
  budget: ListingBudget,
): string {
  if (!DIALECTS.includes(dialect)) {
    throw badInput(`dialect must be one of ${DIALECTS.join(', ')}`, { argument: 'dialect' });
  }
  const { expression, comment } = READERS[dialect].read(text, attributes);
  // Checked in the dialect's own tree first, so that an error has a column of the text as typed.
  checkPossible(expression, budget);
  return withCanonical({ expression: inOurForm(expression), comment }).canonical;
}

const ALL_DICE = new RegExp(DICE, 'g');

/**
 * Whether a hint may name the dialect that `read` uses. It must not take any of the text for words,
 * unless a `#` says so, nor make of it what no one would roll.
 */
export function readsAllAsDice(text: string, read: () => Notation): boolean {
  let notation;
  try {
    notation = read();
  } catch (error) {
    if (error instanceof DiceError) return false;
    throw error;
  }
  const { expression, comment = '' } = notation;
  const folded = fold(text);
  const [beforeHash = '', ...afterHash] = folded.split('#');
  if (comment && fold(comment) !== afterHash.join('#').trim()) return false;
  // Roll20 rolls only what is in the [[ ]] of a message.
  const aroundInlineRolls = beforeHash.replace(/\[\[.*?\]\]+/g, '[]');
  const isMessage =
    expression.kind === 'sequence' || /[a-z]{2}.*\[\]|\[\].*[a-z]{2}/.test(aroundInlineRolls);
  if (isMessage && aroundInlineRolls.match(ALL_DICE)) return false;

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
