import { sweep } from '../../src/services/maintenance';
import * as op from '../generated/graphql';
import { times, upTo } from '../support/scratch';
import { serve } from '../support/server';

let api;
beforeAll(async () => (api = await serve()));

const hundredOf = (field) => `mutation { ${upTo(100).map((at) => `a${at}: ${field}`)} }`;

test('a table lists what was made at it, oldest first, and its rolls form one log', async () => {
  const host = await api.startTable({ name: 'Friday', hostName: null });
  const player = await host.invite('PLAYER', 'Wizard');
  const factory = await host.ok(op.CreateFactoryDocument);
  const dice = [await player.ok(op.MakeDieDocument, factory), await host.ok(op.CreateDieDocument)];
  const roller = await player.ok(op.CreateRollerDocument);
  const rolls = [
    await player.ok(op.RollDieDocument, dice[0]),
    await host.ok(op.RollNotationDocument),
    await player.ok(op.RollRollerDocument, roller),
  ];

  expect((await player.ok(op.ViewerDocument)).table).toMatchObject({
    name: 'Friday',
    seats: [
      { name: 'Host', role: 'HOST' },
      { name: 'Wizard', role: 'PLAYER' },
    ],
    dice: [
      { id: dice[0].id, owner: { id: player.seat.id } },
      { id: dice[1].id, owner: { id: host.seat.id } },
    ],
    diceRollers: [{ id: roller.id }],
    factories: [factory],
  });
  expect(rolls.map(({ sequence, seat }) => [sequence, seat.name])).toEqual([
    [1, 'Wizard'],
    [2, 'Host'],
    [3, 'Wizard'],
  ]);
  expect(await host.wholeLog()).toEqual(rolls);
});

test('giving a roller passes the turn', async () => {
  const host = await api.startTable();
  const [first, second, removed] = await times(3, () => host.invite());
  const { id } = await first.ok(op.CreateRollerDocument);
  await host.ok(op.RemoveSeatDocument, removed.seat);
  for (const { seat } of [removed, await api.startTable()]) {
    expect((await first.refused(op.GiveRollerDocument, { id, to: seat.id })).code).toBe(
      'NOT_FOUND',
    );
  }
  expect((await first.ok(op.GiveRollerDocument, { id, to: second.seat.id })).owner.id).toBe(
    second.seat.id,
  );
  expect((await first.refused(op.RollRollerDocument, { id })).code).toBe('FORBIDDEN');
  expect((await second.ok(op.RollRollerDocument, { id })).seat.id).toBe(second.seat.id);
});

test('the log keeps the rolls of a deleted die and of a removed seat', async () => {
  const host = await api.startTable();
  const other = await host.invite('HOST');
  const die = await other.ok(op.CreateDieDocument, { sides: 2, probabilities: [1, 2] });
  await other.ok(op.RollDieDocument, die);
  await host.ok(op.DeleteDieDocument, die);
  await host.ok(op.RemoveSeatDocument, other.seat);

  const { table } = await host.ok(
    '{ viewer { table { seats { id } rolls { nodes { sourceId probabilities die { id } seat { isRemoved } } } } } }',
  );
  expect(table).toEqual({
    seats: [{ id: host.seat.id }],
    rolls: {
      nodes: [{ sourceId: die.id, probabilities: [1, 2], die: null, seat: { isRemoved: true } }],
    },
  });
});

test('the last host stays, even when two hosts remove each other at once', async () => {
  const first = await api.startTable();
  expect((await first.refused(op.RemoveSeatDocument, first.seat)).message).toContain('last host');
  const second = await first.invite('HOST');
  const answers = await Promise.all([
    first.send(op.RemoveSeatDocument, second.seat),
    second.send(op.RemoveSeatDocument, first.seat),
  ]);
  expect(answers.filter(({ errors }) => !errors)).toHaveLength(1);
});

test('a removed seat stops at once, even within its own request', async () => {
  const host = await api.startTable();
  const leaver = await host.invite('HOST');
  const { errors } = await leaver.send(
    `mutation { removeSeat(id: "${leaver.seat.id}") rollNotation(notation: "d6") { id } }`,
  );
  expect(errors).toMatchObject([
    { path: ['rollNotation'], extensions: { code: 'UNAUTHENTICATED' } },
  ]);
});

test('deleting a table leaves nothing of it, however long its log', async () => {
  const own = await serve();
  const host = await own.startTable();
  const die = await host.ok(op.CreateDieDocument, { sides: 2, probabilities: [1, 2] });
  await Promise.all([host.ok(op.CreateRollerDocument), host.ok(op.CreateFactoryDocument)]);
  await times(21, () => host.ok(hundredOf(`rollDie(id: "${die.id}") { id }`)));
  await host.ok(op.DeleteTableDocument, host.seat.table);
  await sweep(own.runtime.database, Date.now());

  expect((await host.refused(op.ViewerDocument)).code).toBe('UNAUTHENTICATED');
  for (const table of 'tables seats secrets dice dice_rollers factories rolls weight_lists discarded_logs'.split(
    ' ',
  )) {
    expect([table, await own.countRows(table)]).toEqual([table, 0]);
  }
});

test.each([
  ['seats', 'createSeat(name: "x") { token }', 999],
  ['dice', 'createDie { id }', 1000],
  ['dice rollers', 'createDiceRoller(numberOfDice: 1, sides: 2) { id }', 1000],
  ['factories', 'createFactory(sides: 2) { id }', 1000],
])('a table holds 1,000 %s', async (what, field, room) => {
  // Filling a table takes a thousand commits, and the disk is not the point here.
  const server = process.env.DICE_TEST_DATABASE ? api : await serve({ database: ':memory:' });
  const host = await server.startTable();
  const answers = await times(11, () => host.send(hundredOf(field)));
  expect(answers.flatMap(({ data }) => Object.values(data)).filter(Boolean)).toHaveLength(room);
  expect(await host.refused(`mutation { ${field} }`)).toEqual({
    code: 'LIMIT_EXCEEDED',
    message: `a table may have at most 1,000 ${what}`,
  });
});

test('tokens are stored hashed, and no token, id or secret is logged', async () => {
  const host = await api.startTable();
  const die = await api.ok(op.CreateDieDocument);
  await fetch(`${api.url}?query={die(id:"${die.id}"){id}}`, {
    headers: { 'apollo-require-preflight': '1' },
  });
  await fetch(`${api.url}/${die.id}`);
  const [{ secret }] = await api.query(
    `select secret from secrets where table_id = '${host.seat.table.id}'`,
  );

  expect(JSON.stringify(await api.query('select * from seats'))).not.toContain(host.token.slice(5));
  expect(api.logged.map((line) => JSON.parse(line).msg)).toContain('request');
  for (const text of [host.token, host.seat.id, die.id, secret])
    expect(api.logged.join()).not.toContain(text);
});
