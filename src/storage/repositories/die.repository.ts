import type { DieRecord } from '../../models/records';
import { findRows, insertMany } from '../bulk';
import { ThingRepository } from './thing.repository';

/** Rolls refer to a copy of their die's weights, which stays whatever becomes of the die. */
export class DieRepository extends ThingRepository<DieRecord> {
  override saveRolled(dice: DieRecord[], now: number) {
    const weightLists = dice
      .filter(({ hasUnsavedWeights }) => hasUnsavedWeights)
      .map(({ id, tableId, weightsId, probabilities }) => ({
        id: weightsId!,
        log_id: tableId ?? id,
        weights: JSON.stringify(probabilities),
        is_fair: Number(new Set(probabilities).size === 1),
      }));
    return Promise.all([
      super.saveRolled(dice, now),
      insertMany(this.db, 'weight_lists', weightLists),
    ]);
  }

  async findWeights(ids: readonly string[]): Promise<{ id: string; weights: number[] }[]> {
    const rows = await findRows(this.db, 'weight_lists', 'id', ids);
    return rows.map(({ id, weights }) => ({ id, weights: JSON.parse(weights) as number[] }));
  }
}
