import { print, printCounting, printNode } from '../syntax/printer';
import type { Counting, Expression, Modifiable } from '../syntax/tree';
import { childrenOf, diceTermsOf, hasDice, isCount, isSum } from '../syntax/walk';
import { type Reading, type Readings, rewrite, rootOf, type Rule, UnclearNotation } from './rule';

type Count = Modifiable & { counting: Counting };

/** Makes the reading in which some nodes have other text. */
type Rewrite = (replacements: [Expression, string][], meaning: string) => Reading;

const isArithmetic = ({ kind }: Expression) => kind === 'binary' || kind === 'negation';

function printReplacing(root: Expression, replacements: [Expression, string][]): string {
  const texts = new Map(replacements);
  const printPart = (node: Expression): string => texts.get(node) ?? printNode(node, printPart);
  return printPart(root);
}

/** A count binds tightly here, so `1d20*2>=10` would test the 2, and `1d20>=15+2` add 2 to a count. */
export const refuseCountInArithmetic: Rule = (draft) => {
  if (!draft.terms.some(({ node }) => isCount(node))) return;
  const root = rootOf(draft);
  const rewriteNodes: Rewrite = (replacements, meaning) =>
    rewrite(0, Infinity, printReplacing(root, replacements), meaning);

  function check(node: Expression): void {
    if (!isArithmetic(node)) return childrenOf(node).forEach(check);
    const operands = operandsOf(node);
    if (operands.some(isCount)) checkOperands(node, operands, rewriteNodes);
    operands.forEach(check);
  }
  check(root);
};

/** What stands between the operators of some arithmetic, outside any bracket. */
function operandsOf(node: Expression, found: Expression[] = []): Expression[] {
  if (isArithmetic(node)) for (const child of childrenOf(node)) operandsOf(child, found);
  else found.push(node);
  return found;
}

function isSumOfCounts(node: Expression): boolean {
  if (node.kind === 'binary' && !isSum(node)) return false;
  return isArithmetic(node) ? childrenOf(node).every(isSumOfCounts) : isCount(node);
}

function checkOperands(node: Expression, operands: Expression[], rewrite: Rewrite): void {
  if (operands.length > 1 && isSumOfCounts(node)) return;
  const counts = operands.filter(isCount);
  const first = counts[0]!;
  const isTargetRolled = operands
    .slice(operands.indexOf(first) + 1)
    .some((operand) => diceTermsOf(operand).length > 0);
  const readings: Readings = [
    counts.length === 1 && comparedLast(node, first, isTargetRolled, rewrite),
    counts.every((count) => hasDice({ ...count, counting: undefined })) &&
      rewrite(
        counts.map((count) => [count, `(${print(count)})`]),
        'count first and do the arithmetic after',
      ),
  ];
  throw new UnclearNotation(
    'arithmetic beside a count needs parentheses or braces, to show which comes first',
    first.at,
    readings,
  );
}

/** The reading in which all before the comparison is tested against all after it. */
function comparedLast(node: Expression, count: Count, isTargetRolled: boolean, rewrite: Rewrite) {
  // No label can hold this character.
  const [before = '', after = ''] = printReplacing(node, [[count, '\0']]).split('\0');
  const tested = before + printUncounted(count);
  const written = printCounting(count.counting);
  if (after === '') return rewrite([[node, `{${tested}}${written}`]], 'test the total');
  if (count.counting.failure) return undefined;

  const { operator, target } = count.counting.success;
  const value = target ? print(target) : count.counting.success.value;
  if (isTargetRolled) {
    return rewrite(
      [[node, `{${tested}-(${value}${after})}${operator}0`]],
      'compare the two totals',
    );
  }
  const rounding = { '>=': 'ceil', '<=': 'floor', '=': '' }[operator];
  const moved = `(${value}${after})`;
  const comparison = operator + (rounding && /[/.]/.test(moved) ? `(${rounding}${moved})` : moved);
  if (before !== '') return rewrite([[node, `{${tested}}${comparison}`]], 'test the total');

  const text = print(count);
  const place = print({ ...count, label: undefined }).lastIndexOf(written);
  const retargeted = text.slice(0, place) + comparison + text.slice(place + written.length);
  return rewrite([[node, retargeted]], 'work out the target first');
}

/** The `5>=15` of `1d20+5>=15` is a group of one, whose braces were never typed. */
function printUncounted(count: Count): string {
  const [member, another] = count.kind === 'group' && !count.label ? count.members : [];
  if (!member || another) return print({ ...count, counting: undefined });
  return isArithmetic(member) || isCount(member) ? `(${print(member)})` : print(member);
}
