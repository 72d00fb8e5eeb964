// Packs graphql-dice-core: the built core and client, with no dependencies.
// Its arguments go to `npm pack`.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';

const main = JSON.parse(readFileSync('package.json', 'utf8'));
const { './core': core, './client': client } = main.exports;
const manifest = {
  name: `${main.name}-core`,
  version: main.version,
  description: 'Dice notation, exact odds, and following and verifying a graphql-dice table',
  keywords: main.keywords,
  license: main.license,
  type: main.type,
  main: core.node,
  types: core.types,
  exports: { '.': core, './client': client, './package.json': './package.json' },
  imports: main.imports,
  engines: main.engines,
};

const WS_LICENSES = ['graphql-ws/LICENSE.md'];
const NOBLE_LICENSES = ['@noble/ciphers/LICENSE', '@noble/hashes/LICENSE'];

/**
 * The files that are bundled afresh, with what they use of other packages. Installed whole, those
 * would be several times the size of the rest, and graphql-ws would bring all of graphql. They are not
 * minified, and so need no source maps.
 */
const BUNDLES = [
  ['src/core/index.ts', core.import, []],
  ['src/core/random/crypto-portable.mts', main.imports['#crypto'].default, NOBLE_LICENSES],
  ['src/client/index.ts', client.node, WS_LICENSES],
  ['src/client/index.ts', client.import, WS_LICENSES],
];

function bundleInto(folder) {
  for (const [source, file, licenses] of BUNDLES) {
    const notices = licenses.map(
      (path) => `/*! From ${path}:\n${readFileSync(join('node_modules', path), 'utf8')}*/`,
    );
    buildSync({
      entryPoints: [source],
      outfile: join(folder, file),
      platform: file.endsWith('.mjs') ? 'neutral' : 'node',
      target: 'es2023',
      bundle: true,
      external: ['#crypto'],
      footer: { js: notices.join('\n') },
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
  copy('dist/core', (path) => !path.endsWith('.map'));
  copy('dist/client', (path) => !/\.m?js(\.map)?$/.test(path));
  bundleInto(folder);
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
