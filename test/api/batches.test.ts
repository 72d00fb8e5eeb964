import { randomUUID } from 'node:crypto';
import * as op from '../generated/graphql';
import { times, until } from '../support/scratch';
import { serve } from '../support/server';

let api;
beforeAll(async () => (api = await serve()));

/** Holds the rolls that `send` makes until all have arrived, so that they form one batch. */
async function asOneBatch(count, send, beforeBatch = () => {}) {
  const { rollQueue } = api.runtime;
  const submit = rollQueue.submit.bind(rollQueue);
  let open;
  const gate = new Promise((resolve) => (open = resolve));
  const held = jest
    .spyOn(rollQueue, 'submit')
    .mockImplementation((request) => gate.then(() => submit(request)));
  const answers = times(count, send);
  await until(() => held.mock.calls.length === count);
  held.mockRestore();
  await beforeBatch();
  open();
  return answers;
}

test('a batch of 32 keyed rolls takes as many statements as one of 2, across dice and tables', async () => {
  async function statementsFor(count) {
    const rollers = await times(count, async (at) => {
      const caller = at % 2 ? api : await api.startTable();
      return {
        caller,
        die: await caller.ok(op.CreateDieDocument, { sides: 2, probabilities: [1, 2] }),
      };
    });
    let before;
    const query =
      'mutation ($id: ID!, $key: String) { rollDie(id: $id, idempotencyKey: $key) { total } }';
    await asOneBatch(
      count,
      (at) => rollers[at].caller.ok(query, { id: rollers[at].die.id, key: randomUUID() }),
      async () => (before = await api.statementsSoFar()),
    );
    return (await api.statementsSoFar()) - before;
  }
  const few = await statementsFor(2);
  expect(few).toBeGreaterThan(0);
  expect(await statementsFor(32)).toBe(few);
});

test('a request whose row cannot be read fails alone', async () => {
  const dice = await times(4, () => api.ok(op.CreateDieDocument));
  await api.query(`update dice set face_names = 'broken' where id = '${dice[2].id}'`);
  const answers = await asOneBatch(4, (at) => api.send(op.RollDieDocument, dice[at]));
  expect(answers.map(({ errors }) => errors?.[0].extensions.code)).toEqual([
    undefined,
    undefined,
    'INTERNAL_SERVER_ERROR',
    undefined,
  ]);
});

test('a roll that is waiting when its token ends is not made', async () => {
  const host = await api.startTable();
  const player = await host.invite();
  const [refusal] = await asOneBatch(
    1,
    () => player.refused(op.RollNotationDocument),
    () => host.ok(op.ReissueTokenDocument, player.seat),
  );
  expect([refusal.code, await host.entries()]).toEqual(['UNAUTHENTICATED', []]);
});

test.each([
  ['HOST', 'PLAYER', 'FORBIDDEN'],
  ['PLAYER', 'HOST', undefined],
])(
  'a hidden roll that waits while its seat goes from %s to %s gives %s',
  async (from, role, code) => {
    const host = await api.startTable();
    const caller = await host.invite(from);
    const [{ errors }] = await asOneBatch(
      1,
      () => caller.send(op.ThrowDocument, { hidden: true }),
      () => host.ok(op.UpdateSeatDocument, { id: caller.seat.id, role }),
    );
    expect(errors?.[0].extensions.code).toBe(code);
  },
);

test('a light roll goes before heavy ones, which are all made, in batches of their own', async () => {
  const host = await api.startTable();
  const rolls = await asOneBatch(8, (at) =>
    host.ok(`mutation { rollNotation(notation: "${at === 7 ? 1 : 10_000}d6") { sequence } }`),
  );
  expect(rolls[7].sequence).toBe(1);
  expect(rolls.map(({ sequence }) => sequence).sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
});
