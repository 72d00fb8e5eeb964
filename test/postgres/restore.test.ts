import { join } from 'node:path';
import * as op from '../generated/graphql';
import { startCluster } from '../support/cluster';
import { run, spawnServer } from '../support/command';
import { copy } from '../support/copy';
import {
  documented,
  expectNewDice,
  followCommitments,
  play,
  scratchShell,
  secretsOf,
} from '../support/restore';
import { onPostgres, scratchDirectory, scratchSqlite, times, until } from '../support/scratch';
import { serve } from '../support/server';

let cluster;
beforeAll(async () => (cluster = await startCluster()));

const [[backUp], [restore]] = [documented('pg_dump'), documented('pg_restore')];

/** A server with a table that has played once. */
async function startGame(database) {
  const api = await serve({ database });
  const host = await api.startTable();
  await play(host);
  const sh = scratchShell();
  const shell = (commands, DICE_DATABASE = database) => sh(commands, { DICE_DATABASE });
  const servedFrom = async (other) => host.at((await serve({ database: other })).url);
  return { database, api, host, shell, servedFrom };
}

const untilReady = ({ url }) => until(async () => (await fetch(new URL('/readyz', url))).ok);

/** The first answer after an outage. Unlike /readyz, it writes nothing by itself. */
async function secretsOnceUp(host) {
  let secrets;
  await until(async () => (secrets = await secretsOf(host).catch(() => undefined)));
  return secrets;
}

test('the documented restore gives new dice once, however many instances start', async () => {
  const { host, shell, servedFrom } = await startGame(await cluster.createDatabase());
  await shell(backUp);
  const lost = await play(host);
  await host.ok(op.RevealAllDocument);
  const restored = await cluster.createDatabase();
  await shell(restore, restored);
  const [seat] = await times(3, () => servedFrom(restored));
  await expectNewDice(seat, lost);
});

test('so does a copy', async () => {
  const { database, host, servedFrom } = await startGame(await cluster.createDatabase());
  const target = await cluster.createDatabase();
  await copy(database, target);
  await expectNewDice(await servedFrom(target), await play(host));
});

test('so does a database made from the other as its template', async () => {
  const { database, api, servedFrom } = await startGame(await cluster.createDatabase());
  await api.close();
  const twin = await cluster.createDatabase(`template ${new URL(database).pathname.slice(1)}`);
  await expectNewDice(await servedFrom(twin), await play(await servedFrom(database)));
});

test('so does a dump restored beneath a running server, which makes no roll until it is whole', async () => {
  const { database, host, shell } = await startGame(await cluster.createDatabase());
  await shell(backUp);
  const lost = await play(host);
  await onPostgres(database, 'drop schema public cascade; create schema public');
  for (const section of ['pre-data', 'data', 'post-data']) {
    if (section === 'post-data') {
      expect((await host.refused(op.RollNotationDocument)).code).toBe('UNAVAILABLE');
    }
    await shell(`pg_restore --section=${section} --dbname="$DICE_DATABASE" dice.dump`);
  }
  await expectNewDice(host, lost);
});

test('so does pg_restore --clean, for a role with no special rights', async () => {
  await onPostgres(cluster.url, 'create role tenant login');
  const database = await cluster.createDatabase('owner tenant');
  const { host, shell } = await startGame(database.replace('dice@', 'tenant@'));
  await shell('pg_dump --format=custom --no-privileges --file=dice.dump "$DICE_DATABASE"');
  const lost = await play(host);
  await shell('pg_restore --clean --single-transaction --dbname="$DICE_DATABASE" dice.dump');
  await expectNewDice(host, lost);
});

describe("the cluster's files, put back", () => {
  async function backUpFilesAndPlay() {
    const own = await startCluster();
    await onPostgres(
      own.url,
      'create role tenant login replication; alter database postgres owner to tenant',
    );
    const game = await startGame(own.url.replace('dice@', 'tenant@'));
    const [backup, data] = [join(scratchDirectory(), 'data'), join(own.directory, 'data')];
    await game.shell(`pg_basebackup --checkpoint=fast --no-sync -D ${backup} -d "$DICE_DATABASE"`);
    const lost = await play(game.host);
    async function putBack(commands = '') {
      await own.crash();
      await game.shell(`cd ${backup}; ${commands}
        chown -R --reference=${data} . ; rm -r ${data}; mv ${backup} ${data}`);
      await own.start();
    }
    return { ...game, lost, putBack, promote: () => onPostgres(own.url, 'select pg_promote()') };
  }

  test('as a standby that takes over, give new dice', async () => {
    const { database, api, lost, putBack, promote, servedFrom } = await backUpFilesAndPlay();
    await api.close();
    await putBack('touch standby.signal');
    await promote();
    await expectNewDice(await servedFrom(database), lost);
  });

  test('as a standby beneath a running server, give new dice once it takes over', async () => {
    const { host, lost, putBack, promote } = await backUpFilesAndPlay();
    await putBack('touch standby.signal');
    expect((await host.refused(op.RollNotationDocument)).code).toBe('UNAVAILABLE');
    await promote();
    await untilReady(host);
    await expectNewDice(host, lost);
  });

  test('as they are, give new dice', async () => {
    const { database, api, lost, putBack, servedFrom } = await backUpFilesAndPlay();
    await api.close();
    await putBack();
    await expectNewDice(await servedFrom(database), lost);
  });

  test('as they are, beneath a running server, give new dice', async () => {
    const { host, lost, putBack } = await backUpFilesAndPlay();
    const [table, live] = [await followCommitments(host), host.subscribe({ after: 0 })];
    await until(() => live.rolls.length === 4);
    const cached = await host.wholeLog();
    await putBack();

    // Nothing has been written since.
    const { inUse } = await secretsOnceUp(host);
    expect(inUse).not.toContain(lost[0].commitment);
    await table.shows(inUse);
    expect(await live.ended).toMatchObject({ message: expect.stringContaining('has lost roll 4') });
    await expectNewDice(host, lost);
    const ids = (await host.wholeLog()).map(({ id }) => id);
    expect(cached.map(({ id }) => ids.includes(id))).toEqual([true, true, false, false]);
  });
});

test('a restart of PostgreSQL gives every instance the same new secrets, and subscribers go on', async () => {
  const { database, host, servedFrom } = await startGame(await cluster.createDatabase());
  const other = await servedFrom(database);
  const [table, live] = [await followCommitments(other), other.subscribe({ after: 0 })];
  await until(() => live.rolls.length === 2);
  const old = (await secretsOf(host)).inUse.map((commitment) => ({ commitment }));
  await cluster.crash();
  await cluster.start();

  const [first, second] = await times(2, (at) => secretsOnceUp([host, other][at]));
  expect(second).toEqual(first);
  await table.shows(first.inUse);
  await expectNewDice(other, old);
  await until(() => live.rolls.length === 4);
});

test('instances that come, go and crash, commands of any role and VACUUM FULL change nothing', async () => {
  await onPostgres(cluster.url, "create role owner login; alter role owner set timezone = 'Japan'");
  const asSuperuser = await cluster.createDatabase('owner owner');
  const { database, api, host, servedFrom } = await startGame(
    asSuperuser.replace('dice@', 'owner@'),
  );
  const before = await secretsOf(host);
  await api.close();
  const crashing = await spawnServer({ DICE_DATABASE: asSuperuser });
  await play(host.at(crashing.url));
  await crashing.kill();
  const prune = await run(['prune', '--idle-days', '9', '--yes'], { DICE_DATABASE: asSuperuser });
  expect([prune.status, (await copy(asSuperuser, scratchSqlite())).status]).toEqual([0, 0]);
  await onPostgres(database, 'vacuum full freeze');
  const seat = await servedFrom(database);
  await play(seat);
  expect(await secretsOf(seat)).toEqual(before);
});

test('new secrets wait for the writes under way, and every instance announces them', async () => {
  const { database, api, host, servedFrom } = await startGame(await cluster.createDatabase());
  const table = await followCommitments(await servedFrom(database));
  const before = await secretsOf(host);
  let release;
  const writing = api.runtime.database.write([], () => new Promise((end) => (release = end)));
  await until(() => release);

  const rotating = api.runtime.database.beginEra();
  await until(() => api.countRows("pg_locks where locktype = 'advisory' and not granted"));
  const meanwhile = await secretsOf(host);
  release();
  await Promise.all([writing, rotating]);
  const { inUse } = await secretsOf(host);
  expect([meanwhile, new Set([...before.inUse, ...inUse]).size]).toEqual([before, 4]);
  await table.shows(inUse);
});
