import { scaledSide } from '../analysis/subtotal-range';
import { fitsInt } from '../errors';
import { add, multiply, type Rational, toInteger } from '../rational';
import type { Binary, Expression } from '../syntax/tree';
import { labelsOf } from '../syntax/walk';
import { type Subtotal, unlabelledSubtotals } from './result';
import { type ResultNode, resultsIn } from './roll-tree';

/**
 * How much of the total each label gave. With a 7 on the die, `2*(1d8[cold]+3)` has the parts 1d8
 * and 3, each with the factor 2: so cold gave 14, and the other 6 has no label.
 */
export function subtotalsOf(root: ResultNode, total: number): Subtotal[] {
  const labelled = labelledSubtotals(root);
  const rest = labelled.reduce((left, subtotal) => left - subtotal.total, total);

  // New input that could overflow here is refused, but a stored roll must still open.
  const allFit = fitsInt(rest) && labelled.every((subtotal) => fitsInt(subtotal.total));
  return allFit ? [...labelled, ...unlabelledSubtotals(rest)] : unlabelledSubtotals(total);
}

function labelledSubtotals(root: ResultNode): Subtotal[] {
  const totals = new Map<string, number>();
  for (const result of resultsIn(root)) {
    for (const [label, sum] of sumsByLabel(result)) {
      totals.set(label, (totals.get(label) ?? 0) + toInteger(sum));
    }
  }
  return labelsOf(root.node).flatMap((label) => {
    const total = totals.get(label);
    return total === undefined ? [] : [{ label, total }];
  });
}

function sumsByLabel(root: ResultNode): Map<string, Rational> {
  const sums = new Map<string, Rational>();

  function credit(label: string | null | undefined, amount: Rational): void {
    if (label) sums.set(label, add(sums.get(label) ?? 0, amount));
  }

  function visit(result: ResultNode, factor: Rational, outerLabel: string | undefined): void {
    const { node } = result;
    if (node.kind === 'name' && !node.counting) {
      for (const { value, label, source } of result.read) {
        if (source) visit(source, factor, label ?? undefined);
        else credit(label, multiply(factor, value));
      }
      return;
    }
    const terms = termsOf(result);
    if (terms) {
      for (const [part, scale] of terms) {
        visit(part, multiply(factor, scale), node.label ?? outerLabel);
      }
      return;
    }
    if (node.kind === 'dice' && !result.dice.some(({ isKept }) => isKept)) return;
    credit(node.label ?? sharedLabel(result) ?? outerLabel, multiply(factor, result.value));
  }

  visit(root, 1, undefined);
  return sums;
}

/** To find a product's side walks all of it, which is too slow to do again for each repeat. */
const scaledSides = new WeakMap<Binary, Expression | undefined>();

/** The parts that add up to a result, each with its factor. Undefined where it is all one part. */
function termsOf({ node, parts }: ResultNode): [ResultNode, Rational][] | undefined {
  const [first, second] = [parts[0]!, parts[1]!];
  if (node.kind === 'parentheses') return [[first, 1]];
  if (node.kind === 'negation') return [[first, -1]];
  if (node.kind === 'case') return [[second, 1]];
  if (node.kind === 'group' && !node.counting) {
    return parts.filter(({ isDropped }) => !isDropped).map((member) => [member, 1]);
  }
  if (node.kind !== 'binary' || node.operator === '/') return undefined;
  if (node.operator !== '*') {
    return [
      [first, 1],
      [second, node.operator === '+' ? 1 : -1],
    ];
  }
  if (!scaledSides.has(node)) scaledSides.set(node, scaledSide(node));
  const scaled = scaledSides.get(node);
  if (!scaled) return undefined;
  return scaled === node.left ? [[first, second.value]] : [[second, first.value]];
}

/** The label that all of a result's dice have, leaving out those that only chose an arm. */
function sharedLabel(root: ResultNode): string | null | undefined {
  const labels = new Set<string | null>();
  function visit({ node, parts, dice, read }: ResultNode): void {
    if (dice[0]) labels.add(dice[0].label);
    for (const { label, source } of read) {
      if (source) visit(source);
      else labels.add(label);
    }
    parts.slice(node.kind === 'case' ? 1 : 0).forEach(visit);
  }
  visit(root);
  return labels.size === 1 ? [...labels][0] : undefined;
}
