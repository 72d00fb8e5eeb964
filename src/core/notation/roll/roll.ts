import type { RandomSource } from '../../random/sampler';
import { checkedTotal } from '../errors';
import { toInteger } from '../rational';
import { withComment } from '../syntax/printer';
import type { Notation } from '../syntax/tree';
import { breakdownOf } from './breakdown';
import { Faces, type HeldDie } from './faces';
import { type RollResult, type Totals, unlabelledSubtotals } from './result';
import { diceOf, type ResultNode, resultsIn, rollTree } from './roll-tree';
import { subtotalsOf } from './subtotals';

/**
 * Rolls with a random source, or with a list of the faces that the dice which are not held must show.
 * Throws a DiceError where the faces or the held dice do not fit the notation.
 */
export function rollParsed(
  { expression, comment, canonical }: Notation,
  fresh: RandomSource | readonly number[],
  held?: readonly HeldDie[],
): RollResult {
  const result = rollTree(expression, new Faces(fresh, held));
  const { totals, subtotals } = totalsOf(result, canonical);
  return {
    notation: canonical,
    total: toInteger(result.value),
    totals,
    subtotals,
    dice: diceOf(result),
    breakdown: withComment(breakdownOf(result), comment),
  };
}

export function totalsOf(result: ResultNode, text: string): Totals {
  const total = checkedTotal(result.value);
  const { kind } = result.node;
  const hasSeveral = kind === 'repeat' || kind === 'sequence';
  return {
    totals: hasSeveral ? resultsIn(result).map(({ value }) => toInteger(value)) : [total],
    // It is quicker to look for a label in the text than in the tree.
    subtotals: /[[［]/.test(text) ? subtotalsOf(result, total) : unlabelledSubtotals(total),
  };
}
