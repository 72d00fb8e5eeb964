// Ways in which one caller could take all of a server's memory or time. The tests check that the
// server outlives them, and the benchmarks measure what they cost its other callers.
import { setTimeout } from 'node:timers/promises';
import {
  aliases,
  type Answer,
  call,
  mutateMany,
  nextMessage,
  openSocket,
  post,
  repeatedly,
  startTable,
  subscribe,
  type Target,
} from './plain-client';

/** What became of one request, subscriber or socket. */
export interface Reply {
  /** `ANSWERED` if the answer was whole, an error's code, or a word for what else happened. */
  outcome: string;
  milliseconds: number;
}

export interface HeavyCase {
  name: string;
  /** The outcomes that are right at a scale of 1. */
  outcomes: string[];
  /** The tests run it at this scale, which is 1 unless given, and leave it out at 0. */
  scaleInTests?: number;
  /** Stores what the case needs at a new table. It is the same at every scale. */
  prepare?(host: Target): Promise<unknown>;
  /** `scale` multiplies the size: of the answer, or where a limit forbids that, of the crowd. */
  run(host: Target, scale: number): Promise<Reply[]>;
}

/** The settings of the server that the cases are run against. */
export const SMALL_SERVER = {
  NODE_OPTIONS: '--max-old-space-size=256',
  DICE_API_KEY: 'key-for-heavy-cases',
  // Some cases first store far more than a client may in a minute.
  DICE_RATE_LIMIT: '0',
};

/** Prepares a case on a server, and gives the host to run it as. */
export async function prepareCase(heavyCase: HeavyCase, url: string) {
  const host = await startTable({ url, token: SMALL_SERVER.DICE_API_KEY });
  await heavyCase.prepare?.(host);
  return host;
}

function outcomeOf<Data>({ data, errors }: Answer<Data>, isWhole: (data: Data) => boolean): string {
  if (errors) {
    const codes = errors.map(({ message, extensions }) => extensions?.code ?? message);
    // A field may fail for its own reasons before the request is found to be too large.
    return codes.includes('LIMIT_EXCEEDED') ? 'LIMIT_EXCEEDED' : codes[0]!;
  }
  return data && isWhole(data) ? 'ANSWERED' : 'INCOMPLETE';
}

/** Sends copies of a request all at once. Without `isWhole`, no answer could be whole. */
async function send<Data>(
  host: Target,
  request: {
    query: string;
    variables?: object;
    copies?: number;
    isWhole?: (data: Data) => boolean;
  },
): Promise<Reply[]> {
  const { query, variables, copies = 1, isWhole = () => false } = request;
  return repeatedly(copies, copies, async () => {
    const start = performance.now();
    const response = await post(host, query, variables);
    const milliseconds = performance.now() - start;
    return { outcome: outcomeOf((await response.json()) as Answer<Data>, isWhole), milliseconds };
  });
}

/** Asks for a selection of the table `scale` times over, in one request. */
const askTable = (selection: string) => (host: Target, scale: number) =>
  send(host, {
    query: `{ viewer { ${aliases(scale, 'table { ...Heavy }')} } }
      fragment Heavy on Table { ${selection} }`,
  });

const nested = (depth: number, around: (inner: string) => string): string =>
  depth === 0 ? 'id' : around(nested(depth - 1, around));

export const thousandDice = (host: Target) => mutateMany(host, 1000, 'createDie { id }');

async function rollForSubscribers(host: Target, count: number, aliasOf: (at: number) => string) {
  const roll = (notation: string) =>
    call<{ sequence: number }>(
      host,
      `mutation { rollNotation(notation: "${notation}") { sequence } }`,
    );
  const { sequence } = await roll('1d6');
  const sockets = await repeatedly(count, 10, (at) =>
    subscribe(
      host,
      `subscription { rolled(afterSequence: ${sequence - 1}) {
        ${aliasOf(at)}: dice { sides face value isKept }
      } }`,
    ),
  );

  const start = performance.now();
  const replies = sockets.map(async (socket, at): Promise<Reply> => {
    const message = await nextMessage(socket);
    const milliseconds = performance.now() - start;
    socket.terminate();
    if (!message) return { outcome: 'CUT_OFF', milliseconds };
    type Result = Answer<{ rolled: Record<string, unknown[]> }>;
    const { payload } = JSON.parse(String(message)) as {
      payload: Result | (Result['errors'] & {});
    };
    const result = Array.isArray(payload) ? { errors: payload } : payload;
    const outcome = outcomeOf(result, ({ rolled }) => rolled[aliasOf(at)]?.length === 10_000);
    return { outcome, milliseconds };
  });
  await roll('10000d6');
  return Promise.all(replies);
}

/**
 * Sends pings with no token, and reads nothing until it has sent them all or is `CUT_OFF`: the
 * server has closed the socket or stopped reading it. Then it reads what the server kept for it.
 */
async function pingWithoutReading({ url }: Target, count: number, bytes: number): Promise<Reply[]> {
  const ping = JSON.stringify({ type: 'ping', payload: { padding: 'x'.repeat(bytes) } });
  const socket = await openSocket(url);
  const closed = new Promise((resolve) => socket.on('close', resolve));
  // A failure reaches the callback of `send` as well.
  socket.on('error', () => {});
  // Without this, the server would close the socket after three seconds.
  socket.send(JSON.stringify({ type: 'connection_init' }));
  socket.pause();

  const start = performance.now();
  let [sent, milliseconds, bytesKept] = [0, 0, 0];
  for (; sent < count; sent++) {
    const isTaken = await Promise.race([
      new Promise((resolve) => socket.send(ping, (error) => resolve(!error))),
      setTimeout(2000, false, { ref: false }),
    ]);
    if (!isTaken) break;
    milliseconds = performance.now() - start;
  }

  socket.on('message', (pong: Buffer) => (bytesKept += pong.length));
  socket.resume();
  socket.close();
  await closed;
  // Far more than the kernel's buffers hold.
  if (bytesKept > 100e6) return [{ outcome: 'KEPT_IN_MEMORY', milliseconds }];
  return [{ outcome: sent < count ? 'CUT_OFF' : 'ANSWERED', milliseconds }];
}

export const HEAVY_CASES: HeavyCase[] = [
  {
    name: "a die's 100 rolls, nested four deep",
    outcomes: ['LIMIT_EXCEEDED'],
    async prepare(host) {
      const { id } = await call<{ id: string }>(host, 'mutation { createDie { id } }');
      await mutateMany(host, 100, `rollDie(id: "${id}") { id }`);
    },
    async run(host, scale) {
      type Viewer = { table: { dice: [{ id: string }] } };
      const { table } = await call<Viewer>(host, '{ viewer { table { dice { id } } } }');
      const rolls = nested(4, (inner) => `rolls(last: 100) { nodes { die { ${inner} } } }`);
      const query = `query ($id: ID!) { ${aliases(scale, `die(id: $id) { ${rolls} }`)} }`;
      return send(host, { query, variables: table.dice[0] });
    },
  },
  {
    name: '900 seats, nested three deep',
    outcomes: ['LIMIT_EXCEEDED'],
    prepare: (host) => mutateMany(host, 900, 'createSeat(name: "Player") { token }'),
    run: askTable(nested(3, (inner) => `seats { table { ${inner} } }`)),
  },
  {
    name: '1,000 rollers, each with 300 fields that fail',
    outcomes: ['LIMIT_EXCEEDED', 'BAD_USER_INPUT'],
    prepare: (host) => mutateMany(host, 1000, 'createDiceRoller(numberOfDice: 2, sides: 6) { id }'),
    run: askTable(`diceRollers { ${aliases(300, 'dieValue(dieNumber: 3)')} }`),
  },
  {
    name: '1,000 dice, each with 300 fields that read',
    outcomes: ['LIMIT_EXCEEDED'],
    prepare: thousandDice,
    run: askTable(`dice { ${aliases(300, 'rolls { totalCount }')} }`),
  },
  {
    name: '1,000 dice, each with 300 fields that compute',
    outcomes: ['LIMIT_EXCEEDED'],
    prepare: thousandDice,
    run: askTable(`dice { ${aliases(300, 'simulation(trials: 100) { mean }')} }`),
  },
  {
    name: '20 requests at once for every outcome of 1d100000',
    outcomes: ['ANSWERED', 'UNAVAILABLE'],
    scaleInTests: 0.4,
    run: (host, scale) =>
      send<{ odds: { outcomes: unknown[] } }>(host, {
        query: '{ odds(notation: "1d100000") { outcomes { total probability fraction } } }',
        copies: 20 * scale,
        isWhole: ({ odds }) => odds.outcomes.length === 100_000,
      }),
  },
  {
    name: '10000d6 to 100 subscribers who ask alike',
    outcomes: ['ANSWERED'],
    run: (host, scale) => rollForSubscribers(host, 100 * scale, () => 'dice'),
  },
  {
    name: '10000d6 to 100 subscribers who each ask differently',
    outcomes: ['ANSWERED', 'UNAVAILABLE'],
    scaleInTests: 0.5,
    run: (host, scale) => rollForSubscribers(host, 100 * scale, (at) => `dice${at}`),
  },
  {
    name: '300 pings of 1 MB, whose pongs are not read',
    outcomes: ['CUT_OFF'],
    run: (host, scale) => pingWithoutReading(host, 300 * scale, 1e6),
  },
  {
    name: '30,000 pings of 10 kB, whose pongs are not read',
    outcomes: ['ANSWERED', 'CUT_OFF'],
    run: (host, scale) => pingWithoutReading(host, 30_000 * scale, 1e4),
  },
  {
    name: '500,000 weights, for each of 100 new dice',
    outcomes: ['LIMIT_EXCEEDED'],
    run: (host, scale) =>
      send(host, {
        query: `mutation ($weights: [WholeNumber!]) {
          ${aliases(100, 'createDie(sides: 6, probabilities: $weights) { id }')}
        }`,
        variables: { weights: new Array<number>(500_000).fill(1) },
        copies: scale,
      }),
  },
  {
    name: 'the ids of 300 dice, each with 1 MB of face names',
    outcomes: ['ANSWERED'],
    scaleInTests: 0,
    prepare(host) {
      const names = Array.from({ length: 10_000 }, (_, at) => String(at).padEnd(100, '.'));
      const mutation = `mutation ($names: [String!]) {
        createDie(sides: 10000, faceNames: $names) { id }
      }`;
      return repeatedly(300, 2, () => call(host, mutation, { names }));
    },
    run: (host, scale) =>
      send<{ viewer: { table: { dice: unknown[] } } }>(host, {
        query: '{ viewer { table { dice { id } } } }',
        copies: scale,
        isWhole: ({ viewer }) => viewer.table.dice.length === 300,
      }),
  },
];
