import { seatIsGone } from '../auth/access';
import { DiceError } from '../core/errors';
import { type Notation, rollParsed } from '../core/notation';
import { specOfNotation } from '../core/roll-spec';
import type { HiddenRoll, Visibility } from '../models/log-entry';
import type { WholeRollRecord } from '../models/records';
import type { Roll } from '../models/roll';
import { environmentOf, makeRollOutsideTable, type RollDraft } from './rolling/make-roll';
import { costOfRoll } from './rolling/roll-cost';
import { RollRequest } from './rolling/roll-request';
import { notationTarget } from './rolling/targets/notation';
import { noSuchRoll, rerollTarget } from './rolling/targets/reroll';
import type { RollTarget } from './rolling/targets/target';
import { Service } from './service';

/** The arguments that every mutation that rolls may take. */
export interface RollArguments {
  note?: string | null;
  idempotencyKey?: string | null;
  hidden?: boolean | null;
}

/** Makes and reveals rolls. Reading them is `HistoryService`'s. */
export class RollService extends Service {
  /** The rolls that this request has been given so far. */
  readonly #givenIds = new Set<string>();

  async roll(target: RollTarget, args: RollArguments): Promise<Roll> {
    const [roll] = await this.rollGroup(target, args);
    return roll!;
  }

  async rollGroup(target: RollTarget, args: RollArguments): Promise<Roll[]> {
    const records = await this.#submit(target, args, args.hidden ? 'HIDDEN' : 'OPEN');
    return records.map((record) => this.view.roll(record));
  }

  rollNotation(notation: Notation, args: RollArguments): Promise<Roll> {
    const isStored = this.access.seat || args.idempotencyKey != null || args.hidden;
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
    return this.write(tableId, async ({ rolls, tables }) => {
      const [record] = await rolls.findWhole('table', [[tableId, sequence]]);
      if (!record) throw noSuchRoll(sequence);
      const action = record.visibility === 'BLIND' ? 'reveal a blind roll' : 'reveal this';
      this.access.permit(action, record.seatId);
      if (record.isHidden) {
        const table = await tables.findOne(tableId);
        if (!table) throw seatIsGone();
        await rolls.markRevealed(record);
        await tables.saveRevealCount({ ...table, revealCount: table.revealCount + 1 });
      }
      return this.view.roll({ ...record, isHidden: false });
    });
  }

  async #rollWithoutStoring(notation: Notation, note: string | null): Promise<Roll> {
    const draft: RollDraft = {
      plan: {
        spec: specOfNotation(notation.canonical),
        draw: (random) => rollParsed(notation, random),
      },
      seatId: null,
      visibility: 'OPEN',
      note,
      idempotencyKey: null,
    };
    const roll = this.view.roll(makeRollOutsideTable(draft, environmentOf(this.dependencies)));
    this.dependencies.onRolled('notation');
    await this.pacing.spend(costOfRoll(roll));
    return roll;
  }

  async #submit(
    target: RollTarget,
    args: RollArguments,
    visibility: Visibility,
  ): Promise<WholeRollRecord[]> {
    const { seat } = this.access;
    if (!seat && visibility !== 'OPEN') this.access.permit('hide a roll');
    const options = {
      visibility,
      note: args.note ?? null,
      idempotencyKey: args.idempotencyKey ?? null,
    };
    const request = new RollRequest(target, seat, options, this.dependencies.clock());
    const { rolls, isRetry } = await this.storage.roll(request);
    for (const { id } of rolls) {
      if (this.#givenIds.has(id)) throw keyUsedTwice();
      this.#givenIds.add(id);
      if (!isRetry) this.dependencies.onRolled(target.kind);
    }
    return rolls;
  }
}

/** Two rolls of one request with the same key are a mistake, not a retry. */
const keyUsedTwice = () =>
  new DiceError(
    'IDEMPOTENCY_CONFLICT',
    'another roll of this request has the same idempotency key: give each roll its own',
    { argument: 'idempotencyKey' },
  );
