import { getNamedType, graphql, isLeafType } from 'graphql';
import { odds } from '../../src';
import { buildDiceSchema } from '../../src/resolvers/schema';
import { until } from '../support/scratch';
import { serve } from '../support/server';

const schema = buildDiceSchema();
let api;
beforeAll(async () => (api = await serve()));

test('a type that is copied directly has only scalar fields, with no arguments', () => {
  const types = Object.values(schema.getTypeMap()).filter((type) => type.extensions.isPlainData);
  expect(types.map(String).sort()).toEqual([
    'Combination',
    'Outcome',
    'Result',
    'RolledDie',
    'Tally',
  ]);
  for (const field of types.flatMap((type) => Object.values(type.getFields()))) {
    expect([isLeafType(getNamedType(field.type)), field.args]).toEqual([true, []]);
  }
});

test.each(['2d6', '1d20000'])('the outcomes of %s are what graphql-js would give', async (text) => {
  const source = `query ($no: Boolean = false) {
    odds(notation: "${text}") {
      outcomes { b: fraction ...Parts faceName total @skip(if: true) }
      outcomes { kind: __typename b: fraction ... @include(if: $no) { c: total } }
      none: outcomes { total @include(if: $no) }
    }
  }
  fragment Parts on Outcome { __proto__: total ... on Outcome { probability total } }`;
  const contextValue = { services: { odds: { odds: () => odds(text) } } };
  const expected = await graphql({ schema, source, contextValue });
  expect(expected.data.odds.outcomes[0].kind).toBe('Outcome');
  // As text, so that the order of the keys counts.
  expect(JSON.stringify((await api.send(source)).data)).toBe(JSON.stringify(expected.data));
});

test.each([
  ['none waits', ''],
  ['one waits', 'die { sides }'],
  ['one fails', 'die { rolls(first: -1) { totalCount } }'],
])('a page gives what its rolls give one by one, when of its fields %s', async (_, more) => {
  const host = await api.startTable();
  const player = await host.invite();
  await host.ok('mutation { rollNotation(notation: "2d6[fire]") { id } }');
  await host.ok('mutation { rollNotation(notation: "1d6", hidden: true) { id } }');
  const { id } = await host.ok('mutation { createDie { id } }');
  await host.ok(`mutation { rollDie(id: "${id}") { id } }`);
  const { data } = await player.send(`{ viewer { table {
      rolls { entries { ...Entry } }
      a: roll(sequence: 1) { ...Entry } b: roll(sequence: 2) { ...Entry } c: roll(sequence: 3) { ...Entry }
    } } }
    fragment Entry on LogEntry {
      __typename createdAt visibility seat { name }
      ... on HiddenRoll { x: seal }
      ... on Roll { x: note seat { role } dice { face label } proof { nonceKind } ${more} }
    }`);
  const { rolls, a, b, c } = data.viewer.table;
  expect([a.dice.length, b.__typename, b.x.length]).toEqual([2, 'HiddenRoll', 64]);
  expect(JSON.stringify(rolls.entries)).toBe(JSON.stringify([a, b, c]));
});

test('a list is left out where an error has made its parent null', async () => {
  const { data, errors } = await api.send(
    `query ($x: Int = 1) {
    good: odds(notation: "1d2") { outcomes { total } }
    bad: odds(notation: "1d2") { outcomes { total } atLeast(total: $x) }
  }`,
    { x: null },
  );
  expect(data).toEqual({ good: { outcomes: [{ total: 1 }, { total: 2 }] }, bad: null });
  expect(errors).toMatchObject([{ path: ['bad', 'atLeast'] }]);
});

test('a document that is sent again selects what its variables and fragments say each time', async () => {
  const query = `query ($more: Boolean!) {
    odds(notation: "1d1") { outcomes { total probability @include(if: $more) } }
  }`;
  for (const more of [false, true, false]) {
    const [outcome] = (await api.ok(query, { more })).outcomes;
    expect(outcome).toEqual(more ? { total: 1, probability: 1 } : { total: 1 });
  }
  const merged = `{
    a: odds(notation: "1d1") { ...Totals }
    b: odds(notation: "1d1") { ...Totals outcomes { probability } }
  } fragment Totals on Odds { outcomes { total } }`;
  for (let time = 0; time < 2; time++) {
    expect((await api.send(merged)).data).toEqual({
      a: { outcomes: [{ total: 1 }] },
      b: { outcomes: [{ total: 1, probability: 1 }] },
    });
  }
});

describe('a null for @include or @skip is an error just where graphql-js meets it', () => {
  const outcomeOf = ({ data, errors }) => ({ data, paths: errors?.map(({ path }) => path) });

  test.each([
    'mean @include(if: $flag)',
    'outcomes { total fraction @skip(if: $flag) }',
    'outcomes { total ... @include(if: $flag) { fraction } }',
    'outcomes { total @skip(if: true) @include(if: $flag) probability }',
  ])('%s, whatever the same text was sent with before', async (fields) => {
    const source = `query ($flag: Boolean = true) { odds(notation: "1d2") { ${fields} } }`;
    const contextValue = { services: { odds: { odds: () => odds('1d2') } } };
    for (const variableValues of [{ flag: null }, {}, { flag: null }, { flag: false }, {}]) {
      const expected = await graphql({ schema, source, contextValue, variableValues });
      expect(outcomeOf(await api.send(source, variableValues))).toEqual(outcomeOf(expected));
    }
  });

  test('not in an empty list, a null object, or a fragment of another type', async () => {
    const host = await api.startTable();
    await host.ok('mutation { rollNotation(notation: "1d1") { id } }');
    const query = `query ($flag: Boolean = true) { viewer { table {
      dice { id @skip(if: $flag) }
      rolls {
        nodes { die { sides @skip(if: $flag) } }
        entries { sequence ... on HiddenRoll { seal @include(if: $flag) } }
      }
    } } }`;
    expect((await host.ok(query, { flag: null })).table).toEqual({
      dice: [],
      rolls: { nodes: [{ die: null }], entries: [{ sequence: 1 }] },
    });
  });

  test('for the subscriber who gave it, and not for others who send the same text', async () => {
    const host = await api.startTable();
    const operation = `subscription ($flag: Boolean = true) {
      rolled(afterSequence: 0) { dice { sides face @include(if: $flag) } }
    }`;
    const all = [{}, { flag: null }, { flag: false }].map((variables) =>
      host.subscribe(variables, { operation }),
    );
    // The second roll finds them all listening, and so able to share a response.
    for (const count of [1, 2]) {
      await host.ok('mutation { rollNotation(notation: "1d1") { id } }');
      await until(() => all.every(({ results }) => results.length === count));
    }
    expect(all.map(({ results }) => outcomeOf(results[1]))).toEqual([
      { data: { rolled: { dice: [{ sides: 1, face: 1 }] } } },
      { data: null, paths: [['rolled', 'dice', 0]] },
      { data: { rolled: { dice: [{ sides: 1 }] } } },
    ]);
  });

  test('in a list that is too long for one slice', async () => {
    const query = `query ($flag: Boolean = true) {
      odds(notation: "1d1000") { outcomes { total @skip(if: $flag) } }
    }`;
    expect(outcomeOf(await api.send(query, { flag: null }))).toEqual({
      data: { odds: null },
      paths: [['odds', 'outcomes', 0]],
    });
  });
});
