// A batch of rolls, in one transaction: read once, decide each request in turn, write once.
import { priceOfRoll } from '../../metering/roll-prices';
import type { RollableKind, ThingRecords, WholeRollRecord } from '../../models/records';
import type { Seat } from '../../models/seat';
import type { Repositories, ThingRepositories } from '../../storage/repositories';
import type { RollKey } from '../../storage/repositories/roll-rows';
import { nameOfKey } from '../request/idempotency';
import { decideRoll, type RollDecision } from './decide-roll';
import type { RollEnvironment } from './make-roll';
import type { RollOutcome, RollRequest } from './roll-request';
import {
  distinct,
  earlierRollOf,
  readLongLists,
  readRollState,
  type RollState,
  withoutLists,
} from './roll-state';

/** About 20,000 dice. Past it a batch ends, so that it never holds the event loop for long. */
const MAX_BATCH_VALUES = 50_000;
/** A request that may take longer goes after the others. */
const MAX_LIGHT_NANOSECONDS = 100_000;

export type BatchResults = Map<RollRequest, PromiseSettledResult<RollOutcome>>;

/** Light requests go first. Those that there was no time or room for are left out of the results. */
export async function rollBatch(
  repositories: Repositories,
  requests: RollRequest[],
  environment: RollEnvironment,
): Promise<BatchResults> {
  const state = await readRollState(repositories, requests, environment.now);
  const heavy = requests.filter(
    (request) =>
      withoutLists(state, request).length > 0 ||
      (request.target.nanoseconds?.(earlierRollOf(state, request)) ?? 0) > MAX_LIGHT_NANOSECONDS,
  );
  const light = requests.filter((request) => !heavy.includes(request));
  const heavyThatFit = await readLongLists(repositories, state, heavy);

  const changes = new Changes(state);
  const results: BatchResults = new Map();
  for (const request of [...light, ...heavyThatFit]) {
    try {
      const decision = decideRoll(state, request, environment);
      if (!decision.isRetry) changes.add(decision, request);
      results.set(request, { status: 'fulfilled', value: decision });
    } catch (reason) {
      // A refused request has changed nothing, so the others go on.
      results.set(request, { status: 'rejected', reason });
    }
    if (changes.values > MAX_BATCH_VALUES) break;
  }

  await changes.write(repositories, environment.now);
  return results;
}

/** What a batch has decided so far. */
class Changes {
  values = 0;
  readonly #rolls: { roll: WholeRollRecord; key?: RollKey }[] = [];
  readonly #claimedSeats: Seat[] = [];

  constructor(private readonly state: RollState) {}

  /** Keeps a decision to be written, and shows it to the requests that are decided after it. */
  add({ rolls, table, seat, things }: RollDecision, request: RollRequest): void {
    const { state } = this;
    const { key } = request;
    if (key) state.keyUses.set(nameOfKey(key), { fingerprint: key.fingerprint, rolls });
    for (const roll of rolls) {
      this.#rolls.push({ roll, key: roll === rolls[0] ? key : undefined });
      this.values += priceOfRoll(roll.content);
      if (roll.content.rerollOf !== null) earlierRollOf(state, request)!.isRerolled = true;
    }
    if (seat?.isUnclaimed) {
      // It is alone at its table, so it is the caller's, and this is its first change.
      seat = { ...seat, isUnclaimed: false, tokenHash: request.seat!.tokenHash };
      this.#claimedSeats.push(seat);
    }
    if (seat) state.seats.set(seat.id, seat);
    if (table) state.tables.set(table.id, table);
    for (const thing of things) state.things.set(thing.record.id, thing);
  }

  /** On PostgreSQL, statements that start together share a round trip. An empty list makes none. */
  async write(repositories: Repositories, now: number): Promise<void> {
    const { rolls, tables, secrets, seats } = repositories;
    const { state } = this;
    if (state.expiredKeys.length > 0) await rolls.deleteByKeys(state.expiredKeys);
    for (const seat of this.#claimedSeats) await seats.saveWithOneToken(seat);

    const rolledTables = this.#rolled(state.tables, 'tableId');
    const things = this.#rolled(state.things, 'sourceId');
    function saveThings<Kind extends RollableKind>(kind: Kind) {
      const records = things.flatMap((each) => (each.kind === kind ? each.record : []));
      return (repositories as ThingRepositories)[kind].saveRolled(
        records as ThingRecords[Kind][],
        now,
      );
    }
    await Promise.all([
      rolls.insert(this.#rolls),
      ...distinct(things.map(({ kind }) => kind)).map(saveThings),
      secrets.saveFirstOfEra(rolledTables),
      tables.saveRolled(rolledTables, now),
      seats.saveRolled(this.#rolled(state.seats, 'seatId')),
    ]);
  }

  /** A roll changes just the table, seat and thing that it names. */
  #rolled<T>(all: Map<string, T>, field: 'tableId' | 'seatId' | 'sourceId'): T[] {
    return distinct(this.#rolls.flatMap(({ roll }) => roll[field] ?? [])).map((id) => all.get(id)!);
  }
}
