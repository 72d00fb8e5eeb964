import { randomUUID } from 'node:crypto';
import { existing } from '../auth/access';
import { hashOf, newSeatToken } from '../auth/tokens';
import { badInput } from '../core/errors';
import { LIMITS } from '../core/limits';
import type { Seat } from '../models/seat';
import type { Table } from '../models/table';
import type { TableConnection } from '../models/connections';
import { makeChange } from './request/change';
import {
  changeSeat,
  insertSeat,
  type SeatChanges,
  SEATS_BY_EXTERNAL_ID,
  wouldChange,
} from './seat.service';
import { bytesOfRecords, Service } from './request/service';
import { insertTable } from './table.service';

export const DEFAULT_TABLE_NAME = 'Table';

export interface SeatToEnsure extends SeatChanges {
  tableExternalId: string;
  externalId: string;
  name: string;
  tableName?: string | null;
}

export interface TablesRequest {
  externalIdPrefix?: string | null;
  first?: number | null;
  after?: string | null;
}

const wouldRename = (table: Table, { tableName }: SeatToEnsure) =>
  (tableName ?? table.name) !== table.name;

const cursorOf = (externalId: string) => Buffer.from(`table:${externalId}`).toString('base64url');

function externalIdOf(cursor: string): string {
  const externalId = Buffer.from(cursor, 'base64url').toString().slice('table:'.length);
  if (cursorOf(externalId) === cursor && !externalId.includes('\0')) return externalId;
  throw badInput('after is not a cursor from this list of tables', { argument: 'after' });
}

/** Lets the API key find tables and seats by the ids that a back end knows them by. */
export class BackEndService extends Service {
  async findTable(externalId: string): Promise<Table | undefined> {
    this.access.permitApiKey('find a table by its external id');
    return this.storage.load(({ tablesByExternalId }) => tablesByExternalId, externalId);
  }

  async pageOfTables({ externalIdPrefix, first, after }: TablesRequest): Promise<TableConnection> {
    this.access.permitApiKey('list tables');
    const size = first ?? LIMITS.defaultPageSize;
    const start = after == null ? '' : externalIdOf(after);
    const found = await this.storage.read(
      ({ tables }) => tables.findByPrefix(externalIdPrefix ?? '', start, size + 1),
      bytesOfRecords,
    );
    const nodes = found.slice(0, size);
    const edges = nodes.map((node) => ({ cursor: cursorOf(node.externalId!), node }));
    const pageInfo = {
      hasNextPage: found.length > size,
      hasPreviousPage: after != null,
      startCursor: edges[0]?.cursor ?? null,
      endCursor: edges.at(-1)?.cursor ?? null,
    };
    return { nodes, edges, pageInfo };
  }

  async ensureSeat(wanted: SeatToEnsure): Promise<Seat> {
    this.access.permitApiKey('ensure a seat');
    const { tableExternalId, tableName, externalId, name, role } = wanted;
    const known = await this.findTable(tableExternalId);
    // A bot calls this before every command, and nearly always there is nothing to write.
    if (known && !this.scope.keys.current && !wouldRename(known, wanted)) {
      const [seat] = await this.storage.readOne(SEATS_BY_EXTERNAL_ID, [known.id, externalId]);
      if (seat && !wouldChange(seat, wanted)) return seat;
    }

    const newTableId = randomUUID();
    return makeChange(this.scope, {
      tableId: known?.id ?? newTableId,
      tableExternalId,
      async apply(transaction) {
        const { tables, seats, now } = transaction;
        const [table] = await tables.findByExternalIds([tableExternalId]);
        const tableId = table?.id ?? newTableId;
        transaction.lockTable(tableId);
        const [found] = (await seats.findByExternalIds([[tableId, externalId]])).flat();
        if (table && found && !wouldRename(table, wanted) && !wouldChange(found, wanted))
          return found.id;

        if (table) await tables.save(tableId, { name: tableName ?? table.name, usedAt: now });
        else
          await insertTable(transaction, tableId, tableName ?? DEFAULT_TABLE_NAME, tableExternalId);
        if (found) return changeSeat(transaction, found, wanted);
        // No one is given this token. `reissueToken` makes one, if the seat ever needs it.
        const tokenHash = hashOf(newSeatToken());
        const details = { tableId, name, role: role ?? 'PLAYER', externalId, tokenHash };
        return (await insertSeat(transaction, details)).id;
      },
      answer: async ({ seats }, id) => existing('seat', await seats.findActive(id)),
    });
  }
}
