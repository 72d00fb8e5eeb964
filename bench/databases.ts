import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** An empty database, which is removed when it is disposed of. */
export interface Database extends Disposable {
  name: 'SQLite' | 'PostgreSQL';
  location: string;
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
    location: cluster('start', directory, '25430'),
    [Symbol.dispose]() {
      cluster('stop', directory);
      rmSync(directory, { recursive: true });
    },
  };
}
