import { BAG_LIMITS, sumOf } from '../core/bag';
import { badInput, limitExceeded } from '../core/errors';
import { formatNumber } from '../core/limits';
import { hashOfFill } from '../core/verification/chain';
import { type Bag, cannotKeepOut, type NewBagItem } from '../models/bag';
import type { BagRecord, FillRecord, WholeRollRecord } from '../models/records';
import { StoredBag } from '../models/stored-bag';
import type { Repositories } from '../storage/repositories';
import type { RollAddress } from '../storage/repositories/roll.repository';
import { ALL_LISTS } from '../storage/repositories/thing.repository';
import { RollableService } from './request/rollable.service';
import type { BatchRead } from './request/storage';
import { ascendingOnce } from './rolling/targets/target';

/** The state of a bag that has just been filled for the `number`th time. */
function filled(bagId: string, number: number, bag: Bag, keptOut: number[] = []) {
  const { items, refillsWhenEmpty, left } = bag;
  const fill = { bagId, number, refillsWhenEmpty, keptOut, items };
  return { left, remaining: sumOf(left), drawn: 0, fill: { ...fill, hash: hashOfFill(fill) } };
}

/** Reads the draws that are to stay out of a reshuffle, and throws unless each is still out. */
async function findDrawsOut(
  { rolls }: Repositories,
  { id, tableId, fill }: BagRecord,
  numbers: number[],
): Promise<WholeRollRecord[]> {
  const details = { argument: 'keepOut' };
  const checkCount = (count: number) => {
    if (count <= BAG_LIMITS.itemsKeptOut) return;
    throw limitExceeded(
      `at most ${formatNumber(BAG_LIMITS.itemsKeptOut)} items may stay out`,
      details,
    );
  };
  checkCount(numbers.length);
  if (numbers.length > 0 && fill.refillsWhenEmpty) throw cannotKeepOut();

  // A roll can be large, so none is read whole until all are known to be wanted.
  const log = tableId === null ? 'source' : 'table';
  const addresses = numbers.map((number): RollAddress => [tableId ?? id, number]);
  const found = await rolls.findMany(log, addresses);
  const out = new Set(fill.keptOut);
  for (const { draw, sequence, sourceSequence } of found) {
    if (draw?.fill === fill.hash) out.add((sequence ?? sourceSequence)!);
  }
  const other = numbers.find((number) => !out.has(number));
  if (other !== undefined) {
    throw badInput(`roll ${other} is not a draw that is still out of this bag`, details);
  }
  checkCount(sumOf(found.map(({ draw }) => draw!.count)));
  return rolls.findWhole(log, addresses);
}

const bytesOfFills = (fills: FillRecord[]) => Buffer.byteLength(JSON.stringify(fills));

const FILLS: BatchRead<[string, string], FillRecord[]> = {
  name: 'fills',
  query: ({ bags }, pages) => bags.findFills(pages),
  bytesOf: bytesOfFills,
};

/** Drawing from a bag is in rolling/targets/bag.ts. */
export class BagService extends RollableService<'bags'> {
  protected readonly kind = 'bags';

  async create(bag: Bag, name: string | null): Promise<StoredBag> {
    this.access.permit('fill a bag');
    const rollable = this.newRollable(name);
    return this.store({ ...rollable, ...filled(rollable.id, 1, bag), isCovered: false });
  }

  refill(
    id: string,
    items: readonly NewBagItem[] | null | undefined,
    keepOut: number[],
  ): Promise<StoredBag> {
    return this.change(id, async (transaction) => {
      const record = await this.findToChange(transaction, id, ALL_LISTS);
      this.access.permit('fill a bag');
      const keptOut = ascendingOnce(keepOut);
      if (items && keptOut.length > 0) {
        throw badInput('give items or keepOut, not both', { argument: 'keepOut' });
      }
      const draws = await findDrawsOut(transaction, record, keptOut);
      const bag = new StoredBag(record);
      bag.refill(items ?? { keepOut: draws.map(({ content }) => ({ dice: content.readDice() })) });
      const isCovered = draws.some(({ visibility }) => visibility !== 'OPEN');
      const refilled = {
        ...record,
        ...filled(id, record.fill.number + 1, bag, keptOut),
        isCovered,
      };
      this.pacing.countStored(bytesOfFills([refilled.fill]));
      await transaction.bags.saveRefilled(refilled, transaction.now);
      return id;
    });
  }

  findFills(tableId: string, after: string): Promise<FillRecord[]> {
    return this.storage.readOne(FILLS, [tableId, after]);
  }
}
