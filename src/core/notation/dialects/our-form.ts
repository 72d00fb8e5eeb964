// A dialect gives a tree that says what its text means. This gives the tree that our own parser
// would make for the same roll, so that its printed text can be read again as new input.
import { clarified } from '../clarify';
import { joinSum, parentheses } from '../syntax/nodes';
import type { Expression } from '../syntax/tree';
import { isArithmetic, isCount, isSum } from '../syntax/walk';

export const inOurForm = (node: Expression): Expression => clarified(withBrackets(node));

function withBrackets(node: Expression): Expression {
  /** An operand, in brackets where `isLooser` says so. A count always needs them. */
  const operand = (child: Expression, isLooser: (child: Expression) => boolean) => {
    const part = inOurForm(child);
    return isCount(part) || isLooser(part) ? parentheses(part) : part;
  };

  // An operator has no place of its own for a label.
  if (node.label && isArithmetic(node)) {
    return { ...parentheses(inOurForm({ ...node, label: undefined })), label: node.label };
  }

  if (node.kind === 'binary') {
    const { operator, left, right } = node;
    const isProduct = !isSum(node);
    const first = operand(left, (part) => isProduct && isSum(part));
    const second = operand(right, (part) => (isProduct ? part.kind === 'binary' : isSum(part)));
    if (operator === '+' || operator === '-') return joinSum(first, operator, second);
    return { ...node, left: first, right: second };
  }
  if (node.kind === 'negation') return { ...node, inner: operand(node.inner, isArithmetic) };
  if (node.kind === 'dice') {
    const die = 'sides' in node.die ? { sides: countOrSize(node.die.sides) } : node.die;
    return { ...node, count: countOrSize(node.count), die };
  }
  if (node.kind === 'sequence') return { ...node, statements: node.statements.map(inOurForm) };
  // The arms of a dialect's case give plain numbers.
  if (node.kind === 'case') return { ...node, subject: inOurForm(node.subject) };
  if ('members' in node) return { ...node, members: node.members.map(inOurForm) };
  return 'inner' in node ? { ...node, inner: inOurForm(node.inner) } : node;
}

function countOrSize(node: Expression): Expression {
  const part = inOurForm(node);
  const isBare = (part.kind === 'number' || part.kind === 'parentheses') && !part.label;
  return isBare ? part : parentheses(part);
}
