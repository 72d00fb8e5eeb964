import {
  call,
  mutateMany,
  repeatedly,
  startTable,
  type Target,
} from '../test/support/plain-client';
import { CONNECTIONS, UNIQUE, type Work } from './load';

const LONG_LOG = 10_000;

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

type Prepare = (target: Target) => Work | Promise<Work>;

/** The baseline has no tables, so work at a table is set against its plain write or plain read. */
export const WORKS: { title: string; prepare: Prepare; prepareBaseline?: Prepare }[] = [
  { title: '`rollDie`, 32 dice', prepare: dieRolls },
  {
    title: 'A keyed roll at one table',
    prepare: async (target) => keyedRolls(await startTable(target)),
    prepareBaseline: dieRolls,
  },
  {
    title: 'The last 20 rolls, with seats and dice',
    prepare: async (target) => lastPage(await tableWithRolls(target, 100)),
    prepareBaseline: dieReads,
  },
  { title: 'Pages all over a long log', prepare: allPages, prepareBaseline: dieReads },
  { title: '`die`', prepare: dieReads },
  { title: '`rollNotation` outside a table', prepare: notationRolls },
];
