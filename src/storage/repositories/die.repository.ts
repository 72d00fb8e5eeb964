import type { DieRecord } from '../../models/records';
import { updateMany } from '../bulk';
import type { Db } from '../schema';
import { BaseRepository } from './base.repository';
import { bytesOf, hiddenByOf, isId, jsonOf, listColumns, listOf, type Lists } from './sql';

const LIST_BYTES = `${bytesOf('probabilities')} + ${bytesOf('face_names')}`;

export class DieRepository extends BaseRepository {
  constructor(db: Db) {
    super(db, 'dice');
  }

  async findOne(id: string, lists: Lists = 'short lists'): Promise<DieRecord | undefined> {
    return (await this.findMany([id], lists))[0];
  }

  async findMany(ids: readonly string[], lists: Lists = 'short lists'): Promise<DieRecord[]> {
    const wanted = ids.filter(isId);
    return wanted.length === 0 ? [] : this.#find('id', wanted, lists);
  }

  findAtTable(tableId: string): Promise<DieRecord[]> {
    return this.#find('table_id', [tableId], 'short lists');
  }

  async #find(column: 'id' | 'table_id', values: string[], lists: Lists): Promise<DieRecord[]> {
    const rows = await this.db
      .selectFrom('dice')
      .select(['id', 'table_id', 'owner_id', 'name', 'sides', 'roll_count', 'dots', 'weights_id'])
      .select(listColumns(['probabilities', 'face_names'], LIST_BYTES, lists))
      .select(hiddenByOf('dice'))
      .where(column, 'in', values)
      .orderBy('position')
      .execute();
    return rows.map((row) => ({
      id: row.id,
      tableId: row.table_id,
      ownerId: row.owner_id,
      name: row.name,
      sides: row.sides,
      rollCount: row.roll_count,
      dots: row.dots,
      weightsId: row.weights_id,
      probabilities: listOf<number>(row.probabilities),
      faceNames: listOf<string>(row.face_names),
      unreadBytes: row.unread_bytes,
      hiddenBy: row.hidden_by,
    }));
  }

  async insert(die: DieRecord, now: number): Promise<void> {
    await this.db
      .insertInto('dice')
      .values({
        id: die.id,
        table_id: die.tableId,
        owner_id: die.ownerId,
        name: die.name,
        sides: die.sides,
        roll_count: die.rollCount,
        dots: die.dots,
        probabilities: jsonOf(die.probabilities),
        face_names: jsonOf(die.faceNames),
        used_at: now,
      })
      .execute();
  }

  saveRolled(dice: DieRecord[], now: number): Promise<void> {
    return updateMany(
      this.db,
      'dice',
      { dots: 'bigint', roll_count: 'bigint', weights_id: 'text', used_at: 'bigint' },
      dice.map(({ id, dots, rollCount, weightsId }) => ({
        id,
        dots,
        roll_count: rollCount,
        weights_id: weightsId,
        used_at: now,
      })),
    );
  }

  async saveProbabilities({ id, probabilities }: DieRecord, now: number): Promise<void> {
    await this.db
      .updateTable('dice')
      .set({ probabilities: jsonOf(probabilities), weights_id: null, used_at: now })
      .where('id', '=', id)
      .execute();
  }

  async saveOwner({ id, ownerId }: DieRecord): Promise<void> {
    await this.db.updateTable('dice').set({ owner_id: ownerId }).where('id', '=', id).execute();
  }

  /** Keeps each die's present weights for its rolls to refer to, whatever becomes of the die. */
  async insertWeights(dice: DieRecord[]): Promise<void> {
    if (dice.length === 0) return;
    const rows = dice.map(({ id, tableId, weightsId, probabilities }) => ({
      id: weightsId!,
      log_id: tableId ?? id,
      weights: JSON.stringify(probabilities),
    }));
    await this.db.insertInto('weight_lists').values(rows).execute();
  }

  async findWeights(ids: readonly string[]): Promise<{ id: string; weights: number[] }[]> {
    const rows = await this.db
      .selectFrom('weight_lists')
      .select(['id', 'weights'])
      .where('id', 'in', ids)
      .execute();
    return rows.map(({ id, weights }) => ({ id, weights: JSON.parse(weights) as number[] }));
  }
}
