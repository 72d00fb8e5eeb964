import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { parse } from 'graphql';
import { ROOT, run } from '../support/command';
import { blocksOf } from '../support/docs';
import { until } from '../support/scratch';
import { serve } from '../support/server';

const outputOf = async (file, args, env) =>
  (await promisify(execFile)(file, args, { cwd: ROOT, env: { ...process.env, ...env } })).stdout;

const operationsOf = (page) =>
  blocksOf(page, 'graphql').flatMap((block) =>
    parse(block).definitions.map(({ loc }) => block.slice(loc.start, loc.end)),
  );

test.each([
  'README.md',
  'docs/api.md',
  'docs/notation.md',
  'docs/dialects.md',
  'docs/odds.md',
  'docs/tables.md',
])('the operations in %s run in order, and give what their comments say', async (page) => {
  let caller = await serve();
  let id;
  for (const operation of operationsOf(page)) {
    let result;
    if (operation.startsWith('subscription')) {
      const { rolls } = caller.subscribe({ after: 0 }, { operation });
      await until(() => rolls.length > 0);
      [result] = rolls;
    } else result = await caller.ok(operation, { id });

    expect(result).toBeTruthy();
    for (const [, field, value] of operation.matchAll(/^ +(\w+) # (.+)$/gm)) {
      expect(JSON.stringify(result)).toContain(`"${field}":${value}`);
    }
    id = result.id ?? id;
    if (result.token && !caller.token) caller = caller.as(result.token);
  }
});

test("the README's curl command rolls", async () => {
  const { url } = await serve();
  const command = blocksOf('README.md', 'sh').find((block) => block.startsWith('curl'));
  const answer = await outputOf('sh', [
    '-c',
    command.replace('http://127.0.0.1:4000/graphql', url),
  ]);
  expect(JSON.parse(answer).data.rollNotation.breakdown).toMatch(/^4d6kh3 \(.*\) \+ 2 = \d+$/);
});

test('the chart in docs/odds.md is what the command prints', async () => {
  const { stdout } = await run(['odds', '2d4']);
  expect(blocksOf('docs/odds.md', 'console')).toEqual([`$ graphql-dice odds "2d4"\n${stdout}`]);
});
