import { existing } from '../auth/access';
import { LIMITS } from '../core/limits';
import { priceOfRoll } from '../metering/roll-prices';
import type { LogEntry } from '../models/log-entry';
import type { RollableRecord, RollRecord, WholeRollRecord } from '../models/records';
import { Roll } from '../models/roll';
import type { Seat } from '../models/seat';
import type { Table } from '../models/table';
import type { Log } from '../storage/repositories/log.repository';
import { isWhole } from '../storage/repositories/roll-rows';
import type { LogExtent, Range, RollAddress } from '../storage/repositories/roll.repository';
import { isRecent, type LogCache } from './request/log-cache';
import { boundsOf, type PageBounds, type PageRequest, RollPage } from './request/pages';
import { Service } from './request/service';
import type { BatchRead, WholeRead } from './request/storage';

/** Leaves room to ask for both `edges` and `nodes`, with every field. */
const PAGE_BYTES = LIMITS.answerBytes * 0.45;
/** A roll that the caller may not see counts as this size, so that a page's length does not reveal its own. */
const HIDDEN_ROLL_BYTES = 500;
/** In values. It is charged first, so that nested pages are refused before they are read. */
const PRICE_OF_READING_A_ROLL = 5;

const EXTENTS_OF_SEATS: BatchRead<string, LogExtent> = {
  name: 'extents of seats',
  query: ({ rolls }, seatIds) => rolls.findExtentsOfSeats(seatIds),
  bytesOf: () => 0,
};

/** A table's log comes with the table as it has just been read, and can then use the cache. */
type OpenLog = Log & { table?: Table; isBrief?: boolean };

const logOf = (table: Table): OpenLog => ({ kind: 'table', id: table.id, table });

const numberIn = ({ kind }: Log, roll: RollRecord) =>
  (kind === 'table' ? roll.sequence : roll.sourceSequence)!;

/** Reads the rolls of tables, seats and things. */
export class HistoryService extends Service<{ logCache: LogCache }> {
  /** With `isBrief`, the page's rolls may have only their `BRIEF_FIELDS`. */
  pageOfTable(table: Table, request: PageRequest, isBrief: boolean): Promise<RollPage> {
    return this.#pageWithoutGaps({ ...logOf(table), isBrief }, table.rollCount, request);
  }

  pageOfSource({ id, rollCount }: RollableRecord, request: PageRequest): Promise<RollPage> {
    return this.#pageWithoutGaps({ kind: 'source', id }, rollCount, request);
  }

  /** A seat's rolls keep their numbers in its table's log, and are found by an index. */
  async pageOfSeat({ id, tableId }: Seat, request: PageRequest): Promise<RollPage> {
    const extent = await this.storage.readOne(EXTENTS_OF_SEATS, id);
    const bounds = boundsOf(id, extent, request);
    const { lowest, highest, size, isFromEnd } = bounds;
    const found = await this.#read(
      `${isFromEnd ? 'last' : 'first'} ${size} rolls of seats`,
      ({ rolls }, ranges) => rolls.findOfSeats(ranges, size, isFromEnd),
      [id, lowest, highest],
      Math.min(size, extent.count, highest - lowest + 1),
    );
    return this.#page({ kind: 'table', id: tableId }, bounds, found);
  }

  async findAtTable(table: Table, sequence: number): Promise<LogEntry | undefined> {
    const log = logOf(table);
    const [entry] = await this.#entriesOf(log, await this.#readRange(log, sequence, sequence));
    return entry;
  }

  /** The roll that a die or roller is showing, even if another has been made since it was read. */
  async findLastRoll(source: RollableRecord): Promise<Roll | undefined> {
    const { id, rollCount } = source;
    if (rollCount === 0 || this.view.isCovered(source)) return undefined;
    const record = await this.storage.load(({ rollsOfSources }) => rollsOfSources, [id, rollCount]);
    const [entry] = await this.#entriesOf({ kind: 'source', id }, record ? [record] : []);
    return entry instanceof Roll ? entry : undefined;
  }

  /** A roll at a table that a subscription has read, as the caller may see it. */
  async entryOf(table: Table, record: RollRecord): Promise<LogEntry> {
    const entries = await this.#entriesOf(logOf(table), [record]);
    await this.#loadSeats(entries, table);
    return entries[0]!;
  }

  findWeights({ weightsId }: Roll): Promise<number[] | undefined> | undefined {
    if (weightsId === null) return undefined;
    return this.storage.load(({ weights }) => weights, weightsId).then((list) => list?.weights);
  }

  /** A roll's totals and subtotals are worked out from its notation and dice, which takes time. */
  withTotals<T>(roll: Roll, read: () => T): T | Promise<T> {
    return this.pacing.spend(priceOfRoll(roll))?.then(read) ?? read();
  }

  /** A log is numbered without gaps, so any page is found by arithmetic, however long the log. */
  async #pageWithoutGaps(log: OpenLog, count: number, request: PageRequest): Promise<RollPage> {
    const extent = { count, first: 1, last: count };
    const bounds = boundsOf(log.id, extent, request);
    const { lowest, highest, size } = bounds;
    const found = await (bounds.isFromEnd
      ? this.#readRange(log, Math.max(lowest, highest - size + 1), highest)
      : this.#readRange(log, lowest, Math.min(highest, lowest + size - 1)));
    return this.#page(log, bounds, found);
  }

  async #page(log: OpenLog, bounds: PageBounds, found: RollRecord[]): Promise<RollPage> {
    const records = bounds.isFromEnd
      ? this.#fitting(found.reverse()).reverse()
      : this.#fitting(found);
    const entries = await this.#entriesOf(log, records);
    await this.#loadSeats(entries, log.table);
    const numbers = records.map((record) => numberIn(log, record));
    return new RollPage(bounds, entries, numbers);
  }

  /** Nearly every page asks for them, and is made far sooner when no field has to wait. */
  async #loadSeats(entries: LogEntry[], table?: Table): Promise<void> {
    const { logCache } = this.scope.dependencies;
    const seats = new Map<string | null, Seat | undefined>();
    const loads = [];
    for (const { seatId } of entries) {
      if (seatId === null || seats.has(seatId)) continue;
      const known = table && logCache.seat(table, seatId);
      seats.set(seatId, known);
      if (!known) loads.push(this.storage.load((loaders) => loaders.seats, seatId));
    }
    for (const seat of await Promise.all(loads)) {
      if (!seat) continue;
      seats.set(seat.id, seat);
      if (table) logCache.addSeat(table, seat);
    }
    for (const entry of entries) entry.loadedSeat = seats.get(entry.seatId);
  }

  /** As many of the first records as fit in a page, and at least one. */
  #fitting(records: RollRecord[]): RollRecord[] {
    let bytes = 0;
    return records.filter((record, index) => {
      bytes += this.view.maySee(record) ? record.size : HIDDEN_ROLL_BYTES;
      return index === 0 || bytes <= PAGE_BYTES;
    });
  }

  async #readRange(log: OpenLog, first: number, last: number): Promise<RollRecord[]> {
    const { logCache } = this.scope.dependencies;
    const { table } = log;
    const known = table ? logCache.rollsFrom(table, first, last) : [];
    this.pacing.charge(known.length * PRICE_OF_READING_A_ROLL, 0);
    await this.pacing.spend(known.length);

    const next = first + known.length;
    const isKept = table && isRecent(table, last);
    const isBrief = log.isBrief && !isKept;
    const rest = await this.#read(
      `${isBrief ? 'brief' : 'full'} rolls by ${log.kind}`,
      ({ rolls }, ranges) => rolls.findRanges(log.kind, ranges, isBrief),
      [log.id, next, last],
      last - next + 1,
    );
    if (isKept) logCache.addRolls(table, rest);
    return known.concat(rest);
  }

  async #read(
    name: string,
    query: BatchRead<Range, RollRecord[]>['query'],
    range: Range,
    count: number,
  ) {
    if (count <= 0) return [];
    this.pacing.charge(count * PRICE_OF_READING_A_ROLL, 0);
    return this.storage.readOne(
      { name, query, bytesOf: (records) => this.#bytesOf(records) },
      range,
    );
  }

  #bytesOf(records: RollRecord[]): number {
    let bytes = records.length * HIDDEN_ROLL_BYTES;
    for (const record of records) if (this.view.maySee(record)) bytes += record.content?.bytes ?? 0;
    return bytes;
  }

  /** Reads the content that large rolls came without, but only where the caller may see it. */
  async #entriesOf(log: Log, records: RollRecord[]): Promise<LogEntry[]> {
    const large = records.filter((record) => !isWhole(record) && this.view.maySee(record));
    const wholes = await Promise.all(large.map((record) => this.#readWhole(log, record)));
    return records.map((record) => {
      if (!this.view.maySee(record)) return this.view.hiddenRoll(record);
      return this.view.roll(
        isWhole(record) ? record : existing('roll', wholes[large.indexOf(record)]),
      );
    });
  }

  #readWhole(log: Log, record: RollRecord) {
    const read: WholeRead<RollRecord & { address: RollAddress }, WholeRollRecord> = {
      name: `large rolls by ${log.kind}`,
      find: ({ rolls }, wanted) =>
        rolls.findWhole(
          log.kind,
          wanted.map(({ address }) => address),
        ),
      sizeOf: ({ size }) => size,
      sizeOfStep: PAGE_BYTES,
      bytesOf: (whole) => this.#bytesOf([whole]),
    };
    return this.storage.readWhole(read, { ...record, address: [log.id, numberIn(log, record)] });
  }
}
