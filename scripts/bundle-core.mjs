// Builds graphql-dice/core and graphql-dice/client as ES modules, for browsers' bundlers, which
// cannot trim CommonJS. Node.js keeps to tsc's files, which it shares with the main entry, so that
// there is one DiceError.
import { buildSync } from 'esbuild';

buildSync({
  entryPoints: { 'core/browser': 'src/core/index.ts', 'client/browser': 'src/client/index.ts' },
  outdir: 'dist',
  outExtension: { '.js': '.mjs' },
  format: 'esm',
  target: 'es2023',
  bundle: true,
  minify: true,
  sourcemap: true,
  packages: 'external',
  external: ['#crypto'],
});
