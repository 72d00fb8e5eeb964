import { randomUUID } from 'node:crypto';
import { notFound } from '../../auth/access';
import type { ThingKind, ThingRecord, ThingRecords } from '../../models/records';
import type { ThingRepositories } from '../../storage/repositories';
import { firstUpTo } from '../../storage/repositories/lists';
import { ALL_LISTS } from '../../storage/repositories/thing.repository';
import { THINGS } from '../../storage/things';
import { makeChange, tableIn } from './change';
import type { ThingLoaders } from './loaders';
import type { Transaction } from './storage';
import { assertRoomForThing } from './table-limits';
import { listRead, Service } from './service';

const LIST_BYTES_IN_READ = 1_000_000;

/** The fields of one thing that need its long lists at the same time share one read. */
const listReads = new WeakMap<object, Promise<unknown>>();

/** Finds, stores and deletes the things of one kind. `Shown` is the class that a caller gets. */
export abstract class ThingService<
  Kind extends ThingKind,
  Shown extends { record: ThingRecords[Kind] },
> extends Service {
  protected abstract readonly kind: Kind;

  protected abstract show(record: ThingRecords[Kind]): Shown;

  async findOne(id: string): Promise<Shown | undefined> {
    const record = this.access.inScope(await this.#load(id));
    return record && this.show(record);
  }

  /** Without a check of its scope, so only for an id that the caller is known to have a right to. */
  async findReferenced(id: string): Promise<Shown | undefined> {
    const record = await this.#load(id);
    return record && this.show(record);
  }

  #load(id: string) {
    return this.storage.load((loaders: ThingLoaders) => loaders[this.kind], id);
  }

  async findAtTable(tableId: string): Promise<Shown[]> {
    const read = listRead(this.kind, (repositories, tableIds: string[]) =>
      this.repositoryIn(repositories).findAtTables(tableIds),
    );
    const records = await this.storage.readOne(read, tableId);
    return records.map((record) => this.show(record));
  }

  /** The same thing, with the long lists that were left out when it was read. */
  withLists(thing: Shown): Shown | Promise<Shown> {
    if (thing.record.unreadBytes === 0) return thing;
    const reads = listReads as WeakMap<Shown, Promise<Shown>>;
    if (!reads.has(thing)) {
      const read = this.#readLists(thing.record).finally(() => reads.delete(thing));
      reads.set(thing, read);
    }
    return reads.get(thing)!;
  }

  async #readLists(record: ThingRecords[Kind]): Promise<Shown> {
    const { whole } = await this.storage.readOne(
      {
        name: `lists of ${this.kind}`,
        query: async (repositories, records: ThingRecord[]) => {
          const some = firstUpTo(records, LIST_BYTES_IN_READ, ({ unreadBytes }) => unreadBytes);
          const ids = some.map(({ id }) => id);
          const found = await this.repositoryIn(repositories).findMany(ids, ALL_LISTS);
          const byId = new Map(found.map((each) => [each.id, each]));
          return some.map(({ id, unreadBytes }) => ({ whole: byId.get(id), unreadBytes }));
        },
        bytesOf: ({ unreadBytes }) => unreadBytes,
      },
      record,
    );
    if (!whole) throw notFound(THINGS[this.kind].one);
    return this.show(this.addLists(record, whole));
  }

  /** `whole` was read after `record`, and may have been rolled in between. */
  protected addLists(_record: ThingRecords[Kind], whole: ThingRecords[Kind]): ThingRecords[Kind] {
    return whole;
  }

  delete(id: string): Promise<string> {
    return makeChange(this.scope, {
      thingId: id,
      apply: async (transaction) => {
        const { tableId } = await this.findToChange(transaction, id);
        this.access.permit('delete');
        await this.repositoryIn(transaction).delete(id);
        // At a table, its rolls stay in the table's log.
        if (tableId === null) await transaction.logs.discard({ kind: 'source', id });
        return id;
      },
      answer: () => id,
    });
  }

  /** Locks `thingId`, and answers with the thing whose id `apply` gives. */
  protected change(thingId: string, apply: (transaction: Transaction) => Promise<string>) {
    return makeChange(this.scope, {
      thingId,
      apply,
      answer: async (transaction, id) => this.show(await this.findToChange(transaction, id)),
    });
  }

  /** What the record of every new thing starts from. */
  protected newThing(): ThingRecord {
    return { id: randomUUID(), tableId: this.access.tableId, unreadBytes: 0 };
  }

  protected store(record: ThingRecords[Kind]): Promise<Shown> {
    return this.change(record.id, (transaction) => this.insert(transaction, record));
  }

  /** Gives the thing's id. */
  protected async insert(transaction: Transaction, record: ThingRecords[Kind]): Promise<string> {
    const { seat, isPlayer } = this.access;
    if (seat) {
      const { playersMayCreate } = await tableIn(transaction, seat.tableId);
      this.access.permitByRule('create dice, rollers or factories', playersMayCreate);
      await assertRoomForThing(transaction, this.kind, seat);
    }
    this.pacing.countStored(Buffer.byteLength(JSON.stringify(record)));
    const playerId = seat && isPlayer ? seat.id : null;
    await this.repositoryIn(transaction).insert(record, playerId, transaction.now);
    return record.id;
  }

  protected async findToChange(transaction: Transaction, id: string, maxListBytes?: number) {
    const record = await this.repositoryIn(transaction).findOne(id, maxListBytes);
    return this.access.found(THINGS[this.kind].one, record);
  }

  protected repositoryIn(repositories: ThingRepositories): ThingRepositories[Kind] {
    return repositories[this.kind];
  }
}
