// A list costs as many statements for many rows as for few.
import { getNamedType, isLeafType } from 'graphql';
import { buildDiceSchema } from '../../src/resolvers/schema';
import * as op from '../generated/graphql';
import { times, upTo } from '../support/scratch';
import { serve } from '../support/server';

const KEY = 'the-api-key-of-tests';
const LONG_LIST = upTo(300).map((number) => `face number ${number}`);

let api, backEnd;

/** Each seat has one of everything, with long lists, and has made small rolls and a large one. */
async function setTable(table, seatCount) {
  const ids = await times(seatCount, async (user) => {
    const seat = await backEnd.ok(op.EnsureSeatDocument, { table, user: `${user}`, role: 'HOST' });
    const host = backEnd.actingAs(seat);
    const { die, cup, bag } = (
      await host.send(
        `mutation ($names: [String!], $weights: [WholeNumber!]) {
          die: createDie(faceNames: $names, probabilities: $weights) { id }
          cup: createDiceRoller(numberOfDice: 2, sides: 300, faceNames: $names) { id }
          bag: createBag(items: { name: "card", count: 5 }) { id }
          createFactory(sides: 300, faceNames: $names) { id }
          revealSecret { id }
        }`,
        { names: LONG_LIST, weights: upTo(300) },
      )
    ).data;
    await host.ok(`mutation {
      rollDie(id: "${die.id}") { id }
      rollDiceRoller(id: "${cup.id}") { id }
      drawFromBag(id: "${bag.id}") { id }
      rollNotation(notation: "60d6") { id }
    }`);
    return seat.id;
  });
  const order = `mutation { setTableRules(turnOrder: ${JSON.stringify(ids)}) { id } }`;
  await backEnd.actingAs({ id: ids[0] }).ok(order);
}

beforeAll(async () => {
  api = await serve({ apiKey: KEY });
  backEnd = api.as(KEY);
  await times(2, (at) => setTable(`few ${at}`, 2));
  await times(12, (at) => setTable(`many ${at}`, 6));
});

async function statementsFor(prefix, fields) {
  const before = await api.statementsSoFar();
  const { nodes } = await backEnd.ok(
    `{ tables(externalIdPrefix: "${prefix}") { nodes { ${fields} } } }`,
  );
  expect(nodes).toHaveLength(prefix === 'few' ? 2 : 12);
  return (await api.statementsSoFar()) - before;
}

const ROLLS = 'rolls { nodes { total } }';
const OF_ROLLABLES = ['owner { name }', 'lastRoll { total }', ROLLS];
const within = (list, fields) => fields.map((field) => `${list} { ${field} }`);

/** Each is asked alone, since two that read the same rows may or may not share a statement. */
const SELECTIONS = [
  ...within('seats', [
    ROLLS,
    'rolls(first: 2) { totalCount }',
    'statistics { count }',
    'table { name }',
  ]),
  'seats(externalId: "1") { name }',
  'turnOrder { name }',
  ...within('dice', ['faceName', ...OF_ROLLABLES]),
  ...within('diceRollers', ['values', ...OF_ROLLABLES]),
  ...within('bags', ['items { name }', ...OF_ROLLABLES]),
  'factories { faceNames }',
  'fills { hash }',
  `rolls(first: 100) { nodes {
    seat { name } probabilities proof { secret } die { sides } diceRoller { sides } bag { remaining }
  } }`,
  'roll(sequence: 1) { seat { name } }',
  'publishedSecrets { secret }',
  'statistics { count }',
];

test('every field of a table that leads to other objects is counted', () => {
  const fields = Object.values(buildDiceSchema().getType('Table').getFields());
  const links = fields.filter(({ type }) => !isLeafType(getNamedType(type)));
  const counted = SELECTIONS.map((selection) => /^\w+/.exec(selection)[0]);
  expect(new Set(counted)).toEqual(new Set(links.map(({ name }) => name)));
});

test('tables with their things, rolls, seats and the rolls of those take at most 15', async () => {
  const fields = `dice { value } bags { remaining } ${ROLLS} seats { ${ROLLS} }`;
  expect(await statementsFor('many', fields)).toBeLessThanOrEqual(15);
});

test.each(SELECTIONS)('%s', async (fields) => {
  // The first time fills the caches.
  for (const prefix of ['few', 'many']) await statementsFor(prefix, fields);
  const few = await statementsFor('few', fields);
  expect(few).toBeGreaterThan(0);
  expect(await statementsFor('many', fields)).toBe(few);
});

test('lists that are too long for one statement come whole, and in order', async () => {
  const host = await backEnd.startTable();
  const hundred = upTo(100).map((at) => `r${at}: rollNotation(notation: "1d6") { id }`);
  await host.ok(`mutation { ${hundred.join(' ')} }`);
  const pages = upTo(60).map((at) => `p${at}: rolls(last: 99) { nodes { sequence } }`);
  const seen = Object.values(await host.ok(`{ viewer { ${pages.join(' ')} } }`));
  const sequences = seen.map(({ nodes }) => nodes.map(({ sequence }) => sequence));
  expect(sequences).toEqual(Array(60).fill(upTo(100, 2)));
});

test('callers who ask for the first statistics together share one read of the log', async () => {
  const hosts = await times(2, () => backEnd.startTable());
  for (const host of hosts) {
    const { sequence } = await host.ok(op.RollNotationDocument, { notation: '1d6' });
    await api.query(`with recursive numbers (n) as (select 2 union all select n + 1 from numbers where n < 30000)
      insert into rolls (id, table_id, sequence, created_at, answer_size, total, notation, breakdown, dice)
      select id || n, table_id, n, created_at, answer_size, total, notation, breakdown, dice
      from numbers, rolls where table_id = '${host.seat.table.id}' and sequence = ${sequence}`);
  }
  const query = '{ viewer { table { statistics { count } } } }';
  async function statementsOfCallers(host, count) {
    const before = await api.statementsSoFar();
    const leaving = new AbortController();
    const left = host.send(query, {}, { signal: leaving.signal }).catch(() => {});
    await host.ok(op.ViewerDocument);
    const answers = times(count, () => host.ok(query));
    leaving.abort();
    for (const { table } of await answers) expect(table.statistics).toEqual([{ count: 30_000 }]);
    await left;
    return (await api.statementsSoFar()) - before;
  }
  const alone = await statementsOfCallers(hosts[0], 1);
  // At worst each caller reads its seat, its table and the end of the log by itself.
  expect(await statementsOfCallers(hosts[1], 20)).toBeLessThanOrEqual(alone + 20 * 4);
});
