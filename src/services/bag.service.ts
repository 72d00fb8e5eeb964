import { hashOfFill } from '../core/verification/chain';
import { Bag, type NewBagItem } from '../models/bag';
import type { BagRecord, FillRecord } from '../models/records';
import type { StoredBag } from '../models/stored-bag';
import { ALL_LISTS } from '../storage/repositories/thing.repository';
import { RollableService } from './request/rollable.service';
import type { BatchRead } from './request/storage';

/** The state of a bag that has just been filled for the `number`th time. */
function filled(bagId: string, number: number, bag: Bag) {
  const { items, refillsWhenEmpty, left, remaining } = bag;
  const fill = { bagId, number, refillsWhenEmpty, items };
  const state = { left, remaining, drawn: 0, hiddenThrough: 0, isCovered: false };
  return { ...state, fill: { ...fill, hash: hashOfFill(fill) } };
}

const bytesOfFills = (fills: FillRecord[]) => Buffer.byteLength(JSON.stringify(fills));

const FILLS: BatchRead<[string, string], FillRecord[]> = {
  name: 'fills',
  query: ({ bags }, pages) => bags.findFills(pages),
  bytesOf: bytesOfFills,
};

/** Drawing from a bag is in rolling/targets/bag.ts. */
export class BagService extends RollableService<'bags', StoredBag> {
  protected readonly kind = 'bags';

  protected show(record: BagRecord): StoredBag {
    return this.view.bag(record);
  }

  async create(bag: Bag, name: string | null): Promise<StoredBag> {
    this.access.permit('fill a bag');
    const rollable = this.newRollable(name);
    return this.store({ ...rollable, ...filled(rollable.id, 1, bag) });
  }

  refill(id: string, items?: readonly NewBagItem[] | null): Promise<StoredBag> {
    return this.change(id, async (transaction) => {
      const record = await this.findToChange(transaction, id, ALL_LISTS);
      this.access.permit('fill a bag');
      const { fill } = record;
      const bag = new Bag(items ?? fill.items, fill.refillsWhenEmpty);
      const refilled = { ...record, ...filled(id, fill.number + 1, bag) };
      this.pacing.countStored(bytesOfFills([refilled.fill]));
      await transaction.bags.saveRefilled(refilled, transaction.now);
      return id;
    });
  }

  findFills(tableId: string, after: string): Promise<FillRecord[]> {
    return this.storage.readOne(FILLS, [tableId, after]);
  }
}
