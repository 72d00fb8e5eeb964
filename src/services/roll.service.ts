import type { Notation } from '../core/notation';
import { priceOfRoll } from '../metering/roll-prices';
import type { HiddenRoll } from '../models/log-entry';
import type { Visibility, WholeRollRecord } from '../models/records';
import type { Roll } from '../models/roll';
import type { Dependencies } from './dependencies';
import { makeChange, tableIn } from './request/change';
import type { Transaction } from './request/storage';
import { environmentOf, makeRollOutsideTable } from './rolling/make-roll';
import { type RollOptions, RollRequest } from './rolling/roll-request';
import { assertReadable } from './rolling/roll-size';
import {
  noSuchRoll,
  notationTarget,
  planOfNotation,
  rerollTarget,
} from './rolling/targets/notation';
import type { RollTarget } from './rolling/targets/target';
import { Service } from './request/service';

/** The arguments that every mutation that rolls may take. */
export interface RollArguments {
  note?: string | null;
  hidden?: boolean | null;
  forSeatId?: string | null;
}

/** Makes and reveals rolls. Reading them is `HistoryService`'s. */
export class RollService extends Service<Dependencies> {
  async roll(target: RollTarget, args: RollArguments): Promise<Roll> {
    const [roll] = await this.rollGroup(target, args);
    return roll!;
  }

  async rollGroup(target: RollTarget, args: RollArguments): Promise<Roll[]> {
    const records = await this.#submit(target, args, args.hidden ? 'HIDDEN' : 'OPEN');
    return records.map((record) => this.view.roll(record));
  }

  async rollNotation(notation: Notation, args: RollArguments): Promise<Roll> {
    const { dependencies, keys } = this.scope;
    const isStored = this.access.seat || keys.current || args.hidden || args.forSeatId != null;
    if (isStored) return this.roll(notationTarget(notation), args);

    const plan = planOfNotation(notation);
    assertReadable(plan.size);
    const options = this.#optionsOf(args, 'OPEN');
    const roll = this.view.roll(makeRollOutsideTable(plan, options, environmentOf(dependencies)));
    dependencies.onRolled('notation');
    await this.pacing.spend(priceOfRoll(roll));
    return roll;
  }

  async rollBlind(notation: Notation, args: RollArguments): Promise<HiddenRoll> {
    const [record] = await this.#submit(notationTarget(notation), args, 'BLIND');
    return this.view.hiddenRoll(record!);
  }

  async reroll(sequence: number, dieNumbers: number[], args: RollArguments): Promise<Roll> {
    this.access.permitSeat('reroll');
    return this.roll(rerollTarget(sequence, dieNumbers), args);
  }

  /** Opens a roll, or its whole group, to the table. */
  async reveal(sequence: number): Promise<Roll> {
    const { tableId } = this.access.permitSeat('reveal a roll');
    async function findRoll({ rolls }: Transaction): Promise<WholeRollRecord> {
      const [record] = await rolls.findWhole('table', [[tableId, sequence]]);
      if (!record) throw noSuchRoll(sequence);
      return record;
    }
    return makeChange(this.scope, {
      apply: async (transaction) => {
        const record = await findRoll(transaction);
        const action = record.visibility === 'BLIND' ? 'reveal a blind roll' : 'reveal this';
        this.access.permit(action, record.seatId);
        if (record.isHidden) {
          const table = await tableIn(transaction, tableId);
          await transaction.rolls.markRevealed(record);
          await transaction.tables.save(tableId, { revealCount: table.revealCount + 1 });
        }
        return record.id;
      },
      answer: async (transaction) => this.view.roll(await findRoll(transaction)),
    });
  }

  #optionsOf({ note, forSeatId }: RollArguments, visibility: Visibility): RollOptions {
    return {
      visibility,
      note: note ?? null,
      idempotencyKey: this.scope.keys.current?.key ?? null,
      forSeatId: forSeatId === this.access.seat?.id ? null : (forSeatId ?? null),
      countStored: (bytes) => this.pacing.countStored(bytes),
    };
  }

  async #submit(target: RollTarget, args: RollArguments, visibility: Visibility) {
    const { seat } = this.access;
    if (!seat && visibility !== 'OPEN') this.access.permit('hide a roll');
    const { clock, rollQueue, onRolled } = this.scope.dependencies;
    const request = new RollRequest(target, seat, this.#optionsOf(args, visibility), clock());
    const { rolls, isRetry } = await this.scope.keys.useOnce(request.key, () =>
      this.storage.queued('rolls', request.rollCount, () => rollQueue.submit(request)),
    );
    if (!isRetry) rolls.forEach(() => onRolled(target.kind));
    return rolls;
  }
}
