// Text that could mean several things is refused with a clear spelling of each. A spelling is the
// whole notation, and is offered only once it has passed every check itself.
import { DiceError } from '../../errors';
import { isLongerThan, LIMITS } from '../../limits';
import { NotationError, type Suggestion, type Suggestions } from '../errors';
import { print, withComment } from '../syntax/printer';
import type { Formula } from '../syntax/tree';

const MAX_SPELLINGS = 6;
// Each attempt parses a whole text on the event loop, so there are few, and fewer for long texts.
const MAX_ATTEMPTS = 32;
const MAX_CHARACTERS = 2 * LIMITS.notationLength + 20;

/**
 * The message for an unclear text. `2d6r<2` is unclear twice over, so each meaning of the `r` is
 * tried, and then each meaning of the `<` in it, which gives four spellings.
 */
export function withSpellings(
  text: string,
  error: NotationError,
  parse: (text: string) => Formula,
): string {
  const meanings = new Map<string, string>();
  const tried = new Set([text]);
  let charactersLeft = MAX_CHARACTERS;

  function tryEach(unclear: string, given: Suggestions, earlier: Suggestion[]): void {
    const suggestions = given.filter((each) => !!each);
    // Where one doubt comes up twice, as in `1d10>7+1d10>7`, both are read in the same way.
    const same = suggestions.filter(({ meaning }) =>
      earlier.some((each) => each.meaning === meaning),
    );
    for (const suggestion of same.length > 0 ? same : suggestions) {
      const { start, end, replacement } = suggestion;
      const candidate = unclear.slice(0, start) + replacement + unclear.slice(end);
      if (tried.has(candidate)) continue;
      const isSpent =
        tried.add(candidate).size > MAX_ATTEMPTS || (charactersLeft -= candidate.length) < 0;
      if (isSpent || meanings.size === MAX_SPELLINGS) return;
      const chosen = [...earlier, suggestion];
      try {
        const { expression, comment } = parse(candidate);
        const shown = chosen.map(({ shows }) => shows);
        const spelling =
          shown.includes('attributes') && candidate.includes('@')
            ? candidate.trim()
            : withComment(print(expression), shown.includes('comment') ? comment : undefined);
        const meaning = [...new Set(chosen.map((each) => each.meaning))].join(' and ');
        const fits = !isLongerThan(spelling, LIMITS.notationLength);
        if (fits && !meanings.has(spelling)) meanings.set(spelling, meaning);
      } catch (next) {
        if (next instanceof NotationError) tryEach(candidate, next.suggestions, chosen);
        else if (!(next instanceof DiceError)) throw next;
      }
    }
  }

  tryEach(text, error.suggestions, []);
  const offers = [...meanings].map(([spelling, meaning]) => `${spelling} to ${meaning}`);
  return offers.length > 0 ? `${error.message}: write ${offers.join('; or ')}` : error.message;
}
