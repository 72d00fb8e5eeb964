import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { Target } from '../test/support/plain-client';
import type { Errand } from './bystander-process';

/** Runs `work` while a second client repeats its errands, and gives the slowest time of each. */
export async function withBystander<Result>(
  { url, token }: Target,
  work: () => Promise<Result>,
  errands: Errand[] = ['roll'],
) {
  const child = fork('bench/bystander-process.ts', [url, token!, ...errands]);
  const exited = once(child, 'close');
  async function nextReport() {
    const [report] = (await Promise.race([
      once(child, 'message'),
      exited.then(() => []),
    ])) as unknown[];
    if (report === undefined) throw new Error('the second client was refused');
    return report;
  }
  try {
    await nextReport();
    const result = await work();
    child.send('stop', () => {});
    const slowest = (await nextReport()) as number[];
    return { result, slowest };
  } finally {
    child.kill();
  }
}
