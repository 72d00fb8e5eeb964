// In a Roll20 group with one member, modifiers reach inside to the dice. In ours they never do.
import { constantOf } from '../../checks/possible';
import { keptCount } from '../../effects';
import { fitsInt, NotationError, tooLong } from '../../errors';
import { binary, integerNode } from '../../syntax/nodes';
import { print } from '../../syntax/printer';
import type { Condition, Dice, Expression, Group } from '../../syntax/tree';
import { type Addend, addendsOf } from '../../syntax/walk';
import { sizeOf } from '../nodes';

/** A dice term or group in a member. `node` stands for `dice` in the tree: for `1d0` it is 0. */
export interface Rolled {
  node: Expression;
  dice?: Dice;
  /** Whether it gives a number of successes, and not a sum. */
  isCount: boolean;
}

/** The characters that listing single dice may still make, over all the groups of one formula. */
export interface Budget {
  characters: number;
}

function refuse({ counting, at }: Group): never {
  const supported = counting
    ? 'one dice term and a fixed whole number: to test the total, write the member as an inner roll, in [[ ]]'
    : 'a sum of plain dice';
  throw new NotationError(
    `a ROLL20 group with one member acts on its single dice, which is supported only for ${supported}`,
    at,
  );
}

/** Gives an expression for `member`, with the keep and count that were written on `pool`. */
export function applyToLoneMember(
  member: Expression,
  rolled: Rolled[],
  pool: Group,
  budget: Budget,
): Expression {
  const terms = rolled.map(({ dice }) => (dice && !dice.counting ? dice : refuse(pool)));
  const [selection] = pool.selections;
  const [dice, second] = terms;
  const testOfTotal = { ...pool, selections: [] };

  if (!dice) return selection ? refuse(pool) : testOfTotal;
  if (second) {
    if (pool.counting) refuse(pool);
    const others = otherAddends(member, rolled, pool);
    const singles = { ...pool, members: singleDiceOf(terms, budget, pool) };
    return sumOf([{ node: singles, sign: '+' }, ...others], pool.at);
  }

  if (selection) dice.selections.push(selection);
  if (!pool.counting) return member;
  const { fewest, most } = sizeOf(dice);
  // With exactly one die kept, to test each die is to test the total.
  if ([fewest, most].every((size) => keptCount(dice.selections, size) === 1)) return testOfTotal;

  // Otherwise the constants move to the target: `{3d20+5}>21` is `3d20>=16`.
  const bonus = constantOf(sumOf(otherAddends(member, rolled, pool), pool.at));
  const shifted = ({ operator, value }: Condition): Condition =>
    typeof bonus === 'number' && fitsInt(Math.abs(value - bonus))
      ? { operator, value: value - bonus }
      : refuse(pool);
  const { success, failure } = pool.counting;
  dice.counting = { success: shifted(success), failure: failure && shifted(failure) };
  return dice;
}

/** Makes each die a member: `{2d6+1d8}kh2` is `{1d6,1d6,1d8}kh2`. */
function singleDiceOf(terms: Dice[], budget: Budget, pool: Group): Dice[] {
  const singles = terms.flatMap((dice) => {
    const { fewest, most } = sizeOf(dice);
    const hasFixedSize = 'faces' in dice.die || dice.die.sides.kind === 'number';
    if (fewest !== most || !hasFixedSize || dice.selections.length > 0) refuse(pool);
    const single = { ...dice, count: integerNode(1, dice.at) };
    budget.characters -= most * print(single).length;
    if (budget.characters < 0) throw tooLong(', once these are written as single dice', dice.at);
    return Array.from({ length: most }, () => ({ ...single }));
  });
  return singles.length > 1 ? singles : refuse(pool);
}

/** What is added to the dice of a member, which must themselves only be added. */
function otherAddends(member: Expression, rolled: Rolled[], pool: Group) {
  const isRolled = ({ node }: Addend) => rolled.some((each) => each.node === node);
  const addends = addendsOf(member);
  const added = addends.filter((addend) => isRolled(addend) && addend.sign === '+');
  if (added.length < rolled.length) refuse(pool);
  return addends.filter((addend) => !isRolled(addend));
}

function sumOf(addends: Addend[], at: number): Expression {
  const sum = addends[0]?.sign === '+' ? addends.shift()!.node : integerNode(0, at);
  return addends.reduce((left, { node, sign }) => binary(left, sign, node), sum);
}
