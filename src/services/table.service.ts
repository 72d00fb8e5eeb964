import { randomUUID } from 'node:crypto';
import { notFound, seatIsGone } from '../auth/access';
import { badInput, DiceError } from '../core/errors';
import type { PublishedSecret } from '../models/proof';
import type { SeatGrant } from '../models/seat';
import { type RuleChanges, type Table, TABLE_RULES } from '../models/table';
import { commitTo, randomSecret } from '../storage/repositories/secret.repository';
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
    return this.storage.readOne(PUBLISHED_SECRETS, [tableId, after]);
  }

  async create(name: string, hostName: string): Promise<SeatGrant> {
    this.access.permit('create a table');
    const tableId = randomUUID();
    const isUnclaimed = !this.access.hasApiKey;
    const grant = grantOfToken(async (transaction, tokenHash) => {
      await insertTable(transaction, { id: tableId, name, externalId: null });
      return insertSeat(transaction, {
        tableId,
        name: hostName,
        role: 'HOST',
        tokenHash,
        isUnclaimed,
      });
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
    return this.#change(tableId, (transaction, { lastHiddenSequence }) => {
      if (includingHidden && lastHiddenSequence > throughSequence) {
        throw badInput(
          `roll ${lastHiddenSequence} came from the secret of hidden rolls after roll ${throughSequence}, so nothing was published: look at the log, and decide again`,
          { argument: 'throughSequence' },
        );
      }
      return revealSecrets(transaction, tableId, includingHidden ? 'both' : 'open');
    });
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
    if (this.access.hasApiKey ? !isId(id) : id !== this.access.tableId) throw notFound('table');
    this.access.permit('delete the table');
    return makeChange(this.scope, {
      tableId: id,
      async apply({ tables, logs }) {
        if (!(await tables.findOne(id))) throw notFound('table');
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
  tableId: string,
  kinds: 'both' | 'open',
): Promise<void> {
  const table = (await tables.findWithSecrets([tableId]))[0]!;
  await secrets.saveFirstOfEra([table]);

  const hiddenSecret = kinds === 'both' ? randomSecret() : table.hiddenSecret;
  const renewed = { ...table, ...commitTo(randomSecret(), hiddenSecret) };
  await secrets.insert(tableId, renewed, kinds);
  await tables.save(tableId, {
    commitment: renewed.commitment,
    hiddenCommitment: renewed.hiddenCommitment,
  });
  await secrets.publishRetired(renewed, kinds);
  if (kinds === 'open') return;
  // This opens every roll that the table has now, however many, without rewriting any.
  await tables.save(tableId, {
    openedThrough: table.rollCount,
    revealCount: table.revealCount + 1,
    hasPlayerSecrets: false,
  });
}
