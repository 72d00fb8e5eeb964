// A program that follows the docs of an earlier release still runs.
import { readFileSync } from 'node:fs';
import { rollNotation } from '../../src';
import { runLibraryProgram, runOperations } from '../support/programs';
import { BOT_KEY, runRecipe } from '../support/recipes';
import { fixtureOf } from '../support/release';
import { serve } from '../support/server';

const programsOf = (release) =>
  JSON.parse(readFileSync(fixtureOf(release, 'programs.json'), 'utf8'));

let api, keyedApi;
beforeAll(async () => ([api, keyedApi] = await Promise.all([serve(), serve({ apiKey: BOT_KEY })])));

describe.each(['0.2.0', '0.3.0'])('in the docs of %s,', (release) => {
  const { operations, games, library, notation } = programsOf(release);
  const [setUp, ...recipes] = games;

  test.each(Object.entries(operations))('the operations of %s', (_, blocks) =>
    runOperations(api, blocks),
  );

  test.each(recipes)('the recipe for game %#', async (recipe) => {
    expect.hasAssertions();
    await runRecipe(setUp + recipe, recipe.includes('DICE_API_KEY') ? keyedApi : api);
  });

  test('the programs that use the library', () => {
    expect.hasAssertions();
    library.forEach(runLibraryProgram);
  });

  test.each(notation)('the notation %s', (text) => {
    expect(rollNotation(text).dice.length).toBeGreaterThan(0);
  });
});

describe('in the docs of 0.3.0,', () => {
  const { dialects, follow, verify } = programsOf('0.3.0');

  test.each(dialects)('%s reads %s as %s', (dialect, written, becomes) => {
    expect(rollNotation(written, { dialect }).notation).toBe(becomes);
  });

  test('the programs that follow a table and verify its log', async () => {
    const host = await api.startTable();
    const roll = await host.ok('mutation { rollNotation(notation: "4d6") { breakdown logHash } }');
    await host.ok('mutation { revealSecret { id } }');
    const given = { url: api.url, token: host.token, lastHashSeen: roll.logHash };

    // The loop has no end of its own, so the first line that it prints ends it.
    const log = (line) => {
      throw new Error(line);
    };
    await expect(runRecipe(follow, api, { ...given, console: { log } })).rejects.toThrow(
      roll.breakdown,
    );
    const { verification } = await runRecipe(verify, api, given);
    expect(verification).toMatchObject({ verdict: 'verified', verified: 1, pinnedThrough: 1 });
  });
});
