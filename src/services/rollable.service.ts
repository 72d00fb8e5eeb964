import type { RollableKind, RollableRecord, ThingRecords } from '../models/records';
import type { Transaction } from './request-storage';
import { ThingService } from './thing.service';

/** For the things that have an owner, who may roll them or give them away. */
export abstract class RollableService<
  Kind extends RollableKind,
  Shown extends { record: ThingRecords[Kind] },
> extends ThingService<Kind, Shown> {
  give(id: string, toSeatId: string): Promise<Shown> {
    return this.write(id, async (transaction) => {
      const { ownerId } = await this.findToChange(transaction, id);
      this.access.permit('give this away', ownerId);
      const receiver = this.access.found('seat', await transaction.seats.findActive(toSeatId));
      await transaction[this.kind].saveOwner(id, receiver.id);
      // A player who gives it to their own seat gains nothing.
      if (receiver.id !== ownerId || this.access.seat?.role === 'HOST') {
        await this.startTurn?.(transaction, id);
      }
      return this.show(await this.findToChange(transaction, id));
    });
  }

  protected startTurn?(transaction: Transaction, id: string): Promise<void>;

  protected newRollable(name: string | null): RollableRecord {
    const ownerId = this.access.seat?.id ?? null;
    return { ...this.newThing(), name, ownerId, rollCount: 0, hiddenBy: null };
  }
}
