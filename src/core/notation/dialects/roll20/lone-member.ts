// In a Roll20 group with one member, modifiers reach inside to the dice. In ours they never do.
import { formatNumber, LIMITS } from '../../../limits';
import { constantOf } from '../../checks/possible';
import { keptCount } from '../../effects';
import { fitsInt, notationError, pastLimit } from '../../errors';
import { binary, group, integerNode } from '../../syntax/nodes';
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

/** Bounds the text that listing single dice makes, over all the groups of one formula. */
export class SingleDiceBudget {
  #characters = 0;

  spend(die: Dice, copies: number): void {
    this.#characters += copies * print(die).length;
    if (this.#characters <= LIMITS.notationLength) return;
    const limit = formatNumber(LIMITS.notationLength);
    throw pastLimit(`written as single dice, these would pass ${limit} characters`, die.at);
  }
}

/** Gives an expression for `member`, with the keep and count that were written on `pool`. */
export function applyToLoneMember(
  member: Expression,
  rolled: Rolled[],
  pool: Group,
  budget: SingleDiceBudget,
): Expression {
  const refuse = (reason: string): never => {
    throw notationError(
      `a ROLL20 group with one member acts on its single dice, which is not supported ${reason}` +
        (pool.counting ? ': to test the total, write the member as an inner roll, in [[ ]]' : ''),
      pool.at,
    );
  };
  const terms = rolled.map(({ dice }) => dice ?? refuse('around another group'));
  if (terms.some(({ counting }) => counting)) refuse('when they are counted already');
  const [selection] = pool.selections;
  const [first, second] = rolled;
  const testOfTotal = { ...pool, selections: [] };

  if (!first?.dice) return selection ? refuse('without dice') : testOfTotal;
  if (second) {
    if (pool.counting) refuse('for a count of several dice terms');
    return keepAmongAll(member, rolled, pool, budget, refuse);
  }

  const { dice } = first;
  if (selection) dice.selections.push(selection);
  if (!pool.counting) return member;
  const { fewest, most } = sizeOf(dice);
  // With exactly one die kept, to test each die is to test the total.
  if ([fewest, most].every((size) => keptCount(dice.selections, size) === 1)) return testOfTotal;

  // Otherwise the constants move to the target: `{3d20+5}>21` is `3d20>=16`.
  const bonus = constantOf(sumOf(otherAddends(member, rolled, refuse), pool.at));
  const shifted = ({ operator, value }: Condition): Condition =>
    typeof bonus === 'number' && fitsInt(Math.abs(value - bonus))
      ? { operator, value: value - bonus }
      : refuse('unless a fixed whole number is added to them');
  const { success, failure } = pool.counting;
  dice.counting = { success: shifted(success), failure: failure && shifted(failure) };
  return dice;
}

/** Makes each die a member: `{2d6+1d8+3}kh2` is `{1d6,1d6,1d8}kh2+3`. */
function keepAmongAll(
  member: Expression,
  rolled: Rolled[],
  { selections, at }: Group,
  budget: SingleDiceBudget,
  refuse: (reason: string) => never,
): Expression {
  const others = otherAddends(member, rolled, refuse);
  const singles = group([], at);
  for (const dice of rolled.flatMap((each) => each.dice ?? [])) {
    const { fewest, most } = sizeOf(dice);
    const hasFixedSize = 'faces' in dice.die || dice.die.sides.kind === 'number';
    if (fewest !== most || !hasFixedSize || dice.selections.length > 0) {
      refuse('for several terms, if one has a keep, a rolled count or size, or adds dice');
    }
    const single = { ...dice, count: integerNode(1, dice.at) };
    budget.spend(single, most);
    for (let copy = 0; copy < most; copy++) singles.members.push({ ...single });
  }
  if (singles.members.length < 2) refuse('for several terms that have fewer than two dice');
  singles.selections = selections;
  return sumOf([{ node: singles, sign: '+' }, ...others], at);
}

/** What is added to the dice of a member, which must themselves only be added. */
function otherAddends(member: Expression, rolled: Rolled[], refuse: (reason: string) => never) {
  const isRolled = ({ node }: Addend) => rolled.some((each) => each.node === node);
  const addends = addendsOf(member);
  const added = addends.filter((addend) => isRolled(addend) && addend.sign === '+');
  if (added.length < rolled.length) refuse('unless the dice are only added');
  return addends.filter((addend) => !isRolled(addend));
}

function sumOf(addends: Addend[], at: number): Expression {
  const sum = addends[0]?.sign === '+' ? addends.shift()!.node : integerNode(0, at);
  return addends.reduce((left, { node, sign }) => binary(left, sign, node), sum);
}
