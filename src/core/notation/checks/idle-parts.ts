// Rules against parts that can never do anything, and so most likely do not say what was meant. With
// attributes that depends on their values, and a formula must not be refused for only some of those.
// Such a part is mended instead, so that the canonical text, which has no attributes, passes too.
import { MAX_INT } from '../../limits';
import { poolValuesOf } from '../analysis/pool-values';
import { isAlwaysWhole } from '../analysis/possible-values';
import { keptRangeOf, sidesOf, wholeRangeOf } from '../analysis/range';
import { isSuccess, keptCount } from '../effects';
import { print, printCounting } from '../syntax/printer';
import type { Condition, Counting, Dice, Name, Modifiable, Selection } from '../syntax/tree';
import { isCount, isModifiable, poolPartsOf, targetsOf } from '../syntax/walk';
import type { WrittenArms } from '../syntax/written';
import { type Draft, forEachTerm, readsAttribute, refuse, rewrite, type Rule } from './rule';

/** Some tools join keeps, so that `3d6kh1kl1` keeps the highest and the lowest. */
export const refuseIdleKeep = forEachTerm((term, draft) => {
  const { node, start, end } = term;
  if (!isModifiable(node)) return;
  const selections = usefulSelectionsOf(node);
  if (selections.length === node.selections.length) return;
  if (readsAttribute(draft, term)) return void (node.selections = selections);
  const problem =
    'the second keep changes nothing, since it chooses only among what the first has kept';
  refuse(draft.source, start, problem, [
    rewrite(start, end, print({ ...node, selections }), 'use the first keep alone'),
  ]);
});

/** All but the keeps that follow another keep, and could never leave anything out. */
export function usefulSelectionsOf(pool: Modifiable): Selection[] {
  const { selections } = pool;
  if (selections.length < 2) return selections;
  const firstKeep = selections.findIndex(({ action }) => action[0] === 'k');
  let left =
    pool.kind === 'group'
      ? pool.members.length
      : keptRangeOf({ ...pool, selections: [] }, Infinity).size.high;
  return selections.filter((selection, place) => {
    const isIdle = place > firstKeep && selection.action[0] === 'k' && selection.amount >= left;
    left = keptCount([selection], left);
    return !isIdle;
  });
}

/** `3d6<=12` is always 3, so its writer means to test the total. */
export const refuseCountOfAllOrNone = forEachTerm((term, draft) => {
  const { node, start, end } = term;
  const answer = isCount(node) ? answerForEveryDie(node) : undefined;
  if (answer === undefined || !isCount(node)) return;
  if (readsAttribute(draft, term))
    return void (node.counting = markedAsMeant(node.counting, answer));
  const target = printCounting(node.counting);
  refuse(
    draft.source,
    start,
    `${target} counts single dice, and ${answer ? 'every' : 'no'} face matches`,
    [
      rewrite(
        start,
        end,
        `{${print({ ...node, counting: undefined })}}${target}`,
        'test the total',
      ),
    ],
  );
});

/** True where a count takes every die of several, false where it takes none, and else undefined. */
export function answerForEveryDie(node: Modifiable): boolean | undefined {
  const { counting } = node;
  if (!counting || counting.failure || node.kind === 'group' || targetsOf(node).length > 0) {
    return undefined;
  }
  const most =
    node.kind === 'dice'
      ? keptCount(node.selections, wholeRangeOf(node.count, Infinity).high)
      : keptRangeOf(node, Infinity).size.high;
  if (most < 2) return undefined;
  const answers = new Set(valuesOf(node, counting).map((value) => isSuccess(counting, value)));
  return answers.size > 1 ? undefined : answers.has(true);
}

/** Enough of the values that the dice of a pool can have to show how a count takes them. */
function valuesOf(node: Dice | Name, counting: Counting): number[] {
  if (node.kind === 'name') {
    return poolPartsOf(node.definition.inner)!.flatMap((part) => valuesOf(part, counting));
  }
  const { limited, repeated } = poolValuesOf(
    { ...node, counting },
    sidesOf(node, Infinity),
    Infinity,
  );
  return [...limited, ...repeated];
}

/** A failure that no die can have says that a count of all or none is meant: `3d6<=12f13`. */
export function markedAsMeant({ success }: Counting, takesEveryDie: boolean): Counting {
  if (!takesEveryDie) return { success, failure: success };
  const justOutside = success.value + (success.operator === '<=' ? 1 : -1);
  const value = Math.abs(justOutside) <= MAX_INT ? justOutside : -success.value;
  return { success, failure: { operator: '=', value } };
}

/** In `case(1d20, >=10: 1d8, 20: 2d8, 0)`, a 20 takes the first arm. */
export const refuseUnreachableArm: Rule = (draft) => {
  const { source } = draft;
  for (const written of draft.arms) {
    const place = shadowedArmsOf(written, draft, true).indexOf(true);
    if (place < 0) continue;
    const { conditions, results } = written;
    const [first, start, end] = [
      conditions[0]!.start,
      conditions[place]!.start,
      results[place]!.end,
    ];
    const earlier = source.typed(first, results[place - 1]!.end);
    const arm = source.typed(start, conditions[place]!.end);
    refuse(
      source,
      start,
      `the arm for ${arm} is never taken, since the arms before it come first`,
      [
        rewrite(first, end, `${source.typed(start, end)},${earlier}`, 'test it first'),
        rewrite(first, end, earlier, 'leave it out'),
      ],
    );
  }
};

/** Where attributes or brackets have made an arm unreachable, the canonical text must say so. */
export const markUnreachableArms: Rule = (draft) => {
  for (const written of draft.arms) {
    const byLiterals = shadowedArmsOf(written, draft, true);
    shadowedArmsOf(written, draft, false).forEach((isShadowed, place) => {
      if (isShadowed && !byLiterals[place]) written.node.arms[place]!.isUnreachable = true;
    });
  }
};

/** For each arm, whether the earlier ones leave it nothing. `onlyLiterals` looks at plain digits alone. */
function shadowedArmsOf(
  { node, conditions }: WrittenArms,
  { source }: Draft,
  onlyLiterals: boolean,
) {
  const isWhole = isAlwaysWhole(node.kind === 'case' ? node.subject : node.pool);
  const taken = new TakenValues(isWhole);
  return node.arms.map(({ condition }, place) => {
    const { start, end } = conditions[place]!;
    if (condition.target || (onlyLiterals && /[(@]/.test(source.folded.slice(start, end))))
      return false;
    const isShadowed = taken.covers(condition);
    taken.add(condition);
    return isShadowed;
  });
}

/** The values that some conditions meet: all up to one number, all from another, and single ones. */
class TakenValues {
  #upTo = -Infinity;
  #from = Infinity;
  readonly #singles = new Set<number>();

  constructor(private readonly areWhole: boolean) {}

  add({ operator, value }: Condition): void {
    if (operator === '<=') this.#upTo = Math.max(this.#upTo, value);
    else if (operator === '>=') this.#from = Math.min(this.#from, value);
    else this.#singles.add(value);
  }

  covers({ operator, value }: Condition): boolean {
    // Where fractions can come up, a half stands for all that lie between two whole numbers.
    const step = this.areWhole ? 1 : 0.5;
    let lowest = Math.max(operator === '<=' ? -Infinity : value, this.#upTo + step);
    const highest = Math.min(operator === '>=' ? Infinity : value, this.#from - step);
    while (lowest <= highest && this.#singles.has(lowest)) lowest += step;
    return lowest > highest;
  }
}
