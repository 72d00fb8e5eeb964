import {
  HEAVY_CASES,
  type HeavyCase,
  prepareCase,
  type Reply,
  SMALL_SERVER,
} from '../test/support/heavy-cases';
import { withBystander } from './bystander';
import { type Database, sqlite } from './databases';
import { isChosen } from './options';
import { figure, printHead, printRow } from './rounds';
import { startServer } from './servers';

function countOutcomes(replies: Reply[]): string {
  const counts = new Map<string, number>();
  for (const { outcome } of replies) counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  return [...counts].map(([outcome, count]) => `${count} ${outcome}`).join(', ');
}

/** On a server that has just started, so that the peak is that of this case at this scale alone. */
async function measure(heavyCase: HeavyCase, database: Database, token: string, scale: number) {
  await using server = await startServer(database, { ...SMALL_SERVER, DICE_TRUST_PROXY: 'on' });
  const { url } = server;
  const { result, slowest } = await withBystander({ url, token: SMALL_SERVER.DICE_API_KEY }, () =>
    heavyCase.run({ url, token }, scale),
  );
  const tooLarge = result.filter(({ outcome }) => ['LIMIT_EXCEEDED', 'CUT_OFF'].includes(outcome));
  return [
    countOutcomes(result),
    tooLarge.length > 0 ? figure(Math.max(...tooLarge.map((reply) => reply.milliseconds))) : '',
    figure(slowest[0]!),
    figure(server.peakMegabytes()),
  ];
}

async function prepare(heavyCase: HeavyCase, database: Database): Promise<string> {
  await using server = await startServer(database, SMALL_SERVER);
  return (await prepareCase(heavyCase, server.url)).token;
}

export async function benchOverload(): Promise<void> {
  printHead(
    'One heavy caller, under a heap of 256 MB',
    ...[
      'Case',
      'Size',
      'Outcomes',
      'Refused after, ms',
      "A second client's slowest roll, ms",
      'Peak MB',
    ],
  );
  for (const heavyCase of HEAVY_CASES) {
    if (!isChosen(heavyCase.name)) continue;
    using database = sqlite();
    const token = await prepare(heavyCase, database);
    for (const scale of [1, 10]) {
      // A case that ends the server is a result too, and the cases after it are still wanted.
      const cells = await measure(heavyCase, database, token, scale).catch((error: Error) => {
        process.exitCode = 1;
        return [`FAILED: ${error.message}`, '', '', ''];
      });
      printRow(heavyCase.name, `×${scale}`, ...cells);
    }
  }
}
