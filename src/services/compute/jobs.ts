// Work that may be too heavy for the event loop. Requests and results are plain data, and this file
// imports only the core, which is all that a thread has to load.
import { withBudget } from '../../core/odds/budget';
import { combinationRows } from '../../core/odds/combinations/combinations';
import { resultRows, totalsOf } from '../../core/odds/exact-odds';
import { type OddsExtras, reportOf } from '../../core/odds/report';
import { runTrials } from '../../core/odds/simulation';
import type { RollSpec } from '../../core/roll-spec';

interface ListRequest {
  spec: RollSpec;
  withFractions: boolean;
}

const JOBS = {
  odds: (request: { spec: RollSpec; extras: OddsExtras }) =>
    reportOf(totalsOf(request.spec), request.extras),
  combinations: ({ spec, withFractions }: ListRequest) => combinationRows(spec, withFractions),
  results: ({ spec, withFractions }: ListRequest) => resultRows(spec, withFractions),
  simulation: runTrials,
};

export type JobName = keyof typeof JOBS;
export type ResultOf<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;

export interface Job<Name extends JobName = JobName> {
  name: Name;
  request: Parameters<(typeof JOBS)[Name]>[0];
}

/** Throws AllowanceSpent before work that would take more nanoseconds than `allowance`. */
export function runJob<Name extends JobName>({ name, request }: Job<Name>, allowance?: number) {
  const run = JOBS[name] as (request: Job<Name>['request']) => ResultOf<Name>;
  return withBudget(() => run(request), allowance);
}
