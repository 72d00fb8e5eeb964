import type { Expression } from 'kysely';
import type { DieRecord } from '../../models/records';
import { insertMany, isAnyOf, updateMany } from '../bulk';
import { bytesOf, jsonOf, listColumns, listOf, OLDEST_FIRST } from './sql';
import { rollableColumnsOf, rollableOfRow, RollableRepository } from './thing.repository';

const LIST_BYTES = `${bytesOf('probabilities')} + ${bytesOf('face_names')}`;

export class DieRepository extends RollableRepository<DieRecord> {
  protected readonly table = 'dice';

  protected async select(where: Expression<boolean>, maxListBytes: number): Promise<DieRecord[]> {
    const rows = await this.db
      .selectFrom('dice')
      .select(rollableColumnsOf('dice'))
      .select(['sides', 'dots', 'weights_id'])
      .select(listColumns(['probabilities', 'face_names'], LIST_BYTES, maxListBytes))
      .where(where)
      .orderBy(OLDEST_FIRST)
      .execute();
    return rows.map((row) =>
      Object.assign(rollableOfRow(row), {
        sides: row.sides,
        dots: row.dots,
        weightsId: row.weights_id,
        hasUnsavedWeights: false,
        probabilities: listOf<number>(row.probabilities),
        faceNames: listOf<string>(row.face_names),
      }),
    );
  }

  async insert(die: DieRecord, playerId: string | null, now: number): Promise<void> {
    await this.db
      .insertInto('dice')
      .values({
        id: die.id,
        table_id: die.tableId,
        player_id: playerId,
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

  saveRolled(dice: DieRecord[], now: number) {
    const rows = dice.map(({ id, dots, rollCount, weightsId }) => ({
      id,
      dots,
      roll_count: rollCount,
      weights_id: weightsId,
      used_at: now,
    }));
    // Rolls refer to a copy of the weights, which stays whatever becomes of the die.
    const weightLists = dice
      .filter(({ hasUnsavedWeights }) => hasUnsavedWeights)
      .map(({ id, tableId, weightsId, probabilities }) => ({
        id: weightsId!,
        log_id: tableId ?? id,
        weights: JSON.stringify(probabilities),
        is_fair: Number(new Set(probabilities).size === 1),
      }));
    return Promise.all([
      updateMany(this.db, 'dice', rows),
      insertMany(this.db, 'weight_lists', weightLists),
    ]);
  }

  async saveProbabilities(
    id: string,
    probabilities: readonly number[],
    now: number,
  ): Promise<void> {
    await this.db
      .updateTable('dice')
      .set({ probabilities: jsonOf(probabilities), weights_id: null, used_at: now })
      .where('id', '=', id)
      .execute();
  }

  async findWeights(ids: readonly string[]): Promise<{ id: string; weights: number[] }[]> {
    const rows = await this.db
      .selectFrom('weight_lists')
      .select(['id', 'weights'])
      .where(isAnyOf('id', ids))
      .execute();
    return rows.map(({ id, weights }) => ({ id, weights: JSON.parse(weights) as number[] }));
  }
}
