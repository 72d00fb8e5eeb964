import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Journal, type SeenRoll, type SeenTable } from '../src/core';
import { call, mutateMany, post, startTable, type Target } from '../test/support/plain-client';
import { startBuilds } from './builds';
import { scratchDirectory, sqlite } from './databases';
import { BUILDS, OTHER_BUILD, ROUNDS } from './options';
import { compare, figure, millisecondsOf, printHead, printRow } from './rounds';
import { peakMegabytesIn } from './servers';

/** A multiple of `ROLLS_IN_TURN`. A million make a file of over 2 GB. */
const ROLLS = Number(process.env.BENCH_ROLLS ?? 10_000);
/** A hundred of these are the journal's own, and each gives two events: one for every ten rolls. */
const ROLLS_IN_TURN = 2_000;

/** Loaded before a command, since a process's peak cannot be read once it has ended. */
const PRINT_STATUS_AT_EXIT = `data:text/javascript,
  import { readFileSync } from 'node:fs';
  process.on('exit', () => console.error(readFileSync('/proc/self/status', 'utf8')));`;

/** Plays at a new table, and gives its host and the host's journal. */
async function play(server: Target) {
  const host = await startTable(server);
  const { token } = await call<{ token: string }>(
    host,
    'mutation { createSeat(name: "Ann") { token } }',
  );
  const { id, table } = await call<{ id: string; table: SeenTable }>(
    host,
    '{ viewer { id table { commitment rolls { totalCount } } } }',
  );
  const journal = new Journal(id);
  journal.sawTable(table);

  for (let made = 0; made < ROLLS; made += ROLLS_IN_TURN) {
    await mutateMany(
      { ...host, token },
      ROLLS_IN_TURN - 100,
      'rollNotation(notation: "10d6") { id }',
    );
    const fields = Array.from({ length: 100 }, (_, at) => {
      const key = journal.sending('rollNotation', { notation: '10d6' }).idempotencyKey;
      return `a${at}: rollNotation(notation: "10d6", idempotencyKey: "${key}") { sequence logHash }`;
    });
    const response = await post(host, `mutation { ${fields.join(' ')} }`);
    const { data } = (await response.json()) as { data: Record<string, SeenRoll> };
    for (const roll of Object.values(data)) journal.sawRoll(roll);
  }
  await call(host, 'mutation { revealSecret { id } }');
  return { host, journal };
}

/** Makes a log at one build's server, and gives the means to time that build's commands on it. */
async function prepareLog(server: Target, build: string, file: string) {
  const { host, journal } = await play(server);
  writeFileSync(`${file}.journal`, JSON.stringify(journal));
  const commands = {
    export: ['export', '--url', host.url],
    verify: ['verify'],
    'verify --journal': ['verify', '--journal', `${file}.journal`],
  };

  const peakMegabytes = new Map<string, number>();
  async function run(name: keyof typeof commands): Promise<void> {
    const { stdout, stderr } = await promisify(execFile)(
      process.execPath,
      ['--import', PRINT_STATUS_AT_EXIT, join(build, 'dist/cli.js'), ...commands[name], file],
      { env: { DICE_TOKEN: host.token } },
    );
    assert(stdout.includes(`${ROLLS.toLocaleString('en-US')} rolls`), stdout);
    peakMegabytes.set(name, Math.max(peakMegabytes.get(name) ?? 0, peakMegabytesIn(stderr)));
  }
  await run('export');
  const seconds = (name: keyof typeof commands) => async () =>
    (await millisecondsOf(() => run(name))) / 1000;
  return { seconds, peakMegabytes };
}

export async function benchVerify(): Promise<void> {
  using directory = scratchDirectory();
  using database = sqlite();
  await using servers = await startBuilds(database);
  const fileOf = (at: number) => join(directory.path, `log-${at}.json`);
  const logs = await Promise.all(
    servers.all.map((server, at) => prepareLog(server, BUILDS[at]!, fileOf(at))),
  );
  const { seconds, peakMegabytes } = logs[0]!;
  const peakOf = (name: string) => figure(peakMegabytes.get(name)!);

  printHead(
    `A log of ${figure(ROLLS)} rolls of \`10d6\`, in a file of ${figure(statSync(fileOf(0)).size / 1e6)} MB`,
    ...['Command', 'Peak MB', 'Seconds', 'Beside it', 'Ratio'],
  );
  for (const name of ['export', 'verify'] as const) {
    const cells = await compare(ROUNDS, ...logs.map((log) => log.seconds(name)));
    printRow(`\`${name}\`${OTHER_BUILD ? ', beside the other build' : ''}`, peakOf(name), ...cells);
  }
  const cells = await compare(ROUNDS, seconds('verify --journal'), seconds('verify'));
  const title = `\`verify --journal\` with ${figure(ROLLS / 10)} events, beside \`verify\``;
  printRow(title, peakOf('verify --journal'), ...cells);
}
