import DataLoader from 'dataloader';
import type { SeatFinder } from '../../auth/authenticator';
import { type ThingKind, type ThingRecord, type ThingRecords } from '../../models/records';
import type { Repositories, ThingRepositories } from '../../storage/repositories';
import type { RollAddress } from '../../storage/repositories/roll.repository';
import { THING_KINDS } from '../../storage/things';

export type Loader<Value, Key = string> = DataLoader<Key, Value | undefined>;

/** Two keys are the same if they print the same. */
function loaderOf<Value, Key extends string | RollAddress = string>(
  findMany: (keys: Key[]) => Promise<Value[]>,
  keyOf: (value: Value) => Key,
  maxBatchSize = 5_000,
): Loader<Value, Key> {
  return new DataLoader(
    async (keys) => {
      const found = await findMany([...new Map(keys.map((key) => [String(key), key])).values()]);
      const byKey = new Map(found.map((value) => [String(keyOf(value)), value]));
      return keys.map((key) => byKey.get(String(key)));
    },
    { cache: false, maxBatchSize, batchScheduleFn: setImmediate },
  );
}

/** A list can have 10,000 weights. All else that is loaded is small. */
const MAX_WEIGHT_LISTS = 200;

export const idOf = ({ id }: { id: string }) => id;

export type ThingLoaders = { [Kind in ThingKind]: Loader<ThingRecords[Kind]> };

const thingLoadersOf = (repositories: ThingRepositories) =>
  Object.fromEntries(
    THING_KINDS.map((kind) => [
      kind,
      loaderOf<ThingRecord>((ids) => repositories[kind].findMany(ids), idOf),
    ]),
  ) as ThingLoaders;

/**
 * They gather the look-ups that all requests make in one pass of the event loop into one query
 * each. They keep no cache, which would go stale. Requests share what they load, so it must never
 * be changed.
 */
export const createLoaders = (repositories: Repositories) => {
  const { dice, rolls, seats, secrets, tables } = repositories;
  return {
    ...thingLoadersOf(repositories),
    seats: loaderOf((ids) => seats.findMany(ids), idOf),
    tables: loaderOf((ids) => tables.findMany(ids), idOf),
    weights: loaderOf((ids) => dice.findWeights(ids), idOf, MAX_WEIGHT_LISTS),
    seatsByToken: loaderOf(
      (hashes) => seats.findActiveByTokens(hashes),
      ({ hash }) => hash,
    ),
    tablesByExternalId: loaderOf(
      (externalIds) => tables.findByExternalIds(externalIds),
      (table) => table.externalId!,
    ),
    publishedSecrets: loaderOf(
      (commitments) => secrets.findPublished(commitments),
      (secret) => secret.commitment,
    ),
    rollsOfSources: loaderOf(
      (addresses: RollAddress[]) => rolls.findMany('source', addresses),
      (roll) => [roll.sourceId!, roll.sourceSequence!] as const,
    ),
  };
};

export type Loaders = ReturnType<typeof createLoaders>;

export const seatFinderOf = ({ seats, seatsByToken }: Loaders): SeatFinder => ({
  byToken: async (hash) => (await seatsByToken.load(hash))?.seat,
  byId: (id) => seats.load(id).then((seat) => (seat?.isRemoved ? undefined : seat)),
});
