// Rules on where modifiers stand, and on keeps and drops.
import { keptRangeOf, wholeRangeOf } from '../analysis/range';
import { keptCount } from '../effects';
import { isForCount } from '../syntax/modifiers';
import { print } from '../syntax/printer';
import type { Modifiable } from '../syntax/tree';
import { hasFaceBelowZero } from '../syntax/walk';
import type { WrittenModifier, WrittenTerm } from '../syntax/written';
import { diceBefore } from './numbers';
import { groupOf } from './pools';
import { checkPossible } from './possible';
import {
  type Draft,
  forEachModifier,
  forEachTerm,
  readsAttribute,
  refuse,
  refuseNamingNoDialect,
  rewrite,
} from './rule';

const isSelection = ({ definition }: WrittenModifier) => definition.stage === 'keep';

/** `3d6max+2` may well mean to add 2. Only a die with a face below zero needs a sign there. */
export const refuseSignAfterClamp = forEachModifier((modifier, { node }, { source }) => {
  const { definition, spelling, start, end, operatorEnd } = modifier;
  if (definition.takes !== 'number' || node.kind !== 'dice' || hasFaceBelowZero(node)) return;
  const [spaced, sign] = source.matchAt(operatorEnd, / *([+-])/y) ?? [];
  if (!spaced) return;
  const isMax = spelling.startsWith('ma');
  const extreme = 'sides' in node.die && (isMax ? `min${print(node.die.sides)}` : 'max1');
  const number = `(${source.typed(operatorEnd, end)})`;
  const problem = `${spelling} needs its number straight after it, and this ${sign} could start another term`;
  refuseNamingNoDialect(source, start, problem, [
    !source.matchAt(end, / *[dwкд] *[\d%f({@]/y) &&
      rewrite(operatorEnd, end, number, 'limit each die to that number'),
    print(node.count) !== '1' && rewrite(start, operatorEnd, isMax ? 'kh1' : 'kl1', 'keep one die'),
    !!extreme && rewrite(start, operatorEnd, extreme, 'give every die its highest or lowest face'),
  ]);
});

export const refuseKeepWithoutNumber = forEachModifier((modifier, _, { source }) => {
  const { spelling, start, end, number } = modifier;
  if (!isSelection(modifier) || number || spelling === 'd') return;
  if (!source.matchAt(end, / *[<>=≤≥]/y)) return;
  const verb = spelling.startsWith('k') ? 'keep' : 'drop';
  const problem =
    'a keep or drop needs its number before a comparison, since some dice tools choose dice by their face';
  refuse(source, start, problem, [
    rewrite(end, end, '1', `${verb} one and then count`),
    verb === 'keep' && rewrite(start, end, '', 'count all that match'),
  ]);
});

/**
 * `2d` lacks its size, and `2d20+5kh1` has its keep too late. `8k6` is eight exploding d10 with six
 * kept in Legend of the Five Rings, and 8d6 in Polish and Czech.
 */
export const refuseModifierAfterNumber = forEachTerm(({ base, modifiers, end }, draft) => {
  const { source } = draft;
  const [first] = modifiers;
  if (!first || base.node.kind !== 'number' || isForCount(first.definition)) return;
  const { spelling, start } = first;
  if (spelling === 'd') refuse(source, start, 'expected a number of sides after d, as in 2d6');
  const dice = diceBefore(draft, start);
  const moved = source.typed(start, end) + source.typed(dice?.end ?? start, start);
  const isRollAndKeep =
    first.definition.spellings[0] === 'kh' &&
    Number(first.number && print(first.number.node)) <= Number(base.node.text) &&
    (!dice || print(dice.node).includes('d10!!'));
  const rollAndKeep = `d10!!${source.typed(start, end).replace(/!+$/, '')}`;
  refuse(source, start, 'this modifier goes straight after dice, and not after a number', [
    isRollAndKeep && rewrite(start, end, rollAndKeep, 'roll and keep exploding d10s'),
    dice && rewrite(dice.end, end, moved, 'apply it to the dice'),
    spelling === 'k' && first.number && rewrite(start, start + 1, 'd', 'roll dice'),
  ]);
});

/** The `d1` of `4d6d1` is a drop only where it cannot be more dice. */
export const refuseUnclearDrop = forEachModifier((modifier, term, draft) => {
  const { spelling, start, number } = modifier;
  if (spelling !== 'd') return;
  const { source } = draft;
  const amount = number ? Number(source.folded.slice(number.start, number.end)) : NaN;
  const canDrop = fewestLeftBefore(modifier, term, draft) > (Number.isNaN(amount) ? 1 : amount);
  const isApart = source.folded[start - 1] === ' ';
  if (canDrop && !isApart && !Number.isNaN(amount) && term.node.kind !== 'name') return;
  refuse(source, start, 'this d needs a + before it to add dice, or to be dl to drop some', [
    rewrite(start, start, '+', 'add dice'),
    canDrop && rewrite(start, start + 1, 'dl', 'drop the lowest'),
    isApart && rewrite(start, start, ';', 'make separate rolls'),
  ]);
});

/** The smallest die in common use. */
const SMALLEST_DIE = 4;

function fewestLeftBefore(drop: WrittenModifier, term: WrittenTerm, draft: Draft): number {
  const pool = term.node as Modifiable;
  if (pool.kind === 'name') return Infinity;
  const earlier = term.modifiers.filter((each) => isSelection(each) && each.start < drop.start);
  const spans =
    pool.kind === 'group'
      ? earlier
      : [draft.dice.find(({ dice }) => dice === pool)!.count, ...earlier];
  // The answer must not depend on the value of an attribute.
  if (spans.some((span) => span && readsAttribute(draft, span))) return SMALLEST_DIE;

  if (pool.kind === 'dice') checkPossible(pool.count, draft.budget);
  const size = pool.kind === 'dice' ? wholeRangeOf(pool.count, Infinity).low : pool.members.length;
  return keptCount(pool.selections.slice(0, earlier.length), size);
}

/** In `2d10<=@{p}kh1`, the keep belongs to the 2d10, but its writer may mean it for the pool. */
export const refuseKeepAfterNamedNumber = forEachModifier((keep, term, draft) => {
  if (!isSelection(keep) || draft.definitions.length === 0) return;
  const size = draft.dice.find(({ dice }) => dice === term.node)?.size;
  const name = [size, ...term.modifiers.map(({ number }) => number)].find(
    (number) => number?.end === keep.start,
  );
  if (name?.node.kind !== 'name') return;
  for (const { node } of draft.definitions) if (node) checkPossible(node, draft.budget);
  if (keptRangeOf(name.node, Infinity).size.high < 2 && !groupOf(name.node)) return;
  const problem = 'this keep or drop could be for the name before it, or for the whole term';
  refuse(draft.source, keep.start, `${problem}: put the name in brackets, with or without it`);
});

/** We always reroll and explode first, while other tools follow the order written. */
export const refuseLateDraws = forEachTerm(({ node, start, end, modifiers }, { source }) => {
  if (node.kind !== 'dice' || modifiers.length < 2) return;
  const last = modifiers.findLast(({ definition }) => definition.stage === 'draw');
  const earlier = modifiers.filter((each) => last && each.start < last.start);
  const keep = earlier.find(isSelection);
  const first = keep ?? earlier.find(({ definition }) => definition.stage === 'value');
  if (!first) return;

  const inOurOrder = print(node);
  const problem =
    'dice tools disagree on which comes first when a reroll or explosion is written after ' +
    (keep ? 'a keep or drop' : first.definition.spellings[0]!);
  refuse(source, last!.start, problem, [
    rewrite(start, end, inOurOrder, 'reroll and explode first'),
    keep &&
      modifiers.some(({ spelling }) => spelling === '!') &&
      rewrite(start, end, inOurOrder.replace('!', '!!'), 'add up each exploding die first'),
  ]);
});
