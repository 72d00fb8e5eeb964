import {
  aliases,
  call,
  mutateMany,
  repeatedly,
  startTable,
  type Target,
} from '../test/support/plain-client';
import { CONNECTIONS, UNIQUE, type Work } from './load';

const LONG_LOG = 10_000;

export const API_KEY = 'the-key-of-the-benchmarks';

export const totalWithin =
  (least: number, most: number) =>
  ({ total }: { total: number }) =>
    total >= least && total <= most;

const ROLL_DIE = 'mutation ($id: ID!) { rollDie(id: $id) { id total } }';

const createDie = (target: Target) => call<{ id: string }>(target, 'mutation { createDie { id } }');

/** One for each connection. */
const rolledDice = (target: Target) =>
  repeatedly(CONNECTIONS, 1, async () => {
    const die = await createDie(target);
    await call(target, ROLL_DIE, die);
    return die;
  });

export const dieRolls = async (target: Target): Promise<Work> => ({
  target,
  query: ROLL_DIE,
  variables: await rolledDice(target),
  isRight: totalWithin(1, 6),
});

const dieReads = async (target: Target): Promise<Work> => ({
  target,
  query: 'query ($id: ID!) { die(id: $id) { id sides dots } }',
  variables: await rolledDice(target),
  isRight: ({ sides, dots }: { sides: number; dots: number }) =>
    sides === 6 && dots >= 1 && dots <= 6,
});

const notationRolls = (target: Target): Work => ({
  target,
  query: 'mutation ($notation: String!) { rollNotation(notation: $notation) { id total } }',
  variables: [{ notation: '4d6kh3' }],
  isRight: totalWithin(3, 18),
});

/** Rolls of one new die at the host's table, each with a key of its own. */
export async function keyedRolls(host: Target): Promise<Work> {
  return {
    target: host,
    query: 'mutation ($id: ID!, $key: String) { rollDie(id: $id, idempotencyKey: $key) { total } }',
    variables: [{ ...(await createDie(host)), key: UNIQUE }],
    isRight: totalWithin(1, 6),
  };
}

export async function tableWithRolls(target: Target, count: number, notation = '4d6kh3') {
  const host = await startTable(target);
  await mutateMany(host, count, `rollNotation(notation: "${notation}") { id }`);
  return host;
}

interface Page {
  totalCount: number;
  nodes: { sequence: number; seat: { name: string }; dice: unknown[] }[];
}

const PAGE = `query ($before: String) { viewer { table { rolls(last: 20, before: $before) {
  totalCount
  nodes { sequence total breakdown seat { name } dice { sides face isKept } }
} } } }`;

const isFull = ({ nodes }: Page) =>
  nodes.length === 20 && nodes.every(({ seat, dice }) => seat.name === 'Host' && dice.length > 0);

/** The last 20 rolls at the host's table, with their seats and dice. */
export const lastPage = (host: Target): Work<{ table: { rolls: Page } }> => ({
  target: host,
  query: PAGE,
  variables: [{}],
  isRight: ({ table: { rolls } }) =>
    isFull(rolls) && rolls.nodes[19]!.sequence === rolls.totalCount,
});

/** Each page of a long log in turn, so that no roll is read twice until all the others have been. */
async function allPages(target: Target): Promise<Work<{ table: { rolls: Page } }>> {
  const host = await tableWithRolls(target, LONG_LOG);
  const query = `query ($before: String) {
    viewer { table { rolls(last: 20, before: $before) { pageInfo { startCursor } } } }
  }`;
  type Found = { table: { rolls: { pageInfo: { startCursor: string } } } };
  const variables: { before?: string }[] = [{}];
  while (variables.length < LONG_LOG / 20) {
    const { table } = await call<Found>(host, query, variables.at(-1));
    variables.push({ before: table.rolls.pageInfo.startCursor });
  }
  return { target: host, query: PAGE, variables, isRight: ({ table }) => isFull(table.rolls) };
}

interface Lobby {
  nodes: {
    dice: unknown[];
    bags: unknown[];
    rolls: { nodes: unknown[] };
    seats: { rolls: { nodes: unknown[] } }[];
  }[];
}

/** A back end's list of 12 tables, each with a die, a bag, and six seats that have rolled. */
async function nestedLists(backEnd: Target): Promise<Work<Lobby>> {
  const ensureSeat = `mutation ($table: String!, $user: String!) {
    ensureSeat(tableExternalId: $table, externalId: $user, name: $user, role: HOST) { id }
  }`;
  await repeatedly(12 * 6, 12, async (at) => {
    const names = { table: `${at % 12}`, user: `${at}` };
    const seat = {
      ...backEnd,
      seatId: (await call<{ id: string }>(backEnd, ensureSeat, names)).id,
    };
    await call(seat, `mutation { ${aliases(3, 'rollNotation(notation: "1d20") { id }')} }`);
    if (at >= 12) return;
    await call(seat, 'mutation { createDie { id } createBag(items: [{ name: "Ace" }]) { id } }');
  });
  return {
    target: backEnd,
    query: `{ tables(first: 12) { nodes {
      dice { id } bags { id } rolls(last: 5) { nodes { total } }
      seats { name rolls(last: 3) { nodes { total } } }
    } } }`,
    variables: [{}],
    connections: 2,
    isRight: ({ nodes }) =>
      nodes.length === 12 &&
      nodes.every(
        ({ dice, bags, rolls, seats }) =>
          [dice, bags, rolls.nodes, ...seats.map((seat) => seat.rolls.nodes)]
            .map(({ length }) => length)
            .join('') === '115333333',
      ),
  };
}

type Prepare = (target: Target) => Work | Promise<Work>;

interface Row {
  title: string;
  prepare: Prepare;
  /** The same work for stock Apollo, where it can do it. It has no tables. */
  prepareBaseline?: Prepare;
  isDurable?: true;
}

export const WORKS: Row[] = [
  { title: '`rollDie`, 32 dice', prepare: dieRolls, prepareBaseline: dieRolls, isDurable: true },
  {
    title: 'A keyed roll at one table',
    prepare: async (target) => keyedRolls(await startTable(target)),
    prepareBaseline: keyedRolls,
    isDurable: true,
  },
  { title: 'Pages all over a long log', prepare: allPages },
  {
    title: 'The last 20 rolls, with seats and dice',
    prepare: async (target) => lastPage(await tableWithRolls(target, 100)),
  },
  { title: '`die`', prepare: dieReads, prepareBaseline: dieReads },
  {
    title: '`rollNotation` outside a table',
    prepare: notationRolls,
    prepareBaseline: notationRolls,
  },
  { title: 'Nested lists of 12 tables', prepare: nestedLists },
];
