import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  linkSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT, run } from '../support/command';
import {
  addRolls,
  contentsOf,
  COPIED,
  copy,
  expectGameToGoOn,
  expectOneSnapshot,
  query,
  refusal,
  SMALL_HEAP,
  startCopy,
  tableNamesOf,
  withEmptyTables,
} from '../support/copy';
import { expectWhole } from '../support/expect-whole';
import { fixtureOf, RELEASES } from '../support/release';
import { scratchDirectory, scratchSqlite, until } from '../support/scratch';
import { serve } from '../support/server';

const filesBeside = (path) => readdirSync(dirname(path));
const modeOf = (path) => statSync(path).mode & 0o777;

async function withRolls(count, bytes) {
  const database = await withEmptyTables(scratchSqlite());
  await addRolls(database, count, bytes);
  return database;
}

function fileWith(text) {
  const path = scratchSqlite();
  writeFileSync(path, text, { mode: 0o644 });
  return path;
}

let small, large;
beforeAll(async () => ([small, large] = [await withRolls(3, 10), await withRolls(80, 1e6)]));

test('a game goes on from its copy', () => expectGameToGoOn(scratchSqlite(), scratchSqlite()));

test('a copy is of one moment, while the server goes on rolling', () =>
  expectOneSnapshot(scratchSqlite(), scratchSqlite()));

test('a new file is private and whole by itself, and nothing is left beside the source', async () => {
  const to = join(scratchDirectory(), 'backups', 'dice.sqlite');
  expect((await copy(small, ` ${to} `)).stdout).toContain('0 tables, 0 seats and 3 rolls');
  expect([filesBeside(to), filesBeside(small)]).toEqual([
    ['dice.sqlite'],
    ['dice.sqlite', 'dice.sqlite-witness'],
  ]);
  expect([modeOf(to), modeOf(dirname(to))]).toEqual([0o600, 0o700]);
});

test.each([
  ['an empty file', () => fileWith('')],
  ['the empty tables of a server that has started', () => withEmptyTables(scratchSqlite())],
])('%s can be the target', async (_, targetOf) => {
  const to = await targetOf();
  expect(await copy(small, to)).toEqual(COPIED);
  expect([await contentsOf(to), modeOf(to)]).toEqual([await contentsOf(small), 0o600]);
});

test('rows of a megabyte are copied in a small heap', async () => {
  const to = scratchSqlite();
  expect(await copy(large, to, SMALL_HEAP)).toEqual(COPIED);
  expect(await query(to, 'select sum(length(note)) as bytes from rolls')).toEqual([
    { bytes: 80e6 },
  ]);
});

// util-linux's `script` gives a command a terminal. Others take different options.
(process.platform === 'linux' ? test : test.skip)('a terminal shows progress', () => {
  const env = { ...process.env, NODE: process.execPath, DICE_DATABASE: small, TO: scratchSqlite() };
  const args = ['--quiet', '--command', '"$NODE" dist/cli.js copy --to "$TO"', '/dev/null'];
  expect(execFileSync('script', args, { cwd: ROOT, env, encoding: 'utf8' })).toMatch(
    /100% \(3 of 3 rows\).*Copied to/s,
  );
});

test.each(RELEASES)('a database of %s is copied as it is, not upgraded', async (release) => {
  const [from, to] = [scratchSqlite(), scratchSqlite()];
  const original = fixtureOf(release, 'dice.sqlite');
  copyFileSync(original, from);
  expect(await copy(from, to)).toEqual(COPIED);
  expect(readFileSync(from).equals(readFileSync(original))).toBe(true);
  expect([await tableNamesOf(to), await contentsOf(to)]).toEqual([
    await tableNamesOf(from),
    await contentsOf(from),
  ]);
  await expectWhole(to, fixtureOf(release, 'sqlite-answers.json'));
});

describe('what is refused', () => {
  async function foreignDatabase() {
    const path = fileWith('');
    await query(path, 'create table recipes (name text)');
    return path;
  }

  test.each([
    ['it already holds data', () => withRolls(1, 1)],
    ["it holds another program's data", foreignDatabase],
    ['file is not a database', () => fileWith('Shopping list\n'.repeat(100))],
  ])('a target is left as it was: %s', async (reason, targetOf) => {
    const to = await targetOf();
    const stateOf = () => [readFileSync(to, 'hex'), modeOf(to), filesBeside(to)];
    const before = stateOf();
    expect(await copy(small, to)).toEqual(refusal(`cannot copy to the database ${to}: ${reason}`));
    expect(stateOf()).toEqual(before);
  });

  test('the source itself, by any name', async () => {
    const link = scratchSqlite();
    linkSync(small, link);
    expect(await copy(small, link)).toEqual(refusal('to itself'));
  });

  test('a name whose -wal file is still there', async () => {
    const to = scratchSqlite();
    writeFileSync(`${to}-wal`, 'recent rolls');
    expect(await copy(small, to)).toEqual(refusal('-wal is left from an earlier database'));
    expect(filesBeside(to)).toEqual(['dice.sqlite-wal']);
  });

  test('the empty tables of another release', async () => {
    const from = scratchSqlite();
    copyFileSync(fixtureOf('0.1.0', 'dice.sqlite'), from);
    const to = await withEmptyTables(scratchSqlite());
    expect(await copy(from, to)).toEqual(refusal('another release made them'));
  });

  test.each(['', ':memory:', 'new-folder/', '.'])('the target %j', async (to) => {
    expect(await copy(small, to)).toEqual(refusal('--to must be'));
  });

  async function ofNewerRelease() {
    const path = await withRolls(1, 1);
    await query(path, "insert into graphql_dice_migration values ('9999-later', '')");
    return path;
  }

  test.each([
    ['there is no such file', scratchSqlite],
    ['it has no tables of graphql-dice', foreignDatabase],
    ['it was written by a newer release', ofNewerRelease],
  ])('a source: %s', async (reason, sourceOf) => {
    const [from, to] = [await sourceOf(), scratchSqlite()];
    expect(await copy(from, to)).toEqual(refusal(`copy from the database ${from}: ${reason}`));
    expect(filesBeside(to)).toEqual([]);
  });

  test.each([
    ['--to', 'mysql://dice:hunter2@127.0.0.1/dice'],
    ['--to', 'postgres:/dice:hunter2@127.0.0.1/dice'],
    ['--to', 'host=127.0.0.1 password=hunter2'],
    ['--database', 'postgres//dice:hunter2@127.0.0.1/dice'],
    ['--from=postgres://dice:hunter2@127.0.0.1/dice'],
  ])('%s with a mistake, without showing its password', async (...flags) => {
    const result = await run(['copy', '--to', scratchSqlite(), ...flags], { DICE_DATABASE: small });
    expect(result).toEqual(refusal(flags[0].split('=')[0]));
    expect(result.stderr).not.toContain('hunter2');
  });
});

describe('a copy that does not finish', () => {
  /** Gives a copy that has written some rows, and has many more to go. */
  async function halfway(to) {
    const child = startCopy(large, to);
    const sizeOf = (name) => statSync(join(dirname(to), name), { throwIfNoEntry: false })?.size;
    await until(() => filesBeside(to).some((name) => sizeOf(name) > 1e6));
    return child;
  }

  test.each(['SIGINT', 'SIGTERM'])('leaves nothing after %s', async (signal) => {
    const to = scratchSqlite();
    const child = await halfway(to);
    child.kill(signal);
    expect([await child.ended, filesBeside(to)]).toEqual([[null, signal], []]);
  });

  test('leaves only a draft that will not open after a kill', async () => {
    const to = scratchSqlite();
    const child = await halfway(to);
    child.kill('SIGKILL');
    await child.ended;
    expect(filesBeside(to)).toEqual([expect.stringMatching(/\.partial$/)]);
    const draft = join(dirname(to), filesBeside(to)[0]);
    await expect(serve({ database: draft })).rejects.toThrow('not a database');
  });

  test('leaves empty tables empty after a kill', async () => {
    const to = await withEmptyTables(scratchSqlite());
    const child = await halfway(to);
    child.kill('SIGKILL');
    await child.ended;
    expect(await query(to, 'select id from rolls')).toEqual([]);
    expect(await copy(small, to)).toEqual(COPIED);
  });

  test('does not replace a file that has appeared meanwhile', async () => {
    const to = scratchSqlite();
    const child = await halfway(to);
    writeFileSync(to, 'mine', { flag: 'wx' });
    expect(await child.ended).toEqual([1, null]);
    expect([readFileSync(to, 'utf8'), filesBeside(to)]).toEqual(['mine', ['dice.sqlite']]);
  });

  test('leaves nothing when a row cannot be written', async () => {
    const [from, to] = [await withRolls(1, 1), scratchSqlite()];
    await query(from, 'alter table rolls add column extra text');
    expect(await copy(from, to)).toEqual(refusal('extra'));
    expect([existsSync(to), filesBeside(to)]).toEqual([false, []]);
  });
});
