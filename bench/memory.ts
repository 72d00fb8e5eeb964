import { setTimeout } from 'node:timers/promises';
import { startBuilds } from './builds';
import { sqlite } from './databases';
import { throughput } from './load';
import { OTHER_BUILD, SECONDS } from './options';
import { figure, printHead, printRow } from './rounds';
import { startServer } from './servers';
import { API_KEY, WORKS } from './work';

const LOAD_SECONDS = 5 * SECONDS;
const IDLE_SECONDS = 5;

/** One server takes every load in turn, so that whatever it fails to free adds up. */
export async function benchMemory(): Promise<void> {
  using database = sqlite();
  await using server = await startServer(database, { DICE_API_KEY: API_KEY });

  printHead('Memory under load on SQLite', `After ${LOAD_SECONDS} seconds of`, 'Peak MB so far');
  for (const { title, prepare } of WORKS) {
    await throughput(await prepare({ url: server.url, token: API_KEY }), LOAD_SECONDS);
    printRow(title, server.peakMegabytes().toFixed());
  }
}

export async function benchIdle(): Promise<void> {
  using database = sqlite();
  await using builds = await startBuilds(database);
  // V8 collects the garbage of starting after about eight seconds.
  await setTimeout(12_000);
  const before = builds.all.map((server) => server.cpuMilliseconds());
  await setTimeout(IDLE_SECONDS * 1000);

  printHead('An idle server', ...['', 'graphql-dice', ...(OTHER_BUILD ? ['The other build'] : [])]);
  const used = builds.all.map(
    (server, at) => (server.cpuMilliseconds() - before[at]!) / IDLE_SECONDS,
  );
  printRow('Milliseconds of CPU a second', ...used.map(figure));
}
