import { badInput } from '../errors';
import type { NotationOptions } from '../notation';
import { countUpTo } from '../random/weighted';
import { type Combination, computeCombinations } from './combinations';
import { computeOdds, type OddsTable } from './compute-odds';
import { isPercent } from './percentile';
import { checkedOptions, type Rollable, specOfSubject } from './subject';

export type { Combination, OddsTable, Rollable };

/** One total, and its chance. */
export interface Outcome {
  total: number;
  /** The name of that face, for a single die whose faces have names. */
  faceName: string | null;
  /** From 0 to 1. */
  probability: number;
  /** The exact chance in lowest terms, such as `2/7`; null when `cutOff` is above 0. */
  fraction: string | null;
}

export interface OddsOptions extends NotationOptions {
  /** False leaves every `fraction` of the outcomes null. On a huge pool they are most of the work. */
  fractions?: boolean | null;
}

/** The exact chance of every total. */
export class Odds {
  /** Every total that can come up, ascending. */
  readonly outcomes: Outcome[];
  /** The lowest total. When `cutOff` is above 0 it is only a bound, or null if there is none. */
  readonly minimum: number | null;
  /** The highest total, on the same terms as `minimum`. */
  readonly maximum: number | null;
  readonly mean: number;
  readonly standardDeviation: number;
  /** The chance, at most 1e-9, that exploding dice go past what was computed. Otherwise 0. */
  readonly cutOff: number;

  readonly #table: OddsTable;
  #combinations: Combination[] | undefined;

  constructor(table: OddsTable) {
    const { faceNames } = table.spec;
    // With two dice or more, the totals pass the last face, and are not faces.
    const names = faceNames && table.totals.at(-1)! <= faceNames.length ? faceNames : [];
    this.#table = table;
    this.outcomes = table.totals.map((total, row) => ({
      total,
      faceName: names[total - 1] ?? null,
      probability: table.probabilities[row]!,
      fraction: table.fractions?.[row] ?? null,
    }));
    this.minimum = table.minimum;
    this.maximum = table.maximum;
    this.mean = table.mean;
    this.standardDeviation = table.standardDeviation;
    this.cutOff = table.cutOff;
  }

  /** The chance of this total or more. */
  atLeast(total: number): number {
    checkTotal(total);
    if (total <= (this.minimum ?? -Infinity)) return 1;
    return this.#table.atLeast[countUpTo(this.#table.totals, Math.ceil(total) - 1)] ?? 0;
  }

  /** The chance of this total or less. */
  atMost(total: number): number {
    checkTotal(total);
    if (total >= (this.maximum ?? Infinity)) return 1;
    return this.#table.atMost[countUpTo(this.#table.totals, total) - 1] ?? 0;
  }

  /** The lowest total whose `atMost` reaches `percent`; null where that lies past the cut-off. */
  percentile(percent: number): number | null {
    if (!isPercent(percent)) {
      throw badInput('percent must be a number from 0 to 100', { argument: 'percent' });
    }
    const total = this.#table.percentiles.get(percent);
    if (total === undefined) throw new Error(`the percentile ${percent} was not computed`);
    return total;
  }

  /** Each set of faces that a plain sum of dice can show, ascending. Counted when first read. */
  get combinations(): Combination[] {
    return (this.#combinations ??= computeCombinations(this.#table));
  }
}

function checkTotal(total: number): void {
  if (typeof total !== 'number' || Number.isNaN(total)) {
    throw badInput('total must be a number', { argument: 'total' });
  }
}

/** The exact odds of notation, a Die or a DiceRoller. */
export function odds(subject: string | Rollable, options?: OddsOptions | null): Odds {
  const withFractions = checkedOptions(options, '{ fractions: false }').fractions ?? true;
  if (typeof withFractions !== 'boolean') {
    throw badInput('fractions must be true or false', { argument: 'fractions' });
  }
  return new Odds(computeOdds({ spec: specOfSubject(subject, options), withFractions }));
}
