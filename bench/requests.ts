import { startBuilds } from './builds';
import type { Database } from './databases';
import { throughput } from './load';
import { isChosen, OTHER_BUILD, ROUNDS } from './options';
import { compare, printHead, printRow } from './rounds';
import { startPeer } from './servers';
import { WORKS } from './work';

const SECONDS = 1;
/** V8 takes some thousands of requests to compile a server's code. */
const WARM_UP_SECONDS = 2;

export async function benchRequests(createDatabase: () => Database): Promise<void> {
  using database = createDatabase();
  await using builds = await startBuilds(database);
  await using baseline = await startPeer('baseline');

  printHead(
    `Requests a second on ${database.name}`,
    ...['Work', 'graphql-dice', 'Baseline', 'Ratio'],
    ...(OTHER_BUILD ? ['The other build', 'Ratio'] : []),
  );
  for (const { title, prepare, prepareBaseline = prepare } of WORKS) {
    if (!isChosen(title)) continue;
    const works = [await prepare(builds.ours), await prepareBaseline(baseline)];
    if (builds.other) works.push(await prepare(builds.other));
    for (const work of works) await throughput(work, WARM_UP_SECONDS);
    const measures = works.map((work) => () => throughput(work, SECONDS));
    printRow(title, ...(await compare(ROUNDS, ...measures)));
  }
}
