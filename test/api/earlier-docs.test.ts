// A program that follows the docs of the release before this one still runs.
import { readFileSync } from 'node:fs';
import { rollNotation } from '../../src';
import { runLibraryProgram, runOperations } from '../support/programs';
import { fixtureOf } from '../support/release';
import { serve } from '../support/server';

const programs = JSON.parse(readFileSync(fixtureOf('0.2.0', 'programs.json'), 'utf8'));
const [SET_UP, ...RECIPES] = programs.games;

let api;
beforeAll(async () => (api = await serve()));

test.each(Object.entries(programs.operations))('the operations of %s', (_, blocks) =>
  runOperations(api, blocks),
);

test.each(RECIPES)('the recipe for game %#', async (recipe) => {
  expect.hasAssertions();
  const program = (SET_UP + recipe)
    .replace('http://127.0.0.1:4000/graphql', api.url)
    .replace(/^(.*); \/\/ → (.*)$/gm, 'expect(JSON.parse(JSON.stringify($1))).toEqual($2);');
  await new Function('expect', `return (async () => { ${program} })()`)(expect);
});

test('the programs that use the library', () => {
  expect.hasAssertions();
  programs.library.forEach(runLibraryProgram);
});

test.each(programs.notation)('the notation %s', (notation) => {
  expect(rollNotation(notation).dice.length).toBeGreaterThan(0);
});
