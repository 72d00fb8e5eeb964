import assert from 'node:assert/strict';
import { call, post, resultOf, type Target } from '../test/support/plain-client';
import { startBuilds } from './builds';
import { sqlite } from './databases';
import { BESIDE, isChosen, ROUNDS } from './options';
import { compare, printHead, printRow } from './rounds';

type List = 'outcomes' | 'results' | 'combinations';

const named = (names: string, dice: string) =>
  [...names].map((name) => `let @${name} = ${dice}; `).join('');

const CASES: [notation: string, list: List][] = [
  ['4d6kh3', 'outcomes'],
  ['100d20', 'outcomes'],
  ['100d100', 'outcomes'],
  ['1000d6', 'outcomes'],
  ['40d10!', 'outcomes'],
  ['50d20kh25', 'outcomes'],
  ['30d100kh10', 'outcomes'],
  ['60d20dh20dl20', 'outcomes'],
  ['20d10!!kh10', 'outcomes'],
  ['(1d100)d20', 'outcomes'],
  ['20d20*20d20', 'outcomes'],
  ['matches(60d20)', 'outcomes'],
  ['let @p = 60d6; @p>=5; @p=1', 'results'],
  ['let @p = 30d20; matches(@p); run(@p)', 'results'],
  ['let @p = 20d20; @{p}kh5-@{p}kl5', 'outcomes'],
  [`${named('abc', '1d30')}@a+@b+@c-min(@a,@b,@c)`, 'outcomes'],
  ['5d6', 'combinations'],
  ['10d10', 'combinations'],
];

/** Another build may take many seconds over these, so only this one is timed. */
const NEAR_THE_LIMITS: [notation: string, list: List, outcome: 'answered' | 'refused'][] = [
  [`${named('abc', '1d100')}@a+@b+@c-min(@a,@b,@c)`, 'outcomes', 'answered'],
  [`${named('abcde', '3d6')}max(@a,@b,@c,@d,@e)-min(@a,@b,@c,@d,@e)`, 'outcomes', 'answered'],
  ['let @p = 30d10!; @p; @p>=8; @p=1', 'outcomes', 'answered'],
  ['let @p = 30d10!; @p; @p>=8; @p=1', 'results', 'refused'],
  ['let @p = 100d6; @p; @p=6; @p=1', 'results', 'refused'],
  [`${named('abc', '1d1000')}@a+@b+@c-min(@a,@b,@c)`, 'outcomes', 'refused'],
  ['1d2000*1d2000', 'outcomes', 'refused'],
  ['let @p = 145d20; matches(@p)*(@p>=19)', 'outcomes', 'refused'],
  ['45d{1,50,3000,70000,999999}', 'outcomes', 'refused'],
  ['250d1000kh125', 'outcomes', 'refused'],
];

const KEYS = { outcomes: 'total', results: 'totals', combinations: 'faces' };

let calls = 0;

/** Times a request until its last byte has come. A new comment keeps each out of the server's caches. */
async function timeOdds(server: Target, notation: string, fields: string) {
  const query = `query ($notation: String!) { odds(notation: $notation) { ${fields} } }`;
  const start = performance.now();
  const response = await post(server, query, { notation: `${notation} # ${++calls}` });
  const answer = await response.arrayBuffer();
  return { milliseconds: performance.now() - start, text: Buffer.from(answer).toString() };
}

const timeList = (server: Target, notation: string, list: List) =>
  timeOdds(server, notation, `rows: ${list} { ${KEYS[list]} probability }`);

/** How many rows an answer has. Their chances must add up to 1, but for a cut-off of up to 1e-9. */
function countRows(text: string): number {
  const { rows } = resultOf<{ rows: { probability: number }[] }>(text);
  assert(Math.abs(rows.reduce((sum, { probability }) => sum + probability, 0) - 1) < 2e-9);
  return rows.length;
}

async function timeCases(servers: Target[]): Promise<void> {
  const columns = ['Mean and `atLeast`', ...BESIDE, 'Every row', ...BESIDE, 'List', 'Rows'];
  printHead('Exact odds over HTTP, in milliseconds', 'Notation', ...columns);
  for (const [notation, list] of CASES.filter(([title]) => isChosen(title))) {
    let rows = 0;
    const summaries = servers.map((server) => async () => {
      const { milliseconds, text } = await timeOdds(server, notation, 'mean atLeast(total: 10)');
      resultOf(text);
      return milliseconds;
    });
    const listings = servers.map((server) => async () => {
      const { milliseconds, text } = await timeList(server, notation, list);
      rows = countRows(text);
      return milliseconds;
    });
    const times = [
      ...(await compare(ROUNDS, ...summaries)),
      ...(await compare(ROUNDS, ...listings)),
    ];
    printRow(`\`${notation}\``, ...times, `\`${list}\``, rows.toLocaleString('en-US'));
  }
}

async function timeNearTheLimits(server: Target): Promise<void> {
  printHead('Odds near the limits', 'Notation', 'List', 'Outcome', 'Milliseconds');
  for (const [notation, list, outcome] of NEAR_THE_LIMITS.filter(([title]) => isChosen(title))) {
    const times = await compare(ROUNDS, async () => {
      const { milliseconds, text } = await timeList(server, notation, list);
      assert(outcome === 'refused' ? text.includes('LIMIT_EXCEEDED') : countRows(text) > 0);
      return milliseconds;
    });
    printRow(`\`${notation}\``, `\`${list}\``, outcome, ...times);
  }
}

export async function benchOdds(): Promise<void> {
  using database = sqlite();
  await using builds = await startBuilds(database);
  for (const server of builds.all) {
    for (let round = 0; round < 200; round++)
      await call(server, '{ odds(notation: "2d6") { mean } }');
  }
  await timeCases(builds.all);
  await timeNearTheLimits(builds.ours);
  console.log(`\nThe server's memory peaked at ${Math.round(builds.ours.peakMegabytes())} MB.`);
}
