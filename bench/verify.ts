import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { call, mutateMany, startTable, type Target } from '../test/support/plain-client';
import { startBuilds } from './builds';
import { scratchDirectory, sqlite } from './databases';
import { isChosen, OTHER_BUILD } from './options';
import { compare, figure, millisecondsOf, printHead, printRow } from './rounds';
import { peakMegabytesIn } from './servers';

const SIZES = [6_000, 60_000];
const ROUNDS = 3;

/** Loaded before a command, since a process's peak cannot be read once it has ended. */
const PRINT_STATUS_AT_EXIT = `data:text/javascript,
  import { readFileSync } from 'node:fs';
  process.on('exit', () => console.error(readFileSync('/proc/self/status', 'utf8')));`;

/** Makes a log at one build's server, and gives the means to time that build's commands on it. */
async function prepareLog(server: Target, build: string, rolls: number, file: string) {
  const host = await startTable(server);
  await mutateMany(host, rolls, 'rollNotation(notation: "10d6") { id }');
  await call(host, 'mutation { revealSecret { id } }');

  const peakMegabytes = { export: 0, verify: 0 };
  async function run(command: 'export' | 'verify'): Promise<void> {
    const options = command === 'export' ? ['--url', host.url] : [];
    const { stdout, stderr } = await promisify(execFile)(
      process.execPath,
      ['--import', PRINT_STATUS_AT_EXIT, join(build, 'dist/cli.js'), command, ...options, file],
      { env: { DICE_TOKEN: host.token } },
    );
    assert(stdout.includes(`${figure(rolls)} rolls`), stdout);
    peakMegabytes[command] = Math.max(peakMegabytes[command], peakMegabytesIn(stderr));
  }
  await run('export');
  return { run, peakMegabytes, fileMegabytes: statSync(file).size / 1e6 };
}

export async function benchVerify(): Promise<void> {
  using directory = scratchDirectory();
  using database = sqlite();
  await using servers = await startBuilds(database);
  const builds = OTHER_BUILD ? ['.', OTHER_BUILD] : ['.'];

  printHead(
    'Exporting and verifying a log of `10d6`',
    ...['Work', 'File, MB', 'Peak MB', 'Seconds', ...(OTHER_BUILD ? ['Other build', 'Ratio'] : [])],
  );
  for (const rolls of SIZES.filter((size) => isChosen(`${figure(size)} rolls`))) {
    const logs = await Promise.all(
      servers.all.map((server, at) =>
        prepareLog(server, builds[at]!, rolls, join(directory.path, `log-${at}.json`)),
      ),
    );
    for (const command of ['export', 'verify'] as const) {
      const measures = logs.map(
        (log) => async () => (await millisecondsOf(() => log.run(command))) / 1000,
      );
      const cells = await compare(ROUNDS, ...measures);
      const { fileMegabytes, peakMegabytes } = logs[0]!;
      const sizes = [fileMegabytes, peakMegabytes[command]].map(figure);
      printRow(`\`${command}\`, ${figure(rolls)} rolls`, ...sizes, ...cells);
    }
  }
}
