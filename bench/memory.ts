import { setTimeout } from 'node:timers/promises';
import { startBuilds } from './builds';
import { sqlite } from './databases';
import { throughput } from './load';
import { OTHER_BUILD } from './options';
import { figure, printHead, printRow } from './rounds';
import { startServer } from './servers';
import { WORKS } from './work';

const SECONDS = 5;

/** One server takes every load in turn, so that whatever it fails to free adds up. */
export async function benchMemory(): Promise<void> {
  using database = sqlite();
  await using server = await startServer(database);

  printHead('Memory under load on SQLite', `After ${SECONDS} seconds of`, 'Peak MB so far');
  for (const { title, prepare } of WORKS) {
    await throughput(await prepare(server), SECONDS);
    printRow(title, figure(server.peakMegabytes()));
  }
}

export async function benchIdle(): Promise<void> {
  using database = sqlite();
  await using builds = await startBuilds(database);
  // V8 collects the garbage of starting after about eight seconds.
  await setTimeout(12_000);
  const before = builds.all.map((server) => server.cpuMilliseconds());
  await setTimeout(SECONDS * 1000);

  printHead('An idle server', ...['', 'graphql-dice', ...(OTHER_BUILD ? ['The other build'] : [])]);
  const used = builds.all.map((server, at) => (server.cpuMilliseconds() - before[at]!) / SECONDS);
  printRow('Milliseconds of CPU a second', ...used.map(figure));
}
