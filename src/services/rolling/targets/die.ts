import { randomUUID } from 'node:crypto';
import { resultOfFaces } from '../../../core/roll-spec';
import type { DieRecord } from '../../../models/records';
import { StoredDie } from '../../../models/stored';
import { sizeOfDice } from '../roll-size';
import type { RollContext, RollPlan, RollTarget } from './target';

export const dieTarget = (id: string): RollTarget => ({
  kind: 'die',
  description: ['die', id],
  things: { kind: 'dice', ids: [id] },
  keyScope: id,
  plan: (context) => [planRollOfDie(context.thing('dice', id), context)],
});

/** Several dice, each with a roll of its own, all or none. */
export const diceTarget = (ids: string[]): RollTarget => ({
  kind: 'die',
  description: ['dice', ids],
  things: { kind: 'dice', ids },
  plan(context) {
    const groupId = randomUUID();
    const records = ids.map((id) => context.thing('dice', id));
    return records.map((record) => ({ ...planRollOfDie(record, context), groupId }));
  },
});

function planRollOfDie(record: DieRecord, context: RollContext): RollPlan {
  context.access.permit('roll this', record.ownerId);
  const die = new StoredDie(record);
  const spec = die.spec();
  // The first roll with these weights stores a copy of them, for itself and for later rolls.
  const weightsId = record.weightsId ?? (record.probabilities && randomUUID());
  const hasUnsavedWeights = record.hasUnsavedWeights || weightsId !== record.weightsId;
  return {
    spec,
    size: sizeOfDice(1, die.faceNames),
    draw: (random) => resultOfFaces(spec, die.sides, [die.roll(random)]),
    source: {
      kind: 'dice',
      record,
      changes: () => ({ dots: die.dots, weightsId, hasUnsavedWeights }),
    },
    weightsId,
    hasUnequalChances: !die.isFair,
  };
}
