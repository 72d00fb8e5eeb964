import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { openSqliteFile } from '../src/storage/engines/sqlite-library';
import type { Database } from './databases';

const RELEASE = 'test/fixtures/releases/0.1.0';

/** Copies the keyed roll of a die at the fixture's one table, until the table has `rolls` rolls. */
const growLog = (rolls: number, randomText: string) => `
  create temporary table original as
    select rolls.*, tables.roll_count as at_table, dice.roll_count as of_die
    from rolls join tables on tables.id = rolls.table_id join dice on dice.id = rolls.source_id
    where idempotency_key is not null limit 1;

  with recursive copies (n) as (select 1 union all select n + 1 from copies where n < ${rolls})
  insert into rolls (
    id, idempotency_key, sequence, source_sequence, table_id, seat_id, commitment, derivation,
    source_id, key_scope, fingerprint, created_at, size, total, notation, weights_id, note,
    breakdown, dice)
  select
    ${randomText}, ${randomText}, at_table + n, of_die + n, table_id, seat_id, commitment, derivation,
    source_id, key_scope, fingerprint, created_at, size, total, notation, weights_id, note,
    breakdown, dice
  from copies cross join original where at_table + n <= ${rolls};

  update dice set roll_count = (select of_die + ${rolls} - at_table from original)
    where id = (select source_id from original);
  update tables set roll_count = ${rolls};`;

/** Makes an empty database into one of release 0.1.0 with a long log, and gives its host's token. */
export function fillAsOldRelease({ name, location }: Database, rolls: number): string {
  if (name === 'SQLite') {
    copyFileSync(`${RELEASE}/dice.sqlite`, location);
    const file = openSqliteFile(location);
    file.exec('pragma journal_mode = off; pragma cache_size = -300000');
    file.exec(growLog(rolls, 'lower(hex(randomblob(18)))'));
    file.exec('pragma journal_mode = wal');
    file.close();
  } else {
    const psql = (...args: string[]) =>
      execFileSync('psql', ['--quiet', '--set=ON_ERROR_STOP=1', ...args, location]);
    psql(`--file=${RELEASE}/postgres.sql`);
    psql(`--command=${growLog(rolls, 'gen_random_uuid()::text')}`);
  }
  const answers = `${RELEASE}/${name === 'SQLite' ? 'sqlite' : 'postgres'}-answers.json`;
  return (JSON.parse(readFileSync(answers, 'utf8')) as { hostToken: string }).hostToken;
}
