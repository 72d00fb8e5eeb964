// Seats that change their names and roles. Who may change which is in access.test.ts.
import * as op from '../generated/graphql';
import { until } from '../support/scratch';
import { serve } from '../support/server';

let api;
beforeAll(async () => (api = await serve()));

const setRole = (host, { seat }, role) => host.ok(op.UpdateSeatDocument, { id: seat.id, role });
const kindsOf = (entries) => entries.map(({ __typename }) => __typename);

test('a new name is on earlier rolls at once, and subscribers hear of it', async () => {
  const host = await api.startTable();
  const ann = await host.invite('SPECTATOR', 'Ann');
  await host.ok(op.RollNotationDocument);
  const page = '{ viewer { table { rolls { nodes { seat { name } } } } } }';
  await ann.ok(page);
  const operation = 'subscription { tableChanged { seats { name } } }';
  const { rolls: states } = ann.subscribe({}, { operation });
  await until(() => states.length > 0);

  await host.ok(op.UpdateSeatDocument, { id: host.seat.id, name: 'Gil' });
  await ann.ok(op.UpdateSeatDocument, { id: ann.seat.id, name: 'Bea', role: 'SPECTATOR' });
  expect((await ann.ok(page)).table.rolls.nodes).toEqual([{ seat: { name: 'Gil' } }]);
  await until(
    () =>
      states
        .at(-1)
        .seats.map(({ name }) => name)
        .join() === 'Gil,Bea',
  );
  expect((await ann.refused(op.UpdateSeatDocument, { id: ann.seat.id, name: ' ' })).argument).toBe(
    'name',
  );
});

test.each(['PLAYER', 'SPECTATOR'])(
  'a host who becomes a %s sees only its own secrets, in pages and in an open subscription',
  async (role) => {
    const host = await api.startTable();
    const [former, watcher] = [await host.invite('HOST'), await host.invite('SPECTATOR')];
    await former.ok(op.ThrowDocument, { hidden: true });
    await former.ok(op.RollBlindDocument);
    await host.ok(op.ThrowDocument, { hidden: true });
    expect(kindsOf(await former.entries())).toEqual(['Roll', 'Roll', 'Roll']);
    const operation = `subscription { logged(afterSequence: 2) {
      __typename seat { table { rolls { entries { __typename } } } }
    } }`;
    const feeds = [host, former, watcher].map((each) => each.subscribe({}, { operation }).rolls);
    await until(() => feeds.every(({ length }) => length === 1));

    await setRole(host, former, role);
    await host.ok(op.ThrowDocument, { hidden: true });
    await until(() => feeds.every(({ length }) => length === 2));
    const ownOnly = ['Roll', 'HiddenRoll', 'HiddenRoll', 'HiddenRoll'];
    expect(kindsOf(feeds.map((events) => events[1]))).toEqual(['Roll', 'HiddenRoll', 'HiddenRoll']);
    expect(kindsOf(feeds[1][1].seat.table.rolls.entries)).toEqual(ownOnly);
    expect(kindsOf(feeds[2][1].seat.table.rolls.entries)).not.toContain('Roll');
    expect(kindsOf(await former.entries())).toEqual(ownOnly);

    await setRole(host, former, 'HOST');
    await host.ok(op.RollBlindDocument);
    await until(() => feeds[1].length === 3);
    expect(feeds[1][2].__typename).toBe('Roll');
  },
);

test('a host who steps down is no host for the rest of that request', async () => {
  const host = await api.startTable();
  await (await host.invite('HOST')).ok(op.ThrowDocument, { hidden: true });
  const { data, errors } = await host.send(`mutation {
    updateSeat(id: "${host.seat.id}", role: PLAYER) { table { rolls { nodes { total } } } }
    rollNotation(notation: "1d1") { total }
    revealSecret(includingHidden: true) { id }
  }`);
  expect(data).toEqual({
    updateSeat: { table: { rolls: { nodes: [] } } },
    rollNotation: { total: 1 },
    revealSecret: null,
  });
  expect(errors).toMatchObject([{ extensions: { code: 'FORBIDDEN' } }]);
});

test('of two hosts who demote each other at once, one is left', async () => {
  const first = await api.startTable();
  const second = await first.invite('HOST');
  const answers = await Promise.all([
    first.send(op.UpdateSeatDocument, { id: second.seat.id, role: 'PLAYER' }),
    second.send(op.UpdateSeatDocument, { id: first.seat.id, role: 'PLAYER' }),
  ]);
  const messages = answers.map(({ errors }) => errors?.[0].message);
  expect(messages.sort()).toEqual(['a player may not manage seats', undefined]);
});

test('a table keeps its last host, and a removed seat its role', async () => {
  const host = await api.startTable();
  const gone = await host.invite('HOST');
  await host.ok(op.RemoveSeatDocument, gone.seat);
  const demote = ({ seat }) =>
    host.refused(op.UpdateSeatDocument, { id: seat.id, name: 'New', role: 'PLAYER' });
  expect((await demote(host)).message).toContain('last host');
  expect(await demote(gone)).toMatchObject({ code: 'BAD_USER_INPUT', argument: 'role' });
  expect(await api.countRows(`seats where name = 'New'`)).toBe(0);
});

test('a retried change of role undoes no later one', async () => {
  const host = await api.startTable();
  const ann = await host.invite();
  const promote = { id: ann.seat.id, role: 'HOST', key: 'k' };
  await host.ok(op.UpdateSeatDocument, promote);
  await setRole(host, ann, 'SPECTATOR');
  expect((await host.ok(op.UpdateSeatDocument, promote)).role).toBe('SPECTATOR');
});

test('the turn order skips a seat while it is a spectator, and its things stay its own', async () => {
  const host = await api.startTable();
  const players = [await host.invite(), await host.invite(), await host.invite()];
  const [ann, bob, cat] = players;
  const ids = players.map(({ seat }) => seat.id);
  await host.ok(`mutation { setTableRules(turnOrder: ${JSON.stringify(ids)}) { id } }`);
  const order = async () =>
    (await ann.ok('{ viewer { table { turnOrder { id } } } }')).table.turnOrder.map(({ id }) => id);
  const [passed, kept] = [await ann.ok(op.CreateDieDocument), await bob.ok(op.CreateDieDocument)];

  await bob.ok(op.RollNotationDocument);
  await setRole(host, bob, 'SPECTATOR');
  expect((await host.refused(op.RerollDocument)).message).toBe('no one may roll for a spectator');
  expect(await order()).toEqual([ids[0], ids[2]]);
  await ann.ok(op.GiveDieDocument, { id: passed.id, to: cat.seat.id });
  expect((await bob.refused(op.RollDieDocument, kept)).code).toBe('FORBIDDEN');

  await setRole(host, bob, 'PLAYER');
  expect(await order()).toEqual(ids);
  await bob.ok(op.RollDieDocument, kept);
});
