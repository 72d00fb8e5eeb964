import { randomUUID } from 'node:crypto';
import { sweep } from '../../src/services/maintenance';
import * as op from '../generated/graphql';
import { times } from '../support/scratch';
import { serve } from '../support/server';

const DAY = 86_400_000;
let api;
let now = Date.UTC(2030, 0, 1);
beforeAll(async () => (api = await serve({}, { clock: () => now })));

const CONFLICT = { code: 'IDEMPOTENCY_CONFLICT', argument: 'idempotencyKey' };
const idsOf = (rolls) => new Set(rolls.map(({ id }) => id));

test('200 concurrent rolls of one die leave 200 rolls, and the die shows the last', async () => {
  const { id } = await api.ok(op.CreateDieDocument, { sides: 1000 });
  const answered = await times(200, () => api.ok(op.RollDieDocument, { id }));
  const [first, last] = [
    (await api.ok(op.DieRollsDocument, { id, first: 100 })).rolls,
    (await api.ok(op.DieRollsDocument, { id, last: 100 })).rolls,
  ];
  expect(last.totalCount).toBe(200);
  expect(new Set([...first.nodes, ...last.nodes])).toEqual(new Set(answered));
  expect((await api.ok(op.GetDieDocument, { id })).value).toBe(last.nodes.at(-1).total);
});

test('a refused write does not harm those committed with it', async () => {
  const { id } = await api.ok(op.CreateRollerDocument);
  const answers = await times(40, (at) =>
    api.send(op.RollRollerDocument, { id, hold: at % 2 ? [9] : [] }),
  );
  expect(answers.map(({ errors }) => Boolean(errors))).toEqual(
    answers.map((_, at) => at % 2 === 1),
  );
  expect((await api.ok(op.GetRollerDocument, { id })).rolls.totalCount).toBe(20);
});

test('a roll whose last statement fails leaves nothing behind', async () => {
  const host = await api.startTable();
  const die = await host.ok(op.CreateDieDocument);
  // The roll is stored first, and then breaks the rule that a rolled die shows one of its faces.
  await api.query(`update dice set probabilities = '[0,0,0,0,0,0,1]' where id = '${die.id}'`);
  expect((await host.refused(op.RollDieDocument, die)).code).toBe('INTERNAL_SERVER_ERROR');
  expect(await api.countRows(`rolls where source_id = '${die.id}'`)).toBe(0);
  expect((await host.ok(op.RollNotationDocument)).sequence).toBe(1);
});

test('one key on several rolls of one request is no retry, and only the first is rolled', async () => {
  const host = await api.startTable();
  const attack = (alias, key) =>
    `${alias}: rollNotation(notation: "1d20", idempotencyKey: "${key}") { id }`;
  const request = `mutation { ${attack('a', 'k')} ${attack('b', 'k')} ${attack('c', 'other')} }`;
  const first = await host.send(request);
  expect(first).toMatchObject({
    data: { a: { id: expect.any(String) }, b: null, c: { id: expect.any(String) } },
    errors: [{ path: ['b'], message: expect.stringContaining('its own'), extensions: CONFLICT }],
  });
  expect(await host.send(request)).toEqual(first);
  expect(await host.wholeLog()).toHaveLength(2);
});

test('outside a table, one key may serve different dice in one request', async () => {
  const dice = await times(2, () => api.ok(op.CreateDieDocument));
  const fields = dice.map(
    ({ id }, at) => `a${at}: rollDie(id: "${id}", idempotencyKey: "k") { id }`,
  );
  expect(idsOf(Object.values((await api.send(`mutation { ${fields} }`)).data)).size).toBe(2);
});

test.each([
  ['a die', op.RollDieDocument, op.CreateDieDocument],
  ['a roller', op.RollRollerDocument, op.CreateRollerDocument],
  ['notation', op.RollNotationDocument, null],
])(
  '50 concurrent retries of %s leave one roll, inside a table and out',
  async (_, roll, create) => {
    for (const caller of [api, await api.startTable()]) {
      const [key, made] = [randomUUID(), create && (await caller.ok(create))];
      const answers = await times(50, () => caller.ok(roll, { id: made?.id, key }));
      expect(answers).toEqual(Array(50).fill(answers[0]));
      expect(await api.countRows(`rolls where idempotency_key = '${key}'`)).toBe(1);
    }
  },
);

test('a key outlives a restart', async () => {
  const first = await serve();
  const { id } = await first.ok(op.CreateDieDocument);
  const roll = await first.ok(op.RollDieDocument, { id, key: 'k' });
  await first.close();
  expect(
    await (await serve({ database: first.database })).ok(op.RollDieDocument, { id, key: 'k' }),
  ).toEqual(roll);
});

test('the same request, differently written, is a retry; any other is a conflict', async () => {
  const host = await api.startTable();
  const [{ id }, other] = await times(2, () => host.ok(op.CreateRollerDocument));
  await host.ok(op.RollRollerDocument, { id });
  const held = await host.ok(op.RollRollerDocument, { id, hold: [1, 2], key: 'a' });
  const typed = await host.ok(op.RollNotationDocument, { notation: '4d6kh3', key: 'b' });

  expect(await host.ok(op.RollRollerDocument, { id, hold: [2, 1, 1], key: 'a' })).toEqual(held);
  expect(await host.ok(op.RollNotationDocument, { notation: ' 4D6 k3', key: 'b' })).toEqual(typed);
  for (const [operation, variables] of [
    [op.RollRollerDocument, { id, hold: [1], key: 'a' }],
    [op.RollRollerDocument, { id, hold: [1, 2], note: 'x', key: 'a' }],
    [op.RollRollerDocument, { id: other.id, hold: [1, 2], key: 'a' }],
    [op.RollDieDocument, { id, key: 'a' }],
    [op.RollNotationDocument, { notation: '4d6kh2', key: 'b' }],
  ]) {
    expect(await host.refused(operation, variables)).toMatchObject(CONFLICT);
  }
  expect(await host.wholeLog()).toHaveLength(3);
});

test('keys belong to a die outside a table, and to a seat at one', async () => {
  const dice = await times(2, () => api.ok(op.CreateDieDocument));
  const host = await api.startTable();
  const rolls = await Promise.all([
    ...dice.map(({ id }) => api.ok(op.RollDieDocument, { id, key: 'k' })),
    ...[host, await host.invite()].map((seat) => seat.ok(op.RollNotationDocument, { key: 'k' })),
  ]);
  expect(idsOf(rolls).size).toBe(4);
  expect((await api.refused(op.RollDieDocument, { id: host.seat.id, key: 'k' })).code).toBe(
    'NOT_FOUND',
  );
});

test('a retry gets its roll even after the die was given away or deleted', async () => {
  const host = await api.startTable();
  const player = await host.invite();
  const { id } = await player.ok(op.CreateDieDocument);
  const roll = await player.ok(op.RollDieDocument, { id, key: 'k' });
  await player.ok(op.GiveDieDocument, { id, to: host.seat.id });
  expect(await player.ok(op.RollDieDocument, { id, key: 'k' })).toEqual(roll);
  await host.ok(op.DeleteDieDocument, { id });
  expect(await player.ok(op.RollDieDocument, { id, key: 'k' })).toEqual(roll);
});

describe('notation outside a table', () => {
  test('is not stored without a key', async () => {
    const before = await api.countRows('rolls');
    await api.ok(op.RollNotationDocument);
    expect(await api.countRows('rolls')).toBe(before);
  });

  test('needs a key of 16 characters', async () => {
    expect(
      (await api.refused(op.RollNotationDocument, { key: '🎲'.repeat(15) })).message,
    ).toContain('16');
    expect((await api.ok(op.RollNotationDocument, { key: 'k'.repeat(16) })).notation).toBe('1d6');
  });

  test('is kept for 24 hours, and then swept away', async () => {
    const key = randomUUID();
    const first = await api.ok(op.RollNotationDocument, { key });
    now += DAY - 1;
    await sweep(api.runtime.database, now);
    expect(await api.ok(op.RollNotationDocument, { key })).toEqual(first);
    now += 1;
    expect((await api.ok(op.RollNotationDocument, { key, notation: '2d6' })).id).not.toBe(first.id);

    const lasting = await api.countRows('rolls where expires_at is null');
    await sweep(api.runtime.database, now + DAY);
    expect(await api.countRows('rolls')).toBe(lasting);
  });
});
