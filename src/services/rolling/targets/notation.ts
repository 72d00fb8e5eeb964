import { forbidden } from '../../../auth/access';
import { badInput, DiceError } from '../../../core/errors';
import { type Notation, readNotation, rollParsed } from '../../../core/notation';
import { rollSpec, specOfNotation, specOfReroll } from '../../../core/roll-spec';
import { sizeOfNotation } from '../roll-size';
import { ascendingOnce, type RollContext, type RollPlan, type RollTarget } from './target';

/** A breakdown has every die and every term, and a reroll goes over them twice. */
const NANOSECONDS_PER_BREAKDOWN_BYTE = 200;

export const planOfNotation = (notation: Notation): RollPlan => ({
  spec: specOfNotation(notation.canonical),
  size: sizeOfNotation(notation),
  draw: (random) => rollParsed(notation, random),
});

export function notationTarget(notation: Notation): RollTarget {
  const plan = planOfNotation(notation);
  return {
    kind: 'notation',
    description: ['notation', notation.canonical],
    nanoseconds: () => plan.size.nanoseconds,
    plan({ access, table }) {
      access.permitByRule('roll notation', table?.playersMayRollNotation ?? true);
      return [plan];
    },
  };
}

export const noSuchRoll = (sequence: number) =>
  new DiceError('NOT_FOUND', `there is no roll ${sequence} at this table`, {
    argument: 'sequence',
  });

export function rerollTarget(sequence: number, dieNumbers: readonly number[]): RollTarget {
  const toDraw = ascendingOnce(dieNumbers);
  return {
    kind: 'notation',
    description: ['reroll', sequence, toDraw],
    earlierRoll: sequence,
    nanoseconds: (earlierRoll) =>
      (earlierRoll?.roll.content.breakdown.length ?? 0) * NANOSECONDS_PER_BREAKDOWN_BYTE,
    plan: (context) => [planReroll(sequence, toDraw, context)],
  };
}

function planReroll(sequence: number, toDraw: number[], context: RollContext): RollPlan {
  const { access, view, table, earlierRoll } = context;
  if (!table || !earlierRoll) throw noSuchRoll(sequence);
  const { roll, isRerolled } = earlierRoll;
  view.assertMaySee(roll);
  access.permit('reroll this', roll.seatId);
  access.permitByRule('reroll', table.playersMayReroll);
  if (roll.sourceId !== null) {
    throw badInput('only a roll of notation can be rerolled: to keep dice of a roller, hold them', {
      argument: 'sequence',
    });
  }
  if (isRerolled) {
    throw forbidden(`roll ${sequence} has already been rerolled: to go on, reroll the new roll`);
  }
  const { content } = roll;
  const playerRerolls = content.playerRerolls + (access.isPlayer ? 1 : 0);
  if (access.isPlayer && playerRerolls > (table.maxRerolls ?? Infinity)) {
    throw forbidden(
      `this roll has had all the rerolls that the table allows (${table.maxRerolls})`,
    );
  }
  const spec = specOfReroll({ notation: content.notation, dice: content.readDice() }, toDraw);
  const visibility = roll.isHidden ? roll.visibility : 'OPEN';
  return {
    spec,
    size: sizeOfNotation(readNotation(content.notation)),
    draw: (random) => rollSpec(spec, random),
    replaces: { sequence, seatId: roll.seatId!, visibility, playerRerolls },
  };
}
