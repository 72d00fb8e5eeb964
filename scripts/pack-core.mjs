// Packs graphql-dice-core: the built core and client, with none of the server's dependencies.
// Its arguments go to `npm pack`.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';

const DEPENDENCIES = ['@noble/ciphers', '@noble/hashes'];

const main = JSON.parse(readFileSync('package.json', 'utf8'));
const core = main.exports['./core'];
const manifest = {
  name: `${main.name}-core`,
  version: main.version,
  description: 'Dice notation, exact odds, and following and verifying a graphql-dice table',
  keywords: main.keywords,
  license: main.license,
  type: main.type,
  main: core.node,
  types: core.types,
  exports: { '.': core, './client': main.exports['./client'], './package.json': './package.json' },
  imports: main.imports,
  engines: main.engines,
  dependencies: Object.fromEntries(DEPENDENCIES.map((name) => [name, main.dependencies[name]])),
};

/** graphql-ws would have npm install all of graphql, which its client does not use. */
function bundleClient(folder) {
  const notice = readFileSync('node_modules/graphql-ws/LICENSE.md', 'utf8');
  const { node, import: browser } = main.exports['./client'];
  for (const [file, format, platform] of [
    [node, 'cjs', 'node'],
    [browser, 'esm', 'neutral'],
  ]) {
    buildSync({
      entryPoints: ['src/client/index.ts'],
      outfile: join(folder, file),
      format,
      platform,
      bundle: true,
      footer: { js: `/*! This includes the client of graphql-ws.\n${notice}*/` },
    });
  }
}

const npm = process.env.npm_execpath;
// Standard output is left to `npm pack`, whose --json a program may be reading.
execFileSync(process.execPath, [npm, 'run', 'prepare'], { stdio: ['ignore', 2, 2] });

const folder = mkdtempSync(join(tmpdir(), `${manifest.name}-`));
try {
  const copy = (path, filter) => cpSync(path, join(folder, path), { recursive: true, filter });
  copy('LICENSE');
  copy('dist/core');
  copy('dist/client', (path) => !/\.m?js(\.map)?$/.test(path));
  bundleClient(folder);
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  const args = [npm, 'pack', folder, ...process.argv.slice(2)];
  const { status } = spawnSync(process.execPath, args, {
    cwd: process.env.INIT_CWD,
    stdio: 'inherit',
  });
  process.exitCode = status ?? 1;
} finally {
  rmSync(folder, { recursive: true });
}
