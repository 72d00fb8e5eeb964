import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import * as core from '../../src/core';
import * as op from '../generated/graphql';
import { ROOT, run } from '../support/command';
import { blocksOf } from '../support/docs';
import { mutateMany } from '../support/plain-client';
import { atEnd, scratchDirectory, until, upTo } from '../support/scratch';
import { serve } from '../support/server';
import { logOf } from '../support/table-log';

let api, host, spectator, directory, file;

beforeAll(async () => {
  api = await serve();
  host = await api.startTable();
  spectator = await host.invite('SPECTATOR');
  await host.ok(op.ThrowDocument);
  await host.ok(op.ThrowDocument, { hidden: true, note: 'the trap' });
});

beforeEach(() => {
  directory = scratchDirectory();
  file = join(directory, 'log.json');
  writeFileSync(file, 'earlier');
  chmodSync(file, 0o644);
});

const exportAs = ({ token }, { to = file, url = api.url } = {}) =>
  run(['export', '--url', url, to], { DICE_TOKEN: token });
const read = (path = file) => JSON.parse(readFileSync(path, 'utf8'));
const modeOf = (path) => statSync(path).mode & 0o777;

function expectUntouched() {
  expect(readdirSync(directory)).toEqual(['log.json']);
  expect(readFileSync(file, 'utf8')).toBe('earlier');
}

/** Passes requests on to the server and compresses its answers, but gives each request for rolls to `interfere` first. */
async function proxy(interfere, seat = spectator) {
  const server = createServer(async (request, response) => {
    const { query, variables } = await json(request);
    if (query.includes('entries') && interfere(response, variables)) return;
    const answer = JSON.stringify(await seat.send(query, variables));
    response.setHeader('content-encoding', 'gzip').end(gzipSync(answer));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  atEnd(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/graphql`;
}

const refusal = (code) =>
  JSON.stringify({ errors: [{ message: 'not now', extensions: { code } }] });

test('it writes what fetchLog gives, with the secrets before the rolls, and nothing hidden', async () => {
  expect(await exportAs(spectator)).toEqual({
    status: 0,
    stdout: `Wrote 2 rolls to ${file}\n`,
    stderr: '',
  });
  expect(read()).toEqual(await logOf(spectator));
  expect(Object.keys(read()).slice(-3)).toEqual(['secrets', 'fills', 'rolls']);
  expect(readFileSync(file, 'utf8')).not.toContain('the trap');
});

test("the library page's program fetches and verifies the log", async () => {
  const program = blocksOf('docs/library.md', 'ts')
    .at(-1)
    .replace(/^import (.*) from .*/, 'const $1 = core;');
  const { logHash } = (await host.entries()).at(-1);
  const given = { core, url: api.url, token: spectator.token, lastHashSeen: logHash };
  const body = `return (async () => { ${program}; return verification; })()`;
  expect(await new Function(...Object.keys(given), body)(...Object.values(given))).toMatchObject({
    isValid: true,
    hidden: 1,
    pinnedThrough: 2,
  });
});

test('the largest rolls, and the longest labels and face names, export and verify', async () => {
  const own = await api.startTable();
  await own.ok(`mutation { rollNotation(notation: "1000d6[${'🎲'.repeat(990)}]") { id } }`);
  await own.ok('mutation { rollNotation(notation: "10000d6") { id } }');
  const { id } = await own.ok(
    'mutation ($names: [String!]) { createDiceRoller(numberOfDice: 500, sides: 2, faceNames: $names) { id } }',
    { names: ['\u0001'.repeat(1000), '\u0002'.repeat(1000)] },
  );
  await own.ok(`mutation { rollDiceRoller(id: "${id}") { id } }`);
  await own.ok(op.RevealSecretDocument);
  expect((await exportAs(own)).status).toBe(0);
  expect(core.verifyLog(read())).toMatchObject({ verdict: 'verified', verified: 3 });
});

test('pages that large rolls cut short leave no gap, and no roll twice', async () => {
  const own = await api.startTable();
  await mutateMany(own, 300, 'rollNotation(notation: "1d6") { id }');
  // As a server does when its answer is full, but sooner.
  const log = await core.fetchLog(({ query, variables }) =>
    own.send(query, { ...variables, first: variables.first && Math.min(variables.first, 37) }),
  );
  expect(log.rolls.map(({ sequence }) => sequence)).toEqual(upTo(300));
});

test('a refusal ends the command, though a later page is waiting for a busy server', async () => {
  const own = await api.startTable();
  await mutateMany(own, 200, 'rollNotation(notation: "1d6") { id }');
  const url = await proxy(
    (response, { after }) =>
      after > 0
        ? response.writeHead(503, { 'retry-after': '300' }).end()
        : response.end(refusal('FORBIDDEN')),
    own,
  );
  expect((await exportAs(own, { url })).status).toBe(1);
  expectUntouched();
});

test.each([
  ['is older', { errors: [{ message: 'Cannot query field "keptOut" on type "Fill".' }] }],
  ['reissueToken', { data: { viewer: null } }],
])('fetchLog says "%s" when that is the way on', (advice, answer) =>
  expect(core.fetchLog(async () => answer)).rejects.toThrow(advice),
);

test('an empty table has a log, which proves nothing', async () => {
  await exportAs(await api.startTable());
  expect(await run(['verify', file])).toMatchObject({
    status: 2,
    stdout: expect.stringContaining('0 rolls'),
  });
});

test('only its owner can read a new file, or one that shows a hidden roll', async () => {
  await exportAs(spectator, { to: `${file}.new` });
  expect(modeOf(`${file}.new`)).toBe(0o600);
  await exportAs(spectator);
  expect(modeOf(file)).toBe(0o644);
  expect((await exportAs(host)).stdout).toContain('1 roll hidden from other seats');
  expect(modeOf(file)).toBe(0o600);
});

test.each(['log.json', 'not-yet.json'])('it writes through symbolic links to %s', async (name) => {
  mkdirSync(join(directory, 'links'));
  const [first, second] = ['first', 'second'].map((link) => join(directory, 'links', link));
  symlinkSync(second, first);
  symlinkSync(`../${name}`, second);
  await exportAs(spectator, { to: first });
  expect([first, second].map((link) => lstatSync(link).isSymbolicLink())).toEqual([true, true]);
  expect(read(join(directory, name)).rollCount).toBe(2);
});

test('it writes into a pipe', () => {
  const script =
    '"$0" dist/cli.js export --url "$1" /dev/stdout | "$0" dist/cli.js verify /dev/stdin';
  const env = { DICE_TOKEN: spectator.token };
  return expect(
    promisify(execFile)('/bin/sh', ['-c', script, process.execPath, api.url], { cwd: ROOT, env }),
  ).rejects.toMatchObject({ code: 2, stdout: expect.stringContaining('1 still hidden') });
});

test('it waits, and goes on, while the server limits the rate or is unavailable', async () => {
  const faults = [
    (response) => response.writeHead(200, { 'retry-after': '0.01' }).end(refusal('UNAVAILABLE')),
    (response) => response.writeHead(429, { 'retry-after': '0.01' }).end(refusal('RATE_LIMITED')),
    (response) => response.writeHead(503, { 'retry-after': '0.01' }).end('<h1>Busy</h1>'),
  ];
  const url = await proxy((response) => faults.shift()?.(response));
  expect(await exportAs(spectator, { url })).toMatchObject({
    status: 0,
    stderr: 'The server is busy: trying again in 0.01 seconds.\n'.repeat(3),
  });
  expect(read()).toEqual(await logOf(spectator));
});

test.each([
  [
    'stays busy',
    'HTTP 503',
    (response) => response.writeHead(503, { 'retry-after': '0.01' }).end(),
  ],
  ['refuses', 'not now', (response) => response.end(refusal('UNAUTHENTICATED'))],
  ['redirects', 'HTTP 308: check --url', (response) => response.writeHead(308).end()],
  [
    'breaks off',
    'cannot reach',
    (response) => response.write('{', () => response.destroy()) || true,
  ],
  ['hangs up', 'cannot reach', (response) => response.destroy()],
])(
  'when the server %s halfway, it says "%s" and leaves the earlier file',
  async (_, named, fault) => {
    expect(await exportAs(spectator, { url: await proxy(fault) })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(named),
    });
    expectUntouched();
  },
);

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
  '%s halfway leaves only the earlier file',
  async (signal) => {
    const url = await proxy(() => true);
    const child = spawn(process.execPath, ['dist/cli.js', 'export', '--url', url, file], {
      cwd: ROOT,
      env: { DICE_TOKEN: spectator.token },
    });
    await until(() => readdirSync(directory).some((name) => name.endsWith('.partial')));
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([null, signal]);
    expectUntouched();
  },
);

test.each([
  [undefined, 'DICE_TOKEN'],
  ['seat_wrong', 'token is unknown'],
])('with the token %s it fails, and leaves the earlier file', async (token, named) => {
  expect(await exportAs({ token })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(named),
  });
  expectUntouched();
});

test.each([
  ['missing/log.json', 'ENOENT'],
  ['log.json/log.json', 'ENOTDIR'],
  ['.', 'EISDIR'],
])('it cannot write to %s, and names the path that was asked for', async (path, code) => {
  const to = join(directory, path);
  const { status, stderr } = await exportAs(host, { to });
  expect([status, stderr]).toEqual([1, `graphql-dice: cannot write ${to}: ${code}\n`]);
});

test.each([
  ['HOST', 'PLAYER'],
  ['PLAYER', 'HOST'],
])('a %s who is renamed and made a %s between two pages gets a valid log', async (role, next) => {
  const own = await api.startTable();
  const exporter = await own.invite(role, 'Ann');
  const items = [{ name: 'tile', count: 20 }];
  const bag = await own.ok(op.CreateBagDocument, { items });
  const cup = await own.ok(op.CreateCupDocument, { sides: 6 });
  for (let turn = 0; turn < 3; turn++) {
    await own.ok(op.DrawDocument, { id: bag.id, hidden: true });
    await own.ok(op.ThrowRollerDocument, { id: cup.id, hidden: true, hold: turn ? [1] : [] });
    await own.ok(op.DrawDocument, { id: bag.id, forSeatId: exporter.seat.id });
  }
  await own.ok(op.RevealSecretDocument);

  const log = await core.fetchLog(async ({ query, variables }) => {
    if (variables.after === 3) {
      await own.ok(`mutation { updateSeat(id: "${own.seat.id}", name: "Cy") { id } }`);
      await own.ok(
        `mutation { updateSeat(id: "${exporter.seat.id}", name: "Bo", role: ${next}) { id } }`,
      );
    }
    return exporter.send(query, { ...variables, first: variables.first && 3 });
  });
  expect(log.rolls.map(({ sequence }) => sequence)).toEqual(upTo(9));
  expect(log.rolls[8]).toMatchObject({ seat: { name: 'Ann' }, rolledBy: { name: own.seat.name } });
  expect(core.verifyLog(log)).toMatchObject({ problems: [], hidden: role === 'HOST' ? 4 : 2 });
});
