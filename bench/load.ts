import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { headersOf, resultOf, type Target } from '../test/support/plain-client';

export const CONNECTIONS = 32;

/** In a variable, this stands for a text that no other request has. */
export const UNIQUE = 'UNIQUE';

/** One kind of request, and what a right answer to it is. */
export interface Work<Result = never> {
  target: Target;
  query: string;
  /** Requests take these in turn. */
  variables: object[];
  /** Fewer than usual, for slow requests, of which many would be left unanswered by a round. */
  connections?: number;
  isRight: (result: Result) => boolean;
}

/** Answers a second, under load from wrk. One wrong answer ends the benchmark. */
export async function throughput(work: Work, seconds: number): Promise<number> {
  const { target, query, variables, isRight, connections = CONNECTIONS } = work;
  const running = promisify(execFile)(
    'wrk',
    [
      ...[
        '--threads=1',
        `--connections=${connections}`,
        `--duration=${Math.ceil(seconds + 1)}s`,
        '--timeout=10s',
      ],
      ...Object.entries(headersOf(target)).map(([name, value]) => `--header=${name}: ${value}`),
      ...['--script=bench/load.lua', target.url, '--', randomUUID().slice(-12)],
      ...variables.map((each) => JSON.stringify({ query, variables: each })),
    ],
    { maxBuffer: Infinity },
  );
  // Its own duration is in whole seconds, and it reports just the same when interrupted.
  setTimeout(() => running.child.kill('SIGINT'), seconds * 1000);
  const { stdout } = await running;

  // The answers are checked afterwards, so that checking takes no time from the server.
  const [totals, ...answers] = stdout.split('\nTOTALS ')[1]!.split('\n').filter(Boolean);
  const [microseconds, failures] = totals!.split(' ').map(Number);
  for (const answer of answers) assert(isRight(resultOf(answer)), answer);
  assert.equal(failures, 0, 'some requests failed or timed out');
  return (answers.length * 1e6) / microseconds!;
}
