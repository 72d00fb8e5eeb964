import { call, repeatedly, type Target } from '../test/support/plain-client';
import { startBuilds } from './builds';
import { type Database, postgres, sqlite } from './databases';
import { CONNECTIONS, throughput, type Work } from './load';
import { BESIDE, isChosen, ROUNDS, SECONDS } from './options';
import { compare, printHead, printRow } from './rounds';
import { dieRolls, totalWithin } from './work';

const BAGS = [
  { title: 'A deck of 52', kinds: 52, count: 1 },
  { title: '100,000 items in 1,000 kinds', kinds: 1_000, count: 100 },
];

/** Draws of one, from a bag for each connection. The bags refill themselves. */
async function draws(target: Target, kinds: number, count: number): Promise<Work> {
  const items = Array.from({ length: kinds }, (_, at) => ({ name: `Item ${at + 1}`, count }));
  const create = `mutation ($items: [BagItemInput!]!) {
    createBag(items: $items, refillsWhenEmpty: true) { id }
  }`;
  return {
    target,
    query: 'mutation ($id: ID!) { drawFromBag(id: $id) { id total } }',
    variables: await repeatedly(CONNECTIONS, 1, () => call<object>(target, create, { items })),
    isRight: totalWithin(1, kinds),
  };
}

async function drawOn(createDatabase: () => Database): Promise<void> {
  using database = createDatabase();
  await using servers = await startBuilds(database);
  const rolls = await dieRolls(servers.ours);
  for (const { title, kinds, count } of BAGS) {
    const works = [await draws(servers.ours, kinds, count), rolls];
    if (servers.other) works.push(await draws(servers.other, kinds, count));
    const measures = works.map((work) => () => throughput(work, SECONDS));
    printRow(title, database.name, ...(await compare(ROUNDS, ...measures)));
  }
}

export async function benchBags(): Promise<void> {
  printHead(
    'Requests a second',
    'Bag',
    'Database',
    'A draw of one',
    '`rollDie`',
    'Ratio',
    ...BESIDE,
  );
  if (isChosen('SQLite')) await drawOn(sqlite);
  if (isChosen('PostgreSQL')) await drawOn(postgres);
}
