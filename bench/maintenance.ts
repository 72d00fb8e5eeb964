import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { openSqliteFile } from '../src/storage/engines/sqlite-library';
import { SMALL_SERVER } from '../test/support/heavy-cases';
import { call, mutateMany, repeatedly, startTable } from '../test/support/plain-client';
import { type Database, sqlite } from './databases';
import { fillAsOldRelease } from './old-database';
import { withBystander } from './overload';
import { figure, printHead, printRow } from './rounds';
import { startServer } from './servers';

const TABLES = 10_000;
const ROLLS = 100_000;
const LARGE_ROLLS = 200;
const QUIET_SECONDS = 20;

/** Beside the table with the long log: empty tables, and one whose rolls are of a megabyte each. */
async function addIdleTables({ location }: Database, url: string): Promise<void> {
  const backEnd = { url, token: SMALL_SERVER.DICE_API_KEY };
  await mutateMany(backEnd, TABLES, 'createTable(name: "Idle") { token }');
  const host = await startTable(backEnd);
  await repeatedly(LARGE_ROLLS, 8, () =>
    call(host, 'mutation { rollNotation(notation: "1d6") { total } }'),
  );

  const file = openSqliteFile(location);
  file.exec(`
    update rolls set breakdown = hex(zeroblob(500000)), answer_size = 1000000
      where position > (select max(position) - ${LARGE_ROLLS} from rolls);
    update tables set used_at = 0;
    pragma wal_checkpoint(truncate)`);
  file.close();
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
    ...[
      'Command',
      'Seconds',
      "A client's slowest roll, ms",
      `In the ${QUIET_SECONDS} seconds after, ms`,
    ],
  );
  for (const args of [
    ['copy', '--to', `${database.location}.copy`],
    ['rotate-secrets'],
    ['prune', '--idle-days', '30', '--yes'],
  ]) {
    const during = await withBystander(server.url, () => secondsOf(args));
    const without = await withBystander(server.url, () => setTimeout(QUIET_SECONDS * 1000));
    printRow(args[0]!, ...[during.result, during.slowestRoll, without.slowestRoll].map(figure));
  }
}
