import assert from 'node:assert/strict';
import { call, type Target } from '../test/support/plain-client';
import { type Database, onEachDatabase } from './databases';
import { figure, millisecondsOf, printHead, printRow, repeat, summary } from './rounds';
import { startServer } from './servers';
import { connect, copyRows, numbered } from './sql';
import { API_KEY } from './work';

const TABLES = 100_000;
const ROUNDS = 21;

const start = (database: Database) => startServer(database, { DICE_API_KEY: API_KEY });

/** Each table has one seat, and the external id `guild-N/general`. Gives the id of one seat. */
async function fill(database: Database): Promise<string> {
  await using server = await start(database);
  const { id } = await call<{ id: string }>(
    { url: server.url, token: API_KEY },
    'mutation { ensureSeat(tableExternalId: "guild-0/general", externalId: "user", name: "A") { id } }',
  );
  await server[Symbol.asyncDispose]();

  await using sql = connect(database.location);
  const changing = (...columns: string[]) =>
    Object.fromEntries(columns.map((column) => [column, numbered(column)]));
  await copyRows(sql, ['tables'], TABLES - 1, {
    ...changing('id', 'commitment', 'hidden_commitment'),
    external_id: "'guild-' || n || '/general'",
  });
  await copyRows(sql, ['secrets'], TABLES - 1, changing('commitment', 'table_id'));
  await copyRows(sql, ['seats'], TABLES - 1, changing('id', 'table_id', 'own_token_hash'));
  if (database.name === 'PostgreSQL') await sql.query('analyze');
  return id;
}

async function findSeat(backEnd: Target): Promise<void> {
  const query =
    '{ table(externalId: "guild-77777/general") { seats(externalId: "user") { name } } }';
  assert.deepEqual(await call(backEnd, query), { seats: [{ name: 'A' }] });
}

async function findTables(backEnd: Target): Promise<void> {
  const query = '{ tables(externalIdPrefix: "guild-7777") { nodes { externalId } } }';
  assert.equal((await call<{ nodes: unknown[] }>(backEnd, query)).nodes.length, 11);
}

/** Starts a server, and gives the time until it has answered a roll at a table. */
async function timeStart(database: Database, seatId: string) {
  const before = performance.now();
  const server = await start(database);
  const seat = { url: server.url, token: API_KEY, seatId };
  await call(seat, 'mutation { rollNotation(notation: "1d6") { total } }');
  return { ...server, milliseconds: performance.now() - before };
}

async function measure(database: Database): Promise<void> {
  const seatId = await fill(database);
  // Filling it behind the server's back counts as a restore, so the next start is not a clean one.
  await (await timeStart(database, seatId))[Symbol.asyncDispose]();
  await using clean = await timeStart(database, seatId);
  const lookUps = [];
  for (const find of [findSeat, findTables]) {
    const backEnd = { url: clean.url, token: API_KEY };
    lookUps.push(summary(await repeat(ROUNDS, () => millisecondsOf(() => find(backEnd)))));
  }
  await clean.crash();
  database.crash?.();
  await using crashed = await timeStart(database, seatId);
  printRow(database.name, ...lookUps, figure(clean.milliseconds), figure(crashed.milliseconds));
}

export async function benchManyTables(): Promise<void> {
  printHead(
    'Milliseconds, among 100,000 tables',
    ...['Database', 'A seat by external id', 'Tables by prefix'],
    ...['A start and a roll, after a clean stop', 'After a crash'],
  );
  await onEachDatabase(measure);
}
