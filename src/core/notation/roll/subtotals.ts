import { scaledSide } from '../analysis/subtotal-range';
import { fitsInt } from '../errors';
import { add, multiply, type Rational, toInteger } from '../rational';
import { isSum, labelsOf } from '../syntax/walk';
import { type Subtotal, unlabelledSubtotals } from './result';
import { type ResultNode, resultsIn } from './roll-tree';

/**
 * How much of the total each label gave. With a 7 on the die, `2*(1d8[cold]+3)` has the parts 1d8
 * and 3, each with the factor 2: so cold gave 14, and the other 6 has no label.
 */
export function subtotalsOf(root: ResultNode, total: number): Subtotal[] {
  const totals = new Map<string, number>();
  for (const result of resultsIn(root)) {
    for (const [label, sum] of sumsByLabel(result))
      totals.set(label, (totals.get(label) ?? 0) + toInteger(sum));
  }
  const labels = labelsOf(root.node).filter((label) => totals.has(label));
  const labelled = labels.map((label) => ({ label, total: totals.get(label)! }));
  const rest = labelled.reduce((left, subtotal) => left - subtotal.total, total);

  // New input that could overflow here is refused, but a stored roll must still open.
  const allFit = fitsInt(rest) && labelled.every((subtotal) => fitsInt(subtotal.total));
  return allFit ? [...labelled, ...unlabelledSubtotals(rest)] : unlabelledSubtotals(total);
}

function sumsByLabel(root: ResultNode): Map<string, Rational> {
  const sums = new Map<string, Rational>();

  function credit(label: string | null | undefined, amount: Rational): void {
    if (label) sums.set(label, add(sums.get(label) ?? 0, amount));
  }

  function visit(result: ResultNode, factor: Rational, outerLabel: string | undefined): void {
    const { node, parts } = result;
    const visitPart = (part: ResultNode, scale: Rational = 1) =>
      visit(part, multiply(factor, scale), node.label ?? outerLabel);
    const scaled = node.kind === 'binary' && node.operator === '*' && scaledSide(node);

    if (node.kind === 'name' && !node.counting) {
      for (const { value, label, source } of result.read) {
        if (source) visit(source, factor, label ?? undefined);
        else credit(label, multiply(factor, value));
      }
    } else if (node.kind === 'group' && !node.counting) {
      for (const member of parts) if (!member.isDropped) visitPart(member);
    } else if (node.kind === 'parentheses' || node.kind === 'case') visitPart(parts.at(-1)!);
    else if (node.kind === 'negation') visitPart(parts[0]!, -1);
    else if (node.kind === 'binary' && isSum(node)) {
      visitPart(parts[0]!);
      visitPart(parts[1]!, node.operator === '+' ? 1 : -1);
    } else if (scaled) {
      const [side, constant] = scaled === node.left ? parts : parts.toReversed();
      visitPart(side!, constant!.value);
    } else if (node.kind !== 'dice' || result.dice.some(({ isKept }) => isKept)) {
      credit(node.label ?? sharedLabel(result) ?? outerLabel, multiply(factor, result.value));
    }
  }

  visit(root, 1, undefined);
  return sums;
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
