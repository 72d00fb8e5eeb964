import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as op from '../generated/graphql';
import { spawnServer } from '../support/command';
import { barePath, newProject, packed, runWithNoCompiler } from '../support/install';

jest.setTimeout(600_000);

test('a project that depends on us, and installs with no Python or compiler, serves', async () => {
  const project = newProject();
  runWithNoCompiler(project, `npm install --package-lock-only ${packed('pack')} && npm ci`);
  // In case a prebuilt binding could be downloaded.
  rmSync(join(project, 'node_modules/better-sqlite3'), { recursive: true, force: true });

  const command = [join(project, 'node_modules/.bin/graphql-dice')];
  const server = await spawnServer({ PATH: barePath() }, { command, cwd: project });
  const die = await server.ok(op.CreateDieDocument, { sides: 2, probabilities: [0, 1] });
  expect((await server.ok(op.RollDieDocument, die)).total).toBe(2);
  expect(existsSync(join(project, 'data/dice.sqlite'))).toBe(true);
});
