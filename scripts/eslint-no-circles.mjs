// An ESLint rule against circles of imports. The published rules pass over imports of types.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import ts from 'typescript';

/** The project's own files that a text imports, each with the place where it does. */
function importsIn(text, file) {
  return ts.preProcessFile(text).importedFiles.flatMap(({ fileName, pos }) => {
    if (!fileName.startsWith('.')) return [];
    const base = resolve(dirname(file), fileName.replace(/\.js$/, ''));
    const target = [`${base}.ts`, `${base}/index.ts`].find(existsSync);
    return target ? [{ target, pos }] : [];
  });
}

/** By their text, so that an editor that keeps ESLint running sees each change. */
const scanned = new Map();

function importsOf(file) {
  const text = readFileSync(file, 'utf8');
  if (scanned.get(file)?.text !== text) scanned.set(file, { text, imports: importsIn(text, file) });
  return scanned.get(file).imports;
}

/** The files on a way from `file` to `goal`, or undefined if there is none. */
function wayBetween(file, goal, seen) {
  if (file === goal) return [goal];
  if (seen.has(file)) return undefined;
  seen.add(file);
  for (const { target } of importsOf(file)) {
    const rest = wayBetween(target, goal, seen);
    if (rest) return [file, ...rest];
  }
  return undefined;
}

export const noCircles = {
  create: (context) => ({
    Program() {
      const { filename, sourceCode, cwd } = context;
      const seen = new Set();
      for (const { target, pos } of importsIn(sourceCode.text, filename)) {
        const way = wayBetween(target, filename, seen)?.map((file) => relative(cwd, file));
        if (!way) continue;
        const message = `This import makes a circle: ${way.join(' → ')}.`;
        context.report({ loc: sourceCode.getLocFromIndex(pos), message });
      }
    },
  }),
};
