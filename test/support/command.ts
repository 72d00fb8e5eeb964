import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Caller } from './client';
import { atEnd } from './scratch';

export const ROOT = join(__dirname, '../..');
const CLI = [process.execPath, join(ROOT, 'dist/cli.js')];
/** In the checkout's own folder, a developer's .env would change the settings. */
const NO_DOT_ENV = __dirname;
const environmentWith = (env) => ({ PATH: process.env.PATH, ...env });

/** Runs the built command to its end. */
export const run = (args, env = {}, cwd = NO_DOT_ENV) =>
  new Promise((resolve) => {
    execFile(
      CLI[0],
      [CLI[1], ...args],
      { env: environmentWith(env), cwd },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });

/** `graphql-dice serve` in a process of its own, as the caller with no token. */
export async function spawnServer(env, { command: [file, ...args] = CLI, ...options } = {}) {
  const child = spawn(file, [...args, 'serve'], {
    env: environmentWith({ PORT: '0', ...env }),
    cwd: NO_DOT_ENV,
    ...options,
  });
  const exited = once(child, 'close').then(([status]) => status);
  const kill = (signal = 'SIGKILL') => (child.kill(signal), exited);
  atEnd(kill);

  const logged = [];
  child.stderr.on('data', (text) => logged.push(String(text)));
  const [line] = await Promise.race([
    once(child.stdout, 'data'),
    exited.then(() => Promise.reject(new Error(logged.join('')))),
  ]);
  return Object.assign(new Caller(String(line).match(/http\S+/)[0]), {
    kill,
    logged,
    pid: child.pid,
  });
}
