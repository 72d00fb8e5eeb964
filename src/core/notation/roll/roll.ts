import type { RandomSource } from '../../random/sampler';
import { checkedRandom, type RandomInput } from '../../random/sources';
import { checkedTotal } from '../errors';
import { type NotationOptions, parseNotation } from '../pipeline';
import { toInteger } from '../rational';
import { withComment } from '../syntax/printer';
import type { Notation } from '../syntax/tree';
import { breakdownOf } from './breakdown';
import { FaceSupply, type HeldDie } from './faces';
import { type RollResult, type Totals, unlabelledSubtotals } from './result';
import { diceOf, type ResultNode, resultsIn, rollTree } from './roll-tree';
import { subtotalsOf } from './subtotals';

export interface RollOptions extends NotationOptions {
  /** Where the dice come from. By default, the operating system. */
  random?: RandomInput | null;
}

/** Rolls dice notation, such as `4d6kh3+2`. The second argument is a random source, or options. */
export function rollNotation(
  notation: string,
  randomOrOptions?: RandomInput | RollOptions | null,
): RollResult {
  const given = randomOrOptions ?? {};
  const options: RollOptions =
    typeof given !== 'object' || 'below' in given ? { random: given } : given;
  return rollParsed(parseNotation(notation, options), checkedRandom(options.random));
}

/**
 * Rolls with a random source, or with a list of the faces that the dice which are not held must show.
 * Throws a DiceError where the faces or the held dice do not fit the notation.
 */
export function rollParsed(
  { expression, comment, canonical }: Notation,
  fresh: RandomSource | readonly number[],
  held?: readonly HeldDie[],
): RollResult {
  const result = rollTree(expression, new FaceSupply(fresh, held));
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
