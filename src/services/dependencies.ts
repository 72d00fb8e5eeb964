import type { RandomSource } from '../core/random/sampler';
import type { FaceCounter } from './compute/face-counter';
import type { Feeds } from './live/feeds';
import type { LogCache } from './request/log-cache';
import type { StorageDependencies } from './request/storage';
import type { RollQueue } from './rolling/roll-queue';
import type { Workers } from './compute/workers';

/** What all requests share. */
export interface Dependencies extends StorageDependencies {
  rollQueue: RollQueue;
  logCache: LogCache;
  feeds: Feeds;
  faceCounter: FaceCounter;
  workers: Workers;
  /** For rolls outside a table. */
  random: RandomSource;
  computeMilliseconds: number;
  onRolled: (kind: string) => void;
}
