import type { Node } from '../models/node';
import { Seat } from '../models/seat';
import { Table } from '../models/table';
import { isId } from '../storage/repositories/sql';
import { THING_KINDS } from '../storage/things';
import { Service } from './request/service';
import { findThing } from './request/thing.service';

/** An id does not say what it names, so every kind is looked up at once. */
export class NodeService extends Service {
  async findOne(id: string): Promise<Node | undefined> {
    if (!isId(id)) return undefined;
    const [table, seat, ...things] = await Promise.all([
      this.storage.load(({ tables }) => tables, id),
      this.storage.load(({ seats }) => seats, id),
      ...THING_KINDS.map((kind) => findThing(this.scope, kind, id)),
    ]);
    // GraphQL tells the type of a node by its class.
    if (table) return this.#ifReadable(table.id, Object.assign(new Table(), table));
    if (seat) return this.#ifReadable(seat.tableId, Object.assign(new Seat(), seat));
    const thing = things.find(Boolean);
    return thing && this.#ifReadable(thing.record.tableId, thing);
  }

  /** The API key also reaches what `table` shows it. */
  async #ifReadable(tableId: string | null, node: Node): Promise<Node | undefined> {
    if (tableId === this.access.tableId) return node;
    if (tableId === null || !this.access.hasApiKey) return undefined;
    const table = await this.storage.load(({ tables }) => tables, tableId);
    return table?.externalId == null ? undefined : node;
  }
}
