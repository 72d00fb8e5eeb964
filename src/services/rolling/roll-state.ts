import type { RollableKind, RollableRecord, RollableRecords } from '../../models/records';
import type { Seat } from '../../models/seat';
import type { Repositories } from '../../storage/repositories';
import type { RollKey } from '../../storage/repositories/roll-rows';
import type { RollAddress } from '../../storage/repositories/roll.repository';
import type { TableWithSecrets } from '../../storage/repositories/secret.repository';
import { ALL_LISTS } from '../../storage/repositories/thing.repository';
import { findKeyUses, type KeyUse } from '../request/idempotency';
import type { RollRequest } from './roll-request';
import type { EarlierRoll } from './targets/target';

/** Longer lists are read in a second step, so that a batch of 100 things stays small. */
const FIRST_READ_LIST_BYTES = 8_000;
/** The most that one request may read of long lists. */
export const MAX_LIST_BYTES = 16_000_000;
/** A batch that has read this much of long lists takes no more requests that need them. */
const BATCH_LIST_BYTES = 1_000_000;

export interface Rollable {
  kind: RollableKind;
  record: RollableRecord;
}

/** All that a batch of rolls needs from storage. Each decision brings it up to date for the next. */
export interface RollState {
  /** The callers' seats as they are now, and the other seats that rolls may belong to. */
  seats: Map<string, Seat>;
  tables: Map<string, TableWithSecrets>;
  things: Map<string, Rollable>;
  /** What the requests' keys have already been used for, by `nameOfKey`. */
  keyUses: Map<string, KeyUse>;
  /** Keys whose rolls have expired, but have not been deleted yet. */
  expiredKeys: RollKey[];
  /** The rolls that requests start from, by their addresses as text. */
  earlierRolls: Map<string, EarlierRoll>;
}

export const distinct = <T>(values: T[]) => [...new Set(values)];

const addressOfEarlierRoll = ({ seat, target }: RollRequest): RollAddress | undefined =>
  seat && target.earlierRoll !== undefined ? [seat.tableId, target.earlierRoll] : undefined;

export function earlierRollOf({ earlierRolls }: RollState, request: RollRequest) {
  const address = addressOfEarlierRoll(request);
  return address && earlierRolls.get(String(address));
}

export function thingOf<Kind extends RollableKind>({ things }: RollState, kind: Kind, id: string) {
  const thing = things.get(id);
  return thing?.kind === kind ? (thing.record as RollableRecords[Kind]) : undefined;
}

/** The things of a request whose long lists have not been read. */
export function withoutLists(state: RollState, { target: { things } }: RollRequest) {
  const records = things?.ids.flatMap((id) => thingOf(state, things.kind, id) ?? []) ?? [];
  return records.filter(({ unreadBytes }) => unreadBytes > 0);
}

async function readThings(
  repositories: Repositories,
  requests: RollRequest[],
  maxListBytes: number,
) {
  const things = requests.flatMap(({ target }) => target.things ?? []);
  const reads = distinct(things.map(({ kind }) => kind)).map(async (kind) => {
    const ids = distinct(things.flatMap((each) => (each.kind === kind ? each.ids : [])));
    const records = await repositories[kind].findMany(ids, maxListBytes);
    return records.map((record): [string, Rollable] => [record.id, { kind, record }]);
  });
  return new Map((await Promise.all(reads)).flat());
}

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
  const addresses = requests.map(addressOfEarlierRoll).filter((address) => address !== undefined);
  const namedSeatIds = requests.flatMap(({ options }) => options.forSeatId ?? []);
  const seatIds = distinct([...callers.map(({ id }) => id), ...namedSeatIds]);
  const keys = requests.flatMap(({ key }) => key ?? []);
  const [seated, foundTables, { keyUses, expiredKeys }, earlier, rerolled, things] =
    await Promise.all([
      seats.findMany(seatIds),
      tables.findWithSecrets(distinct(callers.map(({ tableId }) => tableId))),
      findKeyUses(repositories, keys, now),
      rolls.findWhole('table', addresses),
      rolls.findRerolled(addresses),
      readThings(repositories, requests, FIRST_READ_LIST_BYTES),
    ]);
  // A host may reroll the roll of a seat that has not been read yet.
  const otherSeatIds = earlier.map(({ seatId }) => seatId!).filter((id) => !seatIds.includes(id));
  seated.push(...(await seats.findMany(otherSeatIds)));

  const earlierRolls = new Map<string, EarlierRoll>();
  const rerolledKeys = rerolled.map(String);
  for (const roll of earlier) {
    const key = String([roll.tableId!, roll.sequence!]);
    earlierRolls.set(key, { roll, isRerolled: rerolledKeys.includes(key) });
  }
  const byId = <T extends { id: string }>(all: T[]) => new Map(all.map((each) => [each.id, each]));
  return {
    seats: byId(seated),
    tables: byId(foundTables),
    things,
    keyUses,
    expiredKeys,
    earlierRolls,
  };
}

/**
 * Reads the long lists that `readRollState` left out, for as many of the requests as fit in memory
 * together. Returns those requests, which include the first.
 */
export async function readLongLists(
  repositories: Repositories,
  state: RollState,
  requests: RollRequest[],
) {
  const counted = new Set<RollableRecord>();
  let [bytes, count] = [0, 0];
  for (const request of requests) {
    for (const record of withoutLists(state, request)) {
      if (!counted.has(record)) bytes += record.unreadBytes;
      counted.add(record);
    }
    if (bytes > (count === 0 ? MAX_LIST_BYTES : BATCH_LIST_BYTES)) break;
    count++;
  }
  const toRead = requests.slice(0, count).filter((each) => withoutLists(state, each).length > 0);
  for (const [id, whole] of await readThings(repositories, toRead, ALL_LISTS))
    state.things.set(id, whole);
  // A first request that is too large by itself goes on without its lists, to be refused.
  return requests.slice(0, Math.max(count, 1));
}
