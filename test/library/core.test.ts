import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { transformSync } from 'esbuild';
import ts from 'typescript';
import * as library from '../../src';
import * as core from '../../src/core';
import { bundleCore } from '../support/bundle';
import { ROOT } from '../support/command';
import { MadeUpTable } from '../support/made-up-table';

const {
  outputFiles: [bundle],
  metafile,
  warnings,
} = bundleCore();

test('the main entry has all of graphql-dice/core, and the classes', () => {
  const names = [
    'DiceError',
    'Journal',
    'fetchLog',
    'odds',
    'oddsOfEachResult',
    'rollNotation',
    'seededRandom',
    'simulation',
    'verifyLog',
    'verifyRoll',
  ];
  expect(Object.keys(core).sort()).toEqual(names);
  expect(Object.keys(library).sort()).toEqual(
    [...names, 'Bag', 'DiceFactory', 'DiceRoller', 'Die', 'Factory'].sort(),
  );
  expect(library.Factory).toBe(library.DiceFactory);
});

test('it bundles for a browser to the size that the docs give, with nothing of the server', () => {
  expect(warnings).toEqual([]);
  const minified = transformSync(bundle.text, { minify: true }).code;
  expect(gzipSync(minified).length).toBeLessThanOrEqual(85_000);
  const foreign = Object.keys(metafile.inputs).filter(
    (path) => !/^(<stdin>|dist\/core\/)|node_modules\/@noble\//.test(path),
  );
  expect(foreign).toEqual([]);
});

test("without Node's globals or its crypto, the bundle gives what Node gives", () => {
  const table = new MadeUpTable();
  table.roll({ notation: '99d1000', note: 'é🎲' });
  table.replace('secret');
  // 100,000 dice read several pieces of the cipher's stream.
  const program = `JSON.stringify([
    dice.simulation('10d6', { trials: 10000, seed: 'é🎲' }),
    dice.simulation('1d1', { trials: 1 }).mean,
    dice.odds('4d6kh3').outcomes,
    dice.rollNotation('3d1').total,
    dice.verifyLog(${JSON.stringify(table.log())}),
  ])`;
  const onNode = runInNewContext(program, { dice: core });
  expect(runInNewContext(`${bundle.text};${program}`, { TextEncoder, crypto })).toBe(onNode);
  expect(onNode).toContain('"verified":1');
});

test("its types need neither Node's nor the DOM's", () => {
  const program = ts.createProgram([join(ROOT, 'dist/core/index.d.ts')], {
    strict: true,
    types: [],
    lib: ['lib.es2022.d.ts'],
    module: ts.ModuleKind.Preserve,
  });
  expect(ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText)).toEqual([]);
  expect(program.getSourceFiles().filter(({ fileName }) => fileName.includes('@types'))).toEqual(
    [],
  );
});
