// A Roll20 text is one formula, or else a message or template with inline rolls, in `[[ ]]`.
import { DiceError } from '../../../errors';
import type { Attributes } from '../../attributes';
import { DICE } from '../../checks/rule';
import { sequence } from '../../syntax/nodes';
import type { Formula } from '../../syntax/tree';
import type { DialectReader } from '../dialect';
import { Roll20Parser } from './parser';
import { scannerWithDefaults } from './queries';

/** `$[[0]]` shows an earlier roll again, and rolls nothing. */
const INLINE_ROLL = /(?<!\$)\[\[/;

/**
 * Text that starts like this is meant as a formula. To read a slip in it as the words of a message
 * would leave dice out in silence. An emote is a message, and a whisper is refused with the commands.
 */
const FORMULA_WITH_DICE = new RegExp(
  String.raw`^ *(?:[/!](?!(?:em|me|desc|ooc) )[a-z]|[-+*/({ \d]*(?:${DICE}|d\[\[|\[\[[^\]]*\]\][-+*/({ \d]*(?:${DICE}|d\[\[)))`,
);

function read(text: string, attributes: Attributes): Formula {
  const scanner = scannerWithDefaults(text, attributes);
  const mayBeMessage = INLINE_ROLL.test(scanner.folded) && !FORMULA_WITH_DICE.test(scanner.folded);
  try {
    const formula = new Roll20Parser(scanner, attributes).parse();
    if (!mayBeMessage || !INLINE_ROLL.test(formula.comment ?? '')) return formula;
  } catch (error) {
    if (!mayBeMessage || !(error instanceof DiceError)) throw error;
  }
  const message = new Roll20Parser(scannerWithDefaults(text, attributes), attributes);
  return { expression: sequence(message.inlineRolls()) };
}

export const roll20: DialectReader = { read };
