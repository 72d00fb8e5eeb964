import { forbidden } from '../../../auth/access';
import { badInput } from '../../../core/errors';
import { resultOfFaces } from '../../../core/roll-spec';
import type { DiceRollerRecord } from '../../../models/records';
import { rollerIsCovered, StoredDiceRoller } from '../../../models/stored';
import { sizeOfDice } from '../roll-size';
import { ascendingOnce, type RollContext, type RollPlan, type RollTarget } from './target';

export function rollerTarget(id: string, holdDieNumbers: readonly number[]): RollTarget {
  const toHold = ascendingOnce(holdDieNumbers);
  return {
    kind: 'roller',
    description: ['roller', id, toHold],
    things: { kind: 'diceRollers', ids: [id] },
    keyScope: id,
    plan: (context) => [planThrow(context.thing('diceRollers', id), toHold, context)],
  };
}

function planThrow(record: DiceRollerRecord, toHold: number[], context: RollContext): RollPlan {
  const { ownerId, throwsLeft, throwsPerTurn } = record;
  context.access.permit('roll this', ownerId);
  if (throwsLeft === 0) {
    throw forbidden(
      `this roller has had every throw of its turn (${throwsPerTurn}): giving it to a seat starts a new one`,
    );
  }
  if (toHold.length > 0 && context.view.isCovered(record)) throw rollerIsCovered();
  if (toHold.length > 0 && throwsPerTurn !== null && throwsLeft === throwsPerTurn) {
    throw badInput("no dice can be held on a turn's first throw", { argument: 'holdDieNumbers' });
  }

  const roller = new StoredDiceRoller(record);
  // A number that names no die is refused by roll(), before anything is drawn.
  const held = toHold.map((dieNumber) => ({
    dieNumber,
    face: roller.values[dieNumber - 1] ?? 0,
    cascade: dieNumber - 1,
  }));
  const spec = { ...roller.spec(), held };
  return {
    spec,
    size: sizeOfDice(roller.numberOfDice, roller.faceNames),
    draw(random) {
      roller.roll(toHold, random);
      return resultOfFaces(spec, roller.sides, roller.values);
    },
    source: {
      kind: 'diceRollers',
      record,
      changes: () => ({
        faces: roller.values,
        throwsLeft: throwsLeft === null ? null : throwsLeft - 1,
      }),
    },
  };
}
