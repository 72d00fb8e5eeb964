import { readFileSync } from 'node:fs';
import { fixtureOf } from './release';
import { serve } from './server';

/**
 * `database` is the fixture of a release, and `run` is a connection to it that stays open. It replays
 * the statements that the release sent for several requests, before and after a server has migrated.
 */
export async function expectOldInstanceToFail(release, database, run) {
  const name = `${database.startsWith('postgres') ? 'postgres' : 'sqlite'}-statements.json`;
  const requests = JSON.parse(readFileSync(fixtureOf(release, name), 'utf8'));

  async function outcomeOf(statements) {
    await run('begin', []);
    try {
      for (const [text, parameters] of statements) await run(text, parameters);
      return 'done';
    } catch ({ message }) {
      return message;
    } finally {
      await run('rollback', []);
    }
  }

  async function expectEach(outcome) {
    for (const [request, statements] of Object.entries(requests)) {
      expect([request, await outcomeOf(statements)]).toEqual([request, outcome]);
    }
  }

  await expectEach('done');
  await serve({ database });
  await expectEach(expect.stringMatching(/column|graphql_dice_identity/));
}
