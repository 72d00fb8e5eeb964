import { optionsOf } from '../../src/commands/notation';
import { run } from '../support/command';
import { codeIn, rowsOf } from '../support/docs';
import { refusalOf } from '../support/scripted';

const totalOf = async (...args) =>
  parseInt((await run(['roll', ...args])).stdout.split('= ').at(-1));
const headOf = async (...args) => (await run(['odds', ...args])).stdout.split('\n')[0];

test.each([
  [['--set', 'str=-2', '--set=dex=+10', '1d1', '+', '@str', '+', '@dex'], 9],
  [
    ['1d1+@{sneak dice}+@str', '--set', ' sneak dice = 5', '--set', '@str=3', '--set', 'unused=1'],
    9,
  ],
  [['--set', 'str=3', '-d1', '-', '@str', '-1'], -5],
  [['-5', '--set', 'str=3', '-@str', '+1d1'], -7],
])('roll %j gives %d', async (args, total) => {
  expect(await totalOf(...args)).toBe(total);
});

test('odds charts the notation with its attributes filled in', async () => {
  expect(await headOf('-1d4+@str', '--set', 'str=3')).toBe(
    '-1d4+3: mean 0.5, standard deviation 1.118, from -1 to 2',
  );
});

test('roll shows each result, and odds charts each', async () => {
  expect((await run(['roll', 'let @p = 2d1; @p; @p=1f0'])).stdout).toBe(
    'let @p = 2d1 (1, 1); @p = 2; @p=1f0 = 2; sum = 4\n',
  );
  const { stdout } = await run(['odds', 'let @p = 2d2; @{p}kh1; @p=1']);
  expect(stdout.replaceAll(/ *█+/g, '').split('\n').filter(Boolean)).toEqual([
    'let @p = 2d2; @{p}kh1; @p=1',
    'result 1, @{p}kh1: mean 1.75, standard deviation 0.433, from 1 to 2',
    'total   chance  at least',
    '    1   25.00%   100.00%',
    '    2   75.00%    75.00%',
    'result 2, @p=1: mean 1, standard deviation 0.7071, from 0 to 2',
    'total   chance  at least',
    '    0   25.00%   100.00%',
    '    1   50.00%    75.00%',
    '    2   25.00%    25.00%',
  ]);
});

test('--dialect takes any letter case', async () => {
  expect(await totalOf('--dialect', 'Roll20', '/r 3d1>1')).toBe(3);
});

test('a dialect has its own attributes and odds', async () => {
  expect(await totalOf('1d1+{str}', 'Athletics', '--dialect=avrae', '--set', 'str=3')).toBe(4);
  expect(await headOf('--dialect', 'foundry', '4d6cs>3')).toMatch(/: mean 2, .* from 0 to 4$/);
});

test.each([
  [['roll', '1d6', '--dialect', 'fantasy'], 'one of ROLL20, FOUNDRY, AVRAE'],
  [['odds', '1d6+@str', '--set', 'str=1', '--set', 'str=2'], 'str'],
  [['roll', '1d6+@str', '--set', 'str'], 'such as str=3'],
  [['roll', '--dialect', 'avrae', '1d6', 'fire', '--sett', 'a=1'], 'unknown option --sett'],
])('%j is refused', async (args, cause) => {
  expect(await run(args)).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});

test.each([
  [{ dialect: '' }, 'one of ROLL20, FOUNDRY, AVRAE'],
  [{ set: ['str='] }, 'such as str=3'],
  [{ set: ['str=1.5'] }, 'whole number'],
  [{ set: ['=3'] }, 'a name'],
])('the flags %j are refused', (flags, cause) => {
  expect(refusalOf(() => optionsOf(flags)).message).toContain(cause);
});

test.each(rowsOf('docs/odds.md', 'From a terminal').map(([, , example]) => codeIn(example)))(
  'the documented %s runs',
  async (command) => {
    const args = command.replaceAll('"', '').split(' ').slice(1);
    expect(await run(args)).toMatchObject({ status: 0, stderr: '' });
  },
);
