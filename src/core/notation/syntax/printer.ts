import { isLongerThan, LIMITS } from '../../limits';
import { tooLong } from '../errors';
import { MODIFIER_BY_SPELLING } from './modifiers';
import { parentheses } from './nodes';
import { fold } from './scanner';
import type { Arm, Condition, Counting, Expression, Formula, Modifiable, Notation } from './tree';

/** A name that needs no braces after its `@`. */
export const BARE_NAME = String.raw`[\p{L}\p{M}\p{N}_]+(?:\.[\p{L}\p{M}\p{N}_]+)*`;
const IS_BARE_NAME = new RegExp(`^${BARE_NAME}$`, 'u');

export const printName = (name: string, needsBraces = false) =>
  needsBraces || !IS_BARE_NAME.test(fold(name)) ? `@{${name}}` : `@${name}`;

export function printCondition({ operator, value, target }: Condition, mayBeBare: boolean): string {
  if (target) return operator + print(target);
  return mayBeBare && operator === '=' && value >= 0 ? String(value) : operator + value;
}

export const printCounting = ({ success, failure }: Counting) =>
  printCondition(success, false) + (failure ? `f${printCondition(failure, true)}` : '');

export function printKeeps({ selections }: Modifiable): string {
  let text = '';
  for (const { action, amount } of selections) text += action + amount;
  return text;
}

function printModifiers(term: Modifiable, isBreakdown = false): string {
  let [text, bare] = ['', ''];
  for (const { spelling, condition } of term.kind === 'dice' ? term.modifiers : []) {
    const takesCondition = MODIFIER_BY_SPELLING.get(spelling)!.takes === 'condition';
    text += bare;
    bare = takesCondition && !condition ? spelling : '';
    if (!bare) text += spelling;
    if (!condition) continue;
    if (takesCondition) text += printCondition(condition, true);
    else text += condition.isBracketed && !isBreakdown ? `(${condition.value})` : condition.value;
  }
  const keeps = printKeeps(term);
  const count = term.counting ? printCounting(term.counting) : '';
  // Straight after a bare `!`, a count would read as the explosion's condition.
  return keeps ? text + bare + keeps + count : text + count + bare;
}

export const withComment = (text: string, comment?: string) =>
  comment ? `${text} # ${comment}` : text;

export const withLabel = (text: string, label?: string) => (label ? `${text}[${label}]` : text);

/** `typed` stands in where writing `d6` as `1d6` would make a text that is too long to read again. */
export function withCanonical({ expression, comment }: Formula, typed?: string): Notation {
  const text = print(expression);
  // `5 # five` would be read as five repeats.
  if (comment && /^\d+$/.test(text))
    return withCanonical({ expression: parentheses(expression), comment }, typed);

  const canonical = withComment(text, comment);
  if (!isLongerThan(canonical, LIMITS.notationLength)) return { expression, comment, canonical };
  if (typed === undefined) throw tooLong(', once it is written out in full');
  return { expression, comment, canonical: typed.trim() };
}

/** The canonical text of an expression. */
export const print = (node: Expression): string => printNode(node, print);

/**
 * The text of one node. `printPart` gives that of each part, and is called in the order that they are
 * written. In a breakdown, `space` follows commas and pads operators.
 */
export const printNode = (node: Expression, printPart: (part: Expression) => string, space = '') =>
  withLabel(printUnlabelled(node, printPart, space), node.label);

function printUnlabelled(
  node: Expression,
  printPart: (part: Expression) => string,
  space: string,
): string {
  switch (node.kind) {
    case 'number':
      return node.text;
    case 'dice': {
      const { die } = node;
      const count = printPart(node.count);
      const size =
        'sides' in die ? printPart(die.sides) : die.isFate ? 'F' : `{${die.faces.join()}}`;
      return `${count}d${size}${printModifiers(node, space !== '')}`;
    }
    case 'binary':
      return printPart(node.left) + space + node.operator + space + printPart(node.right);
    case 'group': {
      const members = node.members.map(printPart).join(`,${space}`);
      return `{${members}}${printModifiers(node)}`;
    }
    case 'name': {
      const name = printName(node.definition.name, node.selections.length > 0);
      return name + printModifiers(node);
    }
    case 'parentheses':
      return `(${printPart(node.inner)})`;
    case 'negation':
      return `-${printPart(node.inner)}`;
    case 'function':
      return `${node.name}(${printPart(node.inner)})`;
    case 'pattern':
      return `${node.name}(${printPart(node.pool)})`;
    case 'extreme':
      return `${node.name}(${node.members.map(printPart).join(`,${space}`)})`;
    case 'case':
      return `case(${printPart(node.subject)}${printArms(node, printPart, space)})`;
    case 'each':
      return `each(${printPart(node.pool)}${printArms(node, String, space)})`;
    case 'let':
      return `let ${printName(node.name)} = ${printPart(node.inner)}`;
    case 'sequence':
      return node.statements.map(printPart).join('; ');
    case 'repeat':
      return `${node.times}#${printPart(node.inner)}`;
  }
}

function printArms<Result>(
  { arms, otherwise }: { arms: Arm<Result>[]; otherwise: Result },
  printResult: (result: Result) => string,
  space: string,
): string {
  const printed = arms.map(({ condition, result, shadowedBy }) => {
    const { operator, value } = condition;
    const test =
      shadowedBy === 'formulas' ? `${operator}(${value})` : printCondition(condition, true);
    return `,${space}${test}:${space}${printResult(result)}`;
  });
  return `${printed.join('')},${space}${printResult(otherwise)}`;
}
