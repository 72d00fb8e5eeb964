// The work that could freeze the page. in-worker.ts runs each job on a thread of its own.
import { type Dialect, oddsOfEachResult, verifyLog } from 'graphql-dice/core';

const MAX_BARS = 60;

const charts = (notation: string, dialect: Dialect | null) =>
  oddsOfEachResult(notation, { dialect, fractions: false }).map(chartOf);

function chartOf(result: ReturnType<typeof oddsOfEachResult>[number]) {
  const { outcomes, mean, cutOff, minimum, maximum } = result;

  // Long tails that would be too low to see are left out.
  const likeliest = outcomes.reduce((most, { probability }) => Math.max(most, probability), 0);
  const hasRoom = cutOff === 0 && outcomes.length <= MAX_BARS;
  const drawn = outcomes.filter(({ probability }) => hasRoom || probability > likeliest / 1000);
  const [first, last] = [drawn[0]!.total, drawn.at(-1)!.total];

  // A bar for several totals is as high as the likeliest, so a last bar with fewer is no lower.
  const width = Math.ceil((last - first + 1) / MAX_BARS);
  const bars = Array.from({ length: Math.floor((last - first) / width) + 1 }, (_, at) => ({
    total: first + at * width,
    height: 0,
  }));
  for (const { total, probability } of drawn) {
    const bar = bars[Math.floor((total - first) / width)]!;
    bar.height = Math.max(bar.height, probability / likeliest);
  }

  const chances = outcomes.map(({ total }) => ({ total, atLeast: result.atLeast(total) }));
  const isWhole = cutOff === 0 && drawn.length === outcomes.length;
  return { bars, first, last, isWhole, mean, minimum, maximum, chances };
}

const jobs = { charts, verifyLog };
export type Jobs = typeof jobs;

onmessage = ({ data }: MessageEvent<{ job: keyof Jobs; args: unknown[] }>) => {
  try {
    postMessage({ result: Reflect.apply(jobs[data.job], undefined, data.args) as unknown });
  } catch (error) {
    postMessage({ error });
  }
};
