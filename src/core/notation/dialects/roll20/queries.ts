import { isLongerThan, LIMITS } from '../../../limits';
import type { Attributes } from '../../attributes';
import { NotationError, tooLong } from '../../errors';
import { DialectScanner } from '../scanner';

// A `|` or `}` in an attribute does not end a part of the query.
const PART = String.raw`(?:@\{[^{}]*\}|[^{|}])*`;

/** `?{prompt}`, `?{prompt|default}`, or the list `?{prompt|label,value|label,value}`. */
export const QUERY = String.raw`\?\{(${PART})(?:\|(${PART})((?:\|${PART})*))?\}`;

/** The offsets from `start` up to `end`. */
const offsetsOf = (start: number, end: number) =>
  Array.from({ length: end - start }, (_, index) => start + index);

/**
 * Scans `text` with the default pasted in for each query that no attribute answers, as Roll20 does
 * when a player accepts it: `?{Dice|2d4}kh1` is `2d4kh1`. Columns stay those of the text as typed.
 */
export function scannerWithDefaults(text: string, attributes: Attributes): DialectScanner {
  const typed = new DialectScanner(text);
  const { folded } = typed;
  /** Roll20 asks each prompt once, so its first default stands for every later use. */
  const defaults = new Map<string, number[]>();
  /** For each character of the result, its offset in `text`. */
  const origins: number[] = [];
  let copied = 0;

  function append(offsets: number[], queryStart: number): void {
    const seam = (folded[origins.at(-1) ?? -1] ?? '') + (folded[offsets[0] ?? -1] ?? '');
    if (/^\d\d$/.test(seam)) {
      const message = 'this query would join two numbers into one: put an operator between them';
      throw new NotationError(message, typed.columnAt(queryStart));
    }
    origins.push(...offsets);
  }

  let lastStart = 0;
  for (const match of folded.matchAll(new RegExp(QUERY, 'g'))) {
    const [query, prompt = '', first = '', others] = match;
    const promptEnd = match.index + '?{'.length + prompt.length;
    const name = text.slice(promptEnd - prompt.length, promptEnd).trim();
    if (attributes.has(name)) continue;
    if (!defaults.has(name) && first.trim()) {
      const labelLength = others ? first.indexOf(',') + 1 : 0;
      const end = promptEnd + '|'.length + first.trimEnd().length;
      defaults.set(name, offsetsOf(end - first.slice(labelLength).trim().length, end));
    }
    const pasted = defaults.get(name);
    if (!pasted) continue;
    append(offsetsOf(copied, match.index), lastStart);
    append(pasted, (lastStart = match.index));
    copied = match.index + query.length;
  }
  if (copied === 0) return typed;
  append(offsetsOf(copied, text.length), lastStart);

  const result = origins.map((offset) => text[offset]).join('');
  if (isLongerThan(result, LIMITS.notationLength))
    throw tooLong(', with the defaults of its queries');
  const pasted = new DialectScanner(result);
  pasted.columnAt = (offset) => typed.columnAt(origins[offset] ?? text.length);
  return pasted;
}
