import { aesKeystream, randomBytes, sha256 } from '#crypto';
import { badInput } from '../errors';
import { describeValue, type RandomSource, Sampler } from './sampler';

/** A source, or a function like `Math.random` that gives numbers from 0 up to but not including 1. */
export type RandomInput = RandomSource | (() => number);

/** Rolls that nobody can foresee, from the operating system. */
export const secureRandom: RandomSource = new Sampler(() => randomBytes(4096));

/** The same draws for the same seed, on every machine: AES-256-CTR keyed by the seed's SHA-256. */
export function seededRandom(seed: string | number | bigint): RandomSource {
  if (typeof seed !== 'string' && typeof seed !== 'bigint' && !Number.isFinite(seed)) {
    throw badInput(`seed must be a string or a finite number, not ${describeValue(seed)}`, {
      argument: 'seed',
    });
  }
  const key = sha256(new TextEncoder().encode(String(seed)));
  return new Sampler(aesKeystream(key, 16_384));
}

const badRandom = (message: string) => badInput(message, { argument: 'random' });

function checkingDraws(source: RandomSource): RandomSource {
  return {
    below(bound) {
      const drawn = source.below(bound);
      if (Number.isInteger(drawn) && drawn >= 0 && drawn < bound) return drawn;
      throw badRandom(
        `random.below(${bound}) must return an integer from 0 to ${bound - 1}, not ${describeValue(drawn)}`,
      );
    },
  };
}

function scalingFractions(nextFraction: () => unknown): RandomSource {
  return {
    below(bound) {
      const fraction = nextFraction();
      if (typeof fraction === 'number' && fraction >= 0 && fraction < 1) {
        return Math.floor(fraction * bound);
      }
      throw badRandom(
        `random() must return a number that is at least 0 and less than 1, not ${describeValue(fraction)}`,
      );
    },
  };
}

/** Makes a source of whatever a user of the library passed as `random`, or throws a DiceError. */
export function checkedRandom(given: unknown): RandomSource {
  if (given === undefined || given === null) return secureRandom;
  if (given instanceof Sampler) return given;
  const source = given as RandomSource;
  if (typeof source.below === 'function') return checkingDraws(source);
  if (typeof given === 'function') return scalingFractions(given as () => unknown);
  throw badRandom(
    `random must be seededRandom(seed), a function like Math.random, or an object with a method below(bound), not ${describeValue(given)}`,
  );
}
