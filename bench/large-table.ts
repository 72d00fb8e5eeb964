import assert from 'node:assert/strict';
import { aliases, call, mutateMany, startTable } from '../test/support/plain-client';
import { type Database, postgres, sqlite } from './databases';
import { isChosen } from './options';
import { figure, millisecondsOf, printHead, printRow, repeat, summary } from './rounds';
import { startServer } from './servers';

const ROLLS = 200_000;
const ROUNDS = 21;
const ROLL = 'rollNotation(notation: "1d20") { id }';

async function readLargeTable(createDatabase: () => Database): Promise<void> {
  using database = createDatabase();
  await using server = await startServer(database);
  const host = await startTable(server);
  const invite = 'mutation { createSeat(name: "Quiet") { token } }';
  const quiet = { url: host.url, ...(await call<{ token: string }>(host, invite)) };
  await call(quiet, `mutation { ${aliases(10, ROLL)} }`);
  await mutateMany(host, ROLLS, ROLL);

  const lastTen = () =>
    millisecondsOf(async () => {
      const query = '{ viewer { rolls(last: 10) { nodes { sequence total breakdown } } } }';
      const { rolls } = await call<{ rolls: { nodes: { sequence: number }[] } }>(quiet, query);
      assert.equal(rolls.nodes.map(({ sequence }) => sequence).join(), '1,2,3,4,5,6,7,8,9,10');
    });
  const statistics = () =>
    millisecondsOf(async () => {
      const query = '{ viewer { table { statistics { sides count mean } } } }';
      const { table } = await call<{ table: { statistics: [{ count: number }] } }>(host, query);
      assert.equal(table.statistics[0].count, ROLLS + 10);
    });

  printRow(
    database.name,
    summary(await repeat(ROUNDS, lastTen)),
    figure(await statistics()),
    figure(await statistics()),
    summary(await repeat(ROUNDS, statistics)),
  );
}

export async function benchLargeTable(): Promise<void> {
  printHead(
    'Milliseconds, at a table of 200,000 rolls',
    ...['Database', "A quiet seat's last ten", 'Statistics, at first', 'A second time', 'Later'],
  );
  if (isChosen('SQLite')) await readLargeTable(sqlite);
  if (isChosen('PostgreSQL')) await readLargeTable(postgres);
}
