import { notFound, seatIsGone } from '../auth/access';
import { badInput, DiceError } from '../core/errors';
import { isLongerThan } from '../core/limits';
import { type NotationOptions, parseNotation, readNotation } from '../core/notation';
import { rollSpec, specOfNotation } from '../core/roll-spec';
import type { HiddenRoll, Visibility } from '../models/log-entry';
import type { WholeRollRecord } from '../models/records';
import type { Roll } from '../models/roll';
import type { RollKey } from '../storage/repositories/roll-rows';
import { isId } from '../storage/repositories/sql';
import { DAY_MS, type RollKind } from './dependencies';
import { noSuchRoll } from './rolling/decide-roll';
import { environmentOf } from './rolling/environment';
import { makeRollOutsideTable, type RollDraft } from './rolling/make-roll';
import { costOfRoll } from './rolling/roll-cost';
import { fingerprintOf, type RollTarget, SERVER_WIDE } from './rolling/roll-request';
import { Service } from './service';

const MIN_SERVER_WIDE_KEY_LENGTH = 16;

const METRIC_KINDS: Record<RollTarget['kind'], RollKind> = {
  die: 'die',
  dice: 'die',
  roller: 'roller',
  notation: 'notation',
  reroll: 'notation',
};

export interface RollOptions {
  note?: string | null;
  idempotencyKey?: string | null;
  hidden?: boolean | null;
}

export interface NotationInput extends NotationOptions {
  notation: string;
}

export const ascendingOnce = (numbers: number[]) => [...new Set(numbers)].sort((a, b) => a - b);

/** Makes and reveals rolls. Reading them is `HistoryService`'s. */
export class RollService extends Service {
  /** The rolls that this request has been given so far. */
  readonly #givenIds = new Set<string>();

  async roll(target: RollTarget, options: RollOptions): Promise<Roll[]> {
    const records = await this.#submit(target, options, options.hidden ? 'HIDDEN' : 'OPEN');
    return records.map((record) => this.view.roll(record));
  }

  async rollNotation(input: NotationInput, options: RollOptions): Promise<Roll> {
    const target = targetOfNotation(input, options);
    if (!this.access.seat && options.idempotencyKey == null && !options.hidden) {
      return this.#rollWithoutStoring(target.notation, options.note ?? null);
    }
    const [roll] = await this.roll(target, options);
    return roll!;
  }

  async rollBlind(input: NotationInput, options: RollOptions): Promise<HiddenRoll> {
    const [record] = await this.#submit(targetOfNotation(input, options), options, 'BLIND');
    return this.view.hiddenRoll(record!);
  }

  async reroll(sequence: number, dieNumbers: number[], options: RollOptions): Promise<Roll> {
    this.access.permitSeat('reroll');
    const target = { kind: 'reroll', sequence, dieNumbers: ascendingOnce(dieNumbers) } as const;
    const [roll] = await this.roll(target, options);
    return roll!;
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

  async #rollWithoutStoring(notation: string, note: string | null): Promise<Roll> {
    const spec = specOfNotation(notation);
    const draft: RollDraft = {
      spec,
      draw: (random) => rollSpec(spec, random),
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
    options: RollOptions,
    visibility: Visibility,
  ): Promise<WholeRollRecord[]> {
    const { seat } = this.access;
    if (!seat && visibility !== 'OPEN') this.access.permit('hide a roll');
    const note = options.note ?? null;
    const key = this.#keyOf(target, options.idempotencyKey, note, visibility);
    const { rolls, isRetry } = await this.storage.roll({ target, seat, visibility, note, key });

    for (const { id } of rolls) {
      if (this.#givenIds.has(id)) throw keyUsedTwice();
      this.#givenIds.add(id);
      if (!isRetry) this.dependencies.onRolled(METRIC_KINDS[target.kind]);
    }
    return rolls;
  }

  #keyOf(
    target: RollTarget,
    key: string | null | undefined,
    note: string | null,
    visibility: Visibility,
  ): RollKey | undefined {
    if (key == null) return undefined;
    const { seat } = this.access;
    const isStoredForADay = !seat && target.kind === 'notation';
    return {
      scope: seat?.id ?? scopeOutsideTable(target, key),
      key,
      fingerprint: fingerprintOf(target, note, visibility),
      expiresAt: isStoredForADay ? this.dependencies.clock() + DAY_MS : null,
    };
  }
}

function scopeOutsideTable(target: RollTarget, key: string): string {
  if ('id' in target) {
    if (isId(target.id)) return target.id;
    throw notFound(target.kind === 'die' ? 'die' : 'dice roller');
  }
  if (isLongerThan(key, MIN_SERVER_WIDE_KEY_LENGTH - 1)) return SERVER_WIDE;
  throw badInput(
    'outside a table all callers share the keys of rollNotation and rollDice, so a key needs at ' +
      `least ${MIN_SERVER_WIDE_KEY_LENGTH} characters: a UUID suits`,
    { argument: 'idempotencyKey' },
  );
}

/** Two rolls of one request with the same key are a mistake, not a retry. */
const keyUsedTwice = () =>
  new DiceError(
    'IDEMPOTENCY_CONFLICT',
    'another roll of this request has the same idempotency key: give each roll its own',
    { argument: 'idempotencyKey' },
  );

function targetOfNotation(
  { notation: text, dialect, attributes }: NotationInput,
  { idempotencyKey }: RollOptions,
): RollTarget & { kind: 'notation' } {
  try {
    return { kind: 'notation', notation: parseNotation(text, { dialect, attributes }).canonical };
  } catch (error) {
    if (!(error instanceof DiceError) || idempotencyKey == null || dialect) throw error;
    // The key may be that of a roll made before the checks on new input refused this text.
    try {
      return { kind: 'notation', notation: readNotation(text).canonical, unlessRetry: error };
    } catch {
      throw error;
    }
  }
}
