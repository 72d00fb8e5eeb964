// PostgreSQL as hosts really set it up.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, copyFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as op from '../generated/graphql';
import { makeCertificate } from '../support/certificate';
import { startCluster } from '../support/cluster';
import { run, spawnServer } from '../support/command';
import { COPIED, copy, refusal, tableNamesOf } from '../support/copy';
import { blocksOf, codeIn, rowsOf } from '../support/docs';
import { fixtureOf } from '../support/release';
import { documented, scratchShell } from '../support/restore';
import {
  atEnd,
  freePort,
  onPostgres,
  scratchDirectory,
  scratchSqlite,
  times,
  until,
  upTo,
} from '../support/scratch';
import { serve } from '../support/server';

let cluster;
beforeAll(async () => (cluster = await startCluster()));

async function databaseWith(name, setting) {
  await onPostgres(cluster.url, `create database ${name}`);
  if (setting) await onPostgres(cluster.url, `alter database ${name} set ${setting}`);
  return new URL(`/${name}`, cluster.url).href;
}

async function startPgBouncer(target, mode = 'session') {
  const [directory, url] = [scratchDirectory(), new URL(target)];
  const [port, settings] = [await freePort(), join(directory, 'pgbouncer.ini')];
  chmodSync(directory, 0o755);
  writeFileSync(join(directory, 'users'), '"dice" ""\n');
  writeFileSync(
    settings,
    `[databases]\n* = host=127.0.0.1 port=${url.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n` +
      `listen_port = ${port}\nunix_socket_dir =\nauth_type = trust\nauth_file = ${directory}/users\n` +
      `pool_mode = ${mode}\n`,
  );
  // It refuses to run as root, and Debian puts it where only root's PATH looks.
  const child = spawn(
    'pgbouncer',
    [...(process.getuid() === 0 ? ['-u', 'postgres'] : []), settings],
    {
      env: { PATH: `${process.env.PATH}:/usr/sbin` },
      stdio: 'ignore',
    },
  );
  atEnd(() => (child.kill('SIGKILL'), once(child, 'close')));
  url.port = port;
  await until(() => onPostgres(url.href, 'select 1').catch(() => false));
  return url.href;
}

test.each([
  ['behind PgBouncer in session mode', async () => startPgBouncer(await databaseWith('pooled'))],
  [
    'that defaults to repeatable read',
    () => databaseWith('strict', "default_transaction_isolation = 'repeatable read'"),
  ],
  [
    'that defaults to serializable',
    () => databaseWith('stricter', "default_transaction_isolation = 'serializable'"),
  ],
])('two instances start together and share a table, on a database %s', async (_, databaseOf) => {
  const database = await databaseOf();
  const instances = await times(2, () => serve({ database }));
  const host = await instances[0].startTable();
  const live = host.at(instances[1].url).subscribe({ after: 0 });
  await times(8, async (at) => {
    for (let turn = 0; turn < 10; turn++)
      await host.at(instances[at % 2].url).ok(op.RollNotationDocument);
  });
  await until(() => live.rolls.length === 80);
  expect(live.sequences()).toEqual(upTo(80));
  expect(await instances[0].query('show statement_timeout')).toEqual([{ statement_timeout: '3s' }]);
  await Promise.all(instances.map((instance) => instance.close()));
});

test("two instances with every connection in use, and a command, fit in PgBouncer's default pool", async () => {
  const database = await startPgBouncer(await cluster.createDatabase());
  const instances = await times(2, () => serve({ database }));
  // Their connections stay open afterwards, and each keeps its session.
  await times(40, (at) => instances[at % 2].query('select pg_sleep(0.1)'));
  const prune = await run(['prune', '--idle-days', '9', '--yes'], { DICE_DATABASE: database });
  expect(prune).toMatchObject({ status: 0 });
  await Promise.all(instances.map((instance) => instance.close()));
});

test.each(['transaction', 'transaction\nserver_round_robin = 1', 'statement'])(
  'behind PgBouncer with the mode %j, the start is refused and leaves no setting behind',
  async (mode) => {
    const database = await startPgBouncer(await cluster.createDatabase(), mode);
    const timeouts = () =>
      times(4, () =>
        onPostgres(
          database,
          "select current_setting('row_security') as security, current_setting('statement_timeout') as timeout, pg_sleep(0.05)",
        ),
      );
    const before = await timeouts();
    await expect(serve({ database })).rejects.toThrow('a pooler in transaction mode');
    expect([await timeouts(), await tableNamesOf(database)]).toEqual([before, []]);
  },
);

describe("a role that has the schema's default privileges", () => {
  beforeAll(() => onPostgres(cluster.url, 'create role anon login; create role owner login'));

  async function fromEarlierRelease(database) {
    await scratchShell()(`psql --file ${fixtureOf('0.2.0', 'postgres.sql')} ${database}`);
    await onPostgres(database, 'grant all on all tables in schema public to public');
  }

  async function fromCopy(database) {
    const source = await serve({ database: scratchSqlite() });
    await source.startTable();
    expect(await copy(source.database, database)).toEqual(COPIED);
  }

  const fromServer = async (database) => (await serve({ database })).startTable();

  test.each([
    ['a new database', [fromServer]],
    ['an upgraded one', [fromEarlierRelease, fromServer]],
    ['a copy that no server has opened', [fromCopy]],
  ])('can read and change nothing in %s', async (_, steps) => {
    const hosted = await cluster.createDatabase('owner owner');
    const [database, anon] = ['owner@', 'anon@'].map((role) => hosted.replace('dice@', role));
    await onPostgres(
      database,
      `alter default privileges grant all on tables to anon;
      alter default privileges grant all on sequences to anon`,
    );
    for (const step of steps) await step(database);

    const ours = await tableNamesOf(database);
    expect(ours).toEqual(expect.arrayContaining(['secrets', 'seats', 'graphql_dice_migration']));
    for (const table of ours) {
      expect(await onPostgres(anon, `select * from ${table}`)).toEqual([]);
      expect(await onPostgres(anon, `delete from ${table} returning *`)).toEqual([]);
      await expect(onPostgres(anon, `insert into ${table} default values`)).rejects.toThrow(
        /row-level security|permission denied/,
      );
      const rights = `has_table_privilege('${table}', 'truncate, trigger, references')`;
      expect(await onPostgres(anon, `select ${rights} as has`)).toEqual([{ has: false }]);
    }
    await expect(onPostgres(anon, "select setval('rolls_position_seq', 1)")).rejects.toThrow(
      'permission denied',
    );

    // The owner's backups have it all, and another role's fail rather than come out empty.
    const { stdout } = await scratchShell()(`pg_dump ${database}`);
    expect(stdout).toContain((await onPostgres(database, 'select secret from secrets'))[0].secret);
    expect(await copy(database, scratchSqlite())).toEqual(COPIED);
    expect(await copy(anon, scratchSqlite())).toEqual(refusal('row-level security'));
  });

  test("keeps its rights to another program's table", async () => {
    const database = await cluster.createDatabase();
    await onPostgres(database, 'create table recipes as select 1; grant all on recipes to anon');
    await fromServer(database);
    const anon = database.replace('dice@', 'anon@');
    expect(await onPostgres(anon, 'select * from recipes')).toHaveLength(1);
  });
});

test('the documented SQL keeps every table out of the public schema', async () => {
  const database = await databaseWith('hosted');
  const as = (username) => Object.assign(new URL(database), { username }).href;
  // Hosts give their customers an administrator who is not a superuser.
  await onPostgres(
    database,
    'create role admin login createrole; alter database hosted owner to admin',
  );
  await onPostgres(as('admin'), blocksOf('docs/deploying.md', 'sql')[0]);
  await (
    await (await serve({ database: as('dice_server') })).startTable()
  ).ok(op.RollNotationDocument);
  expect(
    await onPostgres(
      database,
      "select distinct schemaname from pg_tables where schemaname in ('public', 'dice_private')",
    ),
  ).toEqual([{ schemaname: 'dice_private' }]);
});

describe('TLS, with a certificate that Node.js does not know', () => {
  let url, authority;
  beforeAll(async () => {
    const { key, certificate } = makeCertificate();
    authority = certificate;

    const own = await startCluster();
    const [{ data_directory: data }] = await onPostgres(own.url, 'show data_directory');
    const { uid, gid } = statSync(data);
    for (const [from, name] of [
      [key, 'server.key'],
      [certificate, 'server.crt'],
    ]) {
      copyFileSync(from, join(data, name));
      chownSync(join(data, name), uid, gid);
    }
    await onPostgres(own.url, 'alter system set ssl = on');
    await own.crash();
    await own.start();
    url = own.url.replace('127.0.0.1', 'localhost');
  });

  const documentedParameters = rowsOf('docs/deploying.md', 'TLS').map(([cell]) => codeIn(cell)[0]);

  test.each(documentedParameters)('%s works for the server and for pg_dump', async (parameters) => {
    const database = `${url}?${parameters.replace(/(?<=sslrootcert=)[^&]+/, authority)}`;
    const api = await serve({ database });
    await api.startTable();
    expect(await api.query('select ssl from pg_stat_ssl where pid = pg_backend_pid()')).toEqual([
      { ssl: true },
    ]);
    const shell = scratchShell();
    await shell(documented('pg_dump')[0], { DICE_DATABASE: database });
    expect((await shell('pg_restore --list dice.dump')).stdout).toContain('secrets');
  });

  test.each(['sslmode=verify-full', 'sslmode=require', 'sslrootcert=system'])(
    '%s refuses it at once, and says why',
    async (parameters) => {
      const { status, stderr } = await run(['serve'], { DICE_DATABASE: `${url}?${parameters}` });
      expect([status, stderr]).toEqual([1, expect.stringMatching(/^[^{]*self-signed certificate/)]);
    },
  );

  test('sslrootcert=system connects once Node.js knows it', async () => {
    const DICE_DATABASE = `${url}?sslmode=verify-full&sslrootcert=system`;
    const api = await spawnServer({ DICE_DATABASE, NODE_EXTRA_CA_CERTS: authority });
    expect((await api.ok(op.CreateDieDocument)).sides).toBe(6);
  });
});

test('a server starts while another program makes and drops tables in its database', async () => {
  const database = await databaseWith('busy');
  const tables = upTo(20).map((at) => `create table theirs.table_${at} (id serial);`);
  let isDone = false;
  async function makeAndDrop() {
    while (!isDone) {
      await onPostgres(database, `create schema theirs; ${tables.join('')}`);
      await onPostgres(database, 'drop schema theirs cascade');
    }
  }
  const other = makeAndDrop();
  try {
    for (let starts = 0; starts < 15; starts++) {
      const api = await serve({ database });
      expect((await api.ok(op.CreateDieDocument)).sides).toBe(6);
      await api.close();
    }
  } finally {
    isDone = true;
    await other;
  }
});
