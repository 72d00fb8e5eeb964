import assert from 'node:assert/strict';
import { aliases, call, repeatedly, startTable, type Target } from '../test/support/plain-client';
import { type Build, buildsOn } from './builds';
import { onEachDatabase } from './databases';
import { figure, millisecondsOf, printHead, printRow, repeat, summary } from './rounds';
import { connect, copyRows, numbered } from './sql';

const ROLLS = 200_000;
const ROUNDS = 21;
const ROLL = 'rollNotation(notation: "1d20") { id }';

/** A quiet seat makes the first ten rolls, and the host all the others. Gives their tokens. */
async function fill(build: Build) {
  await using server = await build.start();
  const host = await startTable(server);
  const quiet = await call<{ token: string }>(
    host,
    'mutation { createSeat(name: "Quiet") { token } }',
  );
  await call({ ...host, ...quiet }, `mutation { ${aliases(10, ROLL)} }`);
  await call(host, `mutation { ${ROLL} }`);
  await server[Symbol.asyncDispose]();

  await using sql = connect(build.database.location);
  const changes = { id: numbered('id'), sequence: 'sequence + n' };
  await copyRows(sql, ['rolls', 'sequence = 11'], ROLLS - 11, changes);
  await sql.query(`update tables set roll_count = ${ROLLS}`);
  await sql.query(`update seats set roll_count = ${ROLLS - 10} where role = 'HOST'`);
  if (build.database.name === 'PostgreSQL') await sql.query('analyze');
  return { host: host.token, quiet: quiet.token };
}

async function lastTen(quiet: Target): Promise<void> {
  const query = '{ viewer { rolls(last: 10) { nodes { sequence total breakdown } } } }';
  const { rolls } = await call<{ rolls: { nodes: { sequence: number }[] } }>(quiet, query);
  assert.equal(rolls.nodes.map(({ sequence }) => sequence).join(), '1,2,3,4,5,6,7,8,9,10');
}

async function statistics(host: Target): Promise<void> {
  const query = '{ viewer { table { statistics { sides count mean } } } }';
  const { table } = await call<{ table: { statistics: [{ count: number }] } }>(host, query);
  assert.equal(table.statistics[0].count, ROLLS);
}

async function measure(build: Build, isOurs: boolean): Promise<string[]> {
  const tokens = await fill(build);
  await using server = await build.start();
  const [host, quiet] = [tokens.host, tokens.quiet].map((token) => ({ url: server.url, token }));
  const cells = [
    summary(await repeat(ROUNDS, () => millisecondsOf(() => lastTen(quiet!)))),
    figure(await millisecondsOf(() => statistics(host!))),
    summary(await repeat(ROUNDS, () => millisecondsOf(() => statistics(host!)))),
  ];
  // A build that reads the log for each caller would take longer than all the rest of this suite.
  if (!isOurs) return cells;
  await server[Symbol.asyncDispose]();
  await using fresh = await build.start();
  const together = () =>
    repeatedly(20, 20, () => statistics({ url: fresh.url, token: tokens.host }));
  return [...cells, figure(await millisecondsOf(together))];
}

export async function benchLargeTable(): Promise<void> {
  printHead(
    'Milliseconds, at a table of 200,000 rolls',
    ...['Database', 'Build', "A quiet seat's last ten", 'The first `statistics`', 'Later ones'],
    'The first, for 20 callers together',
  );
  await onEachDatabase(async (database) => {
    for (const [at, build] of buildsOn(database).entries()) {
      printRow(database.name, at === 0 ? 'This' : 'The other', ...(await measure(build, at === 0)));
    }
  });
}
