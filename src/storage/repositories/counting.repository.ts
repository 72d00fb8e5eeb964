import type { Db } from '../schema';
import { firstUpTo, readLists } from './lists';
import { HAS_UNEQUAL_CHANCES } from './sql';

/** Either takes a few milliseconds to read and count. */
const ROLLS_PER_STEP = 1_000;
const SIZE_PER_STEP = 8_000_000;

/** The rolls of a table, or of one seat at it. Both are in the order of the table's sequence. */
export type CountedLog = 'table_id' | 'seat_id';

export interface RollToCount {
  id: string;
  sequence: number;
  notation: string;
  /** Encoded. Null for a roll that was made hidden or blind, even once it is revealed. */
  dice: string | null;
  hasUnequalChances: number;
}

const sumOfSizes = (rolls: { size: number }[]) => rolls.reduce((sum, { size }) => sum + size, 0);

/** Reads what statistics need of logs, a step at a time. */
export class CountingRepository {
  constructor(private readonly db: Db) {}

  /** The rolls of each log from a sequence on. Unless it is the last, a step has at least two. See `readLists`. */
  async findSteps(log: CountedLog, starts: [id: string, from: number][]) {
    const rolls = { table: 'rolls', orderBy: 'sequence' } as const;
    const ahead = await readLists<{ sequence: number; size: number }>(
      this.db,
      {
        ...rolls,
        // The size of a hidden roll is left out too, so that the number of steps cannot tell it.
        columns: 'sequence, case when visibility is null then answer_size else 0 end as size',
        where: `${log} = column1 and sequence >= column2`,
        limit: ROLLS_PER_STEP,
      },
      starts,
    );
    // The first roll of a step has been counted already, so it must not fill the step.
    const stepOf = (sizes: (typeof ahead)[number]) =>
      firstUpTo(sizes, SIZE_PER_STEP + (sizes[0]?.size ?? 0), ({ size }) => size);
    const steps = firstUpTo(ahead.map(stepOf), SIZE_PER_STEP, sumOfSizes);

    const lists = await readLists<RollToCount>(
      this.db,
      {
        ...rolls,
        columns: `id, sequence, notation, case when visibility is null then dice end as dice,
          ${HAS_UNEQUAL_CHANCES} as "hasUnequalChances"`,
        where: `${log} = column1 and sequence between column2 and column3`,
      },
      steps.map((step, at) => [...starts[at]!, step.at(-1)?.sequence ?? 0]),
    );
    return lists.map((list, at) => ({
      rolls: list,
      isLast: steps[at]!.length === ahead[at]!.length && ahead[at]!.length < ROLLS_PER_STEP,
    }));
  }
}
