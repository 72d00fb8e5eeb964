import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Client } from 'pg';
import * as op from '../generated/graphql';
import { startCluster } from '../support/cluster';
import { run, spawnServer } from '../support/command';
import {
  onPostgres,
  scratchDatabase,
  scratchDirectory,
  times,
  until,
  upTo,
} from '../support/scratch';
import { serve } from '../support/server';

let cluster;
beforeAll(async () => (cluster = await startCluster()));

test('instances that start together migrate once', async () => {
  const database = await scratchDatabase(cluster.url);
  const [first] = await times(6, () => serve({ database }));
  expect(await first.countRows("graphql_dice_migration where name = '0001-initial'")).toBe(1);
});

test('keys, held dice, reveals and removed seats are right across instances', async () => {
  const database = await scratchDatabase(cluster.url);
  const instances = await times(2, () => serve({ database }));
  const either = (caller, at) => caller.at(instances[at % 2].url);
  const host = await instances[0].startTable();
  const player = (await host.invite()).at(instances[1].url);
  const live = player.subscribe({ after: 0 });

  for (const caller of [instances[0], host]) {
    const [{ id }, key] = [await caller.ok(op.CreateRollerDocument), randomUUID()];
    for (const operation of [op.RollRollerDocument, op.RollNotationDocument]) {
      const variables = { id, key: key + operation.definitions[0].name.value };
      const retries = await times(50, (at) => either(caller, at).ok(operation, variables));
      expect(retries).toEqual(Array(50).fill(retries[0]));
    }
    const holds = await times(50, (at) =>
      either(caller, at).ok(op.RollRollerDocument, { id, hold: [1] }),
    );
    expect(new Set(holds.map(({ dice }) => dice[0].face)).size).toBe(1);
    expect((await caller.ok(op.GetRollerDocument, { id })).rolls.totalCount).toBe(51);
  }

  const { commitment } = await host.ok(op.RevealSecretDocument);
  expect((await player.ok(op.RollNotationDocument)).proof).toMatchObject({
    commitment,
    secret: null,
  });
  await host.ok(op.RollNotationDocument);
  await until(() => live.rolls.length === 54);
  await host.ok(op.RemoveSeatDocument, player.seat);
  expect((await live.ended).code).toBe('UNAUTHENTICATED');
  expect((await player.refused(op.RollNotationDocument)).code).toBe('UNAUTHENTICATED');
  expect(live.sequences()).toEqual(upTo(54));
});

// Were it left to the look that a feed takes every ten seconds, this would run out of time.
test("another instance's rolls are announced at once", async () => {
  const database = await scratchDatabase(cluster.url);
  const [first, second] = await times(2, () => serve({ database }));
  const host = await first.startTable();
  const live = host.at(second.url).subscribe({ after: 0 });
  for (const sequence of upTo(10)) {
    await host.ok(op.RollNotationDocument);
    await until(() => live.rolls.length === sequence);
  }
  expect(live.sequences()).toEqual(upTo(10));
});

describe('an instance whose notices are lost, as in a crash straight after the commit', () => {
  /** A host on that instance, and a second host on a sound one. */
  async function startGame() {
    const database = await cluster.createDatabase();
    const sound = await serve({ database });
    await sound.query(`create function public.pg_notify(text, text) returns void language plpgsql as
      'begin raise division_by_zero; end'`);
    const mute = await serve({ database: `${database}?options=-csearch_path%3Dpublic,pg_catalog` });
    const host = await mute.startTable();
    const other = (await host.invite('HOST')).at(sound.url);
    await host.ok(op.RollNotationDocument);
    const operation = 'subscription { logged(afterSequence: 0) { __typename sequence } }';
    const live = other.subscribe({}, { operation });
    await until(() => live.rolls.length === 1);
    return { sound, host, other, live };
  }

  test('keeps its roll, and the subscriber of another gets it', async () => {
    const { host, live } = await startGame();
    await host.ok(op.RollNotationDocument);
    await until(() => live.rolls.length === 2);
  });

  test('ends the subscription of a seat that it removes, before any later roll', async () => {
    const { sound, host, other, live } = await startGame();
    await host.ok(op.RemoveSeatDocument, other.seat);
    await host.at(sound.url).ok(op.RollNotationDocument);
    expect([(await live.ended).code, live.sequences()]).toEqual(['UNAUTHENTICATED', [1]]);
  });

  test('makes an event again if its host is demoted while the event is being read', async () => {
    const { sound, host, other } = await startGame();
    const operation = `subscription { logged(afterSequence: 1) { __typename seat { table { factories { id } } } } }`;
    const holder = new Client(sound.database);
    await holder.connect();
    await holder.query('begin; lock table factories');
    await host.at(sound.url).ok(op.ThrowDocument, { hidden: true });
    const live = other.subscribe({}, { operation });
    await until(() => sound.countRows('pg_locks where not granted'));
    await host.ok(`mutation { updateSeat(id: "${other.seat.id}", role: PLAYER) { id } }`);
    await holder.end();
    await until(() => live.rolls.length === 1);
    expect(live.rolls[0].__typename).toBe('HiddenRoll');
  });

  test('hides rolls from a host that it demotes, in its subscription and in cached pages', async () => {
    const { sound, host, other, live } = await startGame();
    await host.at(sound.url).ok(op.ThrowDocument, { hidden: true });
    await until(() => live.rolls.length === 2);
    const kindsInPage = async () => (await other.entries()).map(({ __typename }) => __typename);
    expect(await kindsInPage()).toEqual(['Roll', 'Roll']);

    await host.ok(`mutation { updateSeat(id: "${other.seat.id}", role: PLAYER) { id } }`);
    await host.at(sound.url).ok(op.ThrowDocument, { hidden: true });
    await until(() => live.rolls.length === 3);
    expect(live.rolls.map(({ __typename }) => __typename)).toEqual(['Roll', 'Roll', 'HiddenRoll']);
    expect(await kindsInPage()).toEqual(['Roll', 'HiddenRoll', 'HiddenRoll']);
  });
});

test('an instance starts, and serves, while a write of another is stuck', async () => {
  const database = await scratchDatabase(cluster.url);
  const first = await serve({ database });
  let release;
  const stuck = first.runtime.database.write([], () => new Promise((end) => (release = end)));
  await until(() => release);
  expect((await (await serve({ database })).ok(op.CreateDieDocument)).sides).toBe(6);
  release();
  await stuck;
});

test('a commit waits for the disk, even where the default is not to', async () => {
  await onPostgres(cluster.url, 'create database hasty');
  await onPostgres(cluster.url, 'alter database hasty set synchronous_commit = off');
  const api = await serve({ database: new URL('/hasty', cluster.url).href });
  expect(await api.query('show synchronous_commit')).toEqual([{ synchronous_commit: 'on' }]);
});

test('nothing is lost or doubled while an instance is killed and PostgreSQL crashes', async () => {
  const DICE_DATABASE = await scratchDatabase(cluster.url);
  const instances = await times(2, () => spawnServer({ DICE_DATABASE }));
  const host = await instances[0].startTable();
  const players = await times(8, () => host.invite());
  const answered = [];
  const failures = new Set();
  let [isOver, allowed] = [false, 0];

  /** Tries one instance and then the other, always with the same key. */
  async function rollPatiently(player, first) {
    const variables = { notation: '3d6!', key: randomUUID() };
    for (let attempt = first; ; attempt++) {
      const { data, errors } = await player
        .at(instances[attempt % 2].url)
        .send(op.RollNotationDocument, variables)
        .catch(() => ({ errors: [{ extensions: { code: 'no connection' } }] }));
      if (!errors) return data.rollNotation;
      failures.add(errors[0].extensions.code);
      await setTimeout(20);
    }
  }
  const rolling = times(8, async (at) => {
    // Left to roll freely, they would make a log as long as the machine is slow.
    while (!isOver) {
      if (answered.length < allowed) answered.push(await rollPatiently(players[at], at));
      else await setTimeout(10);
    }
  });

  const onSurvivor = players[0].at(instances[0].url).subscribe({ after: 0 });
  const onVictim = players[1].at(instances[1].url).subscribe({ after: 0 });
  /** It ends while rolls are still under way. */
  function someMoreRolls(count = answered.length + 50) {
    allowed = count + 100;
    return until(() => answered.length > count);
  }

  await someMoreRolls();
  await host.ok(op.RevealSecretDocument);
  await someMoreRolls();
  await instances[1].kill();
  await onVictim.ended;
  await someMoreRolls();
  instances[1] = await spawnServer({ DICE_DATABASE });
  const resumed = players[1]
    .at(instances[1].url)
    .subscribe({ after: onVictim.sequences().at(-1) ?? 0 });
  await until(() => resumed.rolls.length > 0);
  await someMoreRolls();
  await cluster.crash();
  allowed = answered.length + 50;
  await until(() => failures.has('UNAVAILABLE'));
  await cluster.start();
  await someMoreRolls();
  isOver = true;
  await rolling;

  expect(failures).toEqual(new Set(['no connection', 'UNAVAILABLE']));
  const log = await host.wholeLog();
  const summary = (rolls) => rolls.map(({ sequence, id, total }) => ({ sequence, id, total }));
  expect(log.map(({ sequence }) => sequence)).toEqual(upTo(answered.length));
  expect(summary(answered.sort((a, b) => a.sequence - b.sequence))).toEqual(summary(log));
  await until(() =>
    [onSurvivor, resumed].every(({ rolls }) => rolls.at(-1).sequence === log.length),
  );
  expect(summary(onSurvivor.rolls)).toEqual(summary(log));
  expect(summary([...onVictim.rolls, ...resumed.rolls])).toEqual(summary(log));
  expect([...onSurvivor.results, ...resumed.results].filter(({ errors }) => errors)).toEqual([]);

  await host.ok(op.RevealSecretDocument);
  const file = join(scratchDirectory(), 'log.json');
  await run(['export', '--url', instances[1].url, file], { DICE_TOKEN: host.token });
  expect(await run(['verify', file])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`${log.length.toLocaleString('en-US')} rolls verified`),
  });
});
