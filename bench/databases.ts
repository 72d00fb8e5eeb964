import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isChosen } from './options';

const PORT = '25430';

/** An empty database, which is removed when it is disposed of. */
export interface Database extends Disposable {
  name: 'SQLite' | 'PostgreSQL';
  location: string;
  /** Stops a database server with no warning, and starts it again. */
  crash?(): void;
}

/** Not in the system's temporary folder, which is often in memory, where a commit costs nothing. */
export function scratchDirectory() {
  mkdirSync('data', { recursive: true });
  const path = mkdtempSync('data/bench-');
  return { path, [Symbol.dispose]: () => rmSync(path, { recursive: true }) };
}

export function sqlite(): Database {
  const directory = scratchDirectory();
  return { ...directory, name: 'SQLite', location: join(directory.path, 'dice.sqlite') };
}

export function postgres(): Database {
  // The cluster may run as another user, who cannot be expected to reach the project's folder.
  const directory = mkdtempSync(join(tmpdir(), 'graphql-dice-'));
  const cluster = (...args: string[]) =>
    execFileSync('scripts/postgres.sh', args, { encoding: 'utf8' }).trim();
  return {
    name: 'PostgreSQL',
    location: cluster('start', directory, PORT),
    crash() {
      cluster('stop', directory, 'immediate');
      cluster('start', directory, PORT);
    },
    [Symbol.dispose]() {
      cluster('stop', directory);
      rmSync(directory, { recursive: true });
    },
  };
}

/** Runs `work` on a new database of each kind that `--only` leaves. */
export async function onEachDatabase(work: (database: Database) => Promise<void>): Promise<void> {
  for (const [name, create] of Object.entries({ SQLite: sqlite, PostgreSQL: postgres })) {
    if (!isChosen(name)) continue;
    using database = create();
    await work(database);
  }
}

/** Another empty database, on the same disk or cluster. It goes when the first does. */
export function neighbourOf(database: Database, name: string): Database {
  const { location } = database;
  if (database.name === 'SQLite') return { ...database, location: `${location}.${name}` };
  execFileSync('psql', ['--quiet', `--command=create database ${name}`, location]);
  return { ...database, location: new URL(name, location).href };
}
