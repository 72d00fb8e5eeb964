import { randomUUID } from 'node:crypto';
import { notFound, seatIsGone } from '../auth/access';
import { badInput, DiceError } from '../core/errors';
import { LIMITS } from '../core/limits';
import type { PublishedSecret } from '../models/proof';
import type { SeatGrant } from '../models/seat';
import type { Table, TableRules } from '../models/table';
import { commitTo, randomSecret } from '../storage/repositories/secret.repository';
import { makeChange, tableIn } from './request/change';
import type { Transaction } from './request/storage';
import { grantOfToken, insertSeat } from './seat.service';
import { revealSecrets } from './request/secrets';
import { bytesOfRecords, Service } from './request/service';

/** What is left out stays as it is. So does what is null, but for `maxRerolls`. */
export type RuleChanges = { [Rule in keyof TableRules]?: TableRules[Rule] | null } & {
  turnOrder?: string[] | null;
};

export async function insertTable(
  { tables, secrets, now }: Transaction,
  details: Pick<Table, 'id' | 'name' | 'externalId'>,
): Promise<void> {
  const first = commitTo(randomSecret(), randomSecret());
  await tables.insert({ ...details, ...first }, now);
  await secrets.insert(details.id, first);
}

export class TableService extends Service {
  /** The table of a seat that the caller already has. */
  async findOne(id: string): Promise<Table> {
    const table = await this.storage.load(({ tables }) => tables, id);
    if (!table) throw seatIsGone();
    return table;
  }

  async findPublishedSecret(commitment: string): Promise<string | undefined> {
    return (await this.storage.load((loaders) => loaders.publishedSecrets, commitment))?.secret;
  }

  findPublishedSecrets(tableId: string, after: string): Promise<PublishedSecret[]> {
    return this.storage.read(
      ({ secrets }) => secrets.findPublishedAtTable(tableId, after, LIMITS.secretsInPage),
      bytesOfRecords,
    );
  }

  async create(name: string, hostName: string): Promise<SeatGrant> {
    this.access.permit('create a table');
    const tableId = randomUUID();
    const grant = grantOfToken(async (transaction, tokenHash) => {
      await insertTable(transaction, { id: tableId, name, externalId: null });
      return insertSeat(transaction, { tableId, name: hostName, role: 'HOST', tokenHash });
    });
    return makeChange(this.scope, { ...grant, tableId });
  }

  async setRules(changes: RuleChanges): Promise<Table> {
    const { tableId } = this.access.permitSeat("set the table's rules");
    return this.#change(tableId, async (transaction, table) => {
      await transaction.tables.saveRules(tableId, {
        playersMayHide: changes.playersMayHide ?? table.playersMayHide,
        playersMayReroll: changes.playersMayReroll ?? table.playersMayReroll,
        playersMayCreate: changes.playersMayCreate ?? table.playersMayCreate,
        playersMayRollNotation: changes.playersMayRollNotation ?? table.playersMayRollNotation,
        playersMayGive: changes.playersMayGive ?? table.playersMayGive,
        maxRerolls: changes.maxRerolls === undefined ? table.maxRerolls : changes.maxRerolls,
      });
      if (changes.turnOrder) await setTurnOrder(transaction, tableId, changes.turnOrder);
    });
  }

  async revealSecret(includingHidden: boolean): Promise<Table> {
    const { tableId } = this.access.permitSeat('reveal the secret');
    return this.#change(tableId, (transaction) =>
      revealSecrets(transaction, tableId, includingHidden ? 'both' : 'open'),
    );
  }

  #change(id: string, change: (transaction: Transaction, table: Table) => Promise<unknown>) {
    return makeChange(this.scope, {
      async apply(transaction) {
        await change(transaction, await tableIn(transaction, id));
        return id;
      },
      answer: tableIn,
    });
  }

  async delete(id: string): Promise<string> {
    if (id !== this.access.tableId) throw notFound('table');
    this.access.permit('delete');
    return makeChange(this.scope, {
      async apply({ tables, logs }) {
        await tables.delete(id);
        await logs.discard({ kind: 'table', id });
        return id;
      },
      answer: () => id,
    });
  }
}

async function setTurnOrder({ seats }: Transaction, tableId: string, seatIds: string[]) {
  const seated = new Map((await seats.findActiveAtTable(tableId)).map((seat) => [seat.id, seat]));
  const details = { argument: 'turnOrder' };
  for (const [index, id] of seatIds.entries()) {
    const role = seated.get(id)?.role;
    const which = `number ${index + 1} in the turn order`;
    if (!role) throw new DiceError('NOT_FOUND', `${which} is no seat at this table`, details);
    if (role === 'SPECTATOR') throw badInput(`${which} is a spectator, who takes no turn`, details);
  }
  await seats.saveTurnOrder(tableId, seatIds);
}
