import { badInput } from '../errors';
import { type NotationOptions, parseNotation, readNotation } from '../notation';
import { type RollSpec, specOfNotation } from '../roll-spec';
import { withBudget } from './budget';
import { combinationRows } from './combinations/combinations';
import { resultRows, totalsOf, totalsOfEachResult } from './exact-odds';
import {
  type Combination,
  combinationsOf,
  type Outcome,
  outcomesOf,
  type Result,
  resultsOf,
} from './rows';
import { checkedOptions, type Rollable, specOfSubject } from './subject';
import { checkedPercent, type Totals } from './totals';

export type { Combination, Outcome, Result, Rollable };

export interface OddsOptions extends NotationOptions {
  /** False leaves every `fraction` of outcomes and results null. On a huge pool they are most of the work. */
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

  readonly #spec: RollSpec;
  readonly #totals: Totals;
  readonly #withFractions: boolean;
  #combinations: Combination[] | undefined;
  #results: Result[] | undefined;

  constructor(spec: RollSpec, totals: Totals, withFractions: boolean) {
    this.#withFractions = withFractions;
    this.#spec = spec;
    this.#totals = totals;
    this.outcomes = outcomesOf(totals.rows(withFractions), spec);
    this.minimum = totals.minimum;
    this.maximum = totals.maximum;
    ({ mean: this.mean, standardDeviation: this.standardDeviation } = totals.moments());
    this.cutOff = totals.cutOff;
  }

  /** The chance of this total or more. */
  atLeast(total: number): number {
    return this.#totals.atLeast(checkedTotal(total));
  }

  /** The chance of this total or less. */
  atMost(total: number): number {
    return this.#totals.atMost(checkedTotal(total));
  }

  /** The lowest total whose `atMost` reaches `percent`; null where that lies past the cut-off. */
  percentile(percent: number): number | null {
    return this.#totals.percentile(checkedPercent(percent));
  }

  /** Each set of faces that a plain sum of dice or a draw can show, ascending. Counted when first read. */
  get combinations(): Combination[] {
    return (this.#combinations ??= withBudget(() =>
      combinationsOf(combinationRows(this.#spec, true), this.#spec),
    ));
  }

  /** Each set of `totals` that can come up together, ascending. Counted when first read. */
  get results(): Result[] {
    return (this.#results ??= withBudget(() =>
      resultsOf(resultRows(this.#spec, this.#withFractions)),
    ));
  }
}

function checkedTotal(total: number): number {
  if (typeof total === 'number' && !Number.isNaN(total)) return total;
  throw badInput('total must be a number', { argument: 'total' });
}

function wantsFractions(options: OddsOptions | null | undefined): boolean {
  const fractions = checkedOptions(options, '{ fractions: false }').fractions ?? true;
  if (typeof fractions === 'boolean') return fractions;
  throw badInput('fractions must be true or false', { argument: 'fractions' });
}

/** The exact odds of notation, a Die, a DiceRoller, or a Bag's next draw. */
export function odds(subject: string | Rollable, options?: OddsOptions | null): Odds {
  const withFractions = wantsFractions(options);
  const spec = specOfSubject(subject, options);
  return withBudget(() => new Odds(spec, totalsOf(spec), withFractions));
}

/** The odds of each result of one repeat by itself, even where `results` would be too many. */
export function oddsOfEachResult(
  text: string,
  options?: OddsOptions | null,
): Omit<Odds, 'combinations' | 'results'>[] {
  const withFractions = wantsFractions(options);
  const { canonical } = parseNotation(text, options);
  return withBudget(() =>
    totalsOfEachResult(readNotation(canonical).expression).map(
      (totals) => new Odds(specOfNotation(canonical), totals, withFractions),
    ),
  );
}
