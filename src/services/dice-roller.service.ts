import { badInput } from '../core/errors';
import type { DiceRoller } from '../models/dice-roller';
import type { DiceRollerRecord } from '../models/records';
import type { Transaction } from './request/storage';
import { RollableService } from './request/rollable.service';
import { assertReadable, sizeOfDice } from './rolling/roll-size';

/** Rolling a roller is in rolling/targets/roller.ts. */
export class DiceRollerService extends RollableService<'diceRollers'> {
  protected readonly kind = 'diceRollers';

  async create(roller: DiceRoller, name: string | null, throwsPerTurn: number | null) {
    if (throwsPerTurn !== null && !this.access.seat) {
      throw badInput('turns pass between seats, so throwsPerTurn needs a table', {
        argument: 'throwsPerTurn',
      });
    }
    const { numberOfDice, sides, faceNames, values } = roller;
    assertReadable(sizeOfDice(numberOfDice, faceNames));
    return this.store({
      ...this.newRollable(name),
      numberOfDice,
      sides,
      faceNames,
      faces: values,
      throwsPerTurn,
      throwsLeft: throwsPerTurn,
    });
  }

  protected override startTurn({ diceRollers, now }: Transaction, roller: DiceRollerRecord) {
    return diceRollers.save([{ ...roller, throwsLeft: roller.throwsPerTurn }], ['throwsLeft'], now);
  }
}
