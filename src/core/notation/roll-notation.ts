import { checkedRandom, type RandomInput } from '../random/sources';
import { type NotationOptions, parseNotation } from './pipeline';
import type { RollResult } from './roll/result';
import { rollParsed } from './roll/roll';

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
