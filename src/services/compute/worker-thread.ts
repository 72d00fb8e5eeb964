// What runs on a worker thread.
import { getHeapStatistics, serialize, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { DiceError, type ErrorCode, type ErrorDetails } from '../../core/errors';
import { specOfNotation } from '../../core/roll-spec';
import { type Job, runJob } from './jobs';

const LARGE_HEAP_BYTES = 50e6;

/**
 * A result comes as bytes, which take a fraction of its memory while it waits to be unpacked. An
 * error is sent as data, since a thrown one would lose its code.
 */
export type Reply =
  { bytes: Uint8Array } | { code: ErrorCode; message: string; details: ErrorDetails };

export function runInWorker(job: Job): Reply {
  try {
    const bytes = serialize(runJob(job));
    if (getHeapStatistics().total_heap_size > LARGE_HEAP_BYTES) setImmediate(collectGarbage);
    return { bytes };
  } catch (error) {
    setImmediate(collectGarbage);
    if (!(error instanceof DiceError)) throw error;
    return { code: error.code, message: error.message, details: error.extensions };
  }
}

/** An idle thread would keep its last job's garbage for many seconds. */
function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext("gc({ type: 'major', flavor: 'last-resort' })");
}

/** A text for each method that is heavy enough for a thread. */
const WARM_UP_TEXTS = [
  '200d12+20d6',
  '12d6!!kh6',
  '18d20dh6dl6',
  '(1d40)d12',
  '20d12*15d12',
  '1d200*1d150',
  '6d50/(4d50)',
  'matches(30d12)',
  'let @p=40d8; @p>=6; @p=1',
  'let @p=20d10; (@p>=6)+2*floor((@p=10)/2)',
  'let @a=1d12; let @b=1d12; let @c=1d12; @a+@b+@c-min(@a,@b,@c)',
];

const extras = { withOutcomes: true, withFractions: false, withMoments: true, lookups: [] };

/** Code that has never run is several times slower, so the thread that is kept ready runs these first. */
export function warmUp(): void {
  for (const spec of WARM_UP_TEXTS.map(specOfNotation)) {
    runJob({ name: 'odds', request: { spec, extras } });
    if (spec.notation.includes(';'))
      runJob({ name: 'results', request: { spec, withFractions: false } });
  }
  collectGarbage();
}
