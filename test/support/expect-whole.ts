import { readFileSync } from 'node:fs';
import { verifyLog } from '../../src';
import * as op from '../generated/graphql';
import { serve } from './server';
import { logOf } from './table-log';

/** 0.1.0 took this text. Its roll is still in the table's log, but it cannot be sent again. */
const REFUSED_NOTATION = '"12d4ro1!pmin1kh9>=3f1[fire]+4dF # hit"';
const REFUSAL = { errors: [{ extensions: { code: 'BAD_USER_INPUT', argument: 'notation' } }] };

/** It stands in for the recorded key, which is shorter than a server now takes. */
const API_KEY = 'the-api-key-of-tests';

/** A release's database must give the answers that it gave then, and go on from there. */
export async function expectWhole(database, answersFile) {
  const { apiKey, calls, hostToken } = JSON.parse(readFileSync(answersFile, 'utf8'));
  // At a time before its keys expire.
  const api = await serve({ database, apiKey: apiKey && API_KEY }, { clock: () => 0 });
  for (const { token, query, variables, answer } of calls) {
    // An upgrade starts new secrets.
    for (const field of ['commitment', 'hiddenCommitment'])
      delete answer.data?.viewer?.table?.[field];
    const expected = query.includes(REFUSED_NOTATION) ? REFUSAL : answer;
    expect(
      await api.as(apiKey && token === apiKey ? API_KEY : token).send(query, variables),
    ).toMatchObject(expected);
  }

  const host = api.as(hostToken);
  const before = await host.wholeLog();
  await expectSeatsAndStatistics(host);
  const reroll = calls.find(({ query }) => query.startsWith('mutation { reroll('));
  if (reroll) await expectRerollToCount(host, api.as(reroll.token), reroll.answer.data.reroll);
  const [roller] = (await host.ok(op.ViewerDocument)).table.diceRollers;
  await host.ok(op.RollRollerDocument, { id: roller.id, hold: [1] });
  await host.ok(op.RevealAllDocument);
  expect(verifyLog(await logOf(host))).toMatchObject({
    problems: [],
    verified: before.length + 1,
  });
}

/** What later releases work out from the log must hold for the rolls that were already in it. */
async function expectSeatsAndStatistics(host) {
  const { table } = await host.ok(`{ viewer { table {
    rolls(first: 100) { nodes {
      sequence visibility notation probabilities draw { count } seat { id } dice { sides isHeld isOrdinary }
    } }
    seats { id rolls(first: 100) { totalCount nodes { sequence } } }
    statistics { sides count }
  } } }`);
  const log = table.rolls.nodes;
  for (const { id, rolls } of table.seats) {
    const own = log.filter(({ seat }) => seat.id === id).map(({ sequence }) => ({ sequence }));
    expect(rolls).toEqual({ totalCount: own.length, nodes: own });
  }

  const counts = {};
  for (const { visibility, notation, probabilities, draw, dice } of log) {
    for (const { sides, isHeld, isOrdinary } of dice) {
      const isFate = notation.includes('dF') && sides === 3;
      expect(isOrdinary).toBe(!isFate && !draw && new Set(probabilities).size < 2);
      if (isOrdinary && !isHeld && visibility === 'OPEN') counts[sides] = (counts[sides] ?? 0) + 1;
    }
  }
  expect(counts[6]).toBeGreaterThan(0);
  expect(Object.fromEntries(table.statistics.map(({ sides, count }) => [sides, count]))).toEqual(
    counts,
  );
}

async function expectRerollToCount(host, player, { sequence }) {
  await host.ok(op.SetRulesDocument, { maxRerolls: 1 });
  expect((await player.refused(op.RerollDocument, { sequence })).message).toContain(
    'all the rerolls',
  );
}
