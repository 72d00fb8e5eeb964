import { formatNumber } from '../../limits';
import { missingAttribute } from '../attributes';
import { pastLimit } from '../errors';
import { print, printName } from '../syntax/printer';
import type { Expression, Let } from '../syntax/tree';
import { nodesOf } from '../syntax/walk';
import type { Rule } from './rule';

export const refuseNameDefinedTwice: Rule = ({ source, definitions }) => {
  definitions.forEach(({ name, start }, place) => {
    if (definitions.findIndex((each) => each.name === name) === place) return;
    source.refuse(`${printName(name)} is defined twice: give each let a name of its own`, start);
  });
};

export const refuseUnknownName: Rule = ({ source, references, definitions }) => {
  for (const { name, start, definition, isGiven } of references) {
    if (definition) continue;
    if (definitions.some((each) => each.name === name))
      source.refuse(`${printName(name)} can be read only after its let`, start);
    if (isGiven) continue;
    const startsWithName = (each: { name: string }) =>
      name.startsWith(each.name) && /^[kdp][hl\d]/i.test(name.slice(each.name.length));
    if (definitions.some(startsWithName))
      source.refuse(`${printName(name)} is read as one name: end a name as in @{p}kh1`, start);
    throw missingAttribute(name, source.columnAt(start));
  }
};

export const refuseUnreadName: Rule = ({ source, definitions, references, syntaxError }) => {
  if (syntaxError) return;
  for (const { name, start, node } of definitions) {
    if (references.some(({ definition }) => definition === node)) continue;
    const shown = printName(name);
    const advice = `add "; ${shown}", or leave the let out`;
    source.refuse(`${shown} is never read, and a let gives no result: ${advice}`, start);
  }
};

const LONGEST_WRITTEN_OUT = 4_000;

/**
 * Each name in `let @b = @a*@a; let @c = @b*@b` doubles the work and the digits. With this limit, all
 * that follows a name into its definition needs no other guard.
 */
export const refuseLongWrittenOut =
  (allowance: number): Rule =>
  ({ definitions, references }) => {
    if (definitions.length === 0) return;
    const lengths = new Map<Expression | undefined, number>();
    const lengthOf = ({ inner }: Let) =>
      nodesOf(inner).reduce(
        (length, node) => length + (node.kind === 'name' ? lengths.get(node.definition)! : 0),
        print(inner).length,
      );
    for (const { node } of definitions) if (node) lengths.set(node, lengthOf(node));
    const total = references.reduce(
      (sum, { definition }) => sum + (lengths.get(definition) ?? 0),
      0,
    );
    if (total <= LONGEST_WRITTEN_OUT * allowance) return;
    throw pastLimit(
      `the names that are read may stand for at most ${formatNumber(LONGEST_WRITTEN_OUT)} characters in all`,
    );
  };
