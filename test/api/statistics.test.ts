// A seat's own log, and what is counted from the logs.
import * as op from '../generated/graphql';
import { times, upTo } from '../support/scratch';
import { serve } from '../support/server';

let api;
beforeAll(async () => (api = await serve()));

const roll = (caller, notation, hidden) => caller.ok(op.ThrowDocument, { notation, hidden });
const countsOf = (statistics) => statistics.map(({ sides, count }) => [sides, count]);

describe("a seat's rolls", () => {
  let host, ann;
  // Ann makes the rolls 2, 4, 5 and 8 of 9. Roll 4 is hidden.
  beforeAll(async () => {
    host = await api.startTable();
    ann = await host.invite('PLAYER', 'Ann');
    await host.ok(op.SetTableRulesDocument, { hide: true });
    for (const sequence of upTo(9)) {
      await roll([2, 4, 5, 8].includes(sequence) ? ann : host, '1d6', sequence === 4);
    }
  });
  const pageOf = (caller, page, { id } = ann.seat) =>
    caller
      .ok(
        `{ node(id: "${id}") { ... on Seat { rolls${page && `(${page})`} {
      totalCount entries { sequence } nodes { sequence }
      pageInfo { hasPreviousPage hasNextPage startCursor endCursor }
    } } } }`,
      )
      .then(({ rolls }) => rolls);
  const sequencesOf = (entries) => entries.map(({ sequence }) => sequence);

  test.each([
    ['', [2, 4, 5, 8], false, false],
    ['first: 2', [2, 4], false, true],
    ['last: 3', [4, 5, 8], true, false],
    ['first: 2, afterSequence: 3', [4, 5], true, true],
    ['first: 9, afterSequence: 1', [2, 4, 5, 8], false, false],
    ['afterSequence: 8', [], true, false],
    ['afterSequence: 2147483647', [], true, false],
    ['first: 0', [], false, true],
  ])('(%s) gives %j', async (page, sequences, hasPreviousPage, hasNextPage) => {
    const { entries, totalCount, pageInfo } = await pageOf(host, page);
    expect([sequencesOf(entries), totalCount]).toEqual([sequences, 4]);
    expect(pageInfo).toMatchObject({ hasPreviousPage, hasNextPage });
  });

  test('cursors go both ways, and belong to that seat', async () => {
    const { startCursor, endCursor } = (await pageOf(host, 'first: 2, afterSequence: 3')).pageInfo;
    expect(sequencesOf((await pageOf(host, `before: "${startCursor}"`)).entries)).toEqual([2]);
    expect(sequencesOf((await pageOf(host, `after: "${endCursor}"`)).entries)).toEqual([8]);
    await expect(pageOf(host, `after: "${endCursor}"`, host.seat)).rejects.toThrow('not a cursor');
    await expect(pageOf(host, `after: "${endCursor}", afterSequence: 1`)).rejects.toThrow(
      'not both',
    );
    await expect(pageOf(host, 'afterSequence: -1')).rejects.toThrow('negative');
  });

  test("they hide what the table's log hides, and a seat with none has an empty list", async () => {
    const spectator = await host.invite('SPECTATOR');
    expect(sequencesOf((await pageOf(spectator, '')).nodes)).toEqual([2, 5, 8]);
    expect(await pageOf(host, '', spectator.seat)).toMatchObject({
      totalCount: 0,
      entries: [],
      pageInfo: { hasPreviousPage: false, hasNextPage: false },
    });
  });
});

test("afterSequence counts as each log's cursors do", async () => {
  const host = await api.startTable();
  const die = await host.ok(op.CreateDieDocument);
  await roll(host, '1d6');
  for (let count = 0; count < 3; count++) await host.ok(op.RollDieDocument, die);
  const page = 'rolls(afterSequence: 2) { nodes { sequence } }';
  expect((await host.ok(`{ viewer { table { ${page} dice { ${page} } } } }`)).table).toEqual({
    rolls: { nodes: [{ sequence: 3 }, { sequence: 4 }] },
    dice: [{ rolls: { nodes: [{ sequence: 4 }] } }],
  });
});

test('afterSequence with no page size goes forward, so that catching up skips nothing', async () => {
  const host = await api.startTable();
  await times(23, () => roll(host, '1d6'));
  const { rolls } = await host.ok('{ viewer { rolls(afterSequence: 1) { nodes { sequence } } } }');
  expect(rolls.nodes.map(({ sequence }) => sequence)).toEqual(upTo(21, 2));
});

test('only a fair die numbered from 1 is ordinary, when rolled and when read again', async () => {
  const host = await api.startTable();
  const dice = [
    {},
    { probabilities: [3, 3] },
    { probabilities: [1, 2] },
    { faceNames: ['a', 'b'] },
  ];
  const fields = ['rollNotation(notation: "1d6+1d{6,6}+1dF+1d%+1d{1,2,3}")'];
  for (const die of dice) {
    fields.push(`rollDie(id: "${(await host.ok(op.CreateDieDocument, { sides: 2, ...die })).id}")`);
  }
  const rolled = [];
  for (const field of fields)
    rolled.push(await host.ok(`mutation { ${field} { dice { isOrdinary } } }`));
  expect(rolled.map((each) => each.dice.map(({ isOrdinary }) => isOrdinary))).toEqual([
    [true, false, false, true, false],
    [true],
    [true],
    [false],
    [true],
  ]);
  const restarted = await serve({ database: api.database });
  const read = await host
    .at(restarted.url)
    .ok('{ viewer { rolls { nodes { dice { isOrdinary } } } } }');
  expect(read.rolls.nodes).toEqual(rolled);
});

test('statistics count every face that ordinary dice drew in rolls made open', async () => {
  const host = await api.startTable();
  const ann = await host.invite();
  const cup = await ann.ok(op.CreateCupDocument, { sides: 4 });
  const loaded = await host.ok(op.CreateDieDocument, { sides: 4, probabilities: [0, 0, 0, 1] });
  const counted = [
    await roll(ann, '4d6kh1+3d6ro<=3+1d100'),
    await ann.ok(op.ThrowRollerDocument, cup),
    await ann.ok(op.ThrowRollerDocument, { id: cup.id, hold: [1, 2] }),
    await roll(host, '30d2'),
  ];
  await roll(ann, '5d{6,6,6,6,6,6}+4dF+1d101');
  await host.ok(op.RollDieDocument, loaded);
  await roll(host, '9d6+1d8', true);
  await host.ok(op.RevealAllDocument);

  const { statistics, table } = await ann.ok(op.StatisticsDocument);
  const sixes = counted[0].dice.slice(0, -1).map(({ face }) => face);
  expect(countsOf(statistics)).toEqual([
    [4, 8],
    [6, sixes.length],
    [100, 1],
  ]);
  expect(table.statistics.slice(1)).toEqual(statistics);
  expect(statistics[1]).toEqual({
    sides: 6,
    count: sixes.length,
    mean: sixes.reduce((sum, face) => sum + face) / sixes.length,
    expectedMean: 3.5,
    pValue: null,
    tallies: upTo(6).map((total) => ({
      total,
      count: sixes.filter((face) => face === total).length,
    })),
  });
  expect(table.statistics[0]).toMatchObject({ sides: 2, count: 30, pValue: expect.any(Number) });
});

test('a long log is counted once, even by callers who ask together, and then only what is new', async () => {
  const host = await api.startTable();
  const ids = await times(100, async () => (await host.ok(op.CreateDieDocument)).id);
  const rollAll = `mutation ($ids: [ID!]!) { rollDice(ids: $ids) { __typename } }`;
  await times(21, () => host.ok(rollAll, { ids }));
  await times(3, () => host.ok('mutation { rollNotation(notation: "10000d4") { total } }'));
  const ask = async () => countsOf((await host.ok(op.StatisticsDocument)).table.statistics);
  expect(await times(3, ask)).toEqual(
    Array(3).fill([
      [4, 30_000],
      [6, 2_100],
    ]),
  );

  // If the earlier rolls were read again, these could not be decoded.
  const { id } = host.seat.table;
  await api.query(`update rolls set dice = 'spoilt' where table_id = '${id}' and sequence < 2103`);
  await roll(host, '2d6');
  expect(await ask()).toEqual([
    [4, 30_000],
    [6, 2_102],
  ]);
});

test('statistics start again when the log is no longer the one that was counted', async () => {
  const host = await api.startTable();
  await roll(host, '1d4');
  await roll(host, '1d6');
  await host.ok(op.StatisticsDocument);
  await api.query(`delete from rolls where table_id = '${host.seat.table.id}' and sequence = 2`);
  expect(countsOf((await host.ok(op.StatisticsDocument)).statistics)).toEqual([[4, 1]]);
});
