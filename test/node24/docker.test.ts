import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findSettingTexts } from '../../src/server/environment';
import { readSettings, SETTING_NAMES } from '../../src/server/settings';
import * as op from '../generated/graphql';
import { ROOT, spawnServer } from '../support/command';
import { buildImage, IS_ROOT } from '../support/dockerfile';
import { freePort, scratchDirectory } from '../support/scratch';

jest.setTimeout(600_000);

const KEY = 'the-api-key-of-tests';

describe("the image's steps and command", () => {
  let image, user;
  beforeAll(() => {
    image = buildImage();
    user = IS_ROOT ? { uid: image.uid, gid: image.gid } : {};
  });

  const environmentWith = (env) => ({ PATH: dirname(process.execPath), ...image.env, ...env });
  const runInImage = ([file, ...args], env) =>
    spawnSync(file, args, {
      ...user,
      cwd: image.cwd,
      env: environmentWith(env),
      encoding: 'utf8',
      timeout: 60_000,
    });

  test('refuse to start without a key', () => {
    const { status, stderr } = runInImage([...image.entrypoint, ...image.command]);
    expect([status, stderr]).toEqual([1, expect.stringContaining('DICE_API_KEY must be set')]);
  });

  test('serve as another user than root, are healthy, stop cleanly, and keep to the volume', async () => {
    expect([image.env.DICE_HOST, image.env.PORT]).toEqual(['0.0.0.0', image.port]);
    // With no container around it, the server stays on this machine.
    const env = { DICE_API_KEY: KEY, DICE_HOST: '127.0.0.1', PORT: String(await freePort()) };
    expect(image.command).toEqual(['serve']);
    const start = () =>
      spawnServer(environmentWith(env), { command: image.entrypoint, cwd: image.cwd, ...user });

    const first = await start();
    const host = await first.as(KEY).startTable();
    await host.ok(op.ThrowDocument, { notation: '5d1' });
    expect((await host.ok(op.SimulateDocument, { notation: '1d1', trials: 1e6 })).mean).toBe(1);
    expect(runInImage(image.healthCheck, env).status).toBe(0);
    expect(await first.kill('SIGTERM')).toBe(0);
    expect(runInImage(image.healthCheck, env).status).toBe(1);
    const lines = first.logged.join('').trim().split('\n');
    expect(lines.map((line) => JSON.parse(line).msg).at(-1)).toBe('stopped');

    expect(image.uid).toBeGreaterThan(0);
    expect(statSync(join(image.volume, 'dice.sqlite')).uid).toBeGreaterThan(0);
    await start();
    expect(await host.wholeLog()).toMatchObject([{ total: 5 }]);
  });

  test('leave out the tools of the build', () => {
    const has = (name) => existsSync(join(image.cwd, 'node_modules', name));
    expect(['fastify', 'typescript', 'better-sqlite3'].filter(has)).toEqual(['fastify']);
  });
});

describe('docker compose config', () => {
  /** In a folder whose .env has these lines. */
  function configWith(...lines) {
    const cwd = scratchDirectory();
    copyFileSync(join(ROOT, 'compose.yaml'), join(cwd, 'compose.yaml'));
    writeFileSync(join(cwd, '.env'), lines.join('\n'));
    const { PATH, HOME, DOCKER_CONFIG } = process.env;
    const options = { cwd, env: { PATH, HOME, DOCKER_CONFIG }, encoding: 'utf8' };
    return spawnSync('docker', ['compose', 'config', '--format', 'json'], options);
  }

  test.each([
    ['DICE_API_KEY', 'POSTGRES_PASSWORD=password'],
    ['POSTGRES_PASSWORD', `DICE_API_KEY=${KEY}`],
  ])('refuses to go on without %s', (missing, given) => {
    const { status, stderr } = configWith(given);
    expect([status, stderr]).toEqual([
      1,
      expect.stringContaining(`variable ${missing} is missing`),
    ]);
  });

  test("passes on the user's secrets, as settings that the server takes, and opens one port", () => {
    const { stdout } = configWith(
      `DICE_API_KEY=${KEY}`,
      'POSTGRES_PASSWORD=p@ss/word',
      'DICE_RATE_LIMIT=7',
    );
    const { dice, postgres } = JSON.parse(stdout).services;
    const variables = Object.fromEntries(
      Object.entries(dice.environment).filter(([, value]) => value !== null),
    );
    expect(readSettings(findSettingTexts(SETTING_NAMES, {}, variables, 'none'))).toMatchObject({
      apiKey: KEY,
      metricsKey: undefined,
      rateLimit: 7,
      database: `postgres://${postgres.environment.POSTGRES_USER}@postgres/dice`,
    });
    expect([variables.PGPASSWORD, postgres.environment.POSTGRES_PASSWORD]).toEqual([
      'p@ss/word',
      'p@ss/word',
    ]);
    expect([dice.ports, postgres.ports]).toMatchObject([
      [{ host_ip: '127.0.0.1', target: 4000 }],
      undefined,
    ]);
  });
});
