import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import type { Database } from './databases';

export interface Running extends AsyncDisposable {
  url: string;
  peakMegabytes(): number;
  cpuMilliseconds(): number;
  /** Ends it with no chance to stop cleanly. */
  crash(): Promise<unknown>;
}

/** The most resident memory that a process has had, from the text of its /proc/PID/status. */
export const peakMegabytesIn = (status: string) =>
  (Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) * 1024) / 1e6;

function cpuMillisecondsOf(pid: number): number {
  const nanoseconds = readdirSync(`/proc/${pid}/task`).map((thread) =>
    parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8')),
  );
  return nanoseconds.reduce((all, each) => all + each) / 1e6;
}

/** Starts a server in a process of its own, and waits for it to print its URL. */
async function start(args: string[], env: Record<string, string>): Promise<Running> {
  const child = spawn(process.execPath, args, {
    env: { NODE_ENV: 'production', ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [line] = (await Promise.race([once(child.stdout, 'data'), exited])) as unknown[];
  const url = /http\S+/.exec(String(line))?.[0];
  if (!url) throw new Error(`${args.join(' ')} did not start`);
  return {
    url,
    peakMegabytes: () => peakMegabytesIn(readFileSync(`/proc/${child.pid}/status`, 'utf8')),
    cpuMilliseconds: () => cpuMillisecondsOf(child.pid!),
    crash: () => (child.kill('SIGKILL'), exited),
    async [Symbol.asyncDispose]() {
      child.kill();
      await exited;
    },
  };
}

export const startServer = (
  { location }: Database,
  env: Record<string, string> = {},
  build = '.',
) =>
  start([`${build}/dist/cli.js`, 'serve'], {
    PORT: '0',
    DICE_DATABASE: location,
    DICE_RATE_LIMIT: '1000000000',
    DICE_LOG_LEVEL: 'error',
    ...env,
  });

/** Starts one of the plain servers that ours is compared with. */
export const startPeer = (name: 'baseline' | 'broadcaster', ...args: string[]) =>
  start(['--import', 'tsx', `bench/${name}.ts`, ...args], {
    TSX_TSCONFIG_PATH: 'bench/tsconfig.json',
  });
