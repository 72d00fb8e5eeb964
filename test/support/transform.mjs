// Compiles TypeScript for Jest, in far less time than the compiler takes.
import { readFileSync } from 'node:fs';
import { transformSync } from 'esbuild';

const options = {
  loader: 'ts',
  format: 'cjs',
  target: 'node20',
  sourcemap: true,
  // Jest's sandbox has only `require`.
  supported: { 'dynamic-import': false },
  tsconfigRaw: readFileSync(new URL('../../tsconfig.json', import.meta.url), 'utf8'),
};

export default {
  process: (source, sourcefile) => transformSync(source, { ...options, sourcefile }),
};
