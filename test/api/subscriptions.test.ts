import { once } from 'node:events';
import WebSocket from 'ws';
import * as op from '../generated/graphql';
import { times, until, upTo } from '../support/scratch';
import { spawnServer } from '../support/command';
import { aliases, subscribe } from '../support/plain-client';
import { serve } from '../support/server';

const SEQUENCES = 'subscription ($after: Int) { rolled(afterSequence: $after) { sequence } }';

let api;
beforeAll(async () => (api = await serve()));

const gauge = async (server, name) => {
  const text = await (await fetch(new URL('/metrics', server.url))).text();
  return Number(new RegExp(`^${name} (.*)$`, 'm').exec(text)[1]);
};
const subscriptionsReach = (server, count) =>
  until(async () => (await gauge(server, 'dice_subscriptions')) === count);

const roll = (caller, variables) => caller.ok(op.RollNotationDocument, variables);

/** The HTTP status and body of a socket that is turned away, or the open socket. */
function upgrade(server, options, protocols = 'graphql-transport-ws') {
  const socket = new WebSocket(server.url.replace('http', 'ws'), protocols, options);
  return new Promise((resolve) => {
    socket.on('open', () => resolve({ status: 101, socket }));
    socket.on('unexpected-response', async (_, response) =>
      resolve({ status: response.statusCode, ...JSON.parse((await response.toArray()).join('')) }),
    );
  });
}

test('without afterSequence it begins now, and shows its own table alone', async () => {
  const own = await serve();
  const [host, other] = await times(2, () => own.startTable());
  await roll(host);
  const live = host.subscribe();
  await subscriptionsReach(own, 1);
  await roll(other);
  const { id } = await roll(host);
  await until(() => live.rolls.length > 0);
  expect(live.rolls).toMatchObject([{ id, sequence: 2, seat: { id: host.seat.id } }]);

  live.stop();
  await subscriptionsReach(own, 0);
});

test('with concurrent rollers, subscribers that drop and resume get each roll once and in order', async () => {
  const host = await api.startTable();
  const rolling = times(6, async () => {
    const player = await host.invite();
    for (let turn = 0; turn < 40; turn++) await roll(player);
  });
  const followed = await times(4, async (at) => {
    const [spectator, seen] = [await host.invite('SPECTATOR'), []];
    while (seen.length < 240) {
      const live = spectator.subscribe({ after: seen.at(-1)?.sequence ?? 0 });
      await until(() => live.rolls.length >= Math.min(5 + 30 * at, 240 - seen.length));
      seen.push(...live.rolls);
      live.socket.terminate();
    }
    return seen.map(({ id }) => id);
  });
  await rolling;
  const log = await host.wholeLog();
  expect(log.map(({ sequence }) => sequence)).toEqual(upTo(240));
  for (const ids of followed) expect(ids).toEqual(log.map(({ id }) => id));
});

test('a subscriber that stops reading is not buffered for, and then misses nothing', async () => {
  const host = await api.startTable();
  await roll(host);
  const socket = await subscribe(
    host,
    `subscription { rolled(afterSequence: 0) {
      sequence seat { table { playersMayHide } } ${aliases(100, 'breakdown')}
    } }`,
  );
  socket.pause();
  const prompt = host.subscribe({ after: 1 }, { operation: SEQUENCES });
  // Together they are more than the kernel's buffers hold.
  await host.ok(`mutation { ${aliases(20, 'rollNotation(notation: "3000d6") { id }')} }`);
  await until(() => prompt.rolls.length === 20);
  await host.ok('mutation { setTableRules(playersMayHide: true) { id } }');

  const rolls = [];
  socket.on('message', (text) => rolls.push(JSON.parse(text).payload.data.rolled)).resume();
  await until(() => rolls.length === 20);
  expect(rolls.map(({ sequence }) => sequence)).toEqual(upTo(21, 2));
  // The last event was made only when there was room for it.
  expect([rolls[0], rolls[19]].map(({ seat }) => seat.table.playersMayHide)).toEqual([false, true]);
});

test('subscribers who ask the same thing share one execution, wherever they started', async () => {
  const own = await serve();
  const host = await own.startTable();
  await roll(host);
  const { id } = await host.ok(op.CreateRollerDocument, { numberOfDice: 10_000 });
  const seats = await times(6, (at) => host.invite(at % 2 ? 'PLAYER' : 'SPECTATOR'));
  // Each execution of a simulation picks a seed of its own.
  const operation = (after) => `subscription ($all: Boolean!) { rolled${after} {
    diceRoller { simulation(trials: 1) { seed } } dice @include(if: $all) { face }
  } }`;
  const follow = (seat, all, after) => seat.subscribe({ all }, { operation: operation(after) });
  const same = seats.map((seat, at) => follow(seat, true, at < 3 ? '(afterSequence: 1)' : ''));
  const other = follow(seats[0], false, '');
  await subscriptionsReach(own, 7);

  // Large enough to be sent in fragments.
  const { dice } = await host.ok(`mutation { rollDiceRoller(id: "${id}") { dice { face } } }`);
  await until(() => [...same, other].every(({ rolls }) => rolls.length === 1));
  const [{ diceRoller }] = same[0].rolls;
  for (const { rolls } of same) expect(rolls).toEqual([{ diceRoller, dice }]);
  expect(other.rolls).toEqual([{ diceRoller: { simulation: { seed: expect.any(String) } } }]);
  expect(other.rolls[0].diceRoller).not.toEqual(diceRoller);
});

test('subscribers whose pages start in different places do not share them', async () => {
  const own = await serve();
  const host = await own.startTable();
  const operation = (after) =>
    `subscription { rolled { seat { rolls(afterSequence: ${after}) { nodes { sequence } } } } }`;
  const both = [0, 1].map((after) => host.subscribe({}, { operation: operation(after) }));
  await subscriptionsReach(own, 2);
  await roll(host);
  await until(() => both.every(({ rolls }) => rolls.length === 1));
  expect(both.map(({ rolls }) => rolls[0].seat.rolls.nodes)).toEqual([[{ sequence: 1 }], []]);
});

test('seats whose events are slow to make hold up no other seat', async () => {
  const own = await serve();
  const host = await own.startTable();
  await roll(host);
  await host.ok(op.CreateRollerDocument, { numberOfDice: 20 });
  const operation = `subscription ($seed: String) {
    tableChanged { diceRollers { simulation(trials: 10000000, seed: $seed) { mean } } }
  }`;
  const spectators = await times(6, () => host.invite('SPECTATOR'));
  const slow = upTo(18).map((at) => spectators[at % 6].subscribe({ seed: `${at}` }, { operation }));
  await subscriptionsReach(own, 18);
  // This one waits behind its own seat's, and the host must not wait for it.
  slow.push(spectators[0].subscribe({ after: 0 }));
  await subscriptionsReach(own, 19);

  const live = host.subscribe({ after: 0 });
  await until(() => live.rolls.length === 1);
  expect(slow.at(-1).rolls).toEqual([]);
  expect(await gauge(own, 'dice_compute_jobs')).toBeLessThanOrEqual(6);
  await own.close();
});

test.each([
  [(token) => ({ token })],
  [(token) => ({ headers: { authorization: `Bearer ${token}` } })],
  [() => undefined],
])('a socket whose token is in the wrong place is told where it goes (%#)', async (place) => {
  for (const server of [api, await serve({ apiKey: 'the-api-key-of-tests' })]) {
    const host = await server.as(server === api ? undefined : 'the-api-key-of-tests').startTable();
    const socket = host.socket({ connectionParams: place(host.token) });
    expect(await host.subscribe({}, { socket }).ended).toEqual({
      code: server === api ? 'FORBIDDEN' : 'UNAUTHENTICATED',
      message: expect.stringContaining('connectionParams: { "authorization": "Bearer TOKEN" }'),
    });
  }
});

test('a socket with no subprotocol is told which to use', async () => {
  const socket = new WebSocket(api.url.replace('http', 'ws'));
  const [code, reason] = await once(socket, 'close');
  expect([code, String(reason)]).toEqual([4406, 'Use the subprotocol graphql-transport-ws']);
});

test("a client's subscriptions have a limit together, and room again when one ends", async () => {
  const host = await (await serve()).startTable();
  await roll(host);
  const [socket, large] = [host.socket(), { after: 0, padding: 'x'.repeat(1e6) }];
  const held = upTo(63).map(() => host.subscribe(large, { socket }));
  await until(() => held.every(({ rolls }) => rolls.length === 1));
  expect((await host.subscribe(large).ended).message).toContain('64 MB');
  held[0].stop();
  await until(async () => {
    const next = host.subscribe(large, { socket });
    let hasEnded;
    void next.ended.then(() => (hasEnded = true));
    await until(() => next.rolls.length > 0 || hasEnded);
    return !hasEnded;
  });
});

test('tableChanged gives the table at once, and its last state after each kind of change', async () => {
  const host = await api.startTable();
  const player = await host.invite();
  const { rolls: states, ended } = player.subscribe({}, { operation: op.TableChangedDocument });
  const reaches = (holds) => until(() => states.length > 0 && holds(states.at(-1)));

  await reaches(({ seats }) => seats.length === 2);
  await host.invite();
  await reaches(({ seats }) => seats.length === 3);
  const { id } = await host.ok(op.CreateDieDocument, { sides: 2 });
  await host.ok(op.GiveDieDocument, { id, to: player.seat.id });
  await reaches(({ dice }) => dice[0]?.owner.id === player.seat.id);
  await host.ok(op.SetProbabilitiesDocument, { id, probabilities: [1, 2] });
  await reaches(({ dice }) => dice[0].probabilities !== null);
  await times(30, () => host.ok(op.ThrowDocument, { hidden: true }));
  await reaches(({ rolls }) => rolls.totalCount === 30);
  await host.ok(op.RevealRollDocument);
  await reaches(({ revealCount }) => revealCount === 1);
  await host.ok(op.SetTableRulesDocument, { hide: true });
  await reaches(({ playersMayHide }) => playersMayHide);

  // Neither a wake-up nor a refused write is a change.
  const count = states.length;
  api.runtime.feeds.wake();
  await player.refused(op.DeleteDieDocument, { id });
  await host.ok(op.RemoveSeatDocument, player.seat);
  expect((await ended).code).toBe('UNAUTHENTICATED');
  expect(states).toHaveLength(count);
});

test('each event shows the die as it is then', async () => {
  const host = await api.startTable();
  const { id } = await host.ok(op.CreateDieDocument, { sides: 2, probabilities: [1, 0] });
  const live = host.subscribe(
    {},
    { operation: 'subscription { rolled(afterSequence: 0) { die { value } } }' },
  );
  await host.ok(op.RollDieDocument, { id });
  await until(() => live.rolls.length === 1);
  await host.ok(op.SetProbabilitiesDocument, { id, probabilities: [0, 1] });
  await host.ok(op.RollDieDocument, { id });
  await until(() => live.rolls.length === 2);
  expect(live.rolls).toEqual([{ die: { value: 1 } }, { die: { value: 2 } }]);
});

test.each([
  [
    'its seat is removed',
    (host, { seat }) => host.ok(op.RemoveSeatDocument, seat).then(() => roll(host)),
  ],
  [
    'its seat is given a new token',
    (host, { seat }) => host.ok(op.ReissueTokenDocument, seat).then(() => roll(host)),
  ],
  ['its table is deleted', (host) => host.ok(op.DeleteTableDocument, host.seat.table)],
])('a subscription ends when %s', async (_, end) => {
  const host = await api.startTable();
  const player = await host.invite();
  await roll(host);
  const live = player.subscribe({ after: 0 });
  await until(() => live.rolls.length === 1);
  await end(host, player);
  expect((await live.ended).code).toBe('UNAUTHENTICATED');
  expect(live.sequences()).toEqual([1]);
});

test('each refusal has its code, and leaves the socket open', async () => {
  const host = await api.startTable();
  const closed = jest.fn();
  const socket = host.socket({ lazy: false, on: { closed }, onNonLazyError() {} });
  const deep = `subscription { rolled { ${'die { lastRoll { '.repeat(8)} id ${'} } '.repeat(8)} } }`;
  for (const [operation, variables, code] of [
    ['subscription {', {}, 'GRAPHQL_PARSE_FAILED'],
    ['subscription { rolled { nothing } }', {}, 'GRAPHQL_VALIDATION_FAILED'],
    [
      'subscription A { rolled { id } } subscription B { rolled { id } }',
      {},
      'OPERATION_RESOLUTION_FAILURE',
    ],
    [op.RollNotationDocument, {}, 'BAD_USER_INPUT'],
    [op.ViewerDocument, {}, 'BAD_USER_INPUT'],
    [op.RolledDocument, { after: 1 }, 'BAD_USER_INPUT'],
    [op.RolledDocument, { after: -1 }, 'BAD_USER_INPUT'],
    [op.RolledDocument, { after: 'x' }, 'BAD_USER_INPUT'],
    [op.RolledDocument, { padding: 'x'.repeat(2 ** 20) }, 'LIMIT_EXCEEDED'],
    [deep, {}, 'LIMIT_EXCEEDED'],
    [op.RolledDocument, { after: JSON.parse('['.repeat(20) + ']'.repeat(20)) }, 'LIMIT_EXCEEDED'],
    ['subscription { rolled @skip(if: true) { id } }', {}, 'BAD_USER_INPUT'],
    ['subscription { ... @skip(if: true) { rolled { id } } }', {}, 'BAD_USER_INPUT'],
  ]) {
    expect([
      operation,
      (await host.subscribe(variables, { socket, operation }).ended).code,
    ]).toEqual([operation, code]);
  }
  expect(closed).not.toHaveBeenCalled();
  expect(await host.wholeLog()).toEqual([]);
});

test('an event that is too large is an error, and the next one still comes', async () => {
  const host = await api.startTable();
  await roll(host, { notation: '10000d6' });
  await roll(host);
  const operation = `subscription { rolled(afterSequence: 0) { sequence dice { ${upTo(60).map((at) => `a${at}: face`)} } } }`;
  const live = host.subscribe({}, { operation });
  await until(() => live.results.length === 2);
  expect(live.results).toMatchObject([
    { data: null, errors: [{ extensions: { code: 'LIMIT_EXCEEDED' } }] },
    { data: { rolled: { sequence: 2 } } },
  ]);
});

test('an internal error is masked, as over HTTP', async () => {
  const own = await serve();
  const host = await own.startTable();
  await roll(host);
  await own.query("update rolls set dice = 'private detail'");
  const masked = { message: 'internal server error', code: 'INTERNAL_SERVER_ERROR' };
  const operation = 'subscription { rolled(afterSequence: 0) { dice { face } } }';
  const { results } = host.subscribe({}, { operation });
  await until(() => results.length > 0);
  const [{ message, extensions }] = results[0].errors;
  expect({ message, ...extensions }).toEqual(masked);
  expect(await host.refused(op.TableRollsDocument)).toEqual(masked);
  expect(own.logged.join()).toContain('SyntaxError');

  const other = await own.startTable();
  await roll(other);
  await own.query('alter table rolls rename to private_detail');
  expect(await other.subscribe({ after: 0 }).ended).toEqual(masked);
});

test('a socket holds 100 subscriptions, and has room again when one ends', async () => {
  const host = await api.startTable();
  await roll(host);
  const socket = host.socket();
  const held = upTo(100).map(() => host.subscribe({ after: 0 }, { socket }));
  await until(() => held.every(({ rolls }) => rolls.length === 1));
  expect((await host.subscribe({}, { socket }).ended).code).toBe('LIMIT_EXCEEDED');
  held[0].stop();
  await held[0].ended;
  const next = host.subscribe({ after: 0 }, { socket });
  await until(() => next.rolls.length === 1);
});

test('a client has 2,000 sockets, and room again when one closes', async () => {
  const own = await serve();
  const sockets = [];
  while (sockets.length < 2000) {
    await times(100, async () => {
      const { socket } = await upgrade(own);
      socket.send('{"type":"connection_init"}');
      sockets.push(socket);
    });
  }
  expect(await upgrade(own)).toMatchObject({
    errors: [{ extensions: { code: 'LIMIT_EXCEEDED' } }],
  });
  sockets[0].close();
  await until(async () => (await upgrade(own)).status === 101);
});

test('subscriptions count towards the rate limit', async () => {
  const host = await (await serve({ rateLimit: '2' })).startTable();
  expect((await host.subscribe().ended).code).toBe('RATE_LIMITED');
});

test("a socket's origin must be allowed, or be the server's own", async () => {
  const own = await serve({ corsOrigins: 'https://game.example' });
  const statusFrom = async (origin) => (await upgrade(own, { origin })).status;
  expect(await statusFrom('https://game.example')).toBe(101);
  expect(await statusFrom(new URL(own.url).origin)).toBe(101);
  expect(await statusFrom('https://other.example')).toBe(403);
  expect(await statusFrom('null')).toBe(403);
});

test('shutdown closes sockets with a code that clients retry', async () => {
  const own = await serve();
  const { socket } = await upgrade(own);
  const [[code]] = await Promise.all([once(socket, 'close'), own.close()]);
  expect(code).toBe(1001);
});

test('a subscription over HTTP says what it needs', async () => {
  expect((await (await api.startTable()).refused(op.RolledDocument)).message).toContain(
    'WebSocket',
  );
});

test('a directive on the root of a subscription is refused over HTTP too', async () => {
  const query = 'subscription ($x: Boolean!) { rolled @include(if: $x) { id } }';
  expect((await api.refused(query, { x: true })).code).toBe('BAD_USER_INPUT');
});

test('a message far too large closes its socket, and the log stays JSON', async () => {
  const server = await spawnServer({ DICE_DATABASE: ':memory:' });
  const { ended } = (await server.startTable()).subscribe({ padding: 'x'.repeat(5e6) });
  await ended;
  await server.kill('SIGTERM');
  const lines = server.logged.join('').trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).level)).toEqual([30, 30, 30]);
});

test('the first socket after a start gets our subprotocol, of two that it offers', async () => {
  const { socket } = await upgrade(await serve(), {}, ['graphql-ws', 'graphql-transport-ws']);
  expect(socket.protocol).toBe('graphql-transport-ws');
});

test('a malformed message closes its socket as a bad request, and the log stays JSON', async () => {
  const server = await spawnServer({ DICE_DATABASE: ':memory:' });
  for (const message of [
    '{',
    '[]',
    '{"type":"next","id":"1","payload":{}}',
    '{"type":"connection_ack"}',
  ]) {
    const { socket } = await upgrade(server);
    socket.send(message);
    const [code, reason] = await once(socket, 'close');
    expect([code, String(reason)]).toEqual([4400, 'Invalid message received']);
  }
  await server.kill('SIGTERM');
  const lines = server.logged.join('').trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).level)).toEqual([30, 30, 30]);
});

test('a ping is answered, with its payload, and a large one closes its socket', async () => {
  const { socket } = await upgrade(api);
  async function pongFor(payload) {
    socket.send(JSON.stringify({ type: 'ping', payload }));
    return JSON.parse((await once(socket, 'message'))[0]);
  }
  expect(await pongFor({ at: 1 })).toEqual({ type: 'pong', payload: { at: 1 } });
  socket.send(JSON.stringify({ type: 'ping', payload: { padding: 'x'.repeat(1e6) } }));
  const [code, reason] = await once(socket, 'close');
  expect([code, String(reason)]).toEqual([4400, 'Ping payload too large']);
});
