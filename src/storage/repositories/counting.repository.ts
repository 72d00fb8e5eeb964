import { sql } from 'kysely';
import type { RollContent } from '../../models/records';
import type { Db } from '../schema';
import { decodeDice } from './dice-encoding';
import { HAS_UNEQUAL_CHANCES } from './sql';

/** Either takes a few milliseconds to read and count. */
const ROLLS_PER_STEP = 1_000;
const SIZE_PER_STEP = 8_000_000;

/** The rolls of a table, or of one seat at it. Both are in the order of the table's sequence. */
export interface CountedLog {
  column: 'table_id' | 'seat_id';
  id: string;
}

export interface RollToCount {
  id: string;
  sequence: number;
  /** Null for a roll that was made hidden or blind, even once it is revealed. */
  content: Pick<RollContent, 'notation' | 'hasUnequalChances' | 'readDice'> | null;
}

/** Reads what statistics need of a log, a step at a time. */
export class CountingRepository {
  constructor(private readonly db: Db) {}

  /** The rolls from the sequence `from`. Unless it is the last, a step has at least two. */
  async findStep({ column, id }: CountedLog, from: number) {
    const inOrder = this.db
      .selectFrom('rolls')
      .where(column, '=', id)
      .where('sequence', '>=', from)
      .orderBy('sequence');
    // The size of a hidden roll is left out too, so that the number of steps cannot tell it.
    const sizes = await inOrder
      .select([
        'sequence',
        sql<number>`case when visibility is null then answer_size else 0 end`.as('size'),
      ])
      .limit(ROLLS_PER_STEP)
      .execute();
    let [count, size] = [0, 0];
    while (count < sizes.length && (count < 2 || size < SIZE_PER_STEP))
      size += sizes[count++]!.size;
    if (count === 0) return { rolls: [], isLast: true };

    const rows = await inOrder
      .select(['id', 'sequence', 'notation'])
      .select(sql<string | null>`case when visibility is null then dice end`.as('dice'))
      .select(sql.raw<number>(HAS_UNEQUAL_CHANCES).as('has_unequal_chances'))
      .where('sequence', '<=', sizes[count - 1]!.sequence)
      .execute();
    const rolls = rows.map(
      ({ id, sequence, notation, dice, has_unequal_chances }): RollToCount => ({
        id,
        sequence: sequence!,
        content:
          dice === null
            ? null
            : {
                notation,
                hasUnequalChances: has_unequal_chances === 1,
                readDice: () => decodeDice(dice),
              },
      }),
    );
    return { rolls, isLast: count === sizes.length && count < ROLLS_PER_STEP };
  }
}
