import { LIMITS } from '../../core/limits';
import { type Table, TABLE_RULES, type TableRules } from '../../models/table';
import { isAnyOf, updateMany } from '../bulk';
import { ERA_KEY, ERA_NAME, EraEnded, firstSecretOf, type InEra } from '../era';
import type { Db, Row } from '../schema';
import { PrunableRepository } from './prunable.repository';
import { commitTo, type TableWithSecrets } from './secret.repository';
import { columnOf, columnsOf } from './sql';

/** Sorts after whatever can follow a prefix in an external id. */
const LAST_TEXT = '\u{10FFFF}'.repeat(LIMITS.externalIdLength);

const CHANGED_BY_ROLL: (keyof Table)[] = [
  'rollCount',
  'logHash',
  'lastHiddenSequence',
  'hasPlayerSecrets',
  'changeCount',
];

function withRules(row: Record<string, unknown>, table: Omit<Table, keyof TableRules>): Table {
  for (const { name, isLimit } of TABLE_RULES) {
    const stored = row[columnOf(name)];
    (table as Record<string, unknown>)[name] = isLimit ? stored : stored === 1;
  }
  return table as Table;
}

const fromRow = (row: Row<'tables'>) =>
  withRules(row, {
    id: row.id,
    name: row.name,
    commitment: row.commitment,
    hiddenCommitment: row.hidden_commitment,
    logHash: row.log_hash,
    rollCount: row.roll_count,
    lastHiddenSequence: row.last_hidden_sequence,
    revealCount: row.reveal_count,
    externalId: row.external_id,
    hasPlayerSecrets: row.has_player_secrets === 1,
    changeCount: row.change_count,
    seatChangeCount: row.seat_change_count,
  });

type RowInEra = Row<'tables'> & { current_era: string; era_key: string | null };

/** Undefined once the table has stored secrets of the current era. */
function firstSecretsOf({ id, era, current_era, era_key }: RowInEra) {
  if (era_key === null) throw new EraEnded();
  if (era === current_era) return undefined;
  return commitTo(firstSecretOf(era_key, id, 'open'), firstSecretOf(era_key, id, 'hidden'));
}

function withCurrentCommitments(row: RowInEra): Table {
  const table = fromRow(row);
  const { commitment, hiddenCommitment } = firstSecretsOf(row) ?? table;
  return Object.assign(table, { commitment, hiddenCommitment });
}

export class TableRepository extends PrunableRepository {
  /** In a transaction there is no `inEra`, since the whole transaction is tried again. */
  constructor(
    db: Db,
    private readonly inEra: InEra = (read) => read(),
  ) {
    super(db, 'tables');
  }

  /** Every read of whole tables starts from this, and all but that of secrets end in `#read`. */
  #select() {
    return this.db
      .selectFrom('tables')
      .selectAll('tables')
      .select([ERA_NAME.as('current_era'), ERA_KEY.as('era_key')]);
  }

  #read(query: { execute(): Promise<RowInEra[]> }): Promise<Table[]> {
    return this.inEra(async () => (await query.execute()).map(withCurrentCommitments));
  }

  async findOne(id: string): Promise<Table | undefined> {
    return (await this.findMany([id]))[0];
  }

  findMany(ids: readonly string[]): Promise<Table[]> {
    return this.#read(this.#select().where(isAnyOf('id', ids)));
  }

  findByExternalIds(externalIds: readonly string[]): Promise<Table[]> {
    return this.#read(this.#select().where(isAnyOf('external_id', externalIds)));
  }

  /** In order of external id, without the tables that have none. */
  findByPrefix(prefix: string, after: string, limit: number): Promise<Table[]> {
    // With two lower bounds, SQLite would start from either, and walk the index to the other.
    const isPastPrefix = Buffer.compare(Buffer.from(after), Buffer.from(prefix)) >= 0;
    const query = this.#select()
      .where('external_id', isPastPrefix ? '>' : '>=', isPastPrefix ? after : prefix)
      .where('external_id', '<=', prefix + LAST_TEXT);
    return this.#read(query.orderBy('external_id').limit(limit));
  }

  /** A transaction that uses these secrets must give them to `saveFirstOfEra`. */
  async findWithSecrets(ids: readonly string[]): Promise<TableWithSecrets[]> {
    if (ids.length === 0) return [];
    const rows = await this.#select()
      .innerJoin('secrets as first', 'first.commitment', 'tables.commitment')
      .innerJoin('secrets as second', 'second.commitment', 'tables.hidden_commitment')
      .select(['first.secret', 'second.secret as hidden_secret'])
      .where(isAnyOf('tables.id', ids))
      .execute();
    return rows.map((row) => {
      const first = firstSecretsOf(row);
      if (first) return { ...fromRow(row), ...first, newEra: row.current_era };
      return { ...fromRow(row), secret: row.secret, hiddenSecret: row.hidden_secret };
    });
  }

  async insert(
    table: Pick<Table, 'id' | 'name' | 'externalId' | 'commitment' | 'hiddenCommitment'>,
    now: number,
  ): Promise<void> {
    const { id, name, externalId, commitment, hiddenCommitment } = table;
    await this.db
      .insertInto('tables')
      .values({
        id,
        name,
        external_id: externalId,
        commitment,
        hidden_commitment: hiddenCommitment,
        era: ERA_NAME,
        roll_count: 0,
        used_at: now,
      })
      .execute();
  }

  saveRolled(tables: Table[], now: number): Promise<void> {
    const rows = tables.map((table) =>
      Object.assign(columnsOf(table, CHANGED_BY_ROLL), { id: table.id, used_at: now }),
    );
    return updateMany(this.db, 'tables', rows);
  }

  /** It counts as a change, which the table's subscribers are told of. */
  async save(id: string, changes: Partial<Table & { usedAt: number; openedThrough: number }>) {
    await this.db
      .updateTable('tables')
      .set((eb) => ({ ...columnsOf(changes), change_count: eb('change_count', '+', 1) }))
      .where('id', '=', id)
      .execute();
  }
}
