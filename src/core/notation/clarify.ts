// New input is refused where a part can never do anything, since that is most likely a slip. In a
// dialect it is none, and with attributes it depends on their values. Such a text is rolled, and its
// canonical text says the same in a way that the rules take.
import { MAX_INT } from '../limits';
import { poolValuesOf } from './analysis/pool-values';
import { keptRangeOf, sidesOf, wholeRangeOf } from './analysis/range';
import { isSuccess, keptCount } from './effects';
import { parentheses } from './syntax/nodes';
import type { Binary, Counting, Dice, Expression, Modifiable, Name } from './syntax/tree';
import { hasDice, isModifiable, poolPartsOf, targetsOf } from './syntax/walk';

/** The node in its clear form, or the node itself if it has that. Its parts are left as they are. */
export function clarified(node: Expression): Expression {
  if (endsWithIdleKeep(node) || dividesByBareDice(node))
    return { ...node, right: parentheses(node.right) };
  if (choosesAmongOne(node)) return { ...node, members: [parentheses(node.members[0])] };
  if (!isModifiable(node)) return node;
  const [selections, answer] = [usefulSelectionsOf(node), answerForEveryDie(node)];
  if (answer !== undefined)
    return { ...node, selections, counting: withIdleFailure(node.counting!, answer) };
  return selections.length < node.selections.length ? { ...node, selections } : node;
}

function dividesByBareDice(node: Expression): node is Binary & { operator: '/' } {
  if (node.kind !== 'binary' || node.operator !== '/') return false;
  return (node.right.kind === 'negation' ? node.right.inner : node.right).kind === 'dice';
}

/** Whether it is a `min` or `max` of just one roll. A second pair of brackets says that this is meant. */
export function choosesAmongOne(
  node: Expression,
): node is Expression & { kind: 'extreme'; members: [Expression] } {
  if (node.kind !== 'extreme' || node.members.length > 1) return false;
  const only = node.members[0]!;
  return only.kind === 'name' || (only.kind !== 'parentheses' && hasDice(only));
}

/** The most values that a term can have before its keeps and drops. */
const mostValuesOf = (node: Modifiable) =>
  node.kind === 'group'
    ? node.members.length
    : keptRangeOf({ ...node, selections: [] }, Infinity).size.high;

/** Whether dice are added to a term whose first keep can drop nothing, or whose drop leaves nothing. */
export function endsWithIdleKeep(
  node: Expression,
): node is Binary & { operator: '+'; right: Modifiable } {
  if (node.kind !== 'binary' || node.operator !== '+' || !isModifiable(node.right)) return false;
  const { selections, counting } = node.right;
  if (counting || selections.length === 0) return false;
  return selections[0]!.amount >= mostValuesOf(node.right) && hasDice(node.left);
}

/** All but the keeps that follow another keep, and could never leave anything out. */
export function usefulSelectionsOf(node: Modifiable) {
  const { selections } = node;
  if (selections.length < 2) return selections;
  const firstKeep = selections.findIndex(({ action }) => action[0] === 'k');
  let left = mostValuesOf(node);
  return selections.filter((selection, place) => {
    const isIdle = place > firstKeep && selection.action[0] === 'k' && selection.amount >= left;
    left = keptCount([selection], left);
    return !isIdle;
  });
}

/** True where a count takes every die of several, false where it takes none, and else undefined. */
export function answerForEveryDie(node: Modifiable): boolean | undefined {
  const { counting } = node;
  if (!counting || counting.failure || node.kind === 'group' || targetsOf(node).length > 0) return;
  const most = node.kind === 'dice' ? wholeRangeOf(node.count, Infinity).high : mostValuesOf(node);
  if (keptCount(node.selections, most) < 2) return undefined;
  const answers = new Set(valuesOf(node, counting).map((value) => isSuccess(counting, value)));
  return answers.size > 1 ? undefined : answers.has(true);
}

/** Enough of the values that the dice of a pool can have to show how a count takes them. */
function valuesOf(node: Dice | Name, counting: Counting): number[] {
  if (node.kind === 'name')
    return poolPartsOf(node.definition.inner)!.flatMap((part) => valuesOf(part, counting));
  const values = poolValuesOf({ ...node, counting }, sidesOf(node, Infinity), Infinity);
  return [...values.limited, ...values.repeated];
}

/** A failure that no die can have says that a count of all or none is meant: `3d6<=12f13`. */
function withIdleFailure({ success }: Counting, takesEveryDie: boolean): Counting {
  if (!takesEveryDie) return { success, failure: success };
  const justOutside = success.value + (success.operator === '<=' ? 1 : -1);
  const value = Math.abs(justOutside) <= MAX_INT ? justOutside : -success.value;
  return { success, failure: { operator: '=', value } };
}
