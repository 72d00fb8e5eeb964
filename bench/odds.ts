import assert from 'node:assert/strict';
import { call, post, resultOf, type Target } from '../test/support/plain-client';
import { sqlite } from './databases';
import { isChosen } from './options';
import { printHead, printRow, summary } from './rounds';
import { startServer } from './servers';

const ROUNDS = 9;

type List = 'outcomes' | 'results' | 'combinations';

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
  ['5d6', 'combinations'],
  ['10d10', 'combinations'],
];

const KEYS = { outcomes: 'total', results: 'totals', combinations: 'faces' };

let calls = 0;

/** Times a request until its last byte has come. A new comment keeps each out of the server's caches. */
async function timeOdds<Result>(server: Target, notation: string, fields: string) {
  const query = `query ($notation: String!) { odds(notation: $notation) { ${fields} } }`;
  const start = performance.now();
  const answer = await (
    await post(server, query, { notation: `${notation} # ${++calls}` })
  ).arrayBuffer();
  const milliseconds = performance.now() - start;
  return { milliseconds, result: resultOf<Result>(Buffer.from(answer).toString()) };
}

export async function benchOdds(): Promise<void> {
  using database = sqlite();
  await using server = await startServer(database);
  for (let round = 0; round < 200; round++)
    await call(server, '{ odds(notation: "2d6") { mean } }');

  printHead(
    'Exact odds over HTTP, in milliseconds',
    'Notation',
    'Mean and `atLeast`',
    'List',
    'Rows',
    'Every row',
  );
  for (const [notation, list] of CASES.filter(([title]) => isChosen(title))) {
    const [summaries, listings]: [number[], number[]] = [[], []];
    let rows: { probability: number }[] = [];
    while (listings.length < ROUNDS) {
      summaries.push((await timeOdds(server, notation, 'mean atLeast(total: 10)')).milliseconds);
      const fields = `rows: ${list} { ${KEYS[list]} probability }`;
      const { milliseconds, result } = await timeOdds<{ rows: typeof rows }>(
        server,
        notation,
        fields,
      );
      listings.push(milliseconds);
      ({ rows } = result);
      // Exploding dice leave out up to 1e-9.
      assert(Math.abs(rows.reduce((sum, { probability }) => sum + probability, 0) - 1) < 2e-9);
    }
    printRow(
      `\`${notation}\``,
      summary(summaries),
      `\`${list}\``,
      rows.length.toLocaleString('en-US'),
      summary(listings),
    );
  }
  console.log(`\nThe server's memory peaked at ${Math.round(server.peakMegabytes())} MB.`);
}
