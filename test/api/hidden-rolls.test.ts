import * as op from '../generated/graphql';
import { times, until } from '../support/scratch';
import { serve } from '../support/server';

let api;
beforeAll(async () => (api = await serve()));

async function seatPlayers() {
  const host = await api.startTable();
  const [ann, bob] = await times(2, () => host.invite());
  await host.ok(op.SetTableRulesDocument, { hide: true, reroll: true });
  return { host, ann, bob, spectator: await host.invite('SPECTATOR') };
}

const typesOf = (entries) => entries.map(({ __typename }) => __typename[0]).join('');
const typesSeenBy = async (...seats) =>
  (await Promise.all(seats.map((seat) => seat.entries()))).map(typesOf);

test('players may hide and reroll only once a host has allowed it', async () => {
  const host = await api.startTable();
  const player = await host.invite();
  const [die, roller] = [
    await player.ok(op.CreateDieDocument),
    await player.ok(op.CreateCupDocument),
  ];
  await player.ok(op.ThrowDocument);
  const hiding = [
    [op.ThrowDocument, { hidden: true }],
    [op.ThrowDieDocument, { id: die.id, hidden: true }],
    [op.ThrowRollerDocument, { id: roller.id, hidden: true }],
    [op.RollDiceDocument, { ids: [die.id], hidden: true }],
    [op.RollBlindDocument],
  ];
  const refusal = { code: 'FORBIDDEN', message: expect.stringContaining('rules of this table') };
  for (const call of hiding) expect(await player.refused(...call)).toEqual(refusal);

  await host.ok(op.SetTableRulesDocument, { hide: true });
  for (const call of hiding) await player.ok(...call);
  expect(await player.refused(op.RerollDocument)).toEqual(refusal);
  expect(await host.ok(op.SetTableRulesDocument, { reroll: true })).toEqual({
    playersMayHide: true,
    playersMayReroll: true,
  });
  expect((await player.ok(op.RerollDocument)).rerollOf).toBe(1);
});

test('each seat gets a Roll of what it may see, and a HiddenRoll of the rest', async () => {
  const { host, ann, bob, spectator } = await seatPlayers();
  const seats = [host, ann, bob, spectator];
  const logged = seats.map((seat) =>
    seat.subscribe({ after: 0 }, { operation: op.LoggedDocument }),
  );
  const rolled = seats.map((seat) => seat.subscribe({ after: 0 }));

  await host.ok(op.ThrowDocument, { hidden: true });
  await ann.ok(op.ThrowDocument, { hidden: true });
  const blind = await ann.ok(op.RollBlindDocument);
  await bob.ok(op.ThrowDocument);
  expect(blind).toMatchObject({ __typename: 'HiddenRoll', visibility: 'BLIND', isHidden: true });

  const expected = ['RRRR', 'HRHR', 'HHHR', 'HHHR'];
  expect(await typesSeenBy(...seats)).toEqual(expected);
  await until(() => [...logged, ...rolled].every(({ rolls }) => rolls.at(-1)?.sequence === 4));
  expect(logged.map(({ rolls }) => typesOf(rolls))).toEqual(expected);
  expect(rolled.map((live) => live.sequences())).toEqual([[1, 2, 3, 4], [2, 4], [4], [4]]);

  const { table } = await ann.ok(op.EntriesDocument);
  expect(table.rolls).toMatchObject({
    totalCount: 4,
    nodes: [{ sequence: 2 }, { sequence: 4 }],
    edges: [{ node: { sequence: 2 } }, { node: { sequence: 4 } }],
  });
  const { commitment, hiddenCommitment: hidden } = table;
  expect(table.rolls.entries.map((entry) => entry.commitment)).toEqual([
    hidden,
    hidden,
    hidden,
    commitment,
  ]);
  expect(table.logHash).toBe(table.rolls.entries[3].logHash);
  expect(
    await ann.ok(
      '{ viewer { table { a: roll(sequence: 3) { __typename } b: roll(sequence: 5) { id } } } }',
    ),
  ).toEqual({
    table: { a: { __typename: 'HiddenRoll' }, b: null },
  });
});

test('a die or roller whose last roll is hidden is covered, even when it is given away', async () => {
  const { host, ann, bob } = await seatPlayers();
  const die = await ann.ok(op.CreateDieDocument, { faceNames: ['a', 'b'] });
  // The second is large enough for its values to be read apart from the rest.
  const rollers = await times(2, (at) =>
    ann.ok(op.CreateCupDocument, { numberOfDice: at ? 1000 : 5 }),
  );
  const { total } = await ann.ok(op.ThrowDieDocument, { id: die.id, hidden: true });
  await ann.ok(op.GiveDieDocument, { id: die.id, to: bob.seat.id });
  const dieFor = (seat) =>
    seat.ok(
      `{ die(id: "${die.id}") { isCovered isRolled value dots faceName text lastRoll { total } } }`,
    );
  expect(await dieFor(bob)).toEqual({
    ...{
      isCovered: true,
      isRolled: true,
      value: null,
      dots: 0,
      faceName: null,
      text: 'hidden',
      lastRoll: null,
    },
  });
  for (const seat of [ann, host]) {
    expect(await dieFor(seat)).toMatchObject({
      isCovered: false,
      value: total,
      lastRoll: { total },
    });
  }

  for (const { id } of rollers) {
    const roll = await ann.ok(op.ThrowRollerDocument, { id, hidden: true });
    const covered = { isRolled: true, values: [], total: -1 };
    await ann.ok(op.GiveRollerDocument, { id, to: bob.seat.id });
    expect(await bob.ok(op.GetRollerDocument, { id })).toMatchObject({
      ...covered,
      lastRoll: null,
    });
    expect((await bob.refused(op.DieValueDocument, { id, dieNumber: 1 })).code).toBe('FORBIDDEN');
    expect((await bob.refused(op.ThrowRollerDocument, { id, hold: [1] })).code).toBe('FORBIDDEN');
    expect(await bob.ok(op.GiveRollerDocument, { id, to: bob.seat.id })).toMatchObject(covered);

    await ann.ok(op.RevealRollDocument, roll);
    expect((await bob.ok(op.GetRollerDocument, { id })).total).toBe(roll.total);
    expect((await bob.ok(op.ThrowRollerDocument, { id, hold: [1] })).dice[0].face).toBe(
      roll.dice[0].face,
    );
  }
  await bob.ok(op.ThrowDieDocument, die);
  expect((await dieFor(bob)).isCovered).toBe(false);
});

test('revealRoll opens a roll or its group for good, and repeating it changes nothing', async () => {
  const { host, ann, bob } = await seatPlayers();
  const ids = (await times(2, () => ann.ok(op.CreateDieDocument))).map(({ id }) => id);
  await ann.ok(op.RollDiceDocument, { ids, hidden: true });
  await ann.ok(op.RollBlindDocument);
  await ann.ok(op.ThrowDocument, { hidden: true });
  const revealCount = async () => (await bob.ok(op.EntriesDocument)).table.revealCount;

  for (let turn = 0; turn < 2; turn++) {
    expect(await ann.ok(op.RevealRollDocument, { sequence: 2 })).toMatchObject({
      visibility: 'HIDDEN',
      isHidden: false,
    });
    expect([await typesSeenBy(bob), await revealCount()]).toEqual([['RRHH'], 1]);
  }
  expect((await ann.refused(op.RevealRollDocument, { sequence: 3 })).code).toBe('FORBIDDEN');
  expect((await host.refused(op.RevealRollDocument, { sequence: 5 })).code).toBe('NOT_FOUND');
  await host.ok(op.RevealRollDocument, { sequence: 3 });
  expect([await typesSeenBy(bob), await revealCount()]).toEqual([['RRRH'], 2]);

  const late = bob.subscribe({ after: 0 }, { operation: op.LoggedDocument });
  await until(() => late.rolls.length === 4);
  expect(typesOf(late.rolls)).toBe('RRRH');
});

test('only revealSecret(includingHidden: true) publishes the second secret, and opens every roll', async () => {
  const { host, ann, bob } = await seatPlayers();
  const published = async () =>
    (
      await bob.ok('{ viewer { table { publishedSecrets { commitment } } } }')
    ).table.publishedSecrets.map(({ commitment }) => commitment);
  const hidden = await ann.ok(op.ThrowDocument, { hidden: true });
  const open = await ann.ok(op.ThrowDocument);

  const { commitment: next } = await host.ok(op.RevealSecretDocument);
  expect([await published(), await typesSeenBy(bob)]).toEqual([[open.commitment], ['HR']]);
  expect((await ann.wholeLog())[0].proof.secret).toBeNull();

  const table = await host.ok(op.RevealAllDocument);
  const later = await ann.ok(op.ThrowDocument, { hidden: true });
  expect(await published()).toEqual([open.commitment, hidden.commitment, next].sort());
  expect([table.revealCount, later.commitment]).toEqual([1, table.hiddenCommitment]);
  expect(await typesSeenBy(bob)).toEqual(['RRH']);
});

test('a key tells an open, a hidden and a blind roll apart, and a blind retry stays blind', async () => {
  const { host, ann } = await seatPlayers();
  const blind = await ann.ok(op.RollBlindDocument, { key: 'k' });
  await host.ok(op.SetTableRulesDocument, { hide: false });
  expect(await ann.ok(op.RollBlindDocument, { key: 'k' })).toEqual(blind);
  for (const hidden of [true, false]) {
    expect((await ann.refused(op.ThrowDocument, { key: 'k', hidden })).code).toBe(
      'IDEMPOTENCY_CONFLICT',
    );
  }
  const open = await ann.ok(op.ThrowDocument, { key: 'o' });
  expect(await ann.ok(op.ThrowDocument, { key: 'o', hidden: false })).toEqual(open);
});

describe('reissueToken', () => {
  const GRANT = 'token seat { id table { rolls { entries { __typename } } } }';

  test('ends the old token, and the seat keeps its dice, keys and hidden rolls', async () => {
    const { host, ann } = await seatPlayers();
    const die = await ann.ok(op.CreateDieDocument);
    const roll = await ann.ok(op.ThrowDieDocument, { id: die.id, hidden: true, key: 'k' });
    await host.ok(op.ThrowDocument, { hidden: true });

    const { data } = await host.send(`mutation {
      reissueToken(seatId: "${ann.seat.id}") { ${GRANT} }
      setTableRules { rolls { entries { __typename } } }
    }`);
    const { token, seat } = data.reissueToken;
    expect([seat.id, typesOf(seat.table.rolls.entries)]).toEqual([ann.seat.id, 'RH']);
    expect(typesOf(data.setTableRules.rolls.entries)).toBe('RR');
    expect((await ann.refused(op.ViewerDocument)).code).toBe('UNAUTHENTICATED');
    expect(
      await api.as(token).ok(op.ThrowDieDocument, { id: die.id, hidden: true, key: 'k' }),
    ).toEqual(roll);

    await host.ok(op.RemoveSeatDocument, seat);
    expect((await host.refused(op.ReissueTokenDocument, seat)).code).toBe('NOT_FOUND');
  });

  test("stops the old token's writes that were still to come", async () => {
    const host = await api.startTable();
    const { errors } = await host.send(`mutation {
      reissueToken(seatId: "${host.seat.id}") { token }
      rollNotation(notation: "1d6") { id }
      createDie { id }
    }`);
    expect(errors.map(({ extensions }) => extensions.code)).toEqual(
      Array(2).fill('UNAUTHENTICATED'),
    );
  });

  test('lets the API key bring back a lost host', async () => {
    const backEnd = (await serve({ apiKey: 'the-api-key-of-tests' })).as('the-api-key-of-tests');
    const host = await backEnd.startTable();
    await host.ok(op.ThrowDocument, { hidden: true });
    const { token, seat } = await backEnd.ok(
      `mutation { reissueToken(seatId: "${host.seat.id}") { ${GRANT} } }`,
    );
    expect(typesOf(seat.table.rolls.entries)).toBe('R');
    expect((await backEnd.as(token).ok(op.ViewerDocument)).role).toBe('HOST');
    expect((await backEnd.refused(op.ReissueTokenDocument, { id: 'x\0' })).code).toBe('NOT_FOUND');
  });
});
