import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { call, postWithoutReading, type Target } from '../test/support/plain-client';
import { withBystander } from './bystander';
import { buildsOn } from './builds';
import { sqlite } from './databases';
import { isChosen, OTHER_BUILD } from './options';
import { figure, printHead, printRow } from './rounds';
import { API_KEY } from './work';

const REQUESTS = 700;
const MILLISECONDS = 3_000;

/** The request for each place of a slider. */
const SLIDERS = {
  odds: (at: number) => `{ odds(notation: "${60 + (at % 40)}d20dh20dl20+${at}") { mean } }`,
  combinations: (at: number) =>
    `{ odds(notation: "10d10 # ${at}") { combinations { probability } } }`,
  simulation: (at: number) => `{ simulation(notation: "8d6+${at}", trials: 5000000) { mean } }`,
};

/** Drops each request's connection when it sends the next, and waits only for the last answer. */
async function drag(target: Target, queryAt: (at: number) => string): Promise<void> {
  const start = performance.now();
  for (let at = 1; at < REQUESTS; at++) {
    const request = postWithoutReading(target, queryAt(at));
    await setTimeout(Math.max(2, start + (at * MILLISECONDS) / REQUESTS - performance.now()));
    request.destroy();
  }
  assert(await call(target, queryAt(REQUESTS)));
}

export async function benchAbandoned(): Promise<void> {
  const columns = ['Slowest `/healthz`, ms', 'Seconds of CPU', 'Peak MB'];
  printHead(
    `One client abandons ${REQUESTS} heavy requests in ${MILLISECONDS / 1000} seconds`,
    ...['Field', ...columns, ...(OTHER_BUILD ? columns.map((name) => `Other: ${name}`) : [])],
  );
  for (const [field, queryAt] of Object.entries(SLIDERS)) {
    if (!isChosen(field)) continue;
    using database = sqlite();
    const figures = [];
    for (const build of buildsOn(database)) {
      await using server = await build.start({ DICE_API_KEY: API_KEY });
      const target = { url: server.url, token: API_KEY };
      await call(target, queryAt(0));
      const before = server.cpuMilliseconds();
      const { slowest } = await withBystander(target, () => drag(target, queryAt), ['health']);
      figures.push(...slowest, (server.cpuMilliseconds() - before) / 1000, server.peakMegabytes());
    }
    printRow(`\`${field}\``, ...figures.map(figure));
  }
}
