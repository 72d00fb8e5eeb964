import type { RandomSource } from '../core/random/sampler';
import type { Database } from '../storage/database';
import type { CountedFaces } from './counted-faces';
import type { Feeds } from './live/feeds';
import type { Loaders } from './loaders';
import type { LogCache } from './log-cache';
import type { RollQueue } from './rolling/roll-queue';
import type { Workers } from './compute/workers';

/** Milliseconds since 1970. */
export type Clock = () => number;

export const DAY_MS = 24 * 60 * 60 * 1000;

/** What all requests share. */
export interface Dependencies {
  database: Database;
  loaders: Loaders;
  rollQueue: RollQueue;
  logCache: LogCache;
  feeds: Feeds;
  countedFaces: CountedFaces;
  workers: Workers;
  clock: Clock;
  /** For rolls outside a table. */
  random: RandomSource;
  computeMilliseconds: number;
  onRolled: (kind: string) => void;
}
