import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { SMALL_SERVER } from '../test/support/heavy-cases';
import { call, mutateMany, repeatedly, startTable } from '../test/support/plain-client';
import { withBystander } from './bystander';
import { type Database, sqlite } from './databases';
import { fillAsOldRelease } from './old-database';
import { figure, printHead, printRow } from './rounds';
import { startServer } from './servers';
import { connect } from './sql';

const TABLES = 10_000;
const ROLLS = 100_000;
const LARGE_ROLLS = 200;

/** Beside the table with the long log: empty tables, and one whose rolls are of a megabyte each. */
async function addIdleTables({ location }: Database, url: string): Promise<void> {
  const backEnd = { url, token: SMALL_SERVER.DICE_API_KEY };
  await mutateMany(backEnd, TABLES, 'createTable(name: "Idle") { token }');
  const host = await startTable(backEnd);
  await repeatedly(LARGE_ROLLS, 8, () =>
    call(host, 'mutation { rollNotation(notation: "1d6") { total } }'),
  );

  await using sql = connect(location);
  await sql.query(`update rolls set breakdown = hex(zeroblob(500000)), answer_size = 1000000
    where position > (select max(position) - ${LARGE_ROLLS} from rolls)`);
  await sql.query('update tables set used_at = 0');
  await sql.query('pragma wal_checkpoint(truncate)');
}

export async function benchMaintenance(): Promise<void> {
  using database = sqlite();
  fillAsOldRelease(database, ROLLS);
  await using server = await startServer(database, SMALL_SERVER);
  await addIdleTables(database, server.url);

  async function secondsOf(args: string[]): Promise<number> {
    const start = performance.now();
    const command = ['dist/cli.js', ...args, '--database', database.location];
    const { stdout } = await promisify(execFile)(process.execPath, command);
    assert.match(stdout, /10,0\d\d tables/);
    return (performance.now() - start) / 1000;
  }

  printHead(
    'Commands beside a running server, on SQLite',
    ...['Command', 'Seconds', "A client's slowest roll, ms"],
  );
  for (const args of [
    ['copy', '--to', `${database.location}.copy`],
    ['rotate-secrets'],
    ['prune', '--idle-days', '30', '--yes'],
  ]) {
    const backEnd = { url: server.url, token: SMALL_SERVER.DICE_API_KEY };
    const { result, slowest } = await withBystander(backEnd, () => secondsOf(args));
    printRow(args[0]!, ...[result, ...slowest].map(figure));
  }
}
