import { sqlite } from './databases';
import { throughput, type Work } from './load';
import { fillAsOldRelease } from './old-database';
import { ROUNDS, SECONDS } from './options';
import { compare, printHead, printRow } from './rounds';
import { startServer } from './servers';
import { keyedRolls, lastPage } from './work';

async function printComparison(title: string, onShortLog: Work, onLongLog: Work): Promise<void> {
  const cells = await compare(
    ROUNDS,
    () => throughput(onLongLog, SECONDS),
    () => throughput(onShortLog, SECONDS),
  );
  printRow(title, ...cells);
}

export async function benchHistory(): Promise<void> {
  using small = sqlite();
  using large = sqlite();
  const tokens = [fillAsOldRelease(small, 10_000), fillAsOldRelease(large, 1_000_000)];
  await using first = await startServer(small);
  await using second = await startServer(large);
  const short = { url: first.url, token: tokens[0] };
  const long = { url: second.url, token: tokens[1] };

  printHead('Requests a second, by rolls stored', 'Work', '1,000,000', '10,000', 'Ratio');
  await printComparison('The last 20 rolls', lastPage(short), lastPage(long));
  await printComparison('A keyed roll', await keyedRolls(short), await keyedRolls(long));
}
