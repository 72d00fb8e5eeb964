import { once } from 'node:events';
import { statSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import * as op from '../generated/graphql';
import { run, spawnServer } from '../support/command';
import { expectEachCardOnceAcrossKill } from '../support/draws';
import { scratchDatabase, scratchSqlite, times, until } from '../support/scratch';
import { serve } from '../support/server';

test('after SIGKILL under load and a restart, every roll that was answered is there', async () => {
  const database = await scratchDatabase();
  const server = await spawnServer({ DICE_DATABASE: database });
  const { id } = await server.ok(op.CreateDieDocument);
  const answered = [];
  const load = times(16, async () => {
    for (;;) answered.push(await server.ok(op.RollDieDocument, { id }));
  }).catch(() => {});
  await until(() => answered.length > 300);
  await server.kill();
  await load;

  const restarted = await serve({ database });
  const stored = new Map(
    (await restarted.query('select id, total from rolls')).map((row) => [row.id, row.total]),
  );
  expect(answered.filter((roll) => stored.get(roll.id) !== roll.total)).toEqual([]);
  const die = await restarted.ok(op.GetDieDocument, { id });
  expect(die.value).toBe(die.lastRoll.total);
});

test('no item is drawn twice by two processes, though one is killed', async () =>
  expectEachCardOnceAcrossKill(await scratchDatabase()));

test('SIGTERM lets a request in flight finish, and the logs are JSON', async () => {
  const server = await spawnServer({ DICE_DATABASE: await scratchDatabase() });
  const body = JSON.stringify({
    query: '{ simulation(notation: "8d6", trials: 500000) { trials } }',
  });
  const inFlight = request(server.url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', expect: '100-continue' },
  });
  // The server has the request, and cannot finish it before it has been told to stop.
  await once(inFlight, 'continue');
  const exited = server.kill('SIGTERM');
  await until(() => server.logged.join('').includes('finishing'));
  const [response] = await once(inFlight.end(body), 'response');
  expect((await json(response)).data.simulation.trials).toBe(500_000);
  expect(await exited).toBe(0);
  expect(
    server.logged
      .join('')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).msg),
  ).toContain('stopped');
});

describe('a start that cannot succeed ends with one line', () => {
  async function expectOneLine(args, env, named) {
    const { status, stdout, stderr } = await run(['serve', ...args], {
      DICE_DATABASE: ':memory:',
      PORT: '0',
      ...env,
    });
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^graphql-dice: .*\n$/);
    expect(stderr).toContain(named);
    expect(stderr).not.toContain('hunter2');
  }

  test('a bad setting, which may be a secret', () =>
    expectOneLine([], { DICE_DATABASE: 'mysql://dice:hunter2@127.0.0.1/dice' }, 'DICE_DATABASE'));

  test('a flag, which outranks its variable', () => expectOneLine(['--port', 'abc'], {}, '"abc"'));

  test('a port in use', async () =>
    expectOneLine([], { PORT: new URL((await serve()).url).port }, 'in use'));

  test('a file that is not a database, which keeps its mode', async () => {
    const path = scratchSqlite();
    writeFileSync(path, 'These are notes, and no database.'.repeat(9));
    const { mode } = statSync(path);
    await expectOneLine([], { DICE_DATABASE: path }, 'not a database');
    expect(statSync(path).mode).toBe(mode);
  });

  test('a PostgreSQL URL with a mistake', () =>
    expectOneLine(
      [],
      { DICE_DATABASE: 'postgres://dice:hunter2@127.0.0.1:port/dice' },
      'Invalid URL',
    ));

  test('a database from a newer release', async () => {
    const server = await serve();
    await server.query("insert into graphql_dice_migration values ('9999-future', '2999-01-01')");
    await expectOneLine([], { DICE_DATABASE: server.database }, 'newer release');
  });
});

describe('with no server', () => {
  test('roll prints the breakdown, however the shell split the notation', async () => {
    expect((await run(['roll', '4d6kh3'])).stdout).toMatch(/^4d6kh3 \(.*~\d~.*\) = \d+\n$/);
    expect((await run(['roll', '-1d1', '-', '2'])).stdout).toBe('-1d1 (1) - 2 = -3\n');
  });

  test('odds draws a chart', async () => {
    const { stdout } = await run(['odds', '2d2']);
    expect(stdout).toContain('2d2: mean 3, standard deviation 0.7071, from 2 to 4');
    expect(stdout).toMatch(/ 2 +25.00% +100.00% +█{20}\n +3 +50.00% +75.00% +█{40}\n/);
    expect((await run(['odds', '1000d6'])).stdout.split('\n').length).toBeLessThan(60);
  });

  test('a refusal names its column, and keeps control characters from the terminal', async () => {
    const { status, stderr } = await run(['roll', '2d6 fire\x1b[2J']);
    expect([status, stderr]).toEqual([1, expect.stringContaining('column 5')]);
    expect(stderr).not.toContain('\x1b');
  });
});
