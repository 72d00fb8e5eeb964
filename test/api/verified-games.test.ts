import { copyFileSync, readFileSync } from 'node:fs';
import { fetchLog, verifyLog, verifyRoll } from '../../src';
import { derivedRandom } from '../../src/core/random/derivation';
import { rollSpec, specOfNotation } from '../../src/core/roll-spec';
import * as op from '../generated/graphql';
import { RandomGame } from '../support/random-game';
import { fixtureOf } from '../support/release';
import { scratchSqlite, times } from '../support/scratch';
import { serve } from '../support/server';
import { logOf, rewriteChain, senderOf } from '../support/table-log';

async function newTable() {
  const api = await serve();
  return { api, host: await api.startTable() };
}

async function tableOfFirstRelease() {
  const database = scratchSqlite();
  copyFileSync(fixtureOf('0.1.0', 'dice.sqlite'), database);
  const { hostToken } = JSON.parse(readFileSync(fixtureOf('0.1.0', 'sqlite-answers.json'), 'utf8'));
  const api = await serve({ database });
  return { api, host: api.as(hostToken) };
}

/** Changes one value somewhere inside `object`, to another of its type where it can. */
function changeOneValue(object, pick) {
  // A seat's name is not covered.
  const key = pick(Object.keys(object).filter((name) => name !== 'name'));
  const value = object[key];
  if (value !== null && typeof value === 'object') return changeOneValue(value, pick);
  if (value === null) object[key] = pick([1, 'a'.repeat(64)]);
  else if (typeof value === 'boolean') object[key] = !value;
  else if (typeof value === 'number') object[key]++;
  else if (key === 'visibility')
    object[key] = value === 'HIDDEN' ? pick(['OPEN', 'BLIND']) : 'HIDDEN';
  else object[key] = value.slice(0, -1) + (value.endsWith('0') ? '1' : '0');
}

describe.each([
  ['a new table', newTable, 1],
  ['a table of release 0.1.0', tableOfFirstRelease, 3],
])('a random game at %s', (_, open, seed) => {
  let game, beforeChain;
  const exports = [];

  test('verifies from every seat after every move, and in full at the end', async () => {
    const { api, host } = await open();
    beforeChain = (await host.entries()).length;
    game = new RandomGame(api, host, seed);
    await game.start();

    for (const move of game.script()) {
      await game.play(move);
      const { logHash, sequence } = game.rolls.at(-1);
      for (const seat of game.seats) {
        const isWithheld = (roll) =>
          seat !== host &&
          roll.isHidden &&
          (roll.visibility === 'BLIND' || roll.seat.id !== seat.seat.id);
        const log = await logOf(seat);
        exports.push(log);
        expect(verifyLog(log, { expect: logHash })).toMatchObject({
          problems: [],
          hidden: game.rolls.filter(isWithheld).length,
          beforeChain,
          pinnedThrough: sequence,
        });
      }
    }

    await game.play('revealAll');
    for (const seat of game.seats) {
      expect(verifyLog(await logOf(seat))).toMatchObject({
        problems: [],
        verified: game.rolls.length,
      });
    }
  });

  test('fails after any one change, removal or swap, against a hash seen after it', () => {
    const { pick, random } = game;
    const usable = exports.filter(({ rollCount }) => rollCount >= beforeChain + 2);
    const between = (low, high) => low + random.below(high - low + 1);
    const forgeries = {
      change: (rolls, at) => changeOneValue(rolls[at], pick),
      removal: (rolls, at) => rolls.splice(at, 1),
      swap(rolls, at) {
        const other = pick(
          [...rolls.keys()].filter((index) => index >= beforeChain && index !== at),
        );
        [rolls[at], rolls[other]] = [rolls[other], rolls[at]];
      },
    };

    for (let trial = 0; trial < 200; trial++) {
      const honest = pick(usable);
      const log = JSON.parse(JSON.stringify(honest));
      const at = between(beforeChain, log.rollCount - 1);
      const seen = honest.rolls[between(at, log.rollCount - 1)].logHash;
      const kind = pick(['change', 'change', 'change', 'change', 'removal', 'swap']);
      forgeries[kind](log.rolls, at);
      const passes = () => verifyLog(log, { expect: seen }).isValid;
      expect({ trial, kind, passes: passes() }).toEqual({ trial, kind, passes: false });

      // Rewriting undoes a change to a hash or a sequence, and only then may the log pass.
      rewriteChain(log);
      const isHonest = JSON.stringify(log) === JSON.stringify(honest);
      expect({ trial, kind, passes: passes() }).toEqual({ trial, kind, passes: isHonest });
    }
  });
});

test('rolls for a seat verify and are reported, and their keys give that seat other dice', async () => {
  const { host } = await newTable();
  const [ann, bob] = [await host.invite('PLAYER', 'Ann'), await host.invite('PLAYER', 'Bob')];
  const roll = (caller, more) =>
    caller.ok(`mutation { rollNotation(notation: "4d1000000" ${more}) { sequence total } }`);

  const forAnn = await roll(host, `forSeatId: "${ann.seat.id}" idempotencyKey: "lucky"`);
  const copied = await roll(ann, 'idempotencyKey: "lucky"');
  expect(copied.total).not.toBe(forAnn.total);
  await host.ok(op.RerollDocument, { sequence: copied.sequence, dieNumbers: [1], key: 'again' });
  await roll(host, `forSeatId: "${ann.seat.id}" hidden: true`);
  await roll(host, `forSeatId: "${host.seat.id}"`);
  await host.ok(op.RevealSecretDocument);

  const remarks = [{ kind: 'rolledBy', message: 'Made by Host for Ann', sequences: [1, 3, 4] }];
  const log = await logOf(bob);
  expect(verifyLog(log)).toMatchObject({ problems: [], verified: 4, hidden: 1, remarks });
  expect(log.rolls.map(({ proof }) => proof?.version)).toEqual([2, 1, 2, undefined, 1]);

  log.rolls[0].rolledBy = null;
  log.rolls[0].proof.version = 1;
  log.rolls[1].proof.nonce = 'other';
  rewriteChain(log);
  expect(verifyLog(log).problems[0]).toEqual({
    sequence: 1,
    message: expect.stringContaining('its secret gives'),
  });
});

test('named rolls and their rerolls verify, before and after their secret is published', async () => {
  const { host } = await newTable();
  const notations = [
    '1d20+5; 1d8+3',
    '3#let @p = 4d3!; @p>=2; @{p}kh2',
    'let @a = 3d6; let @n = 1d2; (@n)d4; matches(@a); run(@a)',
    'each(5d10, 10: 2, >=7: 1, 0)',
  ];
  for (const notation of notations) {
    const { sequence } = await host.ok(op.ThrowDocument, { notation });
    await host.ok(op.RerollDocument, { sequence, dieNumbers: [1] });
  }
  expect(verifyLog(await logOf(host))).toMatchObject({ problems: [], awaitingSecret: 8 });
  await host.ok(op.RevealSecretDocument);
  expect(verifyLog(await logOf(host))).toMatchObject({ verdict: 'verified', verified: 8 });
});

test('a die that was weighted for one roll is reported, and each roll verifies from the API alone', async () => {
  const { host } = await newTable();
  const player = await host.invite();
  const { id } = await player.ok(op.CreateDieDocument, { sides: 3 });
  for (const weights of [
    [1, 1, 1],
    [9, 1, 0],
    [1, 1, 1],
  ]) {
    await host.ok(`mutation { setProbabilities(id: "${id}", probabilities: [${weights}]) { id } }`);
    await player.ok(op.RollDieDocument, { id });
  }
  await host.ok(op.RevealSecretDocument);

  const expected = { verdict: 'verified', remarks: [{ kind: 'weights', sequences: [2] }] };
  expect(verifyLog(await logOf(player))).toMatchObject(expected);
  expect(verifyRoll((await player.wholeLog())[1])).toMatchObject(expected);
});

test('revealSecret alone lets neither another seat nor a blind roller recompute a hidden roll', async () => {
  const { host } = await newTable();
  await host.ok(op.SetTableRulesDocument, { hide: true });
  const [roller, other] = [await host.invite(), await host.invite()];
  const notation = '5d1000000';
  await roller.ok(op.ThrowDocument, { notation, hidden: true });
  await roller.ok(op.RollBlindDocument, { notation });
  await roller.ok(op.ThrowDocument, { notation });
  const truth = (await logOf(host)).rolls;

  /** The rolls that a seat, knowing the requests, gets by trying each hash in its export as the secret. */
  async function recomputableBy(seat) {
    const candidates = JSON.stringify(await logOf(seat)).match(/[0-9a-f]{64}/g);
    const follows = (roll, secret) => {
      const spec = specOfNotation(notation);
      const inputs = { ...spec, ...roll, ...roll.proof, seatId: roll.seat.id };
      return rollSpec(spec, derivedRandom(secret, inputs)).breakdown === roll.breakdown;
    };
    const found = truth.filter((roll) => candidates.some((secret) => follows(roll, secret)));
    return found.map(({ visibility }) => visibility);
  }

  await host.ok(op.RevealSecretDocument);
  for (const seat of [roller, other]) expect(await recomputableBy(seat)).toEqual(['OPEN']);
  await host.ok(op.RevealAllDocument);
  expect(await recomputableBy(other)).toEqual(['HIDDEN', 'BLIND', 'OPEN']);
});

test('an export verifies when secrets are published, and rolls made, between any two of its requests', async () => {
  const { host } = await newTable();
  const spectator = await host.invite('SPECTATOR');
  const rollBoth = () => times(2, (at) => host.ok(op.ThrowDocument, { hidden: at === 0 }));
  await host.ok(op.RevealSecretDocument);
  await times(55, rollBoth);

  // The count, two pages of secrets, one of fills and two of rolls.
  for (let moment = 1; moment <= 6; moment++) {
    await rollBoth();
    let requests = 0;
    const log = await fetchLog(async (request) => {
      if (++requests === moment) {
        await host.ok(op.RevealAllDocument);
        await rollBoth();
      }
      return senderOf(spectator)(request);
    });
    expect(requests).toBeGreaterThanOrEqual(moment);
    expect(verifyLog(log).problems).toEqual([]);
  }
});

test('an export ends, though a secret is published before each of its requests', async () => {
  const { host } = await newTable();
  await host.ok(op.ThrowDocument, { hidden: true });
  let requests = 0;
  const log = await fetchLog(async (request) => {
    if (++requests > 500) throw new Error('it goes on for ever');
    await host.ok(requests % 3 === 0 ? op.RevealAllDocument : op.RevealSecretDocument);
    return senderOf(host)(request);
  });
  expect(verifyLog(log).verdict).toBe('verified');
});

test('an export has every published secret, past the first page and despite a reveal', async () => {
  const { host } = await newTable();
  await host.ok(op.ThrowDocument);
  const reveals = Array.from(
    { length: 51 },
    (_, at) => `r${at}: revealSecret(includingHidden: true) { id }`,
  );
  await times(10, () => host.ok(`mutation { ${reveals.join(' ')} }`));
  // Two more are published before the last page, and nearly always belong on an earlier one.
  let pages = 0;
  const log = await fetchLog(async (request) => {
    if (request.query.includes('publishedSecrets') && ++pages === 3)
      await host.ok(op.RevealAllDocument);
    return senderOf(host)(request);
  });
  expect(new Set(log.secrets.map(({ secret }) => secret)).size).toBe(1022);
  expect(verifyLog(log)).toMatchObject({ problems: [], verified: 1 });
});
