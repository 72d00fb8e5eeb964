// What requests ask of PostgreSQL.
import { randomUUID } from 'node:crypto';
import * as op from '../generated/graphql';
import { startCluster } from '../support/cluster';
import { startRelay } from '../support/relay';
import { onPostgres, until } from '../support/scratch';
import { serve } from '../support/server';

const ROWS = 1_000;
const API_KEY = 'the-api-key-of-tests';

let cluster;
beforeAll(async () => (cluster = await startCluster()));

/** Uses most of the statements that requests make. */
async function play(api, host) {
  const player = await host.invite();
  await api.ok(
    'mutation { ensureSeat(tableExternalId: "a/1", externalId: "ann", name: "Ann") { id } }',
  );
  const { nodes } = await api.ok(`{ tables(externalIdPrefix: "a/") { nodes {
    externalId seats(externalId: "ann") { name rolls { totalCount } } dice { id } rolls { totalCount }
  } } }`);
  expect(nodes).toMatchObject([{ externalId: 'a/1', seats: [{ name: 'Ann' }] }]);
  const die = await host.ok(op.CreateDieDocument, { sides: 2, probabilities: [1, 2] });
  const cup = await host.ok(op.CreateCupDocument, { throws: 3 });
  const key = randomUUID();
  for (const attempt of [key, key]) await player.ok(op.ThrowDocument, { key: attempt });
  const { sequence } = await host.ok(op.ThrowDocument, { hidden: true });
  await host.ok(`mutation { reroll(sequence: ${sequence}, dieNumbers: [1]) { id } }`);
  await host.ok(`mutation { revealRoll(sequence: ${sequence}, idempotencyKey: "${key}") { id } }`);
  await host.ok(op.ThrowRollerDocument, cup);
  await host.ok(op.RollDiceDocument, { ids: [die.id] });
  await host.ok(op.DieRollsDocument, die);
  await host.ok(op.ViewerDocument);
  await host.ok(
    '{ viewer { rolls(last: 2) { nodes { proof { secret } } } table { rolls(last: 2) { nodes { seat { name } } } } } }',
  );
  await api.runtime.database.beginEra();
  await host.ok(op.RevealSecretDocument);
  await host.ok(op.RemoveSeatDocument, player.seat);
  await api.ok(op.RollNotationDocument, { key });
  const loose = await api.ok(op.CreateDieDocument);
  await api.ok(op.RollDieDocument, loose);
  await api.ok(op.DeleteDieDocument, loose);
}

/** Fills each table with altered copies of one of its rows, and lengthens the first table's log. */
async function grow(database) {
  const copies = (table, changes) => `insert into ${table}
    select (jsonb_populate_record(first, ${changes})).*
    from (select first from ${table} as first order by ctid limit 1) as one, generate_series(1, ${ROWS}) as n;`;
  const otherTexts = `jsonb_build_object('position', -n) || (select jsonb_object_agg(key, (value #>> '{}') || n)
    from jsonb_each(to_jsonb(first)) where jsonb_typeof(value) = 'string')`;
  const sameLog = `jsonb_build_object('position', -n - ${ROWS}, 'sequence', -n, 'idempotency_key', n)`;
  const tables = ['tables', 'secrets', 'seats', 'dice', 'dice_rollers', 'weight_lists', 'rolls'];
  await onPostgres(
    database,
    `set session_replication_role = replica;
    ${tables.map((table) => copies(table, otherTexts)).join('')} ${copies('rolls', sameLog)}`,
  );
}

test.each([
  ['were never analysed', false],
  ['were analysed while empty', true],
])(
  'statements planned while the tables %s read few rows once they have grown',
  async (_, isAnalysed) => {
    await onPostgres(cluster.url, 'alter system set autovacuum = off');
    await onPostgres(cluster.url, 'select pg_reload_conf()');
    // In a language's order of text, the ids with one prefix would not lie together.
    const database = await cluster.createDatabase(
      "template template0 locale_provider icu icu_locale 'en-u-ka-shifted'",
    );
    const api = await serve({ database, apiKey: API_KEY });
    api.token = API_KEY;
    if (isAnalysed) await onPostgres(database, 'vacuum analyze');
    // The copies are of the first rows, so those have external ids.
    await api.ok(
      'mutation { ensureSeat(tableExternalId: "b/", externalId: "bo", name: "Bo") { id } }',
    );
    const host = await api.startTable();
    await play(api, host);
    await grow(database);
    await play(api, host);

    // A connection reports what it has read when it ends.
    await api.close();
    const others =
      'select from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()';
    await until(async () => (await onPostgres(database, others)).length === 0);
    const reads = await onPostgres(
      database,
      `select indexrelname as name, idx_tup_read::int as rows from pg_stat_user_indexes
    union all select relname, seq_tup_read::int from pg_stat_user_tables`,
    );
    expect(reads.find(({ name }) => name === 'rolls_by_key_scope').rows).toBeGreaterThan(0);
    // Growing a table reads it once, and the log twice.
    expect(reads.filter(({ name, rows }) => rows > (name === 'rolls' ? 1.5 : 0.5) * ROWS)).toEqual(
      [],
    );
  },
);

test('a keyed roll at a table takes two round trips, after the one for its token', async () => {
  const relay = await startRelay(await cluster.createDatabase());
  const host = await (await serve({ database: relay.url })).startTable();
  const die = await host.ok(op.CreateDieDocument);
  const roll = `mutation ($key: String) { rollDie(id: "${die.id}", idempotencyKey: $key) { total } }`;
  const counts = [];
  // The fewest is taken, since a new connection or a background chore adds some.
  for (const key of ['a', 'b', 'c', 'd', 'e']) {
    relay.packets = 0;
    await host.ok(roll, { key });
    counts.push(relay.packets);
  }
  expect(Math.min(...counts)).toBe(3);
});
