import { execFileSync } from 'node:child_process';
import { readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './command';
import { scratchDirectory } from './scratch';

export const runIn = (cwd, file, ...args) =>
  execFileSync(file, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** The tarball that these arguments of npm make. */
export function packed(...args) {
  const directory = scratchDirectory();
  runIn(ROOT, 'npm', ...args, '--pack-destination', directory);
  return join(directory, readdirSync(directory)[0]);
}

export function newProject() {
  const project = scratchDirectory();
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  writeFileSync(join(project, '.npmrc'), 'engine-strict=true\n');
  return project;
}

/** A PATH with this Node.js, npm, a shell and these tools, and so with no Python or compiler. */
export function barePath(...tools) {
  const directory = scratchDirectory();
  symlinkSync(process.execPath, join(directory, 'node'));
  for (const tool of ['npm', 'sh', ...tools]) {
    symlinkSync(runIn(ROOT, 'which', tool).trim(), join(directory, tool));
  }
  return directory;
}

export const runWithNoCompiler = (cwd, command) =>
  runIn(cwd, 'env', `PATH=${barePath()}`, 'sh', '-ec', command);
