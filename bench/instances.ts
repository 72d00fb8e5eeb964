import { repeatedly, startTable } from '../test/support/plain-client';
import { buildsOn } from './builds';
import { postgres } from './databases';
import { throughput } from './load';
import { ROUNDS, SECONDS } from './options';
import { compare, printHead, printRow } from './rounds';
import { connect } from './sql';
import { keyedRolls } from './work';

/** The same callers, at three tables, are served by three instances or all by one. */
export async function benchInstances(): Promise<void> {
  using database = postgres();
  await using sql = connect(database.location);
  // As on a slow disk, or with a distant replica. Commits that overlap still share a write.
  await sql.query('alter role dice set commit_delay = 100000');
  await sql.query('alter role dice set commit_siblings = 0');

  printHead(
    'Rolls a second on PostgreSQL, with commits of 100 ms',
    ...['Build', 'Three instances', 'One', 'Ratio'],
  );
  for (const [at, build] of buildsOn(database).entries()) {
    await using first = await build.start();
    await using second = await build.start();
    await using third = await build.start();
    const works = await repeatedly(3, 3, async () => keyedRolls(await startTable(first)));
    const rateOn =
      (...servers: { url: string }[]) =>
      async () => {
        const rates = works.map((work, table) =>
          throughput(
            { ...work, target: { ...work.target, url: servers[table]!.url } },
            3 * SECONDS,
          ),
        );
        return (await Promise.all(rates)).reduce((all, rate) => all + rate);
      };
    const cells = await compare(ROUNDS, rateOn(first, second, third), rateOn(first, first, first));
    printRow(at === 0 ? 'This' : 'The other', ...cells);
  }
}
