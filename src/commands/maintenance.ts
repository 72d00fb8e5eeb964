import { existsSync } from 'node:fs';
import { readSettings, type SettingTexts } from '../server/settings';
import { countIdle, prune, sweep } from '../services/maintenance';
import { inSnapshot } from '../storage/copy/ends';
import { Database } from '../storage/database';
import { cannot } from '../storage/engines/engine';
import { isPostgresUrl } from '../storage/location';
import { dataTablesAt } from '../storage/migrations/tables';
import { createRepositories } from '../storage/repositories';
import { countedThings } from './copy';
import { counted } from './terminal';

function locationOf(texts: SettingTexts): string {
  const location = readSettings({ database: texts.database }).database;
  // Opening would create it, and report success on the wrong, empty database.
  if (isPostgresUrl(location) || existsSync(location)) return location;
  throw new Error(`there is no database at ${location}`);
}

async function withDatabase<T>(location: string, work: (database: Database) => Promise<T>) {
  const database = await Database.open(location);
  try {
    return await work(database);
  } finally {
    await database.close();
  }
}

export async function rotateSecrets(texts: SettingTexts): Promise<void> {
  const tables = await withDatabase(locationOf(texts), async (database) => {
    await database.beginEra();
    return (await database.repositories.tables.findIdleIds(Number.MAX_SAFE_INTEGER)).length;
  });
  console.log(
    `Replaced the secrets of ${counted(tables, 'table')}. A table's next revealSecret publishes the old ones.`,
  );
}

export async function pruneIdle(options: SettingTexts & { idleDays: string; yes?: true }) {
  if (!/^\d{1,6}(\.\d+)?$/.test(options.idleDays.trim())) {
    throw new Error(
      `--idle-days must be a number of days, such as 90, but it is ${JSON.stringify(options.idleDays)}`,
    );
  }
  const [location, days, now] = [locationOf(options), Number(options.idleDays), Date.now()];
  const before = Math.floor(now - days * 24 * 60 * 60 * 1000);

  const counts = options.yes
    ? await withDatabase(location, async (database) => {
        const deleted = await prune(database, before);
        await sweep(database, now);
        return deleted;
      })
    : // A report changes nothing, not even by a migration.
      await inSnapshot(location, (source, version) => {
        const repositories = createRepositories(source.kysely(), source.dialect);
        return countIdle(repositories, before, dataTablesAt(version));
      }).catch((error: unknown) => Promise.reject(cannot('open', location, error)));
  const { tables = 0 } = counts;

  console.log(`${options.yes ? 'Deleted, as unused' : 'Unused'} for ${counted(days, 'day')}:
  ${counted(tables, 'table')}, with ${tables === 1 ? 'its' : 'their'} seats, dice and rolls
  ${countedThings((kind) => counts[kind])} outside any table, with their rolls`);
  if (!options.yes) console.log('Nothing was deleted. Add --yes to delete them.');
}
