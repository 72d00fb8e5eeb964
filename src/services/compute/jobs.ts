// Work that may be too heavy for the event loop. Requests and results are plain data, and this file
// imports only the core, which is all that a thread has to load.
import { nodesOf, parseNotation, readNotation, workOf } from '../../core/notation';
import { AllowanceSpent, checkAllowance, withBudget } from '../../core/odds/budget';
import { combinationRows } from '../../core/odds/combinations/combinations';
import { resultRows, totalsOf } from '../../core/odds/exact-odds';
import { type OddsExtras, reportOf } from '../../core/odds/report';
import { runTrials, type SimulationRequest } from '../../core/odds/simulation';
import { type RollSpec, specOfNotation } from '../../core/roll-spec';

const MAX_INLINE_NANOSECONDS = 3e6;
/** A trial keeps no record, and so is about this many times as fast as a roll, but for fractions. */
const TRIAL_SPEED_UP = 10;

interface ListRequest {
  spec: RollSpec;
  withFractions: boolean;
}

const JOBS = {
  odds: (request: { spec: RollSpec; extras: OddsExtras }) =>
    reportOf(totalsOf(request.spec), request.extras),
  combinations: ({ spec, withFractions }: ListRequest) => combinationRows(spec, withFractions),
  results: ({ spec, withFractions }: ListRequest) => resultRows(spec, withFractions),
  simulation: (request: SimulationRequest) =>
    runTrials(request, () => checkAllowance(request.trials * nanosecondsOfTrial(request.spec))),
};

function nanosecondsOfTrial({ notation, probabilities, bag }: RollSpec): number {
  if (bag) return bag.count * (500 + bag.items.length);
  if (probabilities) return 100;
  const parsed = readNotation(notation);
  const usesFractions = nodesOf(parsed.expression).some((node) =>
    node.kind === 'number'
      ? typeof node.value !== 'number'
      : node.kind === 'binary' && node.operator === '/',
  );
  return workOf(parsed).nanoseconds / (usesFractions ? 1 : TRIAL_SPEED_UP);
}

export type JobName = keyof typeof JOBS;
export type ResultOf<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;

export interface Job<Name extends JobName = JobName> {
  name: Name;
  request: Parameters<(typeof JOBS)[Name]>[0];
}

export function runJob<Name extends JobName>({ name, request }: Job<Name>, allowance?: number) {
  const run = JOBS[name] as (request: Job<Name>['request']) => ResultOf<Name>;
  return withBudget(() => run(request), allowance);
}

/** Undefined for a job that is estimated to take too long for the event loop. */
export function runIfQuick<Name extends JobName>(job: Job<Name>) {
  try {
    return runJob(job, MAX_INLINE_NANOSECONDS);
  } catch (error) {
    if (error instanceof AllowanceSpent) return undefined;
    throw error;
  }
}

/** A text for each method that is heavy enough for a thread. */
const WARM_UP_TEXTS = [
  '200d12+20d6',
  '20d8!!kh10',
  '36d12dh12dl12',
  '(1d40)d12',
  '20d12*15d12',
  '1d200*1d150',
  '6d50/(4d50)',
  'matches(30d12)',
  'let @p=40d8; @p>=6; @p=1',
  'let @p=12d10; (@p>=6)+floor(@p/2)',
  'let @a=1d12; let @b=1d12; let @c=1d12; @a+@b+@c-min(@a,@b,@c)',
];

const extras = { withOutcomes: true, withFractions: false, withMoments: true, lookups: [] };

/** Code that has never run is several times slower, so a server runs these when it has started. */
export function* warmUpJobs(): Generator<Job> {
  for (const text of WARM_UP_TEXTS) {
    const spec = specOfNotation(parseNotation(text).canonical);
    yield { name: 'odds', request: { spec, extras } };
    if (text.includes(';')) yield { name: 'results', request: { spec, withFractions: false } };
  }
}
