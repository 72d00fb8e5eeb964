import type { SelectQueryBuilder } from 'kysely';
import { isAnyOf } from '../bulk';
import type { SqlDialect } from '../engines/pool';
import type { Db, Schema } from '../schema';
import { firstUpTo } from './lists';

/** The rolls of one table, or of one die, roller or bag. Either way they are numbered 1, 2, 3… */
export interface Log {
  kind: 'table' | 'source';
  id: string;
}

export const LOG_COLUMNS = {
  table: { owner: 'table_id', number: 'sequence' },
  source: { owner: 'source_id', number: 'source_sequence' },
} as const;

const ROLLS_PER_STEP = 1_000;
/** SQLite reads all of a row to delete it, and one roll can be a megabyte. */
const BYTES_PER_STEP = 8_000_000;

/** Deletes rolls, in steps short enough never to hold up other writes. */
export class LogRepository {
  constructor(
    private readonly db: Db,
    private readonly dialect: SqlDialect,
  ) {}

  /** Deletes a log whose owner is gone. What one step cannot delete is left for `findDiscarded`. */
  async discard(log: Log): Promise<void> {
    const { isDone } = await this.deleteSome(log);
    if (!isDone) await this.db.insertInto('discarded_logs').values(log).execute();
  }

  findDiscarded(): Promise<Log[]> {
    return this.db.selectFrom('discarded_logs').selectAll().execute();
  }

  async deleteSome(log: Log) {
    const step = await this.#delete(this.#rolls().where(LOG_COLUMNS[log.kind].owner, '=', log.id));
    if (step.isDone) {
      await this.db.deleteFrom('weight_lists').where('log_id', '=', log.id).execute();
      await this.db.deleteFrom('fills').where('log_id', '=', log.id).execute();
      await this.db.deleteFrom('discarded_logs').where('id', '=', log.id).execute();
    }
    return step;
  }

  deleteSomeExpired(now: number) {
    const expired = this.#rolls().where('expires_at', '<=', now);
    // A batch of rolls may be deleting some of the same rows, in another order.
    return this.#delete(this.dialect === 'sqlite' ? expired : expired.forUpdate().skipLocked());
  }

  #rolls() {
    return this.db
      .selectFrom('rolls')
      .select(['position', 'answer_size as size'])
      .limit(ROLLS_PER_STEP);
  }

  async #delete(some: SelectQueryBuilder<Schema, 'rolls', { position: number; size: number }>) {
    const found = await some.execute();
    const step = firstUpTo(found, BYTES_PER_STEP, ({ size }) => size);
    const positions = step.map(({ position }) => position);
    if (positions.length > 0) {
      await this.db.deleteFrom('rolls').where(isAnyOf('position', positions)).execute();
    }
    return { isDone: positions.length === found.length && found.length < ROLLS_PER_STEP };
  }
}
