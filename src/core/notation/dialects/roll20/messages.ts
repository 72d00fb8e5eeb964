// A Roll20 text is one formula, or else a message or template with inline rolls, in `[[ ]]`.
import { DiceError } from '../../../errors';
import type { Attributes } from '../../attributes';
import { sequence } from '../../syntax/nodes';
import type { Formula } from '../../syntax/tree';
import { Roll20Parser } from './parser';
import { scannerWithDefaults } from './queries';

/** `$[[0]]` shows an earlier roll again, and rolls nothing. */
const INLINE_ROLL = /(?<!\$)\[\[/;

/** An emote is a message. A whisper is refused, with the commands that hide a roll. */
const COMMAND = /^ *[/!](?!(?:em|me|desc|ooc) )[a-z]/;
const LATER_COMMAND = /\n[ \t]*[/!](?!(?:em|me|desc|ooc) )[a-z]/i;
/** A second roll shown in brackets, as for advantage. */
const ASIDE = /(?<=0) \(0\)/g;
const LABEL_OR_CALL = /\[[^\]]*\]|[@?]\{[^}]*\}|[a-z]{3,}(?=\()/g;
const WORD = /(?<![\p{L}\d)}@!])\p{L}{3}|[^ -~]|(?:^| )[a-z]{1,2}(?![^ :=])|&\{/u;
const DICE_OR_OPERATOR = /d[\d%f]|[-+*%^(){}<>=k]/;

/**
 * Whether the text around some inline rolls is meant as a formula: it has dice before any word, or
 * operators and no word. To read a slip in that as a message would leave a part out in silence.
 */
function isMeantAsFormula(around: string): boolean {
  const bare = around.replace(LABEL_OR_CALL, '0');
  if (COMMAND.test(bare)) return true;
  const firstWord = bare.search(WORD);
  if (firstWord < 0) return DICE_OR_OPERATOR.test(bare.replace(ASIDE, ''));
  return /d[\d%f{(]/.test(bare.slice(0, firstWord));
}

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

/** The words around the inline rolls, if a folded text may be a message. */
export function wordsOfMessage(folded: string): string | undefined {
  const words = INLINE_ROLL.test(folded) ? withoutInlineRolls(folded) : undefined;
  return words === undefined || isMeantAsFormula(words) ? undefined : words;
}

export function readRoll20(text: string, attributes: Attributes): Formula {
  const scanner = scannerWithDefaults(text, attributes);
  const command = scanner.text.search(LATER_COMMAND);
  if (command > scanner.text.search(/\S/)) {
    scanner.refuse(
      'a command on a later line would be passed over: send it by itself',
      command + 1,
    );
  }
  const mayBeMessage = wordsOfMessage(scanner.folded) !== undefined;
  try {
    const formula = new Roll20Parser(scanner, attributes).parse();
    if (!mayBeMessage || !INLINE_ROLL.test(formula.comment ?? '')) return formula;
  } catch (error) {
    if (!mayBeMessage || !(error instanceof DiceError)) throw error;
  }
  const message = new Roll20Parser(scannerWithDefaults(text, attributes), attributes);
  return { expression: sequence(message.inlineRolls()) };
}
