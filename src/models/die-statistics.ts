import { Field, Float, Int, ObjectType } from 'type-graphql';
import { pValueOfCounts } from '../core/chi-square';
import { Tally } from './simulation';

@ObjectType({ description: 'How the ordinary dice of one size have fallen, in rolls made open.' })
export class DieStatistics {
  @Field(() => Int, { description: 'The size of the dice, up to 100.' })
  readonly sides: number;

  @Field(() => Int, {
    description: 'How many faces were drawn, with dropped and rerolled dice but not held ones.',
  })
  readonly count: number;

  @Field(() => Float, { description: 'Their average.' })
  readonly mean: number;

  @Field(() => Float, { description: 'The average of a fair die.' })
  readonly expectedMean: number;

  @Field(() => [Tally], { description: 'One for each face, with the face as its `total`.' })
  readonly tallies: Tally[];

  @Field(() => Float, {
    nullable: true,
    description:
      "Of Pearson's chi-square test; null until five of each face are expected. One fair row in twenty is below 0.05.",
  })
  readonly pValue: number | null;

  /** `counts` says how often each face came up, from the lowest. */
  constructor(counts: readonly number[]) {
    this.sides = counts.length;
    this.tallies = counts.map((count, index) => ({ total: index + 1, count }));
    this.count = counts.reduce((sum, count) => sum + count, 0);
    this.mean = counts.reduce((sum, count, index) => sum + count * (index + 1), 0) / this.count;
    this.expectedMean = (this.sides + 1) / 2;
    this.pValue = pValueOfCounts(counts);
  }
}
