import { join } from 'node:path';
import { fetchLog, verifyLog } from '../../src';
import * as op from '../generated/graphql';
import { run } from '../support/command';
import { scratchDirectory, times, upTo } from '../support/scratch';
import { serve } from '../support/server';
import { logOf } from '../support/table-log';

const RESHUFFLE = `mutation ($id: ID!, $keepOut: [Int!], $items: [BagItemInput!], $key: String) {
  refillBag(id: $id, keepOut: $keepOut, items: $items, idempotencyKey: $key) {
    fill remaining isCovered itemsLeft { name count }
  }
}`;

const cards = (count) => upTo(count).map((number) => ({ name: `card ${number}` }));
const namesIn = (...draws) => draws.flatMap(({ dice }) => dice.map((die) => die.faceName)).sort();

/** A deck of 8, and its draws and reshuffles by one caller. */
async function deckOf(caller, options) {
  const { id } = await caller.ok(op.CreateBagDocument, { items: cards(8), ...options });
  return {
    id,
    draw: (count, others, by = caller) => by.ok(op.DrawDocument, { id, count, ...others }),
    reshuffle: (keepOut, others, by = caller) => by.ok(RESHUFFLE, { id, keepOut, ...others }),
    refusal: (keepOut, others, by = caller) => by.refused(RESHUFFLE, { id, keepOut, ...others }),
  };
}
const WHOLE_DECK = cards(8).map(({ name }) => name);

let api, host;
beforeAll(async () => (api = await serve()));
beforeEach(async () => (host = await api.startTable()));

test.each([
  ['at a table', () => host, 1],
  ['outside a table', () => api, 0],
])('%s, what stays out is not dealt again', async (_, caller, rollsBefore) => {
  await caller().ok(op.ThrowDocument, { notation: '1d6' });
  const deck = await deckOf(caller());
  const [hand, , top] = [await deck.draw(2), await deck.draw(5), await deck.draw(1)];
  const numbers = (...own) => own.map((number) => number + rollsBefore);

  const { remaining, itemsLeft } = await deck.reshuffle(numbers(3, 1, 3));
  const out = itemsLeft.filter(({ count }) => count === 0).map(({ name }) => name);
  expect([remaining, out]).toEqual([5, namesIn(hand, top)]);
  const { odds } = await caller().ok(`{ bag(id: "${deck.id}") { odds { outcomes { total } } } }`);
  expect(odds.outcomes).toHaveLength(5);

  const more = await deck.draw(2);
  await deck.reshuffle(numbers(1, 4));
  expect(namesIn(hand, more, await deck.draw(4))).toEqual(WHOLE_DECK);
  expect(await deck.reshuffle([])).toMatchObject({ remaining: 8 });
});

test('a draw that is not still out of this bag is refused, and nothing changes', async () => {
  const [deck, other, tiles] = [
    await deckOf(host),
    await deckOf(host),
    await deckOf(host, { refills: true }),
  ];
  await deck.draw(1);
  await deck.reshuffle(null);
  await deck.draw(2);
  await other.draw(1);
  await tiles.draw(1);
  await host.ok(op.ThrowDocument, { notation: '1d6' });

  const refusal = (words, code = 'BAD_USER_INPUT') =>
    expect.objectContaining({ code, argument: 'keepOut', message: expect.stringContaining(words) });
  for (const number of [1, 3, 5, 6, 0, -1]) {
    expect(await deck.refusal([2, number])).toEqual(refusal(`roll ${number} is not a draw`));
  }
  expect(await deck.refusal([2], { items: cards(8) })).toEqual(refusal('not both'));
  expect(await tiles.refusal([4])).toEqual(refusal('refills itself'));
  expect(await deck.refusal(upTo(1001))).toEqual(refusal('1,000 items', 'LIMIT_EXCEEDED'));
  expect(await deck.refusal([2], {}, await host.invite())).toMatchObject({ code: 'FORBIDDEN' });
  expect(await host.ok(op.GetBagDocument, deck)).toMatchObject({ remaining: 6 });

  const heap = await deckOf(api, { items: [{ name: 'sand', count: 2000 }] });
  await times(2, () => heap.draw(501));
  expect(await heap.refusal([1, 2])).toEqual(refusal('1,000 items', 'LIMIT_EXCEEDED'));
});

test('no field, error, export or published secret tells a seat which card stays out', async () => {
  const [ann, bob] = [await host.invite('PLAYER', 'Ann'), await host.invite('PLAYER', 'Bob')];
  const deck = await deckOf(host);
  const hand = await deck.draw(1, { hidden: true, forSeatId: ann.seat.id });
  await deck.draw(2);
  await host.ok(op.GiveBagDocument, { id: deck.id, to: bob.seat.id });
  await deck.reshuffle([1]);
  const later = await deck.draw(1, {}, bob);
  await deck.reshuffle([1, 3]);
  await host.ok(op.RevealSecretDocument);

  const fields = `remaining isCovered items { name count } itemsLeft { count } odds { mean }
    lastRoll { sequence } rolls { entries { sequence ... on Roll { proof { secret } } } }`;
  const { data, errors } = await bob.send(`{ bag(id: "${deck.id}") { ${fields} } }`);
  const items = cards(8).map((card) => ({ ...card, count: 1 }));
  const unpublished = { proof: { secret: null } };
  expect(errors.map(({ extensions }) => extensions.code)).toEqual(['FORBIDDEN']);
  expect(data.bag).toMatchObject({
    remaining: 6,
    isCovered: true,
    items,
    itemsLeft: null,
    odds: null,
  });
  expect(data.bag.rolls.entries).toEqual([
    { sequence: 1 },
    { sequence: 2, ...unpublished },
    { sequence: 3, ...unpublished },
  ]);
  const tooMany = await bob.refused(op.DrawDocument, { id: deck.id, count: 7 });
  expect(tooMany.message).toBe('cannot draw 7: the bag has only 6 left');

  const log = await logOf(bob);
  const fills = log.fills.toSorted((a, b) => a.number - b.number);
  expect(fills).toMatchObject([[], [1], [1, 3]].map((keptOut) => ({ keptOut, items })));
  expect(JSON.stringify(log.rolls)).not.toContain(namesIn(hand)[0]);
  expect(later.commitment).toBe(hand.commitment);
  expect(log.secrets.map(({ commitment }) => commitment)).not.toContain(later.commitment);
  expect(verifyLog(log)).toMatchObject({ problems: [], hidden: 1, awaitingSecret: 2 });

  // Once the hidden draw goes back, the bag has nothing to hide.
  await deck.reshuffle([3]);
  expect(await bob.ok(op.GetBagDocument, deck)).toMatchObject({ isCovered: false, remaining: 7 });
  expect((await deck.draw(1)).commitment).not.toBe(hand.commitment);
  await host.ok(op.RevealAllDocument);
  expect(verifyLog(await logOf(bob))).toMatchObject({ verdict: 'verified', verified: 4 });
});

test('a retry on another instance changes nothing, and a copy plays on', async () => {
  const elsewhere = host.at((await serve({ database: api.database })).url);
  const deck = await deckOf(host);
  const hand = await deck.draw(3, { hidden: true }, elsewhere);
  await deck.draw(5);
  const { fill } = await deck.reshuffle([1], { key: 'once' });
  const more = await deck.draw(1, {}, elsewhere);
  expect(await deck.reshuffle([1], { key: 'once' }, elsewhere)).toMatchObject({
    fill,
    remaining: 4,
  });
  expect(await deck.refusal([1, 3], { key: 'once' })).toMatchObject({
    code: 'IDEMPOTENCY_CONFLICT',
  });

  const database = join(scratchDirectory(), 'copy.sqlite');
  const copied = await run(['copy', '--to', database], { DICE_DATABASE: api.database });
  const pruned = await run(['prune', '--idle-days', '1', '--yes'], { DICE_DATABASE: database });
  expect([copied.status, pruned.status]).toEqual([0, 0]);
  const inCopy = host.at((await serve({ database })).url);
  await deck.reshuffle([1, 3], {}, inCopy);
  expect(namesIn(hand, more, await deck.draw(4, {}, inCopy))).toEqual(WHOLE_DECK);
  await inCopy.ok(op.RevealAllDocument);
  expect(verifyLog(await logOf(inCopy))).toMatchObject({ verdict: 'verified', verified: 4 });
});

test('reshuffles between the requests of an export leave it valid', async () => {
  const deck = await deckOf(host);
  await deck.draw(2);
  await host.ok(op.RevealSecretDocument);
  let sequence = 1;
  const log = await fetchLog(async ({ query, variables }) => {
    const answer = await host.send(query, variables);
    if (sequence < 6) {
      await deck.draw(1);
      await deck.reshuffle([1, ++sequence]);
    }
    return answer;
  });
  expect(log.fills.filter(({ keptOut }) => keptOut[1] > log.rollCount)).not.toEqual([]);
  expect(verifyLog(log)).toMatchObject({ verdict: 'verified', verified: 1 });
});
