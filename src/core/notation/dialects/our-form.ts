// A dialect gives a tree that says what its text means. This gives the tree that our own parser
// would make for the same roll, so that its printed text can be read again as new input.
import { answerForEveryDie, markedAsMeant, usefulSelectionsOf } from '../checks/idle-parts';
import { joinSum, parentheses } from '../syntax/nodes';
import type { Dice, Expression, Modifiable } from '../syntax/tree';
import { isCount, isSum } from '../syntax/walk';

const withoutIdleKeeps = <Node extends Modifiable>(pool: Node): Node => ({
  ...pool,
  selections: usefulSelectionsOf(pool),
});

export function inOurForm(node: Expression): Expression {
  /** An operand, in brackets where `isLooser` says so. A count always needs them. */
  const operand = (child: Expression, isLooser: (child: Expression) => boolean) => {
    const part = inOurForm(child);
    return isCount(part) || isLooser(part) ? parentheses(part) : part;
  };

  // An operator has no place of its own for a label.
  if (node.label && (node.kind === 'binary' || node.kind === 'negation')) {
    return { ...parentheses(inOurForm({ ...node, label: undefined })), label: node.label };
  }

  switch (node.kind) {
    // No dialect has names, or the functions that read a pool.
    case 'number':
    case 'let':
    case 'name':
    case 'each':
    case 'pattern':
      return node;
    case 'sequence':
      return { ...node, statements: node.statements.map(inOurForm) };
    case 'dice':
      return diceInOurForm(node);
    case 'group':
      return withoutIdleKeeps({ ...node, members: node.members.map(inOurForm) });
    case 'extreme':
      return { ...node, members: node.members.map(inOurForm) };
    case 'case':
      return {
        ...node,
        subject: inOurForm(node.subject),
        arms: node.arms.map((arm) => ({ ...arm, result: inOurForm(arm.result) })),
        otherwise: inOurForm(node.otherwise),
      };
    case 'parentheses':
    case 'function':
    case 'repeat':
      return { ...node, inner: inOurForm(node.inner) };
    case 'negation':
      return {
        ...node,
        inner: operand(node.inner, ({ kind }) => kind === 'binary' || kind === 'negation'),
      };
    case 'binary': {
      const { operator, left, right } = node;
      if (operator === '+' || operator === '-') {
        return joinSum(
          operand(left, () => false),
          operator,
          operand(right, isSum),
        );
      }
      return {
        ...node,
        left: operand(left, isSum),
        right: operand(right, ({ kind }) => kind === 'binary'),
      };
    }
  }
}

function diceInOurForm(node: Dice): Dice {
  const countOrSize = (child: Expression) => {
    const part = inOurForm(child);
    const isBare = (part.kind === 'number' || part.kind === 'parentheses') && !part.label;
    return isBare ? part : parentheses(part);
  };
  const die = 'sides' in node.die ? { sides: countOrSize(node.die.sides) } : node.die;
  const dice = withoutIdleKeeps({ ...node, count: countOrSize(node.count), die });

  // We refuse `3d6<=12` as a likely slip, but in a dialect it does count the dice.
  const answer = answerForEveryDie(dice);
  return answer === undefined ? dice : { ...dice, counting: markedAsMeant(dice.counting!, answer) };
}
