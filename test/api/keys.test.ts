import { randomUUID } from 'node:crypto';
import * as op from '../generated/graphql';
import { until } from '../support/scratch';
import { serve } from '../support/server';

const [OLD, NEW, METRICS] = ['old', 'new', 'metrics'].map((name) => `the-${name}-key-of-tests`);

describe('while the API key is being changed', () => {
  let before, during, after;
  beforeAll(async () => {
    before = await serve({ apiKey: OLD });
    const { database } = before;
    during = await serve({ database, apiKey: NEW, previousApiKey: OLD });
    after = await serve({ database, apiKey: NEW });
  });

  test('the previous key works until it is dropped, on a socket too', async () => {
    const host = await during.as(OLD).startTable();
    const { rolls } = during.as(OLD).actingAs(host.seat).subscribe({ after: 0 });
    await during.as(NEW).actingAs(host.seat).ok(op.ThrowDocument);
    await until(() => rolls.length === 1);
    expect((await after.as(OLD).refused(op.CreateDieDocument)).code).toBe('UNAUTHENTICATED');
  });

  test.each([
    'rollNotation(notation: "9d1000", idempotencyKey: $key) { id total }',
    'createDie(idempotencyKey: $key) { id }',
    'createTable(name: "Friday", idempotencyKey: $key) { seat { id } }',
  ])('a retry of %s gets the first answer, with either key on any instance', async (field) => {
    const callers = [before.as(OLD), during.as(OLD), during.as(NEW), after.as(NEW)];
    for (const [first, ...others] of [callers, callers.toReversed()]) {
      const request = [`mutation ($key: String) { ${field} }`, { key: randomUUID() }];
      const answer = await first.ok(...request);
      for (const other of others) expect(await other.ok(...request)).toEqual(answer);
    }
  });

  test("a seat's retry is one roll, and its token lasts", async () => {
    const host = await before.as(OLD).startTable();
    const roll = await before.as(OLD).actingAs(host.seat).ok(op.ThrowDocument, { key: 'once' });
    for (const caller of [after.as(NEW).actingAs(host.seat), host.at(after.url)]) {
      expect(await caller.ok(op.ThrowDocument, { key: 'once' })).toEqual(roll);
    }
  });
});

describe('/metrics', () => {
  const metricsFor = ({ url, token }) =>
    fetch(new URL('/metrics', url), { headers: token && { authorization: `Bearer ${token}` } });

  test.each([
    [{ apiKey: NEW }, [NEW]],
    [{ metricsKey: METRICS }, [METRICS]],
    [{ apiKey: NEW, previousApiKey: OLD, metricsKey: METRICS }, [OLD, NEW, METRICS]],
  ])('with %j, opens only to %j', async (keys, opening) => {
    const api = await serve(keys);
    const host = await api.as(keys.apiKey).startTable();
    for (const token of [undefined, host.token, OLD, NEW, METRICS]) {
      const { status, headers } = await metricsFor(api.as(token));
      expect([status, headers.has('www-authenticate')]).toEqual(
        opening.includes(token) ? [200, false] : [401, true],
      );
    }
  });

  test('its key opens nothing else, and may not be an API key', async () => {
    const api = await serve({ apiKey: NEW, metricsKey: METRICS });
    const { seat } = await api.as(NEW).startTable();
    for (const caller of [api.as(METRICS), api.as(METRICS).actingAs(seat)]) {
      expect((await caller.refused(op.CreateDieDocument)).code).toBe('UNAUTHENTICATED');
      expect((await caller.subscribe().ended).code).toBe('UNAUTHENTICATED');
    }
    await expect(serve({ apiKey: NEW, metricsKey: NEW })).rejects.toThrow('must differ');
  });
});
