import { randomUUID } from 'node:crypto';
import { notFound } from '../auth/access';
import { hashOf, newSeatToken } from '../auth/tokens';
import { badInput } from '../core/errors';
import { LIMITS } from '../core/limits';
import type { Role, Seat } from '../models/seat';
import type { Table } from '../models/table';
import type { TableConnection } from '../models/table-connection';
import { keyLockOf } from '../storage/locks';
import { makeChange } from './request/change';
import { insertSeat } from './seat.service';
import { bytesOfRecords, Service } from './request/service';
import { insertTable } from './table.service';

export interface SeatToEnsure {
  tableExternalId: string;
  externalId: string;
  name: string;
  role: Role;
  tableName: string;
}

/** The table was made or deleted before its lock was taken, so the lock is the wrong one. */
class TableChanged extends Error {}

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

  async pageOfTables(first?: number | null, after?: string | null): Promise<TableConnection> {
    this.access.permitApiKey('list tables');
    const size = first ?? LIMITS.defaultPageSize;
    const start = after == null ? '' : externalIdOf(after);
    const found = await this.storage.read(
      ({ tables }) => tables.findAfterExternalId(start, size + 1),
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
    for (;;) {
      const table = await this.findTable(wanted.tableExternalId);
      // A bot calls this before every command, and nearly always there is nothing to write.
      if (table && !this.scope.keys.current) {
        const seat = await this.storage.read(
          ({ seats }) => seats.findActiveByExternalId(table.id, wanted.externalId),
          () => 0,
        );
        if (seat) return seat;
      }
      try {
        return await this.#ensureAt(table?.id, wanted);
      } catch (error) {
        if (!(error instanceof TableChanged)) throw error;
      }
    }
  }

  #ensureAt(knownTableId: string | undefined, wanted: SeatToEnsure): Promise<Seat> {
    const { tableExternalId, tableName, externalId, name, role } = wanted;
    const tableId = knownTableId ?? randomUUID();
    return makeChange(this.scope, {
      tableId,
      otherLock: keyLockOf(`table ${tableExternalId}`),
      async apply(transaction) {
        const [table] = await transaction.tables.findByExternalIds([tableExternalId]);
        if (table?.id !== knownTableId) throw new TableChanged();
        if (!table) {
          await insertTable(transaction, {
            id: tableId,
            name: tableName,
            externalId: tableExternalId,
          });
        }
        // No one is given this token. `reissueToken` makes one, if the seat ever needs it.
        const tokenHash = hashOf(newSeatToken());
        const seat =
          (await transaction.seats.findActiveByExternalId(tableId, externalId)) ??
          (await insertSeat(transaction, { tableId, name, role, externalId, tokenHash }));
        return seat.id;
      },
      async answer({ seats }, id) {
        const [seat] = await seats.findMany([id]);
        if (!seat) throw notFound('seat');
        return seat;
      },
    });
  }
}
