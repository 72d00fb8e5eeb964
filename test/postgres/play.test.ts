// The rules of play, with two instances racing each other.
import { Client } from 'pg';
import { POOL_SIZE } from '../../src/storage/engines/postgres-pool';
import * as op from '../generated/graphql';
import { startCluster } from '../support/cluster';
import { atEnd, scratchDatabase, times, until, upTo } from '../support/scratch';
import { serve } from '../support/server';

let instances;
beforeAll(async () => {
  const database = await scratchDatabase((await startCluster()).url);
  instances = await times(2, () => serve({ database }));
});

const race = (count, caller, send) =>
  times(count, (at) => send(caller.at(instances[at % 2].url), at));
const successes = (answers) => answers.filter(({ errors }) => !errors).length;

test('a turn never has a throw too many, and a roll is rerolled once', async () => {
  const host = await instances[0].startTable();
  await host.ok(op.ThrowDocument);
  const cup = await host.ok(op.CreateCupDocument, { throws: 3 });
  expect(successes(await race(40, host, (seat) => seat.send(op.ThrowRollerDocument, cup)))).toBe(3);
  expect(successes(await race(40, host, (seat) => seat.send(op.RerollDocument)))).toBe(1);
});

test('groups of the same dice in opposite orders are whole, and never deadlock', async () => {
  for (const caller of [instances[0], await instances[0].startTable()]) {
    const ids = (await times(6, () => caller.ok(op.CreateDieDocument))).map(({ id }) => id);
    const groups = await race(60, caller, (each, at) =>
      each.ok(op.RollDiceDocument, { ids: at % 3 ? ids : ids.toReversed() }),
    );
    for (const id of ids)
      expect((await caller.ok(op.DieRollsDocument, { id })).rolls.totalCount).toBe(60);
    if (!caller.seat) continue;
    for (const group of groups) {
      const [{ sequence: first }] = group;
      expect(group.map(({ sequence }) => sequence)).toEqual(upTo(first + 5, first));
    }
  }
});

test('a reveal never publishes a secret that a later roll comes from', async () => {
  const host = await instances[0].startTable();
  const reveal = `mutation {
    revealSecret(includingHidden: true) { publishedSecrets { commitment } }
    open: rollNotation(notation: "1d6") { commitment }
    hidden: rollNotation(notation: "1d6", hidden: true) { commitment }
  }`;
  for (const { data } of await race(30, host, (seat) => seat.send(reveal))) {
    expect(data.revealSecret.publishedSecrets.length).toBeGreaterThan(1);
    expect(data.revealSecret.publishedSecrets).not.toContainEqual(data.open);
    expect(data.revealSecret.publishedSecrets).not.toContainEqual(data.hidden);
  }
  const { table } = await host.ok(
    '{ viewer { table { commitment hiddenCommitment publishedSecrets { commitment } } } }',
  );
  const published = table.publishedSecrets.map(({ commitment }) => commitment);
  expect(published).toHaveLength(60);
  expect(
    published.filter((each) => [table.commitment, table.hiddenCommitment].includes(each)),
  ).toEqual([]);
});

test('tableChanged and a new token reach the other instance', async () => {
  const host = await instances[0].startTable();
  const player = (await host.invite()).at(instances[1].url);
  const { rolls: states, ended } = player.subscribe({}, { operation: op.TableChangedDocument });
  await race(20, host, (seat) => seat.ok(op.ThrowDocument, { hidden: true }));
  await host.ok(op.RevealAllDocument);
  await until(() => states.at(-1)?.revealCount === 1);
  expect(states.at(-1).rolls.totalCount).toBe(20);
  await host.ok(op.ReissueTokenDocument, player.seat);
  expect((await ended).code).toBe('UNAUTHENTICATED');
});

test('more locked tables than the pool has connections hold up no other', async () => {
  const [api] = instances;
  const [free, contended, ...stuck] = await times(26, () => api.startTable());
  const holder = new Client(api.database);
  await holder.connect();
  atEnd(() => holder.end());
  const lockOf = ({ seat }) => `hashtextextended('table:${seat.table.id}', 0)`;
  for (const host of [...stuck, contended])
    await holder.query(`select pg_advisory_lock(${lockOf(host)})`);

  let answers = 0;
  const operationOf = (at) => (at % 2 ? op.RollNotationDocument : op.CreateDieDocument);
  const waiting = times(48, (at) => stuck[at >> 1].send(operationOf(at)).finally(() => answers++));
  await until(
    async () =>
      (await holder.query('select from pg_locks where not granted')).rowCount >= POOL_SIZE / 2,
  );
  expect((await free.ok(op.RollNotationDocument)).sequence).toBe(1);
  const brieflyHeld = contended.ok(op.RollNotationDocument);
  await free.invite();
  await holder.query(`select pg_advisory_unlock(${lockOf(contended)})`);
  expect([(await brieflyHeld).sequence, answers]).toEqual([1, 0]);

  await holder.query('select pg_advisory_unlock_all()');
  expect(successes(await waiting)).toBe(48);
});
