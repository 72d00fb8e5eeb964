// A Roll20 text is one formula, or else a message or template with inline rolls, in `[[ ]]`.
import { DiceError } from '../../../errors';
import type { Attributes } from '../../attributes';
import { sequence } from '../../syntax/nodes';
import type { DialectReader, Translation } from '../dialect';
import { Roll20Parser } from './parser';
import { scannerWithDefaults } from './queries';

/** `$[[0]]` shows an earlier roll again, and rolls nothing. */
const INLINE_ROLL = /(?<!\$)\[\[/;

/**
 * Text that starts like this is meant as a formula. To read a slip in it as the words of a message
 * would leave dice out in silence. An emote is a message, and a whisper is refused with the commands.
 */
const STARTS_AS_FORMULA =
  /^ *[/!](?!(?:em|me|desc|ooc) )[a-z]|^(?:[^a-z&@[]|[a-z]+\(|@\{[^}]*\}|\[[^\]]*\])*d(?:[\d%{(@?]|f(?![a-z]))/;

/** The text with a 0 in place of each outermost inline roll. */
function withoutInlineRolls(text: string): string {
  let [words, depth] = ['', 0];
  for (const [token] of text.matchAll(/\[\[|[^]/g)) {
    if (depth === 0 && token !== '[[') words += token;
    else if (token.startsWith('[')) depth += token.length;
    else if (token === ']' && --depth === 0) words += '0';
  }
  return words;
}

function read(text: string, attributes: Attributes): Translation {
  const scanner = scannerWithDefaults(text, attributes);
  const words = INLINE_ROLL.test(scanner.folded) ? withoutInlineRolls(scanner.folded) : undefined;
  const mayBeMessage = words !== undefined && !STARTS_AS_FORMULA.test(words);
  try {
    const formula = new Roll20Parser(scanner, attributes).parse();
    if (!mayBeMessage || !INLINE_ROLL.test(formula.comment ?? '')) return formula;
  } catch (error) {
    if (!mayBeMessage || !(error instanceof DiceError)) throw error;
  }
  const message = new Roll20Parser(scannerWithDefaults(text, attributes), attributes);
  return { expression: sequence(message.inlineRolls()), words };
}

export const roll20: DialectReader = { read };
