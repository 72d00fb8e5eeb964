import { drawFromBag, isCoveredAfter, type Item, sumOf } from '../../../core/bag';
import { limitExceeded } from '../../../core/errors';
import { formatNumber, MAX_INT } from '../../../core/limits';
import { specOfDraw } from '../../../core/roll-spec';
import { oncePerList } from '../../../models/lists';
import type { BagRecord } from '../../../models/records';
import { NANOSECONDS_PER_DIE, sizeOfDice } from '../roll-size';
import type { RollContext, RollPlan, RollTarget } from './target';

const namesOf = oncePerList((items: readonly Item[]) => items.map(({ name }) => name));

export const bagTarget = (id: string, count: number): RollTarget => ({
  kind: 'bag',
  description: ['bag', id, count],
  things: { kind: 'bags', ids: [id] },
  keyScope: id,
  nanoseconds: () => count * NANOSECONDS_PER_DIE,
  plan: (context) => [planDraw(context.thing('bags', id), count, context)],
});

function planDraw(record: BagRecord, count: number, { access }: RollContext): RollPlan {
  const { fill, drawn: drawnBefore } = record;
  access.permit('draw from this', record.ownerId);
  const { items, refillsWhenEmpty } = fill;
  const spec = specOfDraw({ items, refillsWhenEmpty, left: record.left }, count);
  const drawn = drawnBefore + count;
  if (drawn > MAX_INT) {
    throw limitExceeded(`one fill may give at most ${formatNumber(MAX_INT)} items: refill the bag`);
  }

  // It goes by every name of the fill, since which are left may be hidden.
  const size = sizeOfDice(count, namesOf(items));
  const place = { fill: fill.hash, drawnBefore, count };
  let { left } = record;
  return {
    spec,
    size: { ...size, breakdownBytes: size.breakdownBytes + size.nameBytes },
    draw(random) {
      const outcome = drawFromBag(spec.bag, random);
      left = outcome.left;
      return outcome.result;
    },
    place,
    // With the secret of open rolls, anyone could work out from this draw what was left before it.
    needsHiddenSecret: record.isCovered,
    hasUnequalChances: true,
    source: {
      kind: 'bags',
      record,
      changes({ visibility }) {
        const isCovered = isCoveredAfter(fill, place, record.isCovered, visibility !== 'OPEN');
        return { left, remaining: sumOf(left), drawn, isCovered };
      },
    },
  };
}
