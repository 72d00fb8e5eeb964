import type { Notation } from '../core/notation';
import { priceOfRoll } from '../metering/roll-prices';
import type { HiddenRoll } from '../models/log-entry';
import type { Visibility, WholeRollRecord } from '../models/records';
import type { Roll } from '../models/roll';
import type { Dependencies } from './dependencies';
import { makeChange, tableIn } from './request/change';
import type { Transaction } from './request/storage';
import { environmentOf, makeRollOutsideTable, type RollDraft } from './rolling/make-roll';
import { RollRequest } from './rolling/roll-request';
import { assertReadable } from './rolling/roll-size';
import { notationTarget, planOfNotation } from './rolling/targets/notation';
import { noSuchRoll, rerollTarget } from './rolling/targets/reroll';
import type { RollTarget } from './rolling/targets/target';
import { type RequestScope, Service } from './request/service';

/** The arguments that every mutation that rolls may take. */
export interface RollArguments {
  note?: string | null;
  hidden?: boolean | null;
  forSeatId?: string | null;
}

/** Makes and reveals rolls. Reading them is `HistoryService`'s. */
export class RollService extends Service {
  constructor(
    scope: RequestScope,
    private readonly dependencies: Dependencies,
  ) {
    super(scope);
  }

  async roll(target: RollTarget, args: RollArguments): Promise<Roll> {
    const [roll] = await this.rollGroup(target, args);
    return roll!;
  }

  async rollGroup(target: RollTarget, args: RollArguments): Promise<Roll[]> {
    const records = await this.#submit(target, args, args.hidden ? 'HIDDEN' : 'OPEN');
    return records.map((record) => this.view.roll(record));
  }

  rollNotation(notation: Notation, args: RollArguments): Promise<Roll> {
    const isStored =
      this.access.seat || this.scope.keys.current || args.hidden || args.forSeatId != null;
    return isStored
      ? this.roll(notationTarget(notation), args)
      : this.#rollWithoutStoring(notation, args.note ?? null);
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

  async #rollWithoutStoring(notation: Notation, note: string | null): Promise<Roll> {
    const plan = planOfNotation(notation);
    assertReadable(plan.size);
    const draft: RollDraft = {
      plan,
      seatId: null,
      rolledById: null,
      visibility: 'OPEN',
      note,
      idempotencyKey: null,
    };
    const roll = this.view.roll(makeRollOutsideTable(draft, environmentOf(this.dependencies)));
    this.dependencies.onRolled('notation');
    await this.pacing.spend(priceOfRoll(roll));
    return roll;
  }

  async #submit(
    target: RollTarget,
    args: RollArguments,
    visibility: Visibility,
  ): Promise<WholeRollRecord[]> {
    const { seat } = this.access;
    if (!seat && visibility !== 'OPEN') this.access.permit('hide a roll');
    const { keys } = this.scope;
    const options = {
      visibility,
      note: args.note ?? null,
      idempotencyKey: keys.current?.key ?? null,
      forSeatId: args.forSeatId === seat?.id ? null : (args.forSeatId ?? null),
      countStored: (bytes: number) => this.pacing.countStored(bytes),
    };
    const request = new RollRequest(target, seat, options, this.dependencies.clock());
    const { rolls, isRetry } = await keys.useOnce(request.key, () =>
      this.storage.queued('rolls', request.rollCount, () =>
        this.dependencies.rollQueue.submit(request),
      ),
    );
    if (!isRetry) rolls.forEach(() => this.dependencies.onRolled(target.kind));
    return rolls;
  }
}
