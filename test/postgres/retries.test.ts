// Mutations that reach two instances at once.
import { randomUUID } from 'node:crypto';
import * as op from '../generated/graphql';
import { startCluster } from '../support/cluster';
import { expectEachCardOnceAcrossKill } from '../support/draws';
import { times } from '../support/scratch';
import { serve } from '../support/server';

let cluster, instances, backEnd;
beforeAll(async () => {
  cluster = await startCluster();
  instances = await times(2, () =>
    serve({ database: cluster.url, apiKey: 'the-api-key-of-tests' }),
  );
  backEnd = instances[0].as('the-api-key-of-tests');
});

const race = (caller, send) => times(12, (at) => send(caller.at(instances[at % 2].url), at));

/** Sends one mutation many times, with one key. Each `KEY` in it stands for that argument. */
function raceWithKey(caller, field) {
  const mutation = `mutation { ${field.replace('KEY', `idempotencyKey: "${randomUUID()}"`)} }`;
  return race(caller, (each) => each.ok(mutation));
}

const distinct = (answers) => [...new Set(answers.map((each) => JSON.stringify(each)))];

test('createTable makes one table, and the token of every answer works', async () => {
  const grants = await raceWithKey(backEnd, 'createTable(name: "Once", KEY) { token seat { id } }');
  expect(await instances[0].countRows("tables where name = 'Once'")).toBe(1);
  for (const { token } of grants) {
    expect(await instances[1].as(token).ok('{ viewer { id } }')).toEqual(grants[0].seat);
  }
});

test('what makes, gives, reveals or deletes is done once', async () => {
  const host = await backEnd.startTable();
  const player = await host.invite();
  const cup = await host.ok(op.CreateCupDocument, { throws: 1 });
  for (const [caller, field] of [
    [backEnd, 'createDie(KEY) { id }'],
    [host, 'createBag(items: [{ name: "a" }], KEY) { id }'],
    [host, 'createSeat(name: "Bo", KEY) { seat { id } }'],
    [host, 'revealSecret(KEY) { commitment }'],
    [host, `giveDiceRoller(id: "${cup.id}", toSeatId: "${player.seat.id}", KEY) { id }`],
    [host, `deleteDiceRoller(id: "${cup.id}", KEY)`],
  ]) {
    expect([field, distinct(await raceWithKey(caller, field)).length]).toEqual([field, 1]);
  }
});

test('of two requests with one key and other arguments, one wins', async () => {
  const key = randomUUID();
  const answers = await race(backEnd, (each, at) =>
    each.send(`mutation { createDie(sides: ${4 + (at % 2)}, idempotencyKey: "${key}") { id } }`),
  );
  const outcomes = answers.map(
    ({ data, errors }) => errors?.[0].extensions.code ?? data.createDie.id,
  );
  expect(outcomes.filter((outcome) => outcome === 'IDEMPOTENCY_CONFLICT')).toHaveLength(6);
  expect(distinct(outcomes)).toHaveLength(2);
});

test('ensureSeat makes one table, and one seat for each user', async () => {
  const seats = await race(backEnd, (each, at) =>
    each.ok(op.EnsureSeatDocument, { user: `user ${at % 3}` }),
  );
  expect(distinct(seats.map(({ table }) => table))).toHaveLength(1);
  expect(distinct(seats)).toHaveLength(3);
  expect((await backEnd.ok(op.GetTableDocument)).seats).toHaveLength(3);
});

test('no item is drawn twice, though an instance is killed', async () =>
  expectEachCardOnceAcrossKill(await cluster.createDatabase()));
