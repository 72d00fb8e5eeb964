import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { getIntrospectionQuery } from 'graphql';
import { Client } from 'pg';
import { SMALL_SERVER } from '../test/support/heavy-cases';
import {
  aliases,
  type Answer,
  call,
  FOURTEEN_MEGABYTES,
  mutateMany,
  openSocket,
  post,
  postWithoutReading,
  repeatedly,
  startTable,
  type Target,
} from '../test/support/plain-client';
import { withBystander } from './bystander';
import { type Database, postgres, sqlite } from './databases';
import { isChosen, SECONDS } from './options';
import { figure, printHead, printRow } from './rounds';
import { startServer } from './servers';

const LOAD_SECONDS = 4 * SECONDS;
const SETTINGS = {
  ...SMALL_SERVER,
  DICE_TRUST_PROXY: 'on',
  DICE_RATE_LIMIT: '60000',
  DICE_LOG_LEVEL: 'fatal',
};

/** Goes on until `signal` aborts, and gives what became of each of its requests. */
type Load = (host: Target, signal: AbortSignal, database: Database) => Promise<string[]>;

const untilAborted = (signal: AbortSignal) =>
  setTimeout(10 * LOAD_SECONDS * 1000, undefined, { signal }).catch(() => {});

/** Keeps `atOnce` copies of a request in flight. */
const flood =
  (atOnce: number, query: string | (() => string), variables?: object) =>
  async (host: Target, signal: AbortSignal) => {
    const outcomes: string[] = [];
    await repeatedly(atOnce, atOnce, async () => {
      try {
        for (;;) {
          const { errors } = (await (
            await post(
              host,
              typeof query === 'string' ? query : query(),
              variables,
              AbortSignal.any([signal]),
            )
          ).json()) as Answer<unknown>;
          outcomes.push(errors?.[0]?.extensions?.code ?? 'ANSWERED');
          if (errors) await setTimeout(20);
        }
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    });
    return outcomes;
  };

const ofNotation = (kind: string, count: number, field: string, notation: string) =>
  [
    `${kind} ($text: String!) { ${aliases(count, field.replace('TEXT', 'notation: $text'))} }`,
    { text: notation },
  ] as const;

const HINTS = ofNotation('query', 100, 'odds(TEXT) { mean }', `${'d9!+'.repeat(225)}2d6r<2`);
const rolls = (count: number, text: string) =>
  ofNotation('mutation', count, 'rollNotation(TEXT) { total }', text);
const SIMULATION = '{ simulation(notation: "20d6kh10", trials: 10000000) { mean } }';

const LOADS: [title: string, load: Load, createDatabase?: () => Database][] = [
  ['None', (_host, signal) => untilAborted(signal).then(() => ['None'])],
  ['100 aliases of `odds` that need a hint, 32 at once', flood(32, ...HINTS)],
  [
    '100 aliases of `100#1/7+1/7+…`, 32 at once',
    flood(32, ...rolls(100, `100#${'1/7+'.repeat(248)}1`)),
  ],
  ['1,000 rolls of `1000d6` at once', flood(1_000, ...rolls(1, '1000d6'))],
  [
    '1,000 other writes at once',
    flood(1_000, 'mutation { setTableRules(playersMayHide: true) { id } }'),
  ],
  [
    'New requests of 9,000 tokens, 32 at once',
    flood(32, () => `{ viewer { ${aliases(3_000, 'id')} } } # ${randomUUID()}`),
  ],
  ['Introspection, 200 at once', flood(200, getIntrospectionQuery())],
  ['4 long simulations', flood(4, SIMULATION)],
  ['34 long simulations', flood(34, SIMULATION)],
  [
    '40 answers of 14 MB that are not read',
    async (host, signal) => {
      await call(host, 'mutation { rollNotation(notation: "10000d6") { id } }');
      const requests = Array.from({ length: 40 }, () =>
        postWithoutReading(host, FOURTEEN_MEGABYTES),
      );
      await untilAborted(signal);
      return requests.map((request) => (request.destroy(), 'NOT_READ'));
    },
  ],
  [
    'Requests of 8 kB that would store 40 MB',
    flood(4, ...rolls(100, `100#1[${'🎲'.repeat(990)}]`)),
  ],
  [
    '`10000d6` with a label of 600 characters',
    flood(8, ...rolls(1, `10000d6[${'界'.repeat(600)}]`)),
  ],
  [
    '2,000 idle sockets',
    async ({ url }, signal) => {
      const sockets = await repeatedly(2_000, 50, async () => {
        const socket = await openSocket(url);
        socket.send('{"type":"connection_init"}');
        return socket;
      });
      await untilAborted(signal);
      return sockets.map((socket) => (socket.terminate(), 'OPEN'));
    },
  ],
  [
    '1,000 pages at once, on PostgreSQL',
    async (host, signal) => {
      await mutateMany(host, 400, 'rollNotation(notation: "10d6") { id }');
      const query = '{ viewer { table { rolls(first: 100) { nodes { total } } } } }';
      return flood(1_000, query)(host, signal);
    },
    postgres,
  ],
  ['Rolls at 12 locked tables, on PostgreSQL', rollAtLockedTables, postgres],
];

async function rollAtLockedTables({ url }: Target, signal: AbortSignal, { location }: Database) {
  const holder = new Client(location);
  await holder.connect();
  const hosts = await repeatedly(12, 1, async () => {
    const host = await startTable({ url, token: SETTINGS.DICE_API_KEY });
    const { table } = await call<{ table: { id: string } }>(host, '{ viewer { table { id } } }');
    await holder.query('select pg_advisory_lock(hashtextextended($1, 0))', [`table:${table.id}`]);
    return host;
  });
  const outcomes = await Promise.all(
    hosts.map((host) => flood(4, ...rolls(1, '1d6'))(host, signal)),
  );
  await holder.end();
  return outcomes.flat();
}

export async function benchSharing(): Promise<void> {
  printHead(
    `A second client's slowest times in milliseconds, during ${LOAD_SECONDS} seconds of each load`,
    ...['Load', 'Its outcomes', 'A roll', '200,000 of `8d6`', 'A page of 100 rolls', 'Peak MB'],
  );
  for (const [title, load, createDatabase = sqlite] of LOADS) {
    if (!isChosen(title)) continue;
    using database = createDatabase();
    await using server = await startServer(database, SETTINGS);
    const backEnd = { url: server.url, token: SETTINGS.DICE_API_KEY };
    const host = await startTable(backEnd);
    // If the second client is ever refused, this throws.
    const { result, slowest } = await withBystander(
      backEnd,
      () => load(host, AbortSignal.timeout(Math.round(LOAD_SECONDS * 1000)), database),
      ['roll', 'simulation', 'page'],
    );
    const outcomes = [...new Set(result)].join(', ') || 'Still waiting';
    printRow(title, outcomes, ...[...slowest, server.peakMegabytes()].map(figure));
  }
}
