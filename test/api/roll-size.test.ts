// What is refused or charged by the most that a roll could come to, before anything is drawn.
import * as op from '../generated/graphql';
import { serve } from '../support/server';

let api;
beforeAll(async () => (api = await serve({ rateLimit: '0' })));

const EVERY_FIELD = `id total totals notation breakdown note subtotals { label total } dice {
  term sides face value faceName label isKept isRerolled isExploded isHeld isSuccess isFailure isOrdinary }`;
const rollOf = (notation) => `rollNotation(notation: ${JSON.stringify(notation)}) { id }`;

test('a roll that could not be read back is refused, and the largest that is taken can be', async () => {
  const host = await api.startTable();
  const roll = (length) => host.send(`mutation { ${rollOf(`10000d6[${'🎲'.repeat(length)}]`)} }`);
  expect((await roll(600)).errors).toMatchObject([
    { message: expect.stringContaining('shorter labels'), extensions: { code: 'LIMIT_EXCEEDED' } },
  ]);
  let length = 200;
  while ((await roll(length)).errors) length -= 5;

  const page = `rolls { totalCount nodes { ${EVERY_FIELD} } edges { node { ${EVERY_FIELD} } } }`;
  const { rolls } = await host.ok(`{ viewer { ${page} } }`);
  expect([rolls.totalCount, rolls.nodes[0].dice[9_999].label]).toEqual([1, '🎲'.repeat(length)]);
});

test('so is a roller or a draw whose names could not be', async () => {
  const name = '🎲'.repeat(1_000);
  const roller = { numberOfDice: 10_000, sides: 2, faceNames: ['a', name] };
  expect((await api.refused(op.CreateCupDocument, roller)).code).toBe('LIMIT_EXCEEDED');
  const { id } = await api.ok(op.CreateBagDocument, { items: [{ name, count: 1_000 }] });
  expect((await api.refused(op.DrawDocument, { id, count: 1_000 })).code).toBe('LIMIT_EXCEEDED');
  expect((await api.ok(op.DrawDocument, { id, count: 100 })).bag.remaining).toBe(900);
});

test("a player's blind roll must be small in every arm, and a host's need not be", async () => {
  const host = await api.startTable();
  const player = await host.invite();
  await host.ok(op.SetTableRulesDocument, { hide: true });
  for (const notation of [
    'case(1d20,>=11:9000d1-8999,0)',
    '201d6',
    `100#case(1d2,2:${'1/7+'.repeat(200)}1,0)`,
  ]) {
    expect((await player.refused(op.RollBlindDocument, { notation })).code).toBe('LIMIT_EXCEEDED');
    await host.ok(op.RollBlindDocument, { notation });
  }
  for (const notation of ['200d6', '10d10!>=8', '6#4d6kh3', 'case(1d20+5,>=15:8d6,4d6)']) {
    await player.ok(op.RollBlindDocument, { notation });
  }
});

describe("what is stored counts against the client's rate limit", () => {
  const aliased = (field) =>
    `mutation { ${Array.from({ length: 100 }, (_, at) => `a${at}: ${field}`)} }`;
  const LONG_NAMES = JSON.stringify(Array(50).fill('x'.repeat(1_000)));

  test.each([
    ['rolls', () => rollOf(`100#1[${'🎲'.repeat(990)}]`)],
    [
      'dice from a factory',
      async (host) => {
        const { id } = await host.ok(
          `mutation { createFactory(sides: 50, faceNames: ${LONG_NAMES}) { id } }`,
        );
        return `makeDie(factoryId: "${id}") { id }`;
      },
    ],
    [
      'refills',
      async (host) => {
        const items = JSON.parse(LONG_NAMES).map((name) => ({ name }));
        return `refillBag(id: "${(await host.ok(op.CreateBagDocument, { items })).id}") { id }`;
      },
    ],
  ])('%s', async (_, fieldFor) => {
    const host = await (await serve({ rateLimit: '1000' })).startTable();
    const { data, errors } = await host.send(aliased(await fieldFor(host)));
    const stored = Object.values(data).filter(Boolean).length;
    expect(new Set(errors.map(({ extensions }) => extensions.code))).toEqual(
      new Set(['RATE_LIMITED']),
    );
    expect([stored > 0, stored <= 21]).toEqual([true, true]);
  });

  test('the charge is the same whichever way the dice fall', async () => {
    const notation = `case(1d2,2:5000d6,0)`;
    async function rollsUntilLimited() {
      const host = await (await serve({ rateLimit: '1000' })).startTable();
      const { data } = await host.send(aliased(rollOf(notation)));
      return Object.values(data).map(Boolean);
    }
    const first = await rollsUntilLimited();
    expect([first[0], first[99]]).toEqual([true, false]);
    expect([await rollsUntilLimited(), await rollsUntilLimited()]).toEqual([first, first]);
  });
});
