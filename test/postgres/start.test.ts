// A server that starts before PostgreSQL does.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createLog } from '../../src/server/log';
import { Database } from '../../src/storage/database';
import { startCluster } from '../support/cluster';
import { atEnd, freePort, onPostgres, until } from '../support/scratch';

function open(url) {
  const logged = [];
  const log = createLog('warn', { write: (line) => logged.push(JSON.parse(line)) });
  return { logged, opening: Database.open(url, log) };
}

const WAITING = {
  msg: 'waiting up to 30 seconds for PostgreSQL',
  reason: expect.stringContaining('ECONNREFUSED'),
};

test('it says once that it waits, and starts when PostgreSQL has', async () => {
  const cluster = await startCluster();
  await cluster.crash();
  const { logged, opening } = open(cluster.url);
  await until(() => logged.length > 0);
  await cluster.start();
  const database = await opening;
  atEnd(() => database.close());
  expect([await database.isReady(), logged]).toMatchObject([true, [WAITING]]);
});

test('after 30 seconds it gives up, and shows no password', async () => {
  const url = `postgres://dice:hunter2@127.0.0.1:${await freePort()}/dice`;
  const failure = /cannot open the PostgreSQL database: connect ECONNREFUSED [\d.:]+$/;
  const { logged, opening } = open(url);
  await until(() => logged.length > 0);
  const clock = jest.spyOn(performance, 'now').mockReturnValue(performance.now() + 30_000);
  await expect(opening.finally(() => clock.mockRestore())).rejects.toThrow(failure);
  expect(JSON.stringify(logged)).not.toContain('hunter2');
});

test('a wrong password or database is refused with no wait', async () => {
  const cluster = await startCluster();
  await onPostgres(cluster.url, "create role guarded login password 'right'");
  const rules = join(cluster.directory, 'data/pg_hba.conf');
  writeFileSync(rules, `host all guarded all scram-sha-256\n${readFileSync(rules, 'utf8')}`);
  await cluster.crash();
  await cluster.start();

  for (const [url, reason] of [
    [cluster.url.replace('dice@', 'guarded:wrong@'), 'password authentication failed'],
    [cluster.url.replace('dice@', 'guarded@'), 'it wants a password'],
    [new URL('/missing', cluster.url).href, 'does not exist'],
  ]) {
    const { logged, opening } = open(url);
    await expect(opening).rejects.toThrow(reason);
    expect(logged).toEqual([]);
  }
});
