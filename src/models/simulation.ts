import 'reflect-metadata';
import { Field, Float, Int, ObjectType } from 'type-graphql';
import { PlainData } from './decorators';

@ObjectType({ description: 'One total, and how often it came up.' })
@PlainData
export class Tally {
  @Field(() => Int, { description: 'The total.' })
  total!: number;

  @Field(() => Int, { description: 'The number of trials that gave it.' })
  count!: number;
}

@ObjectType({ description: 'Many seeded rolls, tallied. None of them is stored.' })
export class Simulation {
  @Field(() => Int, { description: 'The number of rolls.' })
  trials!: number;

  @Field(() => String, {
    description: 'The seed given, or the one chosen: pass it again to repeat the run.',
  })
  seed!: string;

  @Field(() => Float, { description: 'The average total.' })
  mean!: number;

  @Field(() => Float, { description: 'The standard deviation of the totals, over all trials.' })
  standardDeviation!: number;

  @Field(() => [Tally], { description: 'Each total that came up, ascending.' })
  tallies!: Tally[];
}
