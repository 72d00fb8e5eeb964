import { forbidden } from '../../auth/access';
import type { RollableKind, RollableRecord, ThingRecords } from '../../models/records';
import { type Seat, takesTurns } from '../../models/seat';
import { tableIn } from './change';
import type { Transaction } from './storage';
import { ThingService } from './thing.service';

/** For the things that have an owner, who may roll them or give them away. */
export abstract class RollableService<Kind extends RollableKind> extends ThingService<Kind> {
  give(id: string, toSeatId: string) {
    return this.change(id, async (transaction) => {
      const record = await this.findToChange(transaction, id);
      const { ownerId } = record;
      this.access.permit('give this away', ownerId);
      const receiver = this.access.found('seat', await transaction.seats.findActive(toSeatId));
      if (receiver.role === 'SPECTATOR') throw forbidden('nothing can be given to a spectator');
      if (this.access.isPlayer) await this.#permitGiftOfPlayer(transaction, receiver);

      const given = { ...record, ownerId: receiver.id };
      await this.repositoryIn(transaction).save([given], ['ownerId'], transaction.now);
      // A player who gives it to their own seat gains nothing.
      if (receiver.id !== ownerId || !this.access.isPlayer)
        await this.startTurn?.(transaction, record);
      return id;
    });
  }

  async #permitGiftOfPlayer(transaction: Transaction, receiver: Seat): Promise<void> {
    const { playersMayGive } = await tableIn(transaction, receiver.tableId);
    this.access.permitByRule('give things away', playersMayGive);

    const [listed = []] = await transaction.seats.findTurnOrders([receiver.tableId]);
    if (listed.length === 0) return;
    const order = listed.filter(takesTurns);
    const position = order.findIndex(({ id }) => id === this.access.seat?.id);
    if (position < 0) throw forbidden('a player who is not in the turn order may give to no one');
    const next = order[(position + 1) % order.length]!;
    if (next.id !== receiver.id) {
      throw forbidden(`a player may give only to the next seat in the turn order: ${next.name}`);
    }
  }

  protected startTurn?(transaction: Transaction, record: ThingRecords[Kind]): Promise<void>;

  protected newRollable(name: string | null): RollableRecord {
    const ownerId = this.access.seat?.id ?? null;
    return { ...this.newThing(), name, ownerId, rollCount: 0, hiddenBy: null };
  }
}
