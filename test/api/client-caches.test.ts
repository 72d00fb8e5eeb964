import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ApolloClient, gql, HttpLink, InMemoryCache } from '@apollo/client';
import relayCompiler from 'relay-compiler';
import * as relay from 'relay-runtime';
import { ROOT } from '../support/command';
import { blocksOf } from '../support/docs';
import { scratchDirectory } from '../support/scratch';
import { serve } from '../support/server';

/** For each kind of Node: how to make one, and a field of it. */
const NODES = {
  Die: ['createDie(sides: 8)', { sides: 8 }],
  DiceRoller: ['createDiceRoller(numberOfDice: 5, sides: 6)', { numberOfDice: 5 }],
  Factory: ['createFactory(sides: 20)', { sides: 20 }],
  Bag: ['createBag(items: [{ name: "ace", count: 4 }])', { remaining: 4 }],
  Table: ['setTableRules(maxRerolls: 2)', { maxRerolls: 2 }],
};

const DOCUMENTS = [
  ...Object.entries(NODES).map(
    ([type, [, fields]]) => `fragment game_${type} on ${type}
      @refetchable(queryName: "game${type}Query") { ${Object.keys(fields)} }`,
  ),
  `fragment game_Seat on Seat @refetchable(queryName: "gameSeatQuery")
    @argumentDefinitions(count: { type: "Int" }, cursor: { type: "String" }) {
    rolls(first: $count, after: $cursor) @connection(key: "game_rolls") { edges { node { total } } }
  }`,
  `query gameLogQuery {
    viewer { table { rolls { entries { sequence ... on Roll { total } } } } }
  }`,
];

/** The options that docs/api.md gives to Relay's Environment, and to a mutation that grants a seat. */
const documented = {};
const setUp = blocksOf('docs/api.md', 'ts').find((block) => block.includes('getDataID'));
new Function('InMemoryCache', 'Environment', 'client', 'network', 'CreateSeat', setUp)(
  InMemoryCache,
  function ({ getDataID }) {
    documented.environment = { getDataID };
  },
  { mutate: ({ fetchPolicy }) => (documented.grant = { fetchPolicy }) },
);

let api;
let compiled;

beforeAll(async () => {
  api = await serve();
  const cwd = scratchDirectory();
  const config = {
    src: 'src',
    schema: 'schema.graphql',
    language: 'javascript',
    eagerEsModules: false,
  };
  mkdirSync(join(cwd, 'src'));
  writeFileSync(join(cwd, 'relay.config.json'), JSON.stringify(config));
  writeFileSync(
    join(cwd, 'src/game.js'),
    DOCUMENTS.map((text) => `graphql\`${text}\`;`).join('\n'),
  );
  copyFileSync(join(ROOT, 'schema.graphql'), join(cwd, 'schema.graphql'));
  execFileSync(relayCompiler, ['--noWatchman'], { cwd });
  compiled = (name) => jest.requireActual(join(cwd, `src/__generated__/${name}.graphql.js`));
});

afterEach(() => jest.restoreAllMocks());

const roll = (seat, notation, hidden = false) =>
  seat.ok(`mutation { rollNotation(notation: "${notation}", hidden: ${hidden}) { id } }`);

describe('Relay', () => {
  const environmentOf = (caller, options) =>
    new relay.Environment({
      network: relay.Network.create(({ text }, variables) => caller.send(text, variables)),
      ...options,
    });

  /** As useRefetchableFragment does: sends the query that the compiler made, and reads the store. */
  async function refetch(environment, type, variables) {
    const fragment = compiled(`game_${type}`);
    const { operation } = fragment.metadata.refetch;
    const { node } = await relay.fetchQuery(environment, operation, variables).toPromise();
    return node && environment.lookup(relay.getSelector(fragment, node)).data;
  }

  test.each(Object.entries(NODES))(
    'refetches a %s, but not for another table',
    async (type, [mutation, fields]) => {
      const [host, stranger] = [await api.startTable(), await api.startTable()];
      const { id } = await host.ok(`mutation { ${mutation} { id } }`);
      expect(await refetch(environmentOf(host), type, { id })).toEqual({ id, ...fields });
      expect(await refetch(environmentOf(stranger), type, { id })).toBeNull();
    },
  );

  test('refetches a Seat, and joins the pages of its rolls', async () => {
    const host = await api.startTable();
    for (const count of [1, 2, 3]) await roll(host, `${count}d1`);
    const environment = environmentOf(host);
    const variables = { id: host.seat.id, count: 2 };
    const { pageInfo } = (await refetch(environment, 'Seat', variables)).rolls;
    const { rolls } = await refetch(environment, 'Seat', {
      ...variables,
      cursor: pageInfo.endCursor,
    });
    expect(rolls.edges.map(({ node }) => node.total)).toEqual([1, 2, 3]);
    expect([pageInfo.hasNextPage, rolls.pageInfo.hasNextPage]).toEqual([true, false]);
  });

  test.each([
    ['warns', {}, true],
    ['with getDataID does not warn', documented.environment, false],
  ])('%s when a HiddenRoll becomes a Roll', async (_, options, warns) => {
    const warn = jest.spyOn(console, 'error').mockImplementation(() => {});
    const host = await api.startTable();
    const environment = environmentOf(await host.invite(), options);
    const entries = async () =>
      (await relay.fetchQuery(environment, compiled('gameLogQuery'), {}).toPromise()).viewer.table
        .rolls.entries;
    await roll(host, '7d1', true);
    expect(await entries()).toEqual([{ sequence: 1 }]);
    await host.ok('mutation { revealRoll(sequence: 1) { id } }');
    expect(await entries()).toEqual([{ sequence: 1, total: 7 }]);
    expect(warn.mock.calls.length > 0).toBe(warns);
  });
});

test.each([
  ["overwrites the host's Apollo cache", {}, false],
  ["with no-cache leaves the host's Apollo cache alone", documented.grant, true],
])('a SeatGrant %s', async (_, options, isKept) => {
  const host = await api.startTable();
  const { id } = await host.ok('mutation { createDiceRoller(numberOfDice: 1, sides: 6) { id } }');
  const { total } = await host.ok(
    `mutation { rollDiceRoller(id: "${id}", hidden: true) { total } }`,
  );
  const client = new ApolloClient({
    link: new HttpLink({ uri: api.url, headers: { authorization: `Bearer ${host.token}` } }),
    cache: new InMemoryCache(),
  });
  const TABLE = 'table { id diceRollers { id total } }';
  const query = gql(`{ viewer { id ${TABLE} } }`);
  await client.query({ query });
  const mutation = gql(`mutation { createSeat(name: "Ann") { token seat { id ${TABLE} } } }`);
  await client.mutate({ mutation, ...options });
  expect(client.readQuery({ query }).viewer.table.diceRollers[0].total).toBe(isKept ? total : -1);
});
