import { copyFileSync, readFileSync } from 'node:fs';
import * as op from '../generated/graphql';
import { run } from '../support/command';
import { fixtureOf } from '../support/release';
import { expectNewDice, play } from '../support/restore';
import { scratchSqlite, times } from '../support/scratch';
import { serve } from '../support/server';

test("rotate-secrets replaces every table's secrets under a running server, and publishes none", async () => {
  const api = await serve();
  const hosts = await times(2, () => api.startTable());
  const played = await times(2, (at) => play(hosts[at]));
  const { stdout } = await run(['rotate-secrets'], { DICE_DATABASE: api.database });
  expect(stdout).toContain('2 tables');
  for (const at of [0, 1]) await expectNewDice(hosts[at], played[at]);
});

test('prune reports what is idle, and deletes just that, and only with --yes', async () => {
  let now = Date.now() - 40 * 86_400_000;
  const api = await serve({}, { clock: () => now });
  const [idleHost, busyHost] = await times(2, () => api.startTable());
  const [idleDie, busyDie] = await times(2, () => api.ok(op.CreateDieDocument));
  const [, busyFactory] = await times(2, () => api.ok(op.CreateFactoryDocument));
  const [idleBag, busyBag] = await times(2, () => api.ok(op.CreateBagDocument));
  await idleHost.ok(op.DrawDocument, await idleHost.ok(op.CreateBagDocument));
  await times(2, () =>
    idleHost.ok('mutation { createSeat(name: "Bo", idempotencyKey: "1") { token } }'),
  );
  const dieAtBusyTable = await busyHost.ok(op.CreateDieDocument);
  await Promise.all([
    api.ok(op.CreateRollerDocument),
    api.ok(op.RollDieDocument, idleDie),
    api.ok(op.DrawDocument, idleBag),
    idleHost.ok(op.RollNotationDocument),
  ]);

  now = Date.now() - 20 * 86_400_000;
  await Promise.all([
    busyHost.invite(),
    api.ok(op.RollDieDocument, busyDie),
    api.ok(op.DrawDocument, busyBag),
    api.ok(op.MakeDieDocument, busyFactory),
  ]);

  const prune = (...flags) =>
    run(['prune', '--idle-days', '30', '--database', api.database, ...flags]);
  const counts = () =>
    Promise.all(
      [
        'tables',
        'dice',
        'dice_rollers',
        'factories',
        'rolls',
        'bags',
        'fills',
        'extra_tokens',
        'receipts',
      ].map(api.countRows),
    );
  const report = /1 table,.*1 die, 1 dice roller, 1 factory and 1 bag/s;

  expect((await prune()).stdout).toMatch(report);
  expect(await counts()).toEqual([2, 4, 1, 2, 6, 3, 3, 1, 1]);
  expect((await prune('--yes')).stdout).toMatch(report);
  expect(await counts()).toEqual([1, 3, 0, 1, 2, 1, 1, 0, 0]);
  expect(await busyHost.ok(op.GetDieDocument, dieAtBusyTable)).not.toBeNull();
  expect(await api.ok(op.GetDieDocument, idleDie)).toBeNull();
});

test("prune's report leaves the database of an earlier release as it is", async () => {
  const [original, database] = [fixtureOf('0.1.0', 'dice.sqlite'), scratchSqlite()];
  copyFileSync(original, database);
  const { stdout } = await run(['prune', '--idle-days', '0'], { DICE_DATABASE: database });
  expect(stdout).toContain('1 table,');
  expect(readFileSync(database).equals(readFileSync(original))).toBe(true);
});

test('a seat never rolls outside its log, even at a table that has lost a secret', async () => {
  const api = await serve();
  const host = await api.startTable();
  await api.query('update tables set hidden_commitment = null');
  expect((await host.refused(op.RollNotationDocument)).code).toBe('INTERNAL_SERVER_ERROR');
  expect(await api.countRows('rolls')).toBe(0);
});

test('large rolls are deleted a few at a time, and prune finishes the job', async () => {
  const api = await serve();
  const host = await api.startTable();
  await times(20, () => host.ok(op.RollNotationDocument));
  await api.query('update rolls set answer_size = 1000000');
  await host.ok(op.DeleteTableDocument, host.seat.table);
  expect(await api.countRows('rolls')).toBe(12);
  await run(['prune', '--idle-days', '30', '--yes'], { DICE_DATABASE: api.database });
  expect([await api.countRows('rolls'), await api.countRows('discarded_logs')]).toEqual([0, 0]);
});

test.each([
  [['prune', '--idle-days', '-1', '--yes'], '--idle-days'],
  [['prune', '--idle-days', '', '--yes'], '--idle-days'],
  [['prune', '--idle-days', '30'], 'no database'],
  [['rotate-secrets'], 'no database'],
])('%j is refused', async (args, named) => {
  const { status, stderr } = await run(args, { DICE_DATABASE: scratchSqlite() });
  expect([status, stderr]).toEqual([1, expect.stringContaining(named)]);
});
