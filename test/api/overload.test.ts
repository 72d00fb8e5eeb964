import { spawnServer } from '../support/command';
import { HEAVY_CASES, prepareCase, SMALL_SERVER, thousandDice } from '../support/heavy-cases';
import { aliases, call, mutateMany } from '../support/plain-client';
import { scratchDatabase } from '../support/scratch';

let url;
beforeAll(async () => {
  // Filling a table takes a thousand commits, and the disk is not the point here.
  const database = process.env.DICE_TEST_DATABASE ? await scratchDatabase() : ':memory:';
  ({ url } = await spawnServer({ ...SMALL_SERVER, DICE_DATABASE: database }));
});

/** Cases that are prepared alike share a table. */
const hosts = new Map();
function hostFor({ prepare }) {
  if (!hosts.has(prepare)) hosts.set(prepare, prepareCase({ prepare }, url));
  return hosts.get(prepare);
}

const cases = HEAVY_CASES.filter(({ scaleInTests }) => scaleInTests !== 0);

test.each(cases.map((each) => [each.name, each]))(
  'a server with a small heap outlives %s',
  async (_, heavyCase) => {
    const host = await hostFor(heavyCase);
    const replies = await heavyCase.run(host, heavyCase.scaleInTests ?? 1);
    const outcomes = [...new Set(replies.map(({ outcome }) => outcome))];
    expect(heavyCase.outcomes).toEqual(expect.arrayContaining(outcomes));
    // A busy server may turn some callers away, but not all of them.
    expect(outcomes).not.toEqual(['UNAVAILABLE']);

    expect(await call(host, 'mutation { rollNotation(notation: "2d1") { total } }')).toEqual({
      total: 2,
    });
  },
);

describe('a server with a small heap still serves', () => {
  let host;
  beforeAll(async () => (host = await prepareCase({}, url)));

  const DIE = 'term sides face value label isKept isRerolled isExploded isHeld isSuccess isFailure';

  test('every die of the largest roll', async () => {
    const mutation = `mutation { rollNotation(notation: "10000d6") { breakdown dice { ${DIE} } } }`;
    expect((await call(host, mutation)).dice).toHaveLength(10_000);
  });

  test('a full page of large rolls', async () => {
    await mutateMany(host, 100, 'rollNotation(notation: "100d6") { id }');
    const query = `{ viewer { table { rolls(last: 100) { nodes { seat { name } dice { ${DIE} } } } } } }`;
    const { nodes } = (await call(host, query)).table.rolls;
    expect(nodes.map(({ dice }) => dice.length)).toEqual(Array(100).fill(100));
  });

  test('a full table of dice, each with its owner, last roll and odds', async () => {
    const host = await hostFor({ prepare: thousandDice });
    const query =
      '{ viewer { table { dice { id owner { name } lastRoll { total } odds { mean } } } } }';
    const { dice } = (await call(host, query)).table;
    expect(dice.map(({ odds }) => odds.mean)).toEqual(Array(1000).fill(3.5));
  });

  test('every outcome of the largest odds', async () => {
    const query = '{ odds(notation: "1d100000") { outcomes { total probability fraction } } }';
    expect((await call(host, query)).outcomes).toHaveLength(100_000);
  });

  test('every tally of a wide simulation', async () => {
    const query =
      '{ simulation(notation: "1d50000", trials: 2000000, seed: "a") { tallies { total count } } }';
    expect((await call(host, query)).tallies).toHaveLength(50_000);
  });

  test('every combination of 8d10', async () => {
    const query = '{ odds(notation: "8d10") { combinations { faces fraction } } }';
    expect((await call(host, query)).combinations).toHaveLength(24_310);
  });

  test('a hundred percentiles of a large pool', async () => {
    const query = `{ odds(notation: "1000d6") { ${aliases(100, 'percentile(percent: 50)')} } }`;
    expect(Object.values(await call(host, query))).toEqual(Array(100).fill(3500));
  });
});
