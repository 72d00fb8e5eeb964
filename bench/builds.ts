import { execFileSync } from 'node:child_process';
import type { Database } from './databases';
import { OTHER_BUILD } from './options';
import { startServer } from './servers';

/** Another empty database, on the same disk or cluster. It goes when the first does. */
function neighbourOf(database: Database): Database {
  const { name, location } = database;
  if (name === 'SQLite') return { ...database, location: `${location}.other` };
  execFileSync('psql', ['--quiet', '--command=create database other', location]);
  const url = new URL(location);
  url.pathname = '/other';
  return { ...database, location: url.href };
}

/** This build's server and, with `--beside`, the other build's. */
export async function startBuilds(database: Database) {
  const ours = await startServer(database);
  const other = OTHER_BUILD ? await startServer(neighbourOf(database), {}, OTHER_BUILD) : undefined;
  const all = other ? [ours, other] : [ours];
  return {
    ours,
    other,
    all,
    async [Symbol.asyncDispose]() {
      for (const server of all) await server[Symbol.asyncDispose]();
    },
  };
}
