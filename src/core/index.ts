// graphql-dice/core: all of the library that needs neither Node.js nor the GraphQL classes.
export { DiceError, type ErrorCode } from './errors';
export {
  type Dialect,
  type DieResult,
  type NotationOptions,
  rollNotation,
  type RollOptions,
  type RollResult,
  type Subtotal,
} from './notation';
export {
  type Combination,
  odds,
  type Odds,
  type OddsOptions,
  oddsOfEachResult,
  type Outcome,
  type Result,
  type Rollable,
} from './odds/odds';
export { simulation, type Simulation, type SimulationOptions, type Tally } from './odds/simulation';
export type { RandomSource } from './random/sampler';
export { type RandomInput, seededRandom } from './random/sources';
export type { Expectations, RollingMutation, SavedJournal } from './verification/evidence';
export {
  type ExportedEntry,
  type ExportedRoll,
  fetchLog,
  type GraphQLResponse,
  type SendRequest,
  type TableLog,
} from './verification/fetch-log';
export { Journal, type SeenRoll, type SeenTable } from './verification/journal';
export type {
  CommitmentRun,
  Doubt,
  Problem,
  Remark,
  Verdict,
  Verification,
} from './verification/verification';
export { verifyLog, type VerifyOptions } from './verification/verify-log';
export { type RollVerification, verifyRoll } from './verification/verify-roll';
