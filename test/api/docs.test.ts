import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { ROOT, run } from '../support/command';
import { blocksOf } from '../support/docs';
import { runOperations } from '../support/programs';
import { serve } from '../support/server';

const outputOf = async (file, args) =>
  (await promisify(execFile)(file, args, { cwd: ROOT })).stdout;

test.each([
  'README.md',
  'docs/api.md',
  'docs/notation.md',
  'docs/dialects.md',
  'docs/odds.md',
  'docs/tables.md',
])('the operations in %s run in order, and give what their comments say', async (page) => {
  await runOperations(await serve(), blocksOf(page, 'graphql'));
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
