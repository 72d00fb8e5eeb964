import type { Die } from '../models/die';
import type { DieRecord } from '../models/records';
import { StoredDie, StoredFactory } from '../models/stored';
import { ALL_LISTS } from '../storage/repositories/thing.repository';
import { RollableService } from './request/rollable.service';

/** Rolling a die is in rolling/targets/die.ts. */
export class DieService extends RollableService<'dice'> {
  protected readonly kind = 'dice';

  async create(die: Die, name: string | null): Promise<StoredDie> {
    if (die.probabilities) this.access.permit('give a die weights');
    return this.store(this.#recordOf(die, name));
  }

  createFromFactory(factoryId: string, name: string | null): Promise<StoredDie> {
    return this.change(factoryId, async (transaction) => {
      const { factories, now } = transaction;
      const factory = this.access.found('factory', await factories.findOne(factoryId, ALL_LISTS));
      await factories.save([factory], [], now);
      return this.insert(transaction, this.#recordOf(new StoredFactory(factory).makeDie(), name));
    });
  }

  #recordOf({ sides, probabilities, faceNames, dots }: Die, name: string | null): DieRecord {
    return { ...this.newRollable(name), sides, probabilities, faceNames, dots, weightsId: null };
  }

  setProbabilities(id: string, probabilities: number[]): Promise<StoredDie> {
    return this.change(id, async (transaction) => {
      const die = new StoredDie(await this.findToChange(transaction, id));
      this.access.permit('give a die weights');
      die.setProbabilities(probabilities);
      // The die's next roll stores a copy of them, which is kept with its log.
      this.pacing.countStored(JSON.stringify(probabilities).length);
      const changed = { ...die.record, probabilities, weightsId: null };
      await transaction.dice.save([changed], ['probabilities', 'weightsId'], transaction.now);
      return id;
    });
  }

  /** The face stays as it was first read, so that `faceName` agrees with `value`. */
  protected override addLists(record: DieRecord, { probabilities, faceNames }: DieRecord) {
    return { ...record, probabilities, faceNames, unreadBytes: 0 };
  }
}
