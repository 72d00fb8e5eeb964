import * as op from '../generated/graphql';
import { startCluster } from '../support/cluster';
import { startRelay } from '../support/relay';
import { scratchDatabase, times, until, upTo } from '../support/scratch';
import { serve } from '../support/server';

let cluster;
beforeAll(async () => (cluster = await startCluster()));

test.each([
  ['is down', () => cluster.crash(), () => cluster.start()],
  ['has gone silent', (relay) => (relay.isSilent = true), (relay) => (relay.isSilent = false)],
])(
  'while PostgreSQL %s, callers get UNAVAILABLE; then all carries on',
  async (_, fail, recover) => {
    const database = await scratchDatabase(cluster.url);
    const relay = await startRelay(database);
    const [api, other] = [await serve({ database: relay.url }), await serve({ database })];
    const statusOf = async (path) => (await fetch(new URL(path, api.url))).status;
    const [host, die] = [await api.startTable(), await api.ok(op.CreateDieDocument)];
    const live = host.subscribe({ after: 0 });
    await host.ok(op.RollNotationDocument);
    await until(() => live.rolls.length === 1);

    await fail(relay);
    api.runtime.feeds.wake();
    const [readiness, ...refusals] = await Promise.all([
      statusOf('/readyz'),
      host.refused(op.RollNotationDocument),
      api.refused(op.GetDieDocument, die),
      ...upTo(100).map(() => api.refused(op.RollDieDocument, die)),
    ]);
    expect(new Set(refusals.map(({ code }) => code))).toEqual(new Set(['UNAVAILABLE']));
    expect([readiness, await statusOf('/healthz')]).toEqual([503, 200]);
    expect((await api.ok(op.RollNotationDocument)).notation).toBe('1d6');

    await recover(relay);
    await until(async () => (await statusOf('/readyz')) === 200);
    await times(5, () => host.at(other.url).ok(op.RollNotationDocument));
    await until(() => live.rolls.length === 6);
    expect(live.sequences()).toEqual(upTo(6));
    expect((await api.ok(op.DieRollsDocument, die)).rolls.totalCount).toBe(0);
  },
);

test('while PostgreSQL is silent, a request waits for it once and not once for each field', async () => {
  const relay = await startRelay(await scratchDatabase(cluster.url));
  const api = await serve({ database: relay.url });
  const { id } = await api.ok(op.CreateDieDocument);

  relay.isSilent = true;
  const fields = upTo(10).map(
    (at) => `r${at}: rollDie(id: "${id}") { id } c${at}: createDie { id }`,
  );
  const { errors } = await api.send(`mutation { ${fields} }`);
  relay.isSilent = false;
  expect(errors.map(({ extensions }) => extensions.code)).toEqual(Array(20).fill('UNAVAILABLE'));
  // A connection that times out is not used again. The listener may have used one too.
  expect(relay.ignored.size).toBeLessThanOrEqual(2);
});

test('when PostgreSQL has no room for one roll, the others of its batch are made', async () => {
  const api = await serve({ database: await scratchDatabase(cluster.url) });
  const host = await api.startTable();
  await api.query(`create function refuse() returns trigger language plpgsql as
    'begin raise disk_full; end'`);
  await api.query(`create trigger nearly_full before insert on rolls
    for each row when (new.total > 1000) execute function refuse()`);
  const answers = await times(20, (at) =>
    host.send(op.RollNotationDocument, { notation: at === 9 ? '2000d6' : '1d6' }),
  );
  expect(answers.map(({ errors }) => errors?.[0].extensions.code)).toEqual(
    answers.map((_, at) => (at === 9 ? 'UNAVAILABLE' : undefined)),
  );
});
