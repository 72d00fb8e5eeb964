import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { verifyLog } from '../../src';
import * as op from '../generated/graphql';
import { spawnServer } from './command';
import { times, until, upTo } from './scratch';
import { logOf } from './table-log';

const CARDS = 400;

/** Empties a deck at a table, and one outside any, from two instances. One is killed halfway. */
export async function expectEachCardOnceAcrossKill(DICE_DATABASE) {
  const instances = await times(2, () => spawnServer({ DICE_DATABASE }));
  const host = await instances[0].startTable();
  const items = upTo(CARDS).map((number) => ({ name: `card ${number}` }));
  const decks = await times(2, async (at) => {
    const caller = at ? host : instances[0];
    return { caller, bag: await caller.ok(op.CreateBagDocument, { items }), drawn: [] };
  });
  let retries = 0;

  /** A draw that got no answer may have been made, so it is sent again with its key. */
  async function draw({ caller, bag }, first) {
    const variables = { id: bag.id, count: 2, key: randomUUID() };
    for (let attempt = first; ; attempt++, retries++) {
      const answer = await caller
        .at(instances[attempt % 2].url)
        .send(op.DrawDocument, variables)
        .catch(() => undefined);
      if (answer && answer.errors?.[0].extensions.code !== 'UNAVAILABLE') return answer;
      await setTimeout(5);
    }
  }

  const drawing = times(16, async (at) => {
    const deck = decks[at >> 3];
    for (;;) {
      const { data, errors } = await draw(deck, at);
      if (errors) return errors[0].message;
      deck.drawn.push(...data.drawFromBag.dice.map(({ face }) => face));
    }
  });
  await until(() => decks.some(({ drawn }) => drawn.length > CARDS / 4));
  await instances[1].kill();

  expect(await drawing).toEqual(Array(16).fill(expect.stringContaining('empty')));
  expect(retries).toBeGreaterThan(0);
  for (const { drawn } of decks) expect(drawn.sort((a, b) => a - b)).toEqual(upTo(CARDS));
  await host.ok(op.RevealSecretDocument);
  expect(verifyLog(await logOf(host))).toMatchObject({ problems: [], verified: CARDS / 2 });
}
