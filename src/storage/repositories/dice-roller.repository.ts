import type { Expression } from 'kysely';
import type { DiceRollerRecord } from '../../models/records';
import { updateMany } from '../bulk';
import { bytesOf, jsonOf, listColumns, listOf, OLDEST_FIRST } from './sql';
import { rollableColumnsOf, rollableOfRow, RollableRepository } from './thing.repository';

// Not the true size of the faces, which would tell something of a hidden roll.
const LIST_BYTES = `number_of_dice * 8 + ${bytesOf('face_names')}`;

export class DiceRollerRepository extends RollableRepository<DiceRollerRecord> {
  protected readonly table = 'dice_rollers';

  protected async select(
    where: Expression<boolean>,
    maxListBytes: number,
  ): Promise<DiceRollerRecord[]> {
    const rows = await this.db
      .selectFrom('dice_rollers')
      .select(rollableColumnsOf('dice_rollers'))
      .select(['sides', 'number_of_dice'])
      .select(['throws_per_turn', 'throws_left'])
      .select(listColumns(['faces', 'face_names'], LIST_BYTES, maxListBytes))
      .where(where)
      .orderBy(OLDEST_FIRST)
      .execute();
    return rows.map((row) =>
      Object.assign(rollableOfRow(row), {
        numberOfDice: row.number_of_dice,
        values: listOf<number>(row.faces) ?? [],
        throwsPerTurn: row.throws_per_turn,
        throwsLeft: row.throws_left,
        sides: row.sides,
        faceNames: listOf<string>(row.face_names),
      }),
    );
  }

  async insert(roller: DiceRollerRecord, playerId: string | null, now: number): Promise<void> {
    await this.db
      .insertInto('dice_rollers')
      .values({
        id: roller.id,
        table_id: roller.tableId,
        player_id: playerId,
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
      rollers.map(({ id, values, rollCount, throwsLeft }) => ({
        id,
        faces: JSON.stringify(values),
        roll_count: rollCount,
        throws_left: throwsLeft,
        used_at: now,
      })),
    );
  }

  async startTurn(id: string): Promise<void> {
    await this.db
      .updateTable('dice_rollers')
      .set((eb) => ({ throws_left: eb.ref('throws_per_turn') }))
      .where('id', '=', id)
      .execute();
  }
}
