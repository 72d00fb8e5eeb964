import { execFileSync } from 'node:child_process';
import { Client } from 'pg';
import { startCluster } from '../support/cluster';
import { expectWhole } from '../support/expect-whole';
import { expectOldInstanceToFail } from '../support/old-instance';
import { fixtureOf, RELEASES } from '../support/release';
import { atEnd } from '../support/scratch';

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

test.each(['0.2.0', '0.3.0'])(
  'an instance of %s that is left running can no longer roll, seat anyone or seem ready',
  async (release) => {
    const database = await databaseOf(release);
    const client = new Client(database);
    await client.connect();
    atEnd(() => client.end());
    await expectOldInstanceToFail(release, database, (text, parameters) =>
      client.query(text, parameters),
    );
  },
);
