import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';
import WebSocket from 'ws';
import * as core from '../../src/core';
import * as op from '../generated/graphql';
import { ROOT, run, spawnServer } from '../support/command';
import { newProject, packed, runIn, runWithNoCompiler } from '../support/install';

jest.setTimeout(300_000);

const ROLLED = 'subscription ($after: Int) { rolled(afterSequence: $after) { sequence total } }';
const SEEDED = core.rollNotation('20d100', { random: core.seededRandom('a') }).total;

let project, options;
beforeAll(async () => {
  project = newProject();
  runWithNoCompiler(project, `npm install ${packed('run', 'pack:core', '--')}`);

  const host = await (await spawnServer({ DICE_DATABASE: ':memory:' })).startTable();
  await host.ok(op.ThrowDocument, { notation: '5d1' });
  await host.ok(op.RevealSecretDocument);
  await run(['export', '--url', host.url, join(project, 'log.json')], { DICE_TOKEN: host.token });
  options = JSON.stringify({ url: host.url, token: host.token, query: ROLLED, after: 0 });
});

const NAMES = '{ odds, rollNotation, seededRandom, verifyLog }';
const IMPORTS = `
  import ${NAMES} from 'graphql-dice-core';
  import { follow } from 'graphql-dice-core/client';`;
const REQUIRES = `
  const ${NAMES} = require('graphql-dice-core');
  const { follow } = require('graphql-dice-core/client');`;

const program = () => `
  const done = (async () => {
    const log = ${readFileSync(join(project, 'log.json'), 'utf8')};
    const { total } = rollNotation('20d100', { random: seededRandom('a') });
    for await (const { rolled } of follow(${options})) {
      console.log([odds('2d6').mean, total, verifyLog(log).verdict, rolled.total].join());
      break;
    }
  })();`;
const OUTPUT = `7,${SEEDED},verified,5`;

function runFile(name) {
  // Node.js 20 has no WebSocket of its own.
  const setUp = `globalThis.WebSocket ??= require(${JSON.stringify(require.resolve('ws'))})`;
  writeFileSync(join(project, 'set-up.cjs'), setUp);
  return runIn(project, process.execPath, '--require', './set-up.cjs', name).trim();
}

test('it installs one package, of under 2 MB, with no native code and none of the server', () => {
  const lock = JSON.parse(readFileSync(join(project, 'package-lock.json'), 'utf8'));
  expect(Object.keys(lock.packages).slice(1)).toEqual(['node_modules/graphql-dice-core']);
  const folder = join(project, 'node_modules');
  expect(readdirSync(join(folder, 'graphql-dice-core/dist'))).toEqual(['client', 'core']);
  const files = readdirSync(folder, { recursive: true });
  expect(files.filter((file) => /\.(node|gyp|wasm)$/.test(file))).toEqual([]);
  const sizes = files.map((file) => statSync(join(folder, file))).filter((each) => each.isFile());
  expect(sizes.reduce((sum, { size }) => sum + size, 0)).toBeLessThan(2e6);
});

test.each([
  ['import', 'use.mjs', IMPORTS],
  ['require', 'use.cjs', REQUIRES],
])('it works from %s', (_, name, start) => {
  writeFileSync(join(project, name), start + program());
  expect(runFile(name)).toBe(OUTPUT);
});

test('it works from TypeScript, which has its types', () => {
  const misuse = '\n// @ts-expect-error\nconst text: string = odds("1d6").mean;';
  const files = ['typed.mts', 'typed.cts'];
  for (const name of files) writeFileSync(join(project, name), IMPORTS + misuse + program());
  const tsc = (...args) => runIn(project, join(ROOT, 'node_modules/.bin/tsc'), '--strict', ...args);
  tsc('--module', 'preserve', '--noEmit', 'typed.mts');
  tsc('--module', 'node20', ...files);
  expect([runFile('typed.mjs'), runFile('typed.cjs')]).toEqual([OUTPUT, OUTPUT]);
});

test("it works from a bundle, with only a browser's globals", async () => {
  const stdin = { contents: `${IMPORTS}${program()} report(done);`, resolveDir: project };
  const [{ text }] = buildSync({ stdin, bundle: true, write: false }).outputFiles;
  const globals = { AbortController, crypto, TextDecoder, TextEncoder, URL, WebSocket };
  const log = jest.fn();
  await new Promise((report) =>
    runInNewContext(text, { ...globals, setTimeout, clearTimeout, console: { log }, report }),
  );
  expect(log.mock.calls).toEqual([[OUTPUT]]);
});
