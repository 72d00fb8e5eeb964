import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as op from '../generated/graphql';
import { ROOT, spawnServer } from '../support/command';
import { blocksOf } from '../support/docs';
import { newProject, packed, runIn } from '../support/install';
import { scratchDirectory } from '../support/scratch';

// Where no prebuilt SQLite binding can be had, each install compiles one.
jest.setTimeout(900_000);

/** A repository of its own, so that what is not yet committed is tested too. */
function committed() {
  const directory = scratchDirectory();
  const git = (...args) =>
    runIn(ROOT, 'git', `--git-dir=${directory}/.git`, `--work-tree=${ROOT}`, ...args);
  runIn(directory, 'git', 'init');
  git('add', '--all');
  git('-c', 'user.name=test', '-c', 'user.email=', 'commit', '--no-gpg-sign', '--message', 'Test');
  return `file://${directory}`;
}

const [PACK_COMMANDS, GIT_COMMANDS] = blocksOf('docs/library.md', 'sh');

// These run with whichever npm is first on the PATH.
test.each([
  ['npm pack', () => PACK_COMMANDS.replace(/path\/to\S+/, packed('pack'))],
  ['a git URL', () => GIT_COMMANDS.replace('URL', committed())],
])('installed from %s as documented, it serves and imports', async (_, commandsOf) => {
  const project = newProject();
  runIn(project, 'sh', '-ec', commandsOf());
  expect(existsSync(join(project, 'node_modules/graphql-dice/examples'))).toBe(false);

  const server = await spawnServer(
    {},
    { command: [join(project, 'node_modules/.bin/graphql-dice')], cwd: project },
  );
  const die = await server.ok(op.CreateDieDocument, { sides: 2, probabilities: [0, 1] });
  expect((await server.ok(op.RollDieDocument, die)).total).toBe(2);
  expect((await server.ok(op.SimulateDocument, { notation: '1d1', trials: 1e6 })).mean).toBe(1);
  expect(existsSync(join(project, 'data/dice.sqlite'))).toBe(true);

  const program = `
    import { DiceError, Die, Factory, odds } from 'graphql-dice';
    import { follow } from 'graphql-dice/client';
    import { DiceError as CoreError, rollNotation } from 'graphql-dice/core';
    const total: number = new Die(2, [0, 1]).roll() + odds('2d6').mean + rollNotation('3d1').total;
    console.log(total, DiceError === CoreError, new Factory(20).makeDie().sides, typeof follow);`;
  for (const name of ['use.mts', 'use.cts']) writeFileSync(join(project, name), program);
  runIn(
    project,
    join(ROOT, 'node_modules/.bin/tsc'),
    '--strict',
    '--module',
    'node20',
    'use.mts',
    'use.cts',
  );
  for (const name of ['use.mjs', 'use.cjs'])
    expect(runIn(project, process.execPath, name)).toBe('12 true 20 function\n');
});
