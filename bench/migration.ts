import assert from 'node:assert/strict';
import { call } from '../test/support/plain-client';
import { type Database, onEachDatabase } from './databases';
import { fillAsOldRelease } from './old-database';
import { figure, printHead, printRow } from './rounds';
import { startServer } from './servers';

const ROLLS = 1_000_000;

/** Seconds from starting the process until it has answered a roll at the old table. */
async function timeStart(database: Database, token: string, expectedSequence: number) {
  const start = performance.now();
  await using server = await startServer(database);
  const { sequence } = await call<{ sequence: number }>(
    { url: server.url, token },
    'mutation { rollNotation(notation: "1d6") { sequence } }',
  );
  assert.equal(sequence, expectedSequence);
  return { seconds: (performance.now() - start) / 1000, megabytes: server.peakMegabytes() };
}

export async function benchMigration(): Promise<void> {
  printHead(
    'Starting on a database of 0.1.0 with a million rolls',
    'Database',
    'Seconds, with the migration',
    'Peak MB',
    'Seconds, the next time',
  );
  await onEachDatabase(async (database) => {
    const token = fillAsOldRelease(database, ROLLS);
    const first = await timeStart(database, token, ROLLS + 1);
    const next = await timeStart(database, token, ROLLS + 2);
    printRow(database.name, ...[first.seconds, first.megabytes, next.seconds].map(figure));
  });
}
