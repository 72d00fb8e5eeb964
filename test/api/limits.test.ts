import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import * as op from '../generated/graphql';
import { times, upTo } from '../support/scratch';
import { serve } from '../support/server';

let api;
beforeAll(async () => (api = await serve()));
afterEach(async () => expect(await api.ok('{ __typename }')).toBe('Query'));

const aliases = (count, field, prefix = 'a') =>
  upTo(count)
    .map((at) => `${prefix}${at}: ${field}`)
    .join(' ');
const limit = (named) => ({ code: 'LIMIT_EXCEEDED', message: expect.stringContaining(named) });
const nested = (depth) => {
  const path = ['viewer', ...Array(9).fill(['table', 'seats']).flat()].slice(0, depth - 1);
  return `{ ${path.join(' { ')} { id ${'}'.repeat(depth)}`;
};

describe('on arguments', () => {
  const list = (length, item) => ({
    sides: length,
    [typeof item === 'string' ? 'faceNames' : 'probabilities']: Array(length).fill(item),
  });
  test.each([
    ['sides', op.CreateDieDocument, (sides) => ({ sides }), 1_000_000],
    ["a factory's sides", op.CreateFactoryDocument, (sides) => ({ sides }), 1_000_000],
    ["a roller's sides", op.CreateRollerDocument, (sides) => ({ sides }), 1_000_000],
    ['dice', op.CreateRollerDocument, (numberOfDice) => ({ numberOfDice }), 10_000],
    ['probabilities', op.CreateDieDocument, (length) => list(length, 1), 10_000],
    ['face names', op.CreateDieDocument, (length) => list(length, 'x'), 10_000],
    ['a weight', op.CreateDieDocument, (weight) => list(2, weight), 2_147_483_647],
    ['a name', op.CreateDieDocument, (length) => ({ name: '🎲'.repeat(length) }), 100],
    ['a face name', op.CreateDieDocument, (length) => list(2, 'x'.repeat(length)), 1_000],
    ["a table's name", op.CreateTableDocument, (length) => ({ name: 'x'.repeat(length) }), 100],
    ['a note', op.RollNotationDocument, (length) => ({ note: 'x'.repeat(length) }), 1_000],
    ['a key', op.RollNotationDocument, (length) => ({ key: '🎲'.repeat(length) }), 255],
    ['a key of ASCII', op.RollNotationDocument, (length) => ({ key: 'k'.repeat(length) }), 255],
    [
      'notation',
      op.RollNotationDocument,
      (length) => ({ notation: 'd6#'.padEnd(length, 'x') }),
      1_000,
    ],
    ['trials', op.SimulateDocument, (trials) => ({ trials }), 10_000_000],
  ])('%s', async (_, operation, variablesOf, most) => {
    expect(await api.ok(operation, variablesOf(most))).toBeTruthy();
    expect(await api.refused(operation, variablesOf(most + 1))).toMatchObject(
      limit(most.toLocaleString('en-US')),
    );
  });

  test('a list that is far too long is refused by its length, whatever is in it', async () => {
    const { errors } = await api.send(
      `mutation ($list: [WholeNumber!]) { ${aliases(100, 'createDie(probabilities: $list) { id }')} }`,
      { list: Array(300_000).fill(-1) },
    );
    expect(errors.map(({ message }) => message)).toEqual(
      Array(100).fill('a die may have at most 10,000 probabilities'),
    );
    const { id } = await api.ok(op.CreateRollerDocument);
    const hold = Array(300_000).fill(1);
    expect(await api.refused(op.RollRollerDocument, { id, hold })).toMatchObject(limit('10,000'));
  });

  test("a roller's total fits an Int", async () => {
    expect(
      await api.refused(op.CreateRollerDocument, { numberOfDice: 2148, sides: 1e6 }),
    ).toMatchObject(limit('2,147,483,647'));
  });

  test('odds have at most 100,000 totals', async () => {
    const { id } = await api.ok(op.CreateDieDocument, { sides: 100_001 });
    expect(await api.refused(`{ die(id: "${id}") { odds { mean } } }`)).toMatchObject(
      limit('100,000'),
    );
  });
});

describe('on a request', () => {
  const doubling = upTo(30)
    .map((at) => `fragment F${at} on __Type { ...F${at + 1} ...F${at + 1} }`)
    .join(' ');
  test.each([
    ['1 MiB', `{ __typename } #${'x'.repeat(2 ** 20)}`],
    ['10,000 tokens', `{ viewer { ${aliases(3400, 'id')} } }`],
    ['15 deep', nested(16)],
    [
      '15 deep',
      `{ viewer { ...F } } fragment F on Seat ${nested(16).slice('{ viewer '.length, -1)}`,
    ],
    ['15 deep', `{ die(id: ${'['.repeat(4000)}${']'.repeat(4000)}) { id } }`],
    ['100 root fields', `{ ${aliases(101, '__typename')} }`],
    [
      '100 root fields',
      `{ ${aliases(50, '__typename')} ...F } fragment F on Query { ${aliases(51, '__typename', 'b')} }`,
    ],
    ['100 times', `{ viewer { ${'id '.repeat(9000)} } }`],
    ['10,000 tokens', `{ __type(name: "Die") { ...F1 } } ${doubling}`],
    [
      '500,000 values',
      `{ __schema { types { ${aliases(300, 'fields { ...F }')} } } } fragment F on __Field { ${aliases(25, 'description')} }`,
    ],
    [
      'introspection 50,000 values',
      `${upTo(300).map((at) => `query Q${at} { ...F }`)} fragment F on Query { __schema { types { fields { name } } } }`,
    ],
  ])('%s (case %#)', async (named, query) => {
    expect(await api.refused(query)).toEqual(limit(named));
  });

  test('the limits themselves, and introspection, pass', async () => {
    expect(await api.ok(nested(15))).toBeNull();
    expect(await api.ok(`{ ${aliases(100, '__typename')} }`)).toBe('Query');
    const { data } = await api.send(
      getIntrospectionQuery({ inputValueDeprecation: true, specifiedByUrl: true }),
    );
    expect(buildClientSchema(data).getType('Factory')).toBeDefined();
  });

  test('variables may not nest without end', async () => {
    const bound = '['.repeat(100_000) + ']'.repeat(100_000);
    const query = 'mutation ($bound: WholeNumber) { createDie(upperBound: $bound) { id } }';
    const response = await fetch(api.url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: `{ "query": "${query}", "variables": { "bound": ${bound} } }`,
    });
    expect((await response.json()).errors[0].message).toContain('15 deep');
  });

  test.each([
    ['', `query=${nested(16)}`],
    [', with a broken escape', `query=${encodeURIComponent(`${nested(16)} #`)}%FF`],
    [', on variables', `query={__typename}&variables={"a":${'['.repeat(20)}${']'.repeat(20)}}`],
  ])('they hold for GET too%s', async (_, search) => {
    const response = await fetch(`${api.url}?${search}`);
    expect((await response.json()).errors[0].extensions.code).toBe('LIMIT_EXCEEDED');
  });

  test('a cycle of fragments is a validation error', async () => {
    expect((await api.refused('{ ...A } fragment A on Query { ...A }')).code).toBe(
      'GRAPHQL_VALIDATION_FAILED',
    );
  });
});

describe('on an answer', () => {
  test.each([
    ['values', `dice { ${aliases(60, 'face')} }`],
    ['type names', `dice { ${aliases(60, '__typename')} }`],
    ['long keys', `dice { ${'k'.repeat(2000)}: face }`],
    ['long texts', aliases(600, 'breakdown')],
  ])(
    'too many %s: the mutation stands, those before keep their results, and none after runs',
    async (_, fields) => {
      const host = await api.startTable();
      const query = (notation) => `mutation {
      before: rollNotation(notation: "1d6") { sequence }
      large: rollNotation(notation: "${notation}") { ${fields} }
      after: rollNotation(notation: "1d6") { sequence }
    }`;
      const { data, errors } = await host.send(query('10000d6'));
      expect(data).toEqual({ before: { sequence: 1 }, large: null, after: null });
      expect(errors).toMatchObject([
        {
          path: ['large'],
          message: expect.stringContaining('stands'),
          extensions: { code: 'LIMIT_EXCEEDED' },
        },
        { path: ['after'], message: expect.stringContaining('not run') },
      ]);
      // The same request passes where the data is small.
      expect((await host.send(query('2d6'))).data.after).toEqual({ sequence: 5 });
    },
  );

  test('nesting cannot multiply it', async () => {
    const host = await api.startTable();
    await times(20, () => host.invite());
    expect(await host.send(nested(15))).toMatchObject({
      data: { viewer: null },
      errors: [{ extensions: { code: 'LIMIT_EXCEEDED' } }],
    });
  });

  test('errors count towards it', async () => {
    const host = await api.startTable();
    await times(10, () => host.ok(op.CreateRollerDocument));
    const { errors } = await host.send(
      `{ viewer { table { diceRollers { ${aliases(1000, 'dieValue(dieNumber: 1)')} } } } }`,
    );
    expect(errors).toMatchObject([{ extensions: { code: 'LIMIT_EXCEEDED' } }]);
  });

  test('a field with a query of its own counts for a hundred', async () => {
    const host = await api.startTable();
    await times(20, async () => host.ok(op.RollDieDocument, await host.ok(op.CreateDieDocument)));
    const query = `{ viewer { table { dice { ${aliases(600, 'rolls { totalCount }')} } } } }`;
    expect(await host.refused(query)).toEqual(limit('500,000 values'));
  });

  test('nested pages are refused before they reach the limit on reading', async () => {
    const die = await api.ok(op.CreateDieDocument);
    await api.ok(`mutation { ${aliases(100, `rollDie(id: "${die.id}") { id }`)} }`);
    const pages = `${'rolls(last: 100) { nodes { die { '.repeat(3)} id ${'}'.repeat(9)}`;
    expect(await api.refused(`{ die(id: "${die.id}") { ${pages} } }`)).toEqual(
      limit('500,000 values'),
    );
  });

  test('long lists are read only for the fields that need them', async () => {
    const host = await api.startTable();
    const faceNames = upTo(10_000).map((face) => `${face}`.padEnd(90, '.'));
    const probabilities = faceNames.map((_, at) => (at === 6 ? 1 : 0));
    const die = await host.ok(op.CreateDieDocument, { faceNames, probabilities });
    expect((await host.ok(op.RollDieDocument, die)).dice[0].faceName).toBe(faceNames[6]);

    const many = (fields) => `{ viewer { table { ${aliases(200, `dice { ${fields} }`)} } } }`;
    expect((await host.ok(many('id dots'))).table.a200).toEqual([{ id: die.id, dots: 7 }]);
    expect(await host.refused(many('faceName'))).toEqual(limit('from storage'));
    expect(await host.ok(op.GetDieDocument, die)).toMatchObject({
      ...{ faceNames, probabilities, faceName: faceNames[6], isFair: false },
    });
    expect(await host.ok(`{ die(id: "${die.id}") { odds { mean } } }`)).toEqual({
      odds: { mean: 7 },
    });
  });

  test('a small answer cannot read without end', async () => {
    const { id } = await api.ok(op.CreateRollerDocument, { numberOfDice: 10_000, sides: 200_000 });
    await api.ok(op.RollRollerDocument, { id });
    const query = `{ diceRoller(id: "${id}") { ${aliases(1000, 'rolls { nodes { total } }')} } }`;
    expect(await api.refused(query)).toEqual(limit('from storage'));
  });
});

describe('on a client', () => {
  const from = async (server, address) =>
    (await server.send('{ __typename }', {}, { headers: { 'x-forwarded-for': address } })).status;

  test('past the rate, a GraphQL error says when to return, and the health checks still answer', async () => {
    const strict = await serve({ rateLimit: '2' });
    expect([await from(strict, '192.0.2.1'), await from(strict, '192.0.2.2')]).toEqual([200, 200]);
    const response = await fetch(strict.url, {
      method: 'POST',
      headers: { origin: 'http://localhost:3000' },
    });
    expect([response.status, (await response.json()).errors[0].extensions.code]).toEqual([
      429,
      'RATE_LIMITED',
    ]);
    expect(Number(response.headers.get('retry-after'))).toBeGreaterThan(0);
    expect(response.headers.get('access-control-allow-origin')).toBe('http://localhost:3000');
    expect((await fetch(new URL('/readyz', strict.url))).status).toBe(200);
  });

  test('behind a trusted proxy each client has its own allowance, and cannot claim another address', async () => {
    const proxied = await serve({ rateLimit: '1', trustProxy: 'true' });
    expect([await from(proxied, '192.0.2.1'), await from(proxied, '192.0.2.2')]).toEqual([
      200, 200,
    ]);
    expect(await from(proxied, '192.0.2.3, 192.0.2.1')).toBe(429);
  });

  test.each([
    ['192.0.2.1:5001', '192.0.2.1:5002', '192.0.2.2:5001'],
    ['[2001:db8::1]:5001', '[2001:db8::2]', '[2001:db8:1::1]:5001'],
    ['192.0.2.1:1, 10.0.0.1:443', '192.0.2.1', '192.0.2.2:1, 10.0.0.1:443'],
  ])('a proxy may add the port: %s is the client %s, but not %s', async (first, same, other) => {
    const proxied = await serve({ rateLimit: '1', trustProxy: 'on' });
    const statuses = [
      await from(proxied, first),
      await from(proxied, same),
      await from(proxied, other),
    ];
    expect(statuses).toEqual([200, 429, 200]);
  });

  test('a rate of 0 is no limit', async () => {
    expect(await from(await serve({ rateLimit: '0' }), '192.0.2.1')).toBe(200);
  });
});
