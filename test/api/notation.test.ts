import { odds, rollNotation, seededRandom, simulation } from '../../src';
import { warmUp } from '../../src/services/compute/worker-thread';
import { refused } from '../fixtures/notation-cases.json';
import * as op from '../generated/graphql';
import { times, until } from '../support/scratch';
import { serve } from '../support/server';

let api;
beforeAll(async () => (api = await serve({}, { random: seededRandom('api') })));

const HEAVY = '{ simulation(notation: "20d6kh10", trials: 10000000) { mean } }';

test('a roll is the one that the library makes, before and after it is stored', async () => {
  const args = {
    notation: '(9D4 ro1 !p min1 kh6 >=3 f1 [Fire]) + 2dF # hit',
    key: 'sixteen characters',
  };
  const roll = await api.ok(op.RollNotationDocument, args);
  const { notation, total, dice, breakdown } = rollNotation(args.notation, seededRandom('api'));
  expect(roll).toMatchObject({ notation, total, dice, breakdown });
  expect(await api.ok(op.RollNotationDocument, args)).toEqual(roll);
});

test.each(refused)(
  '$notation is refused by roll, odds and simulation',
  async ({ notation, code }) => {
    for (const operation of [op.RollNotationDocument, op.GetOddsDocument, op.SimulateDocument]) {
      expect(await api.refused(operation, { notation })).toMatchObject({
        code,
        argument: 'notation',
      });
    }
  },
);

test('rolls, odds and simulations take a dialect and attributes', async () => {
  const input =
    'notation: "2d1k1+@{dex mod} Stealth", dialect: ROLL20, attributes: [{ name: "dex mod", value: 3 }]';
  const host = await api.startTable();
  const { data } = await host.send(
    `mutation { rollNotation(${input}) { notation total } rollBlind(${input}) { sequence } }`,
  );
  expect(data).toEqual({
    rollNotation: { notation: '2d1kh1+3 # Stealth', total: 4 },
    rollBlind: { sequence: 2 },
  });
  expect(
    (await api.send(`{ odds(${input}) { mean } simulation(${input}, trials: 9) { mean } }`)).data,
  ).toEqual({
    odds: { mean: 4 },
    simulation: { mean: 4 },
  });
  const twice =
    '{ odds(notation: "@a", attributes: [{ name: "a", value: 1 }, { name: "a", value: 2 }]) { mean } }';
  expect(await api.refused(twice)).toMatchObject({
    code: 'BAD_USER_INPUT',
    argument: 'attributes',
  });
});

test('totals and subtotals are the same when rolled and when read back', async () => {
  const host = await api.startTable();
  const fields = 'totals subtotals { label total }';
  const expected = {
    totals: [5, 5],
    subtotals: [
      { label: 'fire', total: 4 },
      { label: null, total: 6 },
    ],
  };
  expect(
    await host.ok(`mutation { rollNotation(notation: "2#2d1[fire]+3") { ${fields} } }`),
  ).toEqual(expected);
  await host.ok(
    op.RollDieDocument,
    await host.ok(op.CreateDieDocument, { sides: 2, probabilities: [0, 1] }),
  );
  expect(
    (await host.ok(`{ viewer { table { rolls { nodes { ${fields} } } } } }`)).table.rolls.nodes,
  ).toEqual([expected, { totals: [2], subtotals: [{ label: null, total: 2 }] }]);
});

test.each(['2d6', '60d20kh30'])(
  'the percentiles of %s are found through variables and fragments',
  async (notation) => {
    const query = `query ($p: Float!) { odds(notation: "${notation}") { a: percentile(percent: 50) ... { b: percentile(percent: $p) } } }`;
    const exact = odds(notation);
    expect(await api.ok(query, { p: 99.9 })).toEqual({
      a: exact.percentile(50),
      b: exact.percentile(99.9),
    });
    expect(await api.refused(query, { p: 101 })).toMatchObject({
      code: 'BAD_USER_INPUT',
      argument: 'percent',
    });
  },
);

test('combinations are served up to those of 10d10, and are an error only on their own field', async () => {
  const { combinations } = await api.ok(
    '{ odds(notation: "10d10") { combinations { faces probability } } }',
  );
  expect(combinations).toHaveLength(92_378);
  expect(
    await api.send('{ odds(notation: "2d1kh1") { mean combinations { faces } } }'),
  ).toMatchObject({
    data: { odds: { mean: 1, combinations: null } },
    errors: [{ path: ['odds', 'combinations'], extensions: { code: 'BAD_USER_INPUT' } }],
  });
  const { id } = await api.ok(op.CreateDieDocument, {
    faceNames: ['heads', 'tails'],
    probabilities: [0, 1],
  });
  expect(
    await api.ok(
      `{ die(id: "${id}") { odds { outcomes { faceName } combinations { faceNames fraction } } } }`,
    ),
  ).toEqual({
    odds: {
      outcomes: [{ faceName: 'tails' }],
      combinations: [{ faceNames: ['tails'], fraction: '1/1' }],
    },
  });
});

test('results are served, and too many are an error only on their own field', async () => {
  const notation = 'let @p = 8d6; @p>=5; {@p=1}>=5';
  expect(
    await api.ok(`{ odds(notation: "${notation}") { results { totals probability fraction } } }`),
  ).toEqual({ results: odds(notation).results });
  expect(await api.send('{ odds(notation: "9#1d6") { mean results { totals } } }')).toMatchObject({
    data: { odds: { mean: 31.5, results: null } },
    errors: [{ path: ['odds', 'results'], extensions: { code: 'LIMIT_EXCEEDED' } }],
  });
});

test('a refusal gives its column', async () => {
  expect((await api.refused(op.RollNotationDocument, { notation: '2d6 3' })).column).toBe(5);
});

test('a roll that could pass the limit by chance is refused, and records nothing', async () => {
  const host = await api.startTable();
  expect((await host.refused(op.RollNotationDocument, { notation: '9000d2!' })).code).toBe(
    'LIMIT_EXCEEDED',
  );
  expect((await host.ok(op.RollNotationDocument)).sequence).toBe(1);
});

// The second is heavy enough for a thread, and is remembered.
test.each(['4d6kh3', '60d20dh20dl20'])(
  'the odds of %s equal the library’s, each time',
  async (notation) => {
    const exact = odds(notation);
    expect(await api.ok(`{ odds(notation: "${notation}") { atMost(total: 12) } }`)).toEqual({
      atMost: exact.atMost(12),
    });
    expect(await api.ok(op.GetOddsDocument, { notation })).toEqual({ ...exact });
    expect(await api.ok(op.GetOddsDocument, { notation })).toEqual({ ...exact });
  },
);

test('a bad argument fails only its own field', async () => {
  const query = `query ($percent: Float = 50, $all: Boolean = true) {
    odds(notation: "2d6") {
      mean
      missing: percentile(percent: $percent)
      tooHigh: percentile(percent: 101)
      median: percentile(percent: 50)
      combinations { fraction @include(if: $all) }
    }
  }`;
  const { data, errors } = await api.send(query, { percent: null, all: null });
  expect(data.odds).toEqual({
    mean: 7,
    missing: null,
    tooHigh: null,
    median: 7,
    combinations: null,
  });
  expect(errors.map(({ path }) => path[1]).sort()).toEqual(['combinations', 'missing', 'tooHigh']);
});

test.each([100, 300_000])('a simulation of %d trials equals the library’s', async (trials) => {
  const args = { notation: '3d6!', trials, seed: 'x' };
  expect(await api.ok(op.SimulateDocument, args)).toEqual(simulation(args.notation, args));
});

test('fractions are found through aliases and fragments, and cost nothing when not asked for', async () => {
  const { a } = await api.ok(
    '{ odds(notation: "1d2") { ... on Odds { a: outcomes { ... { b: fraction } } } } }',
  );
  expect(a).toEqual([{ b: '1/2' }, { b: '1/2' }]);
  expect((await api.refused(op.GetOddsDocument, { notation: '2500d6' })).message).toContain(
    'leave out fraction',
  );
  expect(await api.ok('{ odds(notation: "2500d6") { mean atLeast(total: 2500) } }')).toEqual({
    mean: 8750,
    atLeast: 1,
  });
});

test('dice and rollers have odds and simulations, which leave them untouched', async () => {
  const die = await api.ok(op.CreateDieDocument, { probabilities: [1, 1, 1, 1, 1, 2] });
  const roller = await api.ok(op.CreateRollerDocument, { numberOfDice: 2 });
  const fields =
    'odds { atLeast(total: 6) } simulation(trials: 50, seed: "s") { mean } isRolled rolls { totalCount }';
  const { data } = await api.send(
    `{ die(id: "${die.id}") { ${fields} } diceRoller(id: "${roller.id}") { ${fields} } }`,
  );
  const expected = (subject, atLeast) => ({
    odds: { atLeast },
    simulation: { mean: simulation(subject, { trials: 50, seed: 's' }).mean },
    isRolled: false,
    rolls: { totalCount: 0 },
  });
  expect(data).toEqual({
    die: expected({ notation: '1d6', probabilities: die.probabilities }, 2 / 7),
    diceRoller: expected('2d6', 26 / 36),
  });
});

test("one request's simulations share the limit on dice", async () => {
  const { data, errors } = await api.send(`{
    a: simulation(notation: "1d6", trials: 1) { trials }
    b: simulation(notation: "20d6", trials: 10000000) { trials }
  }`);
  expect(data).toEqual({ a: { trials: 1 }, b: null });
  expect(errors[0].message).toContain('200,000,000');
});

test("one request's aliases share the limit on time", async () => {
  const hasty = await serve({}, { computeMilliseconds: 50 });
  const field = HEAVY.slice(1, -1);
  const { errors } = await hasty.send(
    `{ a: ${field} b: ${field} c: odds(notation: "1d6") { mean } }`,
  );
  expect(errors.map(({ extensions }) => extensions.code)).toEqual(Array(3).fill('LIMIT_EXCEEDED'));
  expect(errors.map(({ message }) => message).join()).toContain('use simulation');
});

test('one client’s long simulations fill only its own part of the threads and the queue', async () => {
  const own = await serve({ trustProxy: 'on' });
  const from = (address, signal?) => ({ headers: { 'x-forwarded-for': address }, signal });
  const callers = new AbortController();
  const answers = [];
  const sent = times(36, () =>
    own.send(HEAVY, {}, from('192.0.2.1', callers.signal)).then(
      (answer) => answers.push(answer),
      () => {},
    ),
  );
  await until(() => answers.length === 2 && own.runtime.workers.jobs === 34);

  const small = '{ simulation(notation: "8d6", trials: 200000) { trials } }';
  expect((await own.send(small, {}, from('192.0.2.2'))).data.simulation.trials).toBe(200_000);
  const light = await own.send(op.GetOddsDocument, {}, from('192.0.2.1'));
  expect(light.data.odds.mean).toBe(3.5);
  expect(answers.map(({ errors }) => errors?.[0].extensions.code)).toEqual([
    'UNAVAILABLE',
    'UNAVAILABLE',
  ]);

  // Their callers go away, and they stop.
  callers.abort();
  await sent;
  await until(() => own.runtime.workers.jobs === 0);
});

// A server ignores a failure here, and would only be slower.
test('every text that warms a thread up has odds', () => expect(warmUp).not.toThrow());
