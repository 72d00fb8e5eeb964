import { inSnapshot } from './copy/connections';
import { cannotOpen, isPostgresUrl } from './location';
import { versionOf } from './migrations/migrate';
import { createRepositories, type Repositories } from './repositories';
import { ownTablesAt } from './table-list';

/** Changes nothing, so `work` may read only the tables that it is told of, and their first columns. */
export async function readWithoutMigrating<T>(
  location: string,
  work: (repositories: Repositories, tableNames: string[]) => Promise<T>,
): Promise<T> {
  try {
    return await inSnapshot(location, async ({ db, schema }) => {
      const version = await versionOf(db, schema);
      if (!version) throw new Error('it has no tables of graphql-dice');
      return work(
        createRepositories(db, { hasOneWriter: !isPostgresUrl(location) }),
        ownTablesAt(version),
      );
    });
  } catch (error) {
    throw cannotOpen(location, error);
  }
}
