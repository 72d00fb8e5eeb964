import { execFileSync } from 'node:child_process';
import { Client } from 'pg';
import { startCluster } from '../support/cluster';
import { expectWhole } from '../support/expect-whole';
import { expectOldInstanceToFail } from '../support/old-instance';
import { fixtureOf, RELEASES } from '../support/release';
import { atEnd, onPostgres } from '../support/scratch';
import { serve } from '../support/server';

let cluster;
beforeAll(async () => (cluster = await startCluster()));

async function databaseOf(release) {
  const url = await cluster.createDatabase();
  const file = fixtureOf(release, 'postgres.sql');
  execFileSync('psql', ['--set', 'ON_ERROR_STOP=1', '--file', file, url]);
  return url;
}

test.each(RELEASES)('the PostgreSQL database of release %s opens whole', async (release) => {
  await expectWhole(await databaseOf(release), fixtureOf(release, 'postgres-answers.json'));
});

test('an upgrade in place keeps the secrets', async () => {
  const database = await databaseOf('0.2.0');
  const commitments = () =>
    onPostgres(database, 'select commitment, hidden_commitment from tables');
  const before = await commitments();
  await serve({ database });
  expect(await commitments()).toEqual(before);
});

test('an instance of 0.2.0 that is left running can no longer roll, seat anyone or seem ready', async () => {
  const database = await databaseOf('0.2.0');
  const client = new Client(database);
  await client.connect();
  atEnd(() => client.end());
  await expectOldInstanceToFail(database, (text, parameters) => client.query(text, parameters));
});
