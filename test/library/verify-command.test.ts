import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { verifyLog } from '../../src/core';
import { ROOT, run } from '../support/command';
import { MadeUpTable } from '../support/made-up-table';
import { fixtureOf } from '../support/release';
import { scratchDirectory } from '../support/scratch';

const file = join(scratchDirectory(), 'log.json');
const saved = (text) => (writeFileSync(file, text), file);

const table = new MadeUpTable();
table.roll({ isChained: false });
// U+FEFF is a byte order mark only at the start of the file. The notes are long enough for the file
// to be read in several pieces, which then end inside characters.
const notes = ['\ufeffa', 'a\\"\ufeff\n\u2028', ...Array(70).fill('é🎲\ufeff'.repeat(300))];
for (const note of notes) table.roll({ note });
const hidden = table.roll({ visibility: 'HIDDEN', rolledById: 'host\u001b[2J' });
table.replace('secret');
const last = table.roll();
const current = table.log({ withholding: [hidden] });

const old = JSON.parse(readFileSync(fixtureOf('0.1.0', 'log.json'), 'utf8'));
const oldWithLateSecret = structuredClone(old);
oldWithLateSecret.rolls[0].proof.secret = null;

const withKeys = (order) => (log) =>
  JSON.stringify(log, (_, value) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(order(Object.entries(value)))
      : value,
  );
const sorted = withKeys((entries) => entries.sort(([a], [b]) => a.localeCompare(b)));
const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Verifies each text as a file, all in one process, and gives each result or error message. */
function verifyAsFiles(contents) {
  const files = contents.map(
    (content, at) => (writeFileSync(`${file}.${at}`, content), `${file}.${at}`),
  );
  const program = `
    const { verifyFile } = require('./dist/commands/log-file.js');
    const results = process.argv.slice(1).map((file) => verifyFile(file, { expected: [] }).catch(String));
    Promise.all(results).then((all) => console.log(JSON.stringify(all)));`;
  return JSON.parse(execFileSync(process.execPath, ['-e', program, ...files], { cwd: ROOT }));
}

test.each([
  ['format 4', current],
  ['format 2', JSON.parse(readFileSync(fixtureOf('0.2.0', 'log.json'), 'utf8'))],
  ['format 1', old],
  ['format 1 with a late secret', oldWithLateSecret],
  ['an empty log', new MadeUpTable().log()],
])('%s gives what verifyLog gives, however it was saved', (_, log) => {
  const saves = [
    JSON.stringify(log),
    sorted(log),
    withKeys((entries) => entries.reverse())(log),
    `\ufeff${JSON.stringify(log, null, '\t').replaceAll('\n', '\r\n')}\r\n`,
    JSON.stringify(log).replace(/[^ -~]/g, escaped),
  ];
  expect(verifyAsFiles(saves)).toEqual(saves.map(() => ({ ...verifyLog(log), problems: [] })));
});

const text = JSON.stringify(current);

test('a file that is not one whole log is refused, with the reason', () => {
  const refusals = [
    ['not whole', ''],
    ['not whole', text.slice(0, text.length / 2)],
    ['not whole', text.slice(0, -1)],
    ['not whole', text + text],
    ['UTF-8', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['"rolls" twice', `${text.slice(0, -1)},"rolls":[]}`],
    ['expected a list', JSON.stringify({ ...current, rolls: { a: 1 } })],
    ["not a table's log", '[1]'],
    ["not a table's log", '{"data": {}}'],
    ['newer', JSON.stringify({ ...current, version: 5 })],
  ];
  expect(verifyAsFiles(refusals.map(([, content]) => content))).toEqual(
    refusals.map(([reason]) => expect.stringContaining(reason)),
  );
});

test('the command exits with 0 if every roll is proved, 2 if not, and 1 if one is wrong', async () => {
  const small = new MadeUpTable();
  const { commitment } = small.commitments;
  const verify = (...options) => run(['verify', saved(JSON.stringify(small.log())), ...options]);
  const ending = (status, line) => ({ status, stdout: expect.stringMatching(`${line}\n$`) });

  expect(await verify()).toMatchObject(ending(2, 'the log has no rolls.'));
  for (const notation of ['1d{6}', '2d{6}', '3d{6}', '1d6', '1d{6}']) small.roll({ notation });
  expect(await verify()).toMatchObject(ending(2, 'no roll is proved.'));
  small.replace('secret');
  expect(await verify('--expect', commitment)).toMatchObject(
    ending(0, 'listed faces: rolls 1 to 3, 5.\nEvery roll is proved.'),
  );
  small.rolls[2].total++;
  expect(await verify()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Roll 3 is wrong: its total is 19'),
  });
});

test('the command counts the rolls, and takes --expect more than once', async () => {
  const expecting = (...hashes) =>
    run(['verify', saved(text), ...hashes.flatMap((hash) => ['--expect', hash])]);
  const { status, stdout } = await expecting(` ${last.logHash.toUpperCase()}`, hidden.logHash);
  expect([status, ...stdout.split('\n').slice(0, 3)]).toEqual([
    2,
    '73 rolls verified, 1 awaiting their secret, 1 still hidden.',
    'No hash pins the 1 roll from before the chain.',
    'The hash that you saw pins the log up to roll 75.',
  ]);
  expect(stdout).toContain('  hidden roll 74, not revealed');
  expect(stdout).toContain('revealSecret(includingHidden: true)');
  expect(stdout).toContain('Made by host [2J for ann: roll 74.');

  const failed = await expecting('0'.repeat(64), last.logHash);
  expect(failed).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('lacks the expected hash 000'),
  });
  expect(failed.stdout).not.toContain('pins the log');
  expect(await expecting('abc')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('64 hex digits'),
  });
});

test('the command reads a pipe, unless it would have to read it twice', () => {
  const piped = (content) =>
    spawnSync(
      'sh',
      ['-c', 'cat "$1" | "$0" dist/cli.js verify /dev/stdin', process.execPath, saved(content)],
      { cwd: ROOT, stdio: 'pipe', encoding: 'utf8' },
    );
  expect(piped(text).stdout).toContain('73 rolls verified');
  expect(piped(sorted(current)).stderr).toContain('save it to a file');
});

test('the command verifies a file that is larger than its heap', async () => {
  const large = new MadeUpTable();
  for (let count = 0; count < 2000; count++) large.roll({ notation: '100d6', key: `key ${count}` });
  large.replace('secret');
  expect(statSync(saved(JSON.stringify(large.log()))).size).toBeGreaterThan(32 * 2 ** 20);
  expect(await run(['verify', file], { NODE_OPTIONS: '--max-old-space-size=32' })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('2,000 rolls verified'),
  });
});
