// Rules on where modifiers stand, and on keeps and drops.
import { keptRangeOf, wholeRangeOf } from '../analysis/range';
import { usefulSelectionsOf } from '../clarify';
import { keptCount } from '../effects';
import { isForCount } from '../syntax/modifiers';
import { print } from '../syntax/printer';
import type { Modifiable } from '../syntax/tree';
import { hasFaceBelowZero, isModifiable } from '../syntax/walk';
import type { WrittenModifier, WrittenTerm } from '../syntax/written';
import { diceBefore } from './numbers';
import { groupOf } from './pools';
import { checkPossible } from './possible';
import { type Draft, type ModifierRule, readsAttribute, rewrite, type TermRule } from './rule';

const isSelection = ({ definition }: WrittenModifier) => definition.stage === 'keep';

/** `3d6max+2` may well mean to add 2. Only a die with a face below zero needs a sign there. */
export const refuseSignAfterClamp: ModifierRule = (modifier, { node }, { source }) => {
  const { definition, spelling, start, end, operatorEnd } = modifier;
  if (definition.takes !== 'number' || node.kind !== 'dice' || hasFaceBelowZero(node)) return;
  const [, sign] = source.matchAt(operatorEnd, / *([+-])/y) ?? [];
  if (!sign) return;
  const isMax = spelling.startsWith('ma');
  const extreme = 'sides' in node.die && (isMax ? `min${print(node.die.sides)}` : 'max1');
  const problem = `${spelling} needs its number straight after it, and this ${sign} could start another term`;
  source.refuse(problem, start, [
    !source.matchAt(end, / *[dwкд] *[\d%f({@]/y) &&
      rewrite(
        operatorEnd,
        end,
        `(${source.typed(operatorEnd, end)})`,
        'limit each die to that number',
      ),
    print(node.count) !== '1' && rewrite(start, operatorEnd, isMax ? 'kh1' : 'kl1', 'keep one die'),
    !!extreme && rewrite(start, operatorEnd, extreme, 'give every die its highest or lowest face'),
  ]);
};

/** Some tools choose dice by their face, as in `4d6k>=3`. */
export const refuseKeepWithoutNumber: ModifierRule = (modifier, _, { source }) => {
  const { spelling, start, end, number } = modifier;
  if (!isSelection(modifier) || number || spelling === 'd') return;
  if (!source.matchAt(end, / *[<>=≤≥]/y)) return;
  const verb = spelling.startsWith('k') ? 'keep' : 'drop';
  source.refuse('a keep or drop needs its number before a comparison', start, [
    rewrite(end, end, '1', `${verb} one and then count`),
    verb === 'keep' && rewrite(start, end, '', 'count all that match'),
  ]);
};

/**
 * `2d` lacks its size, and `2d20+5kh1` has its keep too late. `8k6` is eight exploding d10 with six
 * kept in Legend of the Five Rings, and 8d6 in Polish and Czech.
 */
export const refuseModifierAfterNumber: ModifierRule = (first, { base, modifiers, end }, draft) => {
  const { source } = draft;
  const { definition, spelling, start, number } = first;
  if (first !== modifiers[0] || base.node.kind !== 'number' || isForCount(definition)) return;
  if (spelling === 'd') source.refuse('expected a number of sides after d, as in 2d6', start);
  const dice = diceBefore(draft, start);
  const moved = source.typed(start, end) + source.typed(dice?.end ?? start, start);
  const isRollAndKeep =
    spelling === 'k' &&
    Number(number && print(number.node)) <= Number(base.node.text) &&
    (!dice || print(dice.node).includes('d10!!'));
  // Those dice explode whether or not that is written.
  const explosionEnd = first.end + source.matchAt(first.end, /!+|e\b|/y)![0].length;
  source.refuse('this modifier goes straight after dice, and not after a number', start, [
    isRollAndKeep &&
      rewrite(
        start,
        explosionEnd,
        `d10!!${source.typed(start, first.end)}`,
        'roll and keep exploding d10s',
      ),
    dice && rewrite(dice.end, end, moved, 'apply it to the dice'),
    spelling === 'k' && number && rewrite(start, start + 1, 'd', 'roll dice'),
  ]);
};

/** The `d1` of `4d6d1` is a drop only where it cannot be more dice. */
export const refuseUnclearDrop: ModifierRule = (modifier, term, draft) => {
  const { spelling, start, number } = modifier;
  if (spelling !== 'd') return;
  const { source } = draft;
  const amount = number ? Number(source.folded.slice(number.start, number.end)) : NaN;
  const canDrop = fewestLeftBefore(modifier, term, draft) > (Number.isNaN(amount) ? 1 : amount);
  const isApart = source.folded[start - 1] === ' ';
  if (canDrop && !isApart && !Number.isNaN(amount) && term.node.kind !== 'name') return;
  source.refuse('this d needs a + before it to add dice, or to be dl to drop some', start, [
    rewrite(start, start, '+', 'add dice'),
    canDrop && rewrite(start, start + 1, 'dl', 'drop the lowest'),
    isApart && rewrite(start, start, ';', 'make separate rolls'),
  ]);
};

/** The smallest die in common use. */
const SMALLEST_DIE = 4;

function fewestLeftBefore(drop: WrittenModifier, term: WrittenTerm, draft: Draft): number {
  const pool = term.node as Modifiable;
  if (pool.kind === 'name') return Infinity;
  const earlier = term.modifiers.filter((each) => isSelection(each) && each.start < drop.start);
  // The answer must not depend on the value of an attribute.
  if ([term.die?.count, ...earlier].some((span) => span && readsAttribute(draft, span)))
    return SMALLEST_DIE;

  if (pool.kind === 'dice') checkPossible(pool.count, draft.budget);
  const size = pool.kind === 'dice' ? wholeRangeOf(pool.count, Infinity).low : pool.members.length;
  return keptCount(pool.selections.slice(0, earlier.length), size);
}

/** In `2d10<=@{p}kh1`, the keep belongs to the 2d10, but its writer may mean it for the pool. */
export const refuseKeepAfterNamedNumber: ModifierRule = (keep, { die, modifiers }, draft) => {
  if (!isSelection(keep) || draft.definitions.length === 0) return;
  const numbers = [die?.size, ...modifiers.map(({ number }) => number)];
  const name = numbers.find((number) => number?.end === keep.start)?.node;
  if (name?.kind !== 'name') return;
  for (const { node } of draft.definitions) if (node) checkPossible(node, draft.budget);
  if (keptRangeOf(name, Infinity).size.high < 2 && !groupOf(name)) return;
  const problem = 'this keep or drop could be for the name before it, or for the whole term';
  draft.source.refuse(`${problem}: put the name in brackets, with or without it`, keep.start);
};

/** We always reroll and explode first, while other tools follow the order written. */
export const refuseLateDraws: TermRule = ({ node, start, end, modifiers }, { source }) => {
  if (modifiers.length < 2) return;
  const last = modifiers.findLast(({ definition }) => definition.stage === 'draw');
  const first = modifiers.find((each) => isSelection(each) || each.definition.stage === 'value');
  if (!last || !first || last.start < first.start) return;

  const inOurOrder = print(node);
  const problem =
    'dice tools disagree on a reroll or explosion that follows a keep, drop, min or max';
  source.refuse(problem, last.start, [
    rewrite(start, end, inOurOrder, 'reroll and explode first'),
    isSelection(first) &&
      last.spelling === '!' &&
      rewrite(start, end, inOurOrder.replace('!', '!!'), 'add up each exploding die first'),
  ]);
};

/** Some tools join keeps, so that `3d6kh1kl1` keeps the highest and the lowest. */
export const refuseIdleSecondKeep: TermRule = (term, draft) => {
  const { node, start } = term;
  if (!isModifiable(node) || usefulSelectionsOf(node).length === node.selections.length) return;
  if (readsAttribute(draft, term)) return;
  const problem = 'the second keep changes nothing, since it chooses among what the first has kept';
  draft.source.refuse(problem, start);
};
