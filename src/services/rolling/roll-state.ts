import type {
  RollableKind,
  RollableRecord,
  RollableRecords,
  ThingRecords,
  WholeRollRecord,
} from '../../models/records';
import type { Seat } from '../../models/seat';
import type { Repositories, ThingRepositories } from '../../storage/repositories';
import type { RollKey } from '../../storage/repositories/roll-rows';
import type { RollAddress } from '../../storage/repositories/roll.repository';
import type { TableWithSecrets } from '../../storage/repositories/secret.repository';
import { ALL_LISTS } from '../../storage/repositories/thing.repository';
import { findKeyUses, type KeyUse } from '../request/idempotency';
import { keyOfAddress } from '../request/loaders';
import type { RollRequest } from './roll-request';

/** Longer lists are read in a second step, so that a batch of 100 things stays small. */
const FIRST_READ_LIST_BYTES = 8_000;
/** The most that one request may read of long lists. */
export const MAX_LIST_BYTES = 16_000_000;
/** A batch that has read this much of long lists takes no more requests that need them. */
const BATCH_LIST_BYTES = 1_000_000;

/** Things of any kind, by id. */
export class RollableSet {
  readonly #kinds = new Map<RollableKind, Map<string, RollableRecord>>();

  get<Kind extends RollableKind>(kind: Kind, id: string) {
    return this.#kinds.get(kind)?.get(id) as RollableRecords[Kind] | undefined;
  }

  set(kind: RollableKind, record: RollableRecord): void {
    const records = this.#kinds.get(kind) ?? new Map<string, RollableRecord>();
    this.#kinds.set(kind, records.set(record.id, record));
  }

  /** Adds the things of these requests, or replaces them, with one statement for each kind. */
  read(repositories: ThingRepositories, requests: RollRequest[], maxListBytes: number) {
    const things = requests.flatMap(({ target }) => target.things ?? []);
    const reads = distinct(things.map(({ kind }) => kind)).map(async (kind) => {
      const ids = distinct(things.flatMap((each) => (each.kind === kind ? each.ids : [])));
      for (const record of await repositories[kind].findMany(ids, maxListBytes)) {
        this.set(kind, record);
      }
    });
    return Promise.all(reads);
  }

  saveRolled(repositories: ThingRepositories, now: number) {
    const save = <Kind extends RollableKind>(kind: Kind, records: RollableRecord[]) =>
      repositories[kind].saveRolled(records as ThingRecords[Kind][], now);
    return Promise.all([...this.#kinds].map(([kind, byId]) => save(kind, [...byId.values()])));
  }

  /** Those of a request whose long lists have not been read. */
  withoutLists({ target: { things } }: RollRequest): RollableRecord[] {
    const records = things?.ids.flatMap((id) => this.get(things.kind, id) ?? []) ?? [];
    return records.filter(({ unreadBytes }) => unreadBytes > 0);
  }
}

/** All that a batch of rolls needs from storage. Each decision brings it up to date for the next. */
export interface RollState {
  /** The callers' seats as they are now, and the other seats that rolls may belong to. */
  seats: Map<string, Seat>;
  tables: Map<string, TableWithSecrets>;
  things: RollableSet;
  /** What the requests' keys have already been used for, by `nameOfKey`. */
  keyUses: Map<string, KeyUse>;
  /** Keys whose rolls have expired, but have not been deleted yet. */
  expiredKeys: RollKey[];
  /** The rolls that requests start from, by `keyOfAddress`, and which of them have been rerolled. */
  earlierRolls: Map<string, WholeRollRecord>;
  rerolled: Set<string>;
}

const distinct = <T>(values: T[]) => [...new Set(values)];

/**
 * One statement for each kind of thing that the requests need, however many they are. They all
 * start together, so on PostgreSQL they share one round trip.
 */
export async function readRollState(
  repositories: Repositories,
  requests: RollRequest[],
  now: number,
): Promise<RollState> {
  const { seats, tables, rolls } = repositories;
  const callers = requests.flatMap(({ seat }) => seat ?? []);
  const addresses = requests.flatMap(({ seat, target }): RollAddress[] =>
    seat && target.earlierRoll !== undefined ? [[seat.tableId, target.earlierRoll]] : [],
  );
  const namedSeatIds = requests.flatMap(({ options }) => options.forSeatId ?? []);
  const things = new RollableSet();
  const [seated, foundTables, keys, earlierRolls, rerolled] = await Promise.all([
    seats.findMany(distinct([...callers.map(({ id }) => id), ...namedSeatIds])),
    tables.findWithSecrets(distinct(callers.map(({ tableId }) => tableId))),
    findKeyUses(
      repositories,
      requests.flatMap(({ key }) => key ?? []),
      now,
    ),
    rolls.findWhole('table', addresses),
    rolls.findRerolled(addresses),
    things.read(repositories, requests, FIRST_READ_LIST_BYTES),
  ]);
  // A host may reroll the roll of a seat that has not been read yet.
  const earlierSeatIds = earlierRolls.map(({ seatId }) => seatId!);
  seated.push(
    ...(await seats.findMany(
      earlierSeatIds.filter((id) => !seated.some((seat) => seat.id === id)),
    )),
  );
  return {
    seats: new Map(seated.map((seat) => [seat.id, seat])),
    tables: new Map(foundTables.map((table) => [table.id, table])),
    things,
    keyUses: keys.keyUses,
    expiredKeys: keys.expiredKeys,
    earlierRolls: new Map(
      earlierRolls.map((roll) => [keyOfAddress([roll.tableId!, roll.sequence!]), roll]),
    ),
    rerolled: new Set(rerolled.map(keyOfAddress)),
  };
}

/**
 * Reads the long lists that `readRollState` left out, for as many of the requests as fit in memory
 * together. Returns those requests, which include the first.
 */
export async function readLongLists(
  repositories: Repositories,
  { things }: RollState,
  requests: RollRequest[],
): Promise<RollRequest[]> {
  const counted = new Set<RollableRecord>();
  let [bytes, count] = [0, 0];
  for (const request of requests) {
    for (const record of things.withoutLists(request)) {
      if (!counted.has(record)) bytes += record.unreadBytes;
      counted.add(record);
    }
    if (bytes > (count === 0 ? MAX_LIST_BYTES : BATCH_LIST_BYTES)) break;
    count++;
  }
  const toRead = requests.slice(0, count).filter((each) => things.withoutLists(each).length > 0);
  await things.read(repositories, toRead, ALL_LISTS);
  // A first request that is too large by itself goes on without its lists, to be refused.
  return requests.slice(0, Math.max(count, 1));
}
