import { randomUUID } from 'node:crypto';
import { seededRandom, verifyLog } from '../../src';
import { derivedRandom } from '../../src/core/random/derivation';
import { rollSpec, specOfDraw } from '../../src/core/roll-spec';
import * as op from '../generated/graphql';
import { times, upTo } from '../support/scratch';
import { serve } from '../support/server';
import { logOf, rewriteChain } from '../support/table-log';

const CREATE = `mutation ($items: [BagItemInput!]!, $refills: Boolean) {
  createBag(items: $items, refillsWhenEmpty: $refills) { id remaining }
}`;
const DRAW = `mutation ($id: ID!, $count: Int, $hidden: Boolean, $seat: ID, $key: String) {
  drawFromBag(id: $id, count: $count, hidden: $hidden, forSeatId: $seat, idempotencyKey: $key) {
    sequence logHash bag { remaining }
  }
}`;
const REFILL = `mutation ($id: ID!, $items: [BagItemInput!]) {
  refillBag(id: $id, items: $items) { remaining }
}`;

const cards = (count) => upTo(count).map((number) => ({ name: `card ${number}` }));

let api, host, player, spectator;
beforeAll(async () => (api = await serve()));
beforeEach(async () => {
  host = await api.startTable();
  [player, spectator] = [await host.invite(), await host.invite('SPECTATOR')];
});

test('a random game of draws verifies from every seat as it goes, and in full at the end', async () => {
  const random = seededRandom('bags');
  const pick = (items) => items[random.below(items.length)];
  const tiles = [{ name: 'é\n🎲', count: 3, value: -2 }, { name: 'none', count: 0 }, ...cards(2)];
  const bags = [
    await host.ok(CREATE, { items: cards(9) }),
    { ...(await host.ok(CREATE, { items: tiles, refills: true })), refills: true },
  ];

  let last;
  async function draw(bag) {
    if (bag.remaining === 0) await refill(bag);
    last = await host.ok(DRAW, {
      id: bag.id,
      count: 1 + random.below(bag.refills ? 7 : Math.min(3, bag.remaining)),
      hidden: random.below(4) === 0,
      seat: pick([undefined, player.seat.id]),
      key: pick([undefined, randomUUID()]),
    });
    bag.remaining = last.bag.remaining;
  }
  async function refill(bag) {
    Object.assign(bag, await host.ok(REFILL, { id: bag.id, items: pick([undefined, cards(6)]) }));
  }
  const others = [
    refill,
    () => host.ok(op.RevealRollDocument, last),
    () => host.ok(op.RevealSecretDocument),
    () => host.ok(op.RevealAllDocument),
  ];

  for (let turn = 0; turn < 8; turn++) {
    for (let draws = 0; draws < 6; draws++) await draw(pick(bags));
    await others[turn % others.length](pick(bags));
    for (const seat of [host, player, spectator]) {
      const { problems, pinnedThrough } = verifyLog(await logOf(seat), { expect: last.logHash });
      expect([problems, pinnedThrough]).toEqual([[], last.sequence]);
    }
  }

  await host.ok(`mutation { deleteBag(id: "${bags[0].id}") }`);
  expect(verifyLog(await logOf(spectator))).toMatchObject({ verdict: 'verified', verified: 48 });
});

test('an open draw after a hidden one stays unproved, and tells nothing, after revealSecret', async () => {
  const { id } = await host.ok(CREATE, { items: cards(1000) });
  for (const hidden of [false, true, false]) await host.ok(DRAW, { id, hidden, count: 20 });
  await host.ok(op.RevealSecretDocument);
  const truth = await logOf(host);

  /** The draws that follow from some hash in an export, for someone who guesses what was left. */
  function recomputableFrom(log) {
    const candidates = JSON.stringify(log).match(/[0-9a-f]{64}/g);
    const left = Array(1000).fill(1);
    return truth.rolls.flatMap((roll) => {
      const spec = specOfDraw({ ...truth.fills[0], left: [...left] }, 20);
      const inputs = { ...spec, ...roll, ...roll.proof, seatId: roll.seat.id, rolledById: null };
      const follows = (secret) =>
        rollSpec(spec, derivedRandom(secret, inputs)).breakdown === roll.breakdown;
      for (const { face } of roll.dice) left[face - 1]--;
      return candidates.some(follows) ? roll.sequence : [];
    });
  }

  const log = await logOf(player);
  expect(recomputableFrom(log)).toEqual([1]);
  expect(log.rolls[1]).not.toHaveProperty('dice');
  expect(verifyLog(log)).toMatchObject({ problems: [], verified: 1, hidden: 1, awaitingSecret: 1 });

  await host.ok(op.RevealAllDocument);
  expect(recomputableFrom(await logOf(player))).toEqual([1, 2, 3]);
});

test('only a refill of a bag that was not empty is reported', async () => {
  const { id } = await host.ok(CREATE, { items: cards(2) });
  await host.ok(DRAW, { id, count: 2 });
  await host.ok(REFILL, { id });
  await host.ok(DRAW, { id });
  expect(verifyLog(await logOf(player)).remarks).toEqual([]);
  await host.ok(REFILL, { id });
  await host.ok(DRAW, { id });
  expect(verifyLog(await logOf(player))).toMatchObject({
    problems: [],
    remarks: [{ kind: 'earlyRefill', sequences: [3] }],
  });
});

test('an export has every fill, past the first page of them', async () => {
  const items = upTo(300).map(() => ({ name: '🎲'.repeat(700) }));
  const { id } = await host.ok(CREATE, { items });
  await times(11, () => host.ok(REFILL, { id }));
  const { fills } = await logOf(spectator);
  expect(fills.map(({ number }) => number).sort((a, b) => a - b)).toEqual(upTo(12));
});

test.each([
  ['an item drawn twice', 'none was left', ({ rolls }) => (rolls[1].dice = rolls[0].dice)],
  ['a dropped draw', 'but the log has 0', ({ rolls }) => rolls.shift()],
  ['items in another order', 'its hash', ({ fills }) => fills[0].items.reverse()],
  ['a missing fill', 'lacks the fill', ({ fills }) => fills.pop()],
  ['a draw passed off as a roll', 'not a draw', ({ rolls }) => (rolls[0].draw = null)],
])('%s is caught with no secret, though the chain is written again', async (_, named, forge) => {
  const { id } = await host.ok(CREATE, { items: cards(52) });
  await times(2, () => host.ok(DRAW, { id, key: randomUUID() }));
  const log = await logOf(spectator);
  forge(log);
  rewriteChain(log);
  expect(verifyLog(log).problems[0].message).toContain(named);
});
