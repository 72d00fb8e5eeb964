import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Client, fetchExchange } from '@urql/core';
import { buildSchema, isEnumType, isSpecifiedScalarType } from 'graphql';
import { auditServer } from 'graphql-http';
import * as op from '../generated/graphql';
import { ROOT, spawnServer } from '../support/command';
import { until } from '../support/scratch';
import { serve } from '../support/server';

let api;
beforeAll(async () => (api = await serve()));

const get = (path, headers, server = api) =>
  fetch(new URL(path, server.url), { headers, redirect: 'manual' });

test("graphql-http's audit finds no error", async () => {
  const results = await auditServer({ url: api.url });
  expect(results.length).toBeGreaterThan(50);
  expect(results.filter(({ status }) => status === 'error').map(({ name }) => name)).toEqual([]);
});

test('every type, field, argument and value is described', () => {
  const types = Object.values(
    buildSchema(readFileSync(`${ROOT}/schema.graphql`, 'utf8')).getTypeMap(),
  ).filter((type) => !type.name.startsWith('__') && !isSpecifiedScalarType(type));
  const fields = types.flatMap((type) => Object.values(type.getFields?.() ?? {}));
  const values = types.filter(isEnumType).flatMap((type) => type.getValues());
  const all = [...types, ...fields, ...values, ...fields.flatMap(({ args = [] }) => args)];
  expect(all.filter(({ description }) => !description).map(({ name }) => name)).toEqual([]);
});

test.each(['production', 'development'])(
  'with NODE_ENV=%s, Sandbox opens on an operation that works, and no stack trace leaves',
  async (NODE_ENV) => {
    const server = await spawnServer({ NODE_ENV, DICE_DATABASE: ':memory:' });
    const page = await (await get('/graphql', { accept: 'text/html' }, server)).text();
    expect(page).toContain('EmbeddedSandbox');
    expect(page).toContain('"runTelemetry":false');
    const operation = JSON.parse(page.match(/"document":(".*?[^\\]")/)[1]);
    expect((await server.ok(operation)).dice).toHaveLength(4);
    expect(await server.ok('{ __type(name: "Die") { name } }')).toEqual({ name: 'Die' });
    expect(Object.keys(await server.refused('{ nothing }'))).toEqual(['message', 'code']);
  },
);

test('/ leads to /graphql, and the health checks answer', async () => {
  expect((await get('/')).headers.get('location')).toBe('/graphql');
  expect([(await get('/healthz')).status, (await get('/readyz')).status]).toEqual([200, 200]);
});

test.each([
  ['broken JSON', '{"query":', 'BAD_REQUEST'],
  ['no body', '', 'BAD_REQUEST'],
  ['null', 'null', 'BAD_REQUEST'],
  ['a batch', '[{"query":"{ __typename }"}]', 'BAD_REQUEST'],
  ['a query that is no text', '{"query":7}', 'BAD_REQUEST'],
  ['a syntax error', '{"query":"{ \\"unfinished"}', 'GRAPHQL_PARSE_FAILED'],
  [
    'a persisted query',
    '{"extensions":{"persistedQuery":{"version":1,"sha256Hash":"0"}}}',
    'PERSISTED_QUERY_NOT_SUPPORTED',
  ],
  [
    'a null in place of a default',
    '{"query":"query ($id: ID = 1) { die(id: $id) { id } }","variables":{"id":null}}',
    'BAD_USER_INPUT',
  ],
])('%s gets a GraphQL error', async (_, body, code) => {
  const response = await fetch(api.url, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
  expect(response.status).toBeLessThan(500);
  expect((await response.json()).errors[0].extensions).toEqual({ code });
});

test.each([
  ['text/plain', 'application/json'],
  ['multipart/mixed', 'application/json'],
  ['application/json; charset=utf-16', 'application/json'],
  ['application/graphql-response+json;q=0', 'application/json'],
  ['application/json, application/graphql-response+json', 'application/json'],
  [
    'application/json;q=0.9, Application/GraphQL-Response+JSON',
    'application/graphql-response+json',
  ],
])('a roll with Accept: %s is answered in %s', async (accept, type) => {
  const response = await fetch(api.url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept },
    body: JSON.stringify({ query: 'mutation { rollNotation(notation: "2d1") { total } }' }),
  });
  expect(response.headers.get('content-type')).toBe(`${type}; charset=utf-8`);
  expect(await response.json()).toEqual({ data: { rollNotation: { total: 2 } } });
});

test('Apollo, at its pinned version, never parses a text that our limits refuse', async () => {
  expect(JSON.parse(readFileSync(`${ROOT}/package.json`)).dependencies['@apollo/server']).toMatch(
    /^\d/,
  );
  // Its parser would overflow the stack.
  expect((await api.refused('{ a '.repeat(50_000))).code).toBe('LIMIT_EXCEEDED');
});

test('curl --http2, which offers Upgrade: h2c as Java does, is served, twice on one connection', async () => {
  const post = [
    '--header',
    'content-type: application/json',
    '--data',
    '{"query":"{ __typename }"}',
  ];
  const { stdout, stderr } = await promisify(execFile)('curl', [
    ...['--http2', '--verbose', '--noproxy', '*', ...post, api.url, api.url],
  ]);
  expect(stderr).toMatch(/> Upgrade: h2c/i);
  expect(stdout).toBe('{"data":{"__typename":"Query"}}\n'.repeat(2));
});

test("urql's default, a GET with no content type, is served", async () => {
  const sent = [];
  const client = new Client({
    url: api.url,
    exchanges: [fetchExchange],
    fetch: (url, request) => (sent.push(request), fetch(url, request)),
  });
  const { data } = await client.query('{ odds(notation: "2d6") { mean } }').toPromise();
  expect(data.odds.mean).toBe(7);
  expect([sent[0].method, sent[0].headers['content-type']]).toEqual(['GET', undefined]);
});

test.each([
  [{ origin: 'http://localhost:5173', 'sec-fetch-site': 'cross-site' }, 200],
  [{ 'sec-fetch-site': 'same-origin' }, 200],
  [{ origin: 'https://other.example' }, 403],
  [{ origin: 'null' }, 403],
  [{ 'sec-fetch-site': 'cross-site' }, 403],
])('a GET with %j gets %d', async (headers, status) => {
  expect((await get('/graphql?query={__typename}', headers)).status).toBe(status);
});

test('a link from another site opens Sandbox, and no GET can roll', async () => {
  const link = { accept: 'text/html', 'sec-fetch-site': 'cross-site' };
  expect((await get('/graphql', link)).status).toBe(200);
  expect((await get('/graphql?query=mutation{createDie{id}}')).status).toBe(405);
});

test('a form on another site cannot roll', async () => {
  const body = JSON.stringify({ query: 'mutation { createDie { id } }' });
  expect(
    (await fetch(api.url, { method: 'POST', headers: { 'content-type': 'text/plain' }, body }))
      .status,
  ).toBe(415);
});

test.each(['text/plain', 'application/graphql', 'application/x-www-form-urlencoded', undefined])(
  'a body of the type %s gets 415, and the type to use',
  async (type) => {
    const body = new Blob(['{ __typename }'], { type });
    const response = await fetch(api.url, { method: 'POST', body });
    expect(response.status).toBe(415);
    expect((await response.json()).errors[0].message).toContain('application/json');
  },
);

test.each(['PUT', 'PATCH', 'DELETE', 'OPTIONS', 'HEAD'])(
  '%s gets 405, and Allow',
  async (method) => {
    const { status, headers } = await fetch(api.url, {
      method,
      body: method === 'PUT' ? '{' : null,
    });
    expect([status, headers.get('allow')]).toEqual([405, 'GET, POST']);
  },
);

test('empty parameters of a GET are as if absent, and others are read', async () => {
  const query = 'query=query Odds($n: String! = "1d1") { odds(notation: $n) { mean } }';
  const meanWith = async (more) =>
    (await (await get(`/graphql?${query}&${more}`)).json()).data.odds.mean;
  expect(await meanWith('variables=&extensions=&operationName=')).toBe(1);
  expect(await meanWith('variables=null&extensions=null')).toBe(1);
  expect(await meanWith('variables={"n":"1d1%2B2"}&extensions&operationName=Odds')).toBe(3);
});

test('a 401 says how to authenticate, and Sandbox opens whatever a proxy sends', async () => {
  const { status, headers } = await get('/graphql?query={__typename}', {
    authorization: 'Bearer wrong',
  });
  expect([status, headers.get('www-authenticate')]).toEqual([401, 'Bearer realm="graphql-dice"']);
  expect((await get('/graphql', { accept: 'text/html', authorization: 'Basic YTpi' })).status).toBe(
    200,
  );
});

test.each([
  [undefined, 'http://localhost:5173', true],
  [undefined, 'http://127.0.0.1', true],
  [undefined, 'https://studio.apollographql.com', true],
  [undefined, 'http://localhost.example', false],
  ['https://Game.example/, capacitor://localhost', 'https://game.example', true],
  ['https://game.example capacitor://localhost', 'capacitor://localhost', true],
  ['https://game.example', 'http://localhost:5173', false],
  ['*', 'https://any.example', true],
])('with the origins %j, %s is allowed: %s', async (corsOrigins, origin, isAllowed) => {
  const { headers } = await fetch((await serve({ corsOrigins })).url, {
    method: 'OPTIONS',
    headers: {
      origin,
      'access-control-request-method': 'POST',
      'access-control-request-headers': 'authorization',
    },
  });
  expect(headers.get('access-control-allow-origin')).toBe(isAllowed ? origin : null);
});

test('a connection that has sent nothing is closed at shutdown, before those in use', async () => {
  const own = await serve();
  const [unused, inUse] = [0, 1].map(() => connect(new URL(own.url).port, '127.0.0.1'));
  inUse.write('GET /healthz HTTP/1.1\r\nhost: localhost\r\n');
  await own.ok('{ __typename }');
  const closing = own.close();
  await once(unused, 'close');
  inUse.write('\r\n');
  expect(String(await once(inUse, 'data'))).toContain('200 OK');
  await closing;
});

describe('/metrics', () => {
  test("counts new rolls and errors, and holds none of a caller's text", async () => {
    const own = await serve();
    const { id } = await own.ok(op.CreateDieDocument);
    for (const key of ['a', 'a', 'b']) await own.ok(op.RollDieDocument, { id, key });
    await own.refused('query Canary { canary }');
    await get('/canary', {}, own);

    const text = await (await get('/metrics', {}, own)).text();
    expect(text).toContain('dice_rolls_total{kind="die"} 2');
    expect(text).toContain('dice_errors_total{code="GRAPHQL_VALIDATION_FAILED"} 1');
    expect(text).toContain('dice_request_duration_seconds_count{status="200"} 4');
    expect(text).not.toMatch(/canary/i);
  });

  test('a scrape straight after another reports a lag that can be true', async () => {
    const texts = await Promise.all([1, 2, 3].map(async () => (await get('/metrics')).text()));
    const figures = [...texts.join('').matchAll(/^nodejs_eventloop_lag_\w+_seconds (.*)$/gm)];
    expect(figures).toHaveLength(3 * 7);
    expect(figures.filter(([, seconds]) => !(seconds >= 0 && seconds < 60))).toEqual([]);
  });

  test('an idle event loop is not reported as lagging by the time between samples', async () => {
    const figureIn = (text, name) =>
      Number(new RegExp(`^nodejs_eventloop_lag_${name}_seconds (.*)$`, 'm').exec(text)[1]);
    let text;
    await until(async () => {
      await setTimeout(200);
      text = await (await get('/metrics')).text();
      return figureIn(text, 'stddev') > 0 && figureIn(text, 'p50') < 0.005;
    });
    expect(figureIn(text, 'max')).toBeGreaterThanOrEqual(figureIn(text, 'min'));
  });
});
