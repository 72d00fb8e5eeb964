import { randomUUID } from 'node:crypto';
import { existing, notFound, seatIsGone } from '../auth/access';
import { badInput, DiceError } from '../core/errors';
import type { PublishedSecret } from '../models/proof';
import type { SeatGrant } from '../models/seat';
import { type RuleChanges, type Table, TABLE_RULES } from '../models/table';
import {
  commitTo,
  randomSecret,
  type TableWithSecrets,
} from '../storage/repositories/secret.repository';
import { isId } from '../storage/repositories/sql';
import { makeChange, tableIn } from './request/change';
import type { Transaction } from './request/storage';
import { grantOfToken, insertSeat } from './seat.service';
import { listRead, Service } from './request/service';

const PUBLISHED_SECRETS = listRead('published secrets', ({ secrets }, pages: [string, string][]) =>
  secrets.findPublishedAtTables(pages),
);

export async function insertTable(
  { tables, secrets, now }: Transaction,
  id: string,
  name: string,
  externalId: string | null = null,
): Promise<void> {
  const first = commitTo(randomSecret(), randomSecret());
  await tables.insert({ id, name, externalId, ...first }, now);
  await secrets.insert(id, first);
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
    return this.storage.readOne(PUBLISHED_SECRETS, [tableId, after]);
  }

  async create(name: string, hostName: string): Promise<SeatGrant> {
    this.access.permit('create a table');
    const tableId = randomUUID();
    const isUnclaimed = !this.access.hasApiKey;
    const grant = grantOfToken(async (transaction, tokenHash) => {
      await insertTable(transaction, tableId, name);
      const host = { tableId, name: hostName, tokenHash, isUnclaimed };
      return insertSeat(transaction, { ...host, role: 'HOST' });
    }, isUnclaimed);
    return makeChange(this.scope, { ...grant, tableId });
  }

  async setRules(changes: RuleChanges & { turnOrder?: string[] | null }): Promise<Table> {
    const { tableId } = this.access.permitSeat("set the table's rules");
    return this.#change(tableId, async (transaction) => {
      // Null lifts a limit, and leaves a switch as it is.
      const given = TABLE_RULES.filter(({ name, isLimit }) =>
        isLimit ? changes[name] !== undefined : changes[name] != null,
      );
      await transaction.tables.save(
        tableId,
        Object.fromEntries(given.map(({ name }) => [name, changes[name]])),
      );
      if (changes.turnOrder) await setTurnOrder(transaction, tableId, changes.turnOrder);
    });
  }

  async revealSecret(includingHidden: boolean, throughSequence: number): Promise<Table> {
    const { tableId } = this.access.permitSeat('reveal the secret');
    return this.#change(tableId, async (transaction) => {
      const table = (await transaction.tables.findWithSecrets([tableId]))[0]!;
      const { lastHiddenSequence } = table;
      if (includingHidden && lastHiddenSequence > throughSequence) {
        throw badInput(
          `roll ${lastHiddenSequence} came from the secret of hidden rolls after roll ${throughSequence}, so nothing was published: look at the log, and decide again`,
          { argument: 'throughSequence' },
        );
      }
      await revealSecrets(transaction, table, includingHidden ? 'both' : 'open');
    });
  }

  #change(id: string, change: (transaction: Transaction) => Promise<void>) {
    return makeChange(this.scope, {
      apply: (transaction) => change(transaction).then(() => id),
      answer: tableIn,
    });
  }

  async delete(id: string): Promise<string> {
    if (this.access.hasApiKey ? !isId(id) : id !== this.access.tableId) throw notFound('table');
    this.access.permit('delete the table');
    return makeChange(this.scope, {
      tableId: id,
      async apply({ tables, logs }) {
        existing('table', await tables.findOne(id));
        await tables.delete(id);
        await logs.discard({ kind: 'table', id });
        return id;
      },
      answer: () => id,
    });
  }
}

async function setTurnOrder({ seats }: Transaction, tableId: string, seatIds: string[]) {
  const [all = []] = await seats.findActiveAtTables([tableId]);
  const seated = new Map(all.map((seat) => [seat.id, seat]));
  const details = { argument: 'turnOrder' };
  for (const [index, id] of seatIds.entries()) {
    const role = seated.get(id)?.role;
    const which = `number ${index + 1} in the turn order`;
    if (!role) throw new DiceError('NOT_FOUND', `${which} is no seat at this table`, details);
    if (role === 'SPECTATOR') throw badInput(`${which} is a spectator, who takes no turn`, details);
  }
  await seats.saveTurnOrder(tableId, seatIds);
}

/**
 * Replaces the secret of a table's open rolls, or both of its secrets, and publishes all the earlier
 * ones of those kinds.
 *
 * Call it with the table locked, so that no roll can come from a secret that is public.
 */
async function revealSecrets(
  { secrets, tables }: Transaction,
  table: TableWithSecrets,
  kinds: 'both' | 'open',
): Promise<void> {
  await secrets.saveFirstOfEra([table]);

  const hiddenSecret = kinds === 'both' ? randomSecret() : table.hiddenSecret;
  const renewed = { ...table, ...commitTo(randomSecret(), hiddenSecret) };
  await secrets.insert(table.id, renewed, kinds);
  await secrets.publishRetired(renewed, kinds);
  await tables.save(table.id, {
    commitment: renewed.commitment,
    hiddenCommitment: renewed.hiddenCommitment,
    // This opens every roll that the table has now, however many, without rewriting any.
    ...(kinds === 'both' && {
      openedThrough: table.rollCount,
      revealCount: table.revealCount + 1,
      hasPlayerSecrets: false,
    }),
  });
}
