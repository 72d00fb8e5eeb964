import { type Database, neighbourOf } from './databases';
import { BUILDS, OTHER_BUILD } from './options';
import { startServer } from './servers';

/** This build's server and, with `--beside`, the other build's. */
export async function startBuilds(database: Database, env: Record<string, string> = {}) {
  const ours = await startServer(database, env);
  const other = OTHER_BUILD
    ? await startServer(neighbourOf(database, 'other'), env, OTHER_BUILD)
    : undefined;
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

/** Each build with a database of its own, for a suite that starts and stops its servers itself. */
export const buildsOn = (database: Database) =>
  BUILDS.map((build, at) => {
    const own = at === 0 ? database : neighbourOf(database, 'other');
    return { database: own, start: (env = {}) => startServer(own, env, build) };
  });

export type Build = ReturnType<typeof buildsOn>[number];
