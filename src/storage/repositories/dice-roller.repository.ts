import type { DiceRollerRecord } from '../../models/records';
import { updateMany } from '../bulk';
import type { Db } from '../schema';
import { BaseRepository } from './base.repository';
import { bytesOf, hiddenByOf, isId, jsonOf, listColumns, listOf, type Lists } from './sql';

// Not the true size of the faces, which would tell something of a hidden roll.
const LIST_BYTES = `number_of_dice * 8 + ${bytesOf('face_names')}`;

export class DiceRollerRepository extends BaseRepository {
  constructor(db: Db) {
    super(db, 'dice_rollers');
  }

  async findOne(id: string, lists: Lists = 'short lists'): Promise<DiceRollerRecord | undefined> {
    return (await this.findMany([id], lists))[0];
  }

  async findMany(
    ids: readonly string[],
    lists: Lists = 'short lists',
  ): Promise<DiceRollerRecord[]> {
    const wanted = ids.filter(isId);
    return wanted.length === 0 ? [] : this.#find('id', wanted, lists);
  }

  findAtTable(tableId: string): Promise<DiceRollerRecord[]> {
    return this.#find('table_id', [tableId], 'short lists');
  }

  async #find(column: 'id' | 'table_id', values: string[], lists: Lists) {
    const rows = await this.db
      .selectFrom('dice_rollers')
      .select(['id', 'table_id', 'owner_id', 'name', 'sides', 'roll_count', 'number_of_dice'])
      .select(['throws_per_turn', 'throws_left', hiddenByOf('dice_rollers')])
      .select(listColumns(['faces', 'face_names'], LIST_BYTES, lists))
      .where(column, 'in', values)
      .orderBy('position')
      .execute();
    return rows.map((row): DiceRollerRecord => ({
      numberOfDice: row.number_of_dice,
      values: listOf<number>(row.faces) ?? [],
      throwsPerTurn: row.throws_per_turn,
      throwsLeft: row.throws_left,
      id: row.id,
      tableId: row.table_id,
      ownerId: row.owner_id,
      name: row.name,
      sides: row.sides,
      rollCount: row.roll_count,
      faceNames: listOf<string>(row.face_names),
      unreadBytes: row.unread_bytes,
      hiddenBy: row.hidden_by,
    }));
  }

  async insert(roller: DiceRollerRecord, now: number): Promise<void> {
    await this.db
      .insertInto('dice_rollers')
      .values({
        id: roller.id,
        table_id: roller.tableId,
        owner_id: roller.ownerId,
        name: roller.name,
        number_of_dice: roller.numberOfDice,
        sides: roller.sides,
        face_names: jsonOf(roller.faceNames),
        faces: JSON.stringify(roller.values),
        roll_count: roller.rollCount,
        throws_per_turn: roller.throwsPerTurn,
        throws_left: roller.throwsLeft,
        used_at: now,
      })
      .execute();
  }

  saveRolled(rollers: DiceRollerRecord[], now: number): Promise<void> {
    return updateMany(
      this.db,
      'dice_rollers',
      { faces: 'text', roll_count: 'bigint', throws_left: 'bigint', used_at: 'bigint' },
      rollers.map(({ id, values, rollCount, throwsLeft }) => ({
        id,
        faces: JSON.stringify(values),
        roll_count: rollCount,
        throws_left: throwsLeft,
        used_at: now,
      })),
    );
  }

  async saveOwnerAndTurn({ id, ownerId, throwsLeft }: DiceRollerRecord): Promise<void> {
    await this.db
      .updateTable('dice_rollers')
      .set({ owner_id: ownerId, throws_left: throwsLeft })
      .where('id', '=', id)
      .execute();
  }
}
