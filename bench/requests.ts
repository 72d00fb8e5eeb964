import { startBuilds } from './builds';
import { type Database, neighbourOf } from './databases';
import { throughput } from './load';
import { BESIDE, isChosen, ROUNDS, SECONDS } from './options';
import { compare, printHead, printRow } from './rounds';
import { startPeer } from './servers';
import { API_KEY, WORKS } from './work';

/** V8 takes some thousands of requests to compile a server's code. */
const WARM_UP_SECONDS = 1.5;

export async function benchRequests(createDatabase: () => Database): Promise<void> {
  using database = createDatabase();
  await using builds = await startBuilds(database, { DICE_API_KEY: API_KEY });
  await using inMemory = await startPeer('baseline');
  await using durable = await startPeer('baseline', neighbourOf(database, 'durable').location);

  printHead(
    `Requests a second on ${database.name}`,
    ...['Work', 'graphql-dice', ...BESIDE],
    ...['Apollo, storing nothing', 'Ratio', 'Apollo, committing each roll', 'Ratio'],
  );
  let isWarm = false;
  for (const { title, prepare, prepareBaseline, isDurable } of WORKS) {
    if (!isChosen(title)) continue;
    const works = await Promise.all([
      ...builds.all.map(async ({ url }) => prepare({ url, token: API_KEY })),
      ...(prepareBaseline ? [prepareBaseline(inMemory)] : []),
      ...(isDurable ? [prepareBaseline!(durable)] : []),
    ]);
    if (!isWarm) for (const work of works) await throughput(work, WARM_UP_SECONDS);
    isWarm = true;
    const measures = works.map((work) => () => throughput(work, SECONDS));
    printRow(title, ...(await compare(ROUNDS, ...measures)));
  }
}
