import 'reflect-metadata';
import { Arg, Field, Float, Int, ObjectType } from 'type-graphql';
import { keyOfLookup, type Lookup, type OddsReport } from '../core/odds/report';
import { outcomesOf } from '../core/odds/rows';
import { checkedPercent } from '../core/odds/totals';
import type { RollSpec } from '../core/roll-spec';
import { PlainData } from './decorators';

@ObjectType({ description: 'One total, and its chance.' })
@PlainData
export class Outcome {
  @Field(() => Int, { description: 'The total.' })
  total!: number;

  @Field(() => String, {
    nullable: true,
    description:
      'The name of that face, for a single die whose faces have names, or one item of a bag.',
  })
  faceName!: string | null;

  @Field(() => Float, { description: 'Its chance, from 0 to 1.' })
  probability!: number;

  @Field(() => String, {
    nullable: true,
    description:
      'The exact chance in lowest terms, such as `2/7` or `1/1`; null when `cutOff` is above 0.',
  })
  fraction!: string | null;
}

@ObjectType({ description: 'One set of faces, in whatever order they fall, and its chance.' })
@PlainData
export class Combination {
  @Field(() => [Int], { description: 'The faces, ascending.' })
  faces!: number[];

  @Field(() => [String], { nullable: true, description: 'Their names, where the dice have names.' })
  faceNames!: string[] | null;

  @Field(() => Float, { description: 'Its chance, from 0 to 1.' })
  probability!: number;

  @Field(() => String, { description: 'The exact chance in lowest terms, such as `5/3888`.' })
  fraction!: string;
}

@ObjectType({ description: 'One set of totals that a roll can give together, and its chance.' })
@PlainData
export class Result {
  @Field(() => [Int], { description: 'One for each result and each repeat, as in `Roll.totals`.' })
  totals!: number[];

  @Field(() => Float, { description: 'Its chance, from 0 to 1.' })
  probability!: number;

  @Field(() => String, {
    nullable: true,
    description:
      'The exact chance in lowest terms, such as `1/160`; null when `cutOff` is above 0.',
  })
  fraction!: string | null;
}

/** It has only what its request selected. */
@ObjectType({ description: 'The exact chance of every total.' })
export class Odds {
  @Field(() => [Outcome], { description: 'Every total that can come up, ascending.' })
  readonly outcomes: Outcome[];

  @Field(() => Int, {
    nullable: true,
    description:
      'No total is lower. It is the lowest total when `cutOff` is 0, and otherwise may be only a bound, or null for none.',
  })
  readonly minimum: number | null;

  @Field(() => Int, {
    nullable: true,
    description:
      'No total is higher. It is the highest total when `cutOff` is 0, and otherwise may be only a bound, or null for none.',
  })
  readonly maximum: number | null;

  @Field(() => Float, { description: 'The average total.' })
  readonly mean: number;

  @Field(() => Float, { description: 'The standard deviation of the total.' })
  readonly standardDeviation: number;

  @Field(() => Float, {
    description:
      'Exploding dice have no last total: the chance, at most 1e-9, of a roll going past what was computed. Otherwise 0.',
  })
  readonly cutOff: number;

  readonly #answers: OddsReport['answers'] | undefined;

  constructor(
    readonly spec: RollSpec,
    report: OddsReport | undefined,
  ) {
    this.outcomes = report?.outcomes ? outcomesOf(report.outcomes, spec) : [];
    this.minimum = report?.minimum ?? null;
    this.maximum = report?.maximum ?? null;
    this.mean = report?.moments?.mean ?? NaN;
    this.standardDeviation = report?.moments?.standardDeviation ?? NaN;
    this.cutOff = report?.cutOff ?? NaN;
    this.#answers = report?.answers;
  }

  @Field(() => Float, { description: 'The chance of this total or more.' })
  atLeast(@Arg('total', () => Int, { description: 'The total to reach.' }) total: number) {
    return this.#answer('atLeast', total);
  }

  @Field(() => Float, { description: 'The chance of this total or less.' })
  atMost(@Arg('total', () => Int, { description: 'The total not to pass.' }) total: number) {
    return this.#answer('atMost', total);
  }

  @Field(() => Int, {
    nullable: true,
    description:
      'The lowest total whose `atMost` reaches this percentage; null where that lies past the cut-off.',
  })
  percentile(
    @Arg('percent', () => Float, { description: 'From 0 to 100: 50 gives the median.' })
    percent: number,
  ) {
    return this.#answer('percentile', checkedPercent(percent));
  }

  #answer(...lookup: Lookup): number | null {
    const answer = this.#answers?.get(keyOfLookup(lookup));
    if (answer === undefined) throw new Error(`${keyOfLookup(lookup)} was not worked out`);
    return answer;
  }
}
