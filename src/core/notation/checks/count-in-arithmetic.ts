import { print, printCounting, printNode } from '../syntax/printer';
import type { Counting, Expression, Modifiable } from '../syntax/tree';
import { childrenOf, hasDice, isArithmetic, isCount, isSum } from '../syntax/walk';
import { rewrite, rootOf, type Rule, UnclearNotation } from './rule';

type Count = Modifiable & { counting: Counting };

function printReplacing(root: Expression, replacements: [Expression, string][]): string {
  const texts = new Map(replacements);
  const printPart = (node: Expression): string => texts.get(node) ?? printNode(node, printPart);
  return printPart(root);
}

/** A count binds tightly here, so `1d20*2>=10` would test the 2, and `1d20>=15+2` add 2 to a count. */
export const refuseCountInArithmetic: Rule = (draft) => {
  if (!draft.terms.some(({ node }) => isCount(node))) return;
  const root = rootOf(draft);
  const replacing = (replacements: [Expression, string][], meaning: string) =>
    rewrite(0, Infinity, printReplacing(root, replacements), meaning);

  function check(node: Expression): void {
    if (!isArithmetic(node)) return childrenOf(node).forEach(check);
    const operands = operandsOf(node);
    const counts = operands.filter(isCount);
    const [first] = counts;
    if (!first || (operands.length > 1 && isSumOfCounts(node))) return operands.forEach(check);

    const [text, meaning] = comparedLast(node, first);
    const bracketed = counts.map((count): [Count, string] => [count, `(${print(count)})`]);
    const problem =
      'arithmetic beside a count needs parentheses or braces, to show which comes first';
    throw new UnclearNotation(problem, first.at, [
      counts.length === 1 && replacing([[node, text]], meaning),
      counts.every((count) => hasDice({ ...count, counting: undefined })) &&
        replacing(bracketed, 'count first and do the arithmetic after'),
    ]);
  }
  check(root);
};

/** What stands between the operators of some arithmetic, outside any bracket. */
const operandsOf = (node: Expression): Expression[] =>
  isArithmetic(node) ? childrenOf(node).flatMap(operandsOf) : [node];

function isSumOfCounts(node: Expression): boolean {
  if (node.kind === 'binary' && !isSum(node)) return false;
  return isArithmetic(node) ? childrenOf(node).every(isSumOfCounts) : isCount(node);
}

/** The text in which all before the comparison is tested against all after it, and its meaning. */
function comparedLast(node: Expression, count: Count): [string, string] {
  // No label can hold this character.
  const [before = '', after = ''] = printReplacing(node, [[count, '\0']]).split('\0');
  const tested = before + printUncounted(count);
  const written = printCounting(count.counting);
  if (after === '') return [`{${tested}}${written}`, 'test the total'];

  const { operator } = count.counting.success;
  const target = `(${written.slice(operator.length)}${after})`;
  if (/\dd/.test(after)) return [`{${tested}-${target}}${operator}0`, 'compare the two totals'];
  const rounding = { '>=': 'ceil', '<=': 'floor', '=': '' }[operator];
  const comparison = operator + (/[/.]/.test(target) ? `(${rounding}${target})` : target);
  if (before !== '') return [`{${tested}}${comparison}`, 'test the total'];

  const text = print(count);
  const place = print({ ...count, label: undefined }).lastIndexOf(written);
  const retargeted = text.slice(0, place) + comparison + text.slice(place + written.length);
  return [retargeted, 'work out the target first'];
}

/** The `5>=15` of `1d20+5>=15` is a group of one, whose braces were never typed. */
function printUncounted(count: Count): string {
  const [member, another] = count.kind === 'group' && !count.label ? count.members : [];
  if (!member || another) return print({ ...count, counting: undefined });
  return isArithmetic(member) || isCount(member) ? `(${print(member)})` : print(member);
}
