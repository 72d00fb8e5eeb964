// From text to a checked tree: parse, assemble, check, and print the canonical text. Another tool's
// text is first translated into ours, and then takes the same way.
import { badInput, DiceError } from '../errors';
import { isLongerThan, LIMITS } from '../limits';
import { ListingBudget } from './analysis/possible-values';
import { assemble } from './assemble';
import { type Attributes, type AttributesInput, checkedAttributes } from './attributes';
import { RULES_FOR_NEW_INPUT, RULES_FOR_STORED_TEXT } from './checks';
import { withSpellings } from './checks/hints';
import type { Draft, Rule } from './checks/rule';
import { clarified } from './clarify';
import { type Dialect, DIALECTS, readsAllAsDice, translate } from './dialects';
import { NotationError, tooLong, unlessRefused } from './errors';
import { Parser } from './syntax/parser';
import { printNode, withCanonical, withComment } from './syntax/printer';
import { Scanner } from './syntax/scanner';
import type { Expression, Notation } from './syntax/tree';
import { nodesOf } from './syntax/walk';
import { TextCache } from './text-cache';

export interface NotationOptions {
  /** Reads the text as this tool would. */
  dialect?: Dialect | null;
  /** The values of `@str` and the like. */
  attributes?: AttributesInput | null;
}

const NO_ATTRIBUTES: Attributes = new Map();

function read(
  scanner: Scanner,
  rules: readonly Rule[],
  attributes: Attributes,
  budget: ListingBudget,
): Notation {
  const draft = new Parser(scanner, attributes).parse() as Draft;
  draft.budget = budget;
  draft.assemblyError = assemble(draft, budget);
  for (const rule of rules) rule(draft);
  const usesAttributes = draft.references.some(({ definition }) => !definition);
  const formula = draft.formula!;
  if (!usesAttributes) return withCanonical(formula, scanner.text);
  if (nodesOf(formula.expression).every((node) => clarified(node) === node))
    return withCanonical(formula);

  const printClearly = (node: Expression): string => printNode(clarified(node), printClearly);
  return readTranslation(withComment(printClearly(formula.expression), formula.comment), budget);
}

const readNew = (text: string, attributes: Attributes, budget: ListingBudget) =>
  read(new Scanner(checkedText(text)), RULES_FOR_NEW_INPUT, attributes, budget);

// Canonical text can be deeper than what was typed: `floor(x)>=3` is printed as `{floor(x)}>=3`.
const DEEPEST_STORED = 2 * LIMITS.notationDepth + 1;

// A game rolls the same few texts all evening. Trees are never changed once they are checked.
const newByText = new TextCache<Notation>();
const storedByText = new TextCache<Notation>();

/** Reads new input, and refuses whatever is unclear, impossible or too large to roll. */
export function parseNotation(text: string, options?: NotationOptions | null): Notation {
  const isTextAlone = options?.dialect == null && options?.attributes == null;
  let notation = isTextAlone ? newByText.get(text) : undefined;
  if (notation) return notation;

  notation = parseAfresh(text, options);
  newByText.set(isTextAlone ? text : notation.canonical, notation);
  storedByText.set(notation.canonical, notation);
  return notation;
}

/** Reads text that was stored or logged by any release. */
export function readNotation(text: string): Notation {
  let notation = storedByText.get(text);
  if (notation) return notation;
  const scanner = new Scanner(checkedText(text), DEEPEST_STORED);
  notation = read(scanner, RULES_FOR_STORED_TEXT, NO_ATTRIBUTES, new ListingBudget());
  storedByText.set(text, notation);
  return notation;
}

/** A text of our own making, from a dialect or from attributes, is checked as new input is. */
function readTranslation(canonical: string, budget: ListingBudget): Notation {
  let notation;
  try {
    notation = readNew(canonical, NO_ATTRIBUTES, budget);
  } catch (error) {
    // Its column would be one of the translation, and not of the text as typed.
    if (error instanceof DiceError)
      throw new DiceError(error.code, error.message, { argument: 'notation' });
    throw error;
  }
  if (notation.canonical === canonical) return notation;
  throw new NotationError('this formula, or one of its labels, cannot be written in our notation');
}

/** `parseNotation` without its cache. */
export function parseAfresh(text: string, options?: NotationOptions | null): Notation {
  checkedText(text);
  const attributes =
    options?.attributes == null ? NO_ATTRIBUTES : checkedAttributes(options.attributes);
  // One budget for the text and its hints, so that a refusal is quick too.
  const budget = new ListingBudget();
  if (options?.dialect != null)
    return readTranslation(translate(text, options.dialect, attributes, budget).canonical, budget);
  try {
    return readNew(text, attributes, budget);
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    throw badInput(withHints(text, error, attributes, budget), error.extensions);
  }
}

/** Each dialect parses a text twice, on the event loop. */
const LONGEST_TRIED_IN_DIALECTS = 400;

function withHints(
  text: string,
  error: NotationError,
  attributes: Attributes,
  budget: ListingBudget,
): string {
  const message = withSpellings(text, error, (candidate) => readNew(candidate, attributes, budget));
  if (!error.mayBeDialect || text.length > LONGEST_TRIED_IN_DIALECTS) return message;
  function readAsDice(dialect: Dialect) {
    const translation = translate(text, dialect, attributes, budget);
    return readsAllAsDice(text, translation) && readTranslation(translation.canonical, budget);
  }
  const takers = DIALECTS.filter((dialect) => unlessRefused(() => readAsDice(dialect)));
  if (takers.length === 0) return message;
  return `${message} (if it was written for another tool, it can be read with the dialect ${takers.join(' or ')})`;
}

function checkedText(text: unknown): string {
  if (typeof text !== 'string')
    throw new NotationError(`expected notation as text but found ${typeof text}`);
  if (isLongerThan(text, LIMITS.notationLength)) throw tooLong();
  return text;
}
