import { PerformanceObserver } from 'node:perf_hooks';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

/** Where Node.js 20 and 22 stop. Node.js 24 goes on to four times that, and is no faster for it. */
const YOUNG_HEAP_BYTES = 30e6;

/** V8's defaults suit a process that has a large machine to itself, and double a server's memory. */
export function limitHeapGrowth(): void {
  // Otherwise garbage may reach three times the live heap.
  setFlagsFromString('--heap-growing-percent=30');
  // Node.js 24 has this third compiler, whose threads keep 50 MB. Hot code ends up as fast without it.
  setFlagsFromString('--no-maglev');
  // The young heap's limit is fixed once a process runs, but its growth can be stopped and started.
  // That stops it on every thread, so new threads begin with all that they may have.
  setFlagsFromString('--min-semi-space-size=8');
  let factor = 2;
  new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space')!;
    const wanted = young.space_size < YOUNG_HEAP_BYTES ? 2 : 1;
    if (wanted !== factor) setFlagsFromString(`--semi-space-growth-factor=${(factor = wanted)}`);
  }).observe({ type: 'gc' });
}
