import { getNamedType, isLeafType } from 'graphql';
import { buildDiceSchema } from '../../src/resolvers/schema';
import * as op from '../generated/graphql';
import { times, upTo } from '../support/scratch';
import { serve } from '../support/server';

let api, id, cursors;
const page = async (args) => (await api.ok(op.DieRollsDocument, { id, ...args })).rolls;

beforeAll(async () => {
  api = await serve();
  ({ id } = await api.ok(op.CreateDieDocument));
  for (const place of upTo(25)) await api.ok(op.RollDieDocument, { id, note: String(place) });
  cursors = [null, ...(await page({ first: 100 })).edges.map(({ cursor }) => cursor)];
});

test.each([
  [{}, upTo(25, 6), true, false],
  [{ first: 3 }, [1, 2, 3], false, true],
  [{ first: 3, after: 3 }, [4, 5, 6], true, true],
  [{ first: 9, after: 23 }, [24, 25], true, false],
  [{ first: 9, after: 25 }, [], true, false],
  [{ first: 0 }, [], false, true],
  [{ last: 2 }, [24, 25], true, false],
  [{ last: 9, before: 3 }, [1, 2], false, true],
  [{ last: 9, before: 1 }, [], false, true],
  [{ after: 4, before: 7 }, [5, 6], true, true],
  [{ after: 7, before: 4 }, [], true, true],
])(
  '%j gives rolls %j',
  async ({ after, before, ...sizes }, places, hasPreviousPage, hasNextPage) => {
    const { nodes, pageInfo, totalCount } = await page({
      ...sizes,
      after: cursors[after],
      before: cursors[before],
    });
    expect(nodes.map(({ note }) => Number(note))).toEqual(places);
    expect(totalCount).toBe(25);
    expect(pageInfo).toEqual({
      hasPreviousPage,
      hasNextPage,
      startCursor: cursors[places[0] ?? 0],
      endCursor: cursors[places.at(-1) ?? 0],
    });
  },
);

test.each([
  [{ first: 101 }, 'LIMIT_EXCEEDED', 'first'],
  [{ last: -1 }, 'BAD_USER_INPUT', 'last'],
  [{ first: 1, last: 1 }, 'BAD_USER_INPUT', 'last'],
  [{ after: 'nonsense' }, 'BAD_USER_INPUT', 'after'],
])('%j is refused', async (args, code, argument) => {
  expect(await api.refused(op.DieRollsDocument, { id, ...args })).toMatchObject({ code, argument });
});

test("another die's cursor is refused", async () => {
  const other = await api.ok(op.CreateDieDocument);
  expect(
    (await api.refused(op.DieRollsDocument, { id: other.id, before: cursors[1] })).argument,
  ).toBe('before');
});

test('very large rolls come in short pages, from either end, and none is skipped', async () => {
  const host = await api.startTable();
  await times(5, () => host.ok('mutation { rollNotation(notation: "7000d6") { id } }'));
  const { rolls } = (await host.ok(op.TableRollsDocument, { last: 100 })).table;
  expect(rolls.nodes.map(({ sequence }) => sequence)).toEqual([4, 5]);
  expect(rolls.pageInfo.hasPreviousPage).toBe(true);
  expect((await host.wholeLog()).map(({ sequence }) => sequence)).toEqual(upTo(5));
});

test('look-ups that share a query each get their own result', async () => {
  const host = await api.startTable();
  const expected = await times(30, async (at) => {
    const probabilities = [1, at];
    const die = await host.ok(op.CreateDieDocument, { sides: 2, probabilities });
    const player = await host.invite('PLAYER', `player ${at}`);
    await host.ok(op.GiveDieDocument, { id: die.id, to: player.seat.id });
    const { id } = await player.ok(op.RollDieDocument, die);
    const seat = { name: `player ${at}` };
    return { id, seat, probabilities, die: { owner: seat, lastRoll: { id } } };
  });
  const { table } = await host.ok(`{ viewer { table { rolls(last: 30) { nodes {
    id seat { name } probabilities die { owner { name } lastRoll { id } }
  } } } } }`);
  expect(table.rolls.nodes).toHaveLength(30);
  expect(table.rolls.nodes).toEqual(expect.arrayContaining(expected));
});

test('a page that was read before shows what another instance has done since', async () => {
  const host = await api.startTable();
  const [player, leaver] = [await host.invite(), await host.invite()];
  const elsewhere = host.at((await serve({ database: api.database })).url);
  const hide = () => host.ok('mutation { rollNotation(notation: "1d6", hidden: true) { id } }');
  await leaver.ok(op.RollNotationDocument);
  await times(2, hide);
  const query = '{ viewer { table { rolls { entries { __typename seat { isRemoved } } } } } }';
  const read = async () => (await player.ok(query)).table.rolls.entries;
  const kinds = async () => (await read()).map(({ __typename }) => __typename).join(' ');

  expect(await kinds()).toBe('Roll HiddenRoll HiddenRoll');
  await elsewhere.ok('mutation { revealRoll(sequence: 3) { id } }');
  expect(await kinds()).toBe('Roll HiddenRoll Roll');
  await elsewhere.ok('mutation { revealSecret(includingHidden: true) { id } }');
  await elsewhere.ok(op.RollNotationDocument);
  expect(await kinds()).toBe('Roll Roll Roll Roll');
  await elsewhere.ok(op.RemoveSeatDocument, leaver.seat);
  expect((await read())[0].seat.isRemoved).toBe(true);
  await elsewhere.ok(op.DeleteTableDocument, host.seat.table);
  expect((await player.refused(query)).code).toBe('UNAUTHENTICATED');
});

test('an old page gives each field alone just as it gives them all together', async () => {
  const host = await api.startTable();
  const player = await host.invite();
  const die = await host.ok(op.CreateDieDocument, { probabilities: [1, 2], sides: 2 });
  const bag = await host.ok(op.CreateBagDocument);
  const newer = Array.from(
    { length: 70 },
    (_, at) => `r${at}: rollNotation(notation: "1d6") { id }`,
  );
  await host.ok(`mutation {
    a: rollNotation(notation: "2d6[a]; 1d4", note: "n", idempotencyKey: "k") { id }
    b: rollNotation(notation: "99d6", hidden: true, forSeatId: "${player.seat.id}") { id }
    rollBlind(notation: "1d6") { id }
    rollDice(ids: "${die.id}") { id }
    drawFromBag(id: "${bag.id}") { id }
    reroll(sequence: 1, dieNumbers: 1) { id }
  }`);
  for (let rolled = 0; rolled < 200; rolled += newer.length)
    await host.ok(`mutation { ${newer.join(' ')} }`);

  const fields = Object.values(buildDiceSchema().getType('Roll').getFields()).map(
    ({ name, type }) => {
      const inner = getNamedType(type);
      if (isLeafType(inner)) return name;
      const leaves = Object.values(inner.getFields()).filter(
        (each) => isLeafType(getNamedType(each.type)) && !each.args.length,
      );
      return `${name} { ${leaves.map((each) => each.name).join(' ')} }`;
    },
  );
  const read = async (selection) =>
    (await player.ok(`{ viewer { table { rolls(first: 6) { ${selection} } } } }`)).table.rolls;
  const { nodes } = await read(`nodes { ${fields.join(' ')} }`);
  expect(nodes).toHaveLength(5);
  for (const field of fields) {
    const [name] = field.split(' ');
    const { edges } = await read(`edges { node { ... on Roll { ${field} } } }`);
    expect(edges.map(({ node }) => node)).toEqual(nodes.map((node) => ({ [name]: node[name] })));
  }
  const { entries } = await read('entries { ... on HiddenRoll { seal } }');
  expect(entries[2].seal).toHaveLength(64);
});
