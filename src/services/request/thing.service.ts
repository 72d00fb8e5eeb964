import { randomUUID } from 'node:crypto';
import { existing } from '../../auth/access';
import type { Shown } from '../../auth/view';
import type { ThingKind, ThingRecord, ThingRecords } from '../../models/records';
import type { ThingRepositories } from '../../storage/repositories';
import { ALL_LISTS } from '../../storage/repositories/thing.repository';
import { THINGS } from '../../storage/things';
import { makeChange, tableIn } from './change';
import { idOf, type ThingLoaders } from './loaders';
import type { Transaction, WholeRead } from './storage';
import { assertRoomForThing } from './table-limits';
import { listRead, type RequestScope, Service } from './service';

const LIST_BYTES_IN_READ = 1_000_000;

/** The fields of one thing that need its long lists at the same time share one read. */
const listReads = new WeakMap<object, Promise<unknown>>();

/** Without a check of its scope, so only for an id that the caller is known to have a right to. */
export async function findThing<Kind extends ThingKind>(
  { storage, view }: RequestScope,
  kind: Kind,
  id: string,
) {
  const record = await storage.load((loaders: ThingLoaders) => loaders[kind], id);
  return record && view.thing(kind, record);
}

/** Finds, stores and deletes the things of one kind. */
export abstract class ThingService<Kind extends ThingKind> extends Service {
  protected abstract readonly kind: Kind;

  async findOne(id: string) {
    const thing = await findThing(this.scope, this.kind, id);
    return this.access.inScope(thing?.record) && thing;
  }

  /** The one that a roll refers to, which is in the roll's own scope. */
  findReferenced(id: string) {
    return findThing(this.scope, this.kind, id);
  }

  async findAtTable(tableId: string) {
    const read = listRead(this.kind, (repositories, tableIds: string[]) =>
      this.repositoryIn(repositories).findAtTables(tableIds),
    );
    const records = await this.storage.readOne(read, tableId);
    return records.map((record) => this.view.thing(this.kind, record));
  }

  /** The same thing, with the long lists that were left out when it was read. */
  withLists<Thing extends Shown[ThingKind]>(thing: Thing): Thing | Promise<Thing> {
    if (thing.record.unreadBytes === 0) return thing;
    if (!listReads.has(thing)) {
      const read = this.#readLists(thing.record).finally(() => listReads.delete(thing));
      listReads.set(thing, read);
    }
    return listReads.get(thing) as Promise<Thing>;
  }

  async #readLists(record: ThingRecord) {
    const read: WholeRead<ThingRecord, ThingRecords[Kind]> = {
      name: `lists of ${this.kind}`,
      find: (repositories, wanted) =>
        this.repositoryIn(repositories).findMany(wanted.map(idOf), ALL_LISTS),
      sizeOf: ({ unreadBytes }) => unreadBytes,
      sizeOfStep: LIST_BYTES_IN_READ,
      bytesOf: (_, { unreadBytes }) => unreadBytes,
    };
    const whole = existing(THINGS[this.kind].one, await this.storage.readWhole(read, record));
    return this.view.thing(this.kind, this.addLists(record, whole));
  }

  /** `whole` was read after `record`, and may have been rolled in between. */
  protected addLists(_record: ThingRecord, whole: ThingRecords[Kind]): ThingRecords[Kind] {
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
      answer: async (transaction, id) =>
        this.view.thing(this.kind, await this.findToChange(transaction, id)),
    });
  }

  /** What the record of every new thing starts from. */
  protected newThing(): ThingRecord {
    return { id: randomUUID(), tableId: this.access.tableId, unreadBytes: 0 };
  }

  protected store(record: ThingRecords[Kind]) {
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
