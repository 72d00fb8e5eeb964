import { randomUUID } from 'node:crypto';
import { notFound } from '../auth/access';
import { NOUNS, type ThingKind, type ThingRecord, type ThingRecords } from '../models/records';
import type { ThingRepositories } from '../storage/repositories';
import { ALL_LISTS } from '../storage/repositories/thing.repository';
import type { Loader } from './loaders';
import type { Transaction } from './request-storage';
import { assertRoomAtTable, bytesOfRecords, Service } from './service';

type ThingLoaders = { [Kind in ThingKind]: Loader<ThingRecords[Kind]> };

/** Finds, stores and deletes the things of one kind. `Shown` is the class that a caller gets. */
export abstract class ThingService<
  Kind extends ThingKind,
  Shown extends { record: ThingRecords[Kind] },
> extends Service {
  protected abstract readonly kind: Kind;
  /** The fields of one thing that need its long lists at the same time share one read. */
  #listReads: Map<Shown, Promise<Shown>> | undefined;

  protected abstract show(record: ThingRecords[Kind]): Shown;

  async findOne(id: string): Promise<Shown | undefined> {
    const loaded = await this.storage.load((loaders: ThingLoaders) => loaders[this.kind], id);
    const record = this.access.inScope(loaded);
    return record && this.show(record);
  }

  async findAtTable(tableId: string): Promise<Shown[]> {
    const records = await this.storage.read(
      (repositories) => this.repositoryIn(repositories).findAtTable(tableId),
      bytesOfRecords,
    );
    return records.map((record) => this.show(record));
  }

  /** The same thing, with the long lists that were left out when it was read. */
  withLists(thing: Shown): Shown | Promise<Shown> {
    if (thing.record.unreadBytes === 0) return thing;
    const reads = (this.#listReads ??= new Map<Shown, Promise<Shown>>());
    if (!reads.has(thing)) {
      const read = this.#readLists(thing.record).finally(() => reads.delete(thing));
      reads.set(thing, read);
    }
    return reads.get(thing)!;
  }

  async #readLists(record: ThingRecords[Kind]): Promise<Shown> {
    const whole = await this.storage.read(
      (repositories) => this.repositoryIn(repositories).findOne(record.id, ALL_LISTS),
      () => record.unreadBytes,
    );
    if (!whole) throw notFound(NOUNS[this.kind].one);
    return this.show(this.addLists(record, whole));
  }

  /** `whole` was read after `record`, and may have been rolled in between. */
  protected addLists(_record: ThingRecords[Kind], whole: ThingRecords[Kind]): ThingRecords[Kind] {
    return whole;
  }

  delete(id: string): Promise<string> {
    return this.write(id, async (transaction) => {
      const { tableId } = await this.findToChange(transaction, id);
      this.access.permit('delete');
      await this.repositoryIn(transaction).delete(id);
      // At a table, its rolls stay in the table's log.
      if (tableId === null) await transaction.logs.discard({ kind: 'source', id });
      return id;
    });
  }

  /** What the record of every new thing starts from. */
  protected newThing(): ThingRecord {
    return { id: randomUUID(), tableId: this.access.tableId, unreadBytes: 0 };
  }

  protected store(record: ThingRecords[Kind]): Promise<Shown> {
    return this.write(record.id, (transaction) => this.insert(transaction, record));
  }

  protected async insert(transaction: Transaction, record: ThingRecords[Kind]): Promise<Shown> {
    this.access.permit('create dice, rollers or factories');
    const repository = this.repositoryIn(transaction);
    if (record.tableId) {
      assertRoomAtTable(await repository.countAtTable(record.tableId), NOUNS[this.kind].several);
    }
    await repository.insert(record, transaction.now);
    return this.show(record);
  }

  protected async findToChange(transaction: Transaction, id: string, maxListBytes?: number) {
    const record = await this.repositoryIn(transaction).findOne(id, maxListBytes);
    return this.access.found(NOUNS[this.kind].one, record);
  }

  protected repositoryIn(repositories: ThingRepositories): ThingRepositories[Kind] {
    return repositories[this.kind];
  }
}
