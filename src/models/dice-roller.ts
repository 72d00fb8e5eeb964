import { Field, ID, Int, ObjectType } from 'type-graphql';
import type { RandomSource } from '../core/random/sampler';
import { checkedRandom } from '../core/random/sources';
import { copyOf, oncePerList } from './lists';
import { Node } from './node';
import {
  AreDieNumbers,
  AreFaceNames,
  FitsInMemory,
  HasExactTotal,
  IsNumberOfDice,
  IsSides,
  Optional,
} from './rules';
import { assertValid, checkerOf, InOrder } from './validation';

const sumOf = oncePerList((values: readonly number[]) =>
  values.reduce((sum, value) => sum + value),
);

const checkHeld = checkerOf('holdDieNumbers', AreDieNumbers);
const checkChosen = checkerOf('dieNumber', AreDieNumbers);

@ObjectType({ implements: Node, description: 'Several fair dice of one size, rolled together.' })
export class DiceRoller {
  /** Only a roller that a server has stored has one. */
  @Field(() => ID, { description: 'Outside a table, whoever holds this id may use the roller.' })
  readonly id?: string;

  @Field(() => Int, { description: 'How many dice it holds.' })
  @InOrder(IsNumberOfDice, FitsInMemory)
  readonly numberOfDice: number;

  @Field(() => Int, { description: 'The number of faces on each die.' })
  @InOrder(IsSides, HasExactTotal)
  readonly sides: number;

  @Field(() => [String], {
    nullable: true,
    description: 'A name for each face; null when none were given.',
  })
  @Optional(AreFaceNames)
  readonly faceNames: readonly string[] | null;

  @Field(() => [Int], {
    description: 'Every die of the most recent roll, in order; empty until rolled, or if covered.',
  })
  values: readonly number[] = [];

  constructor(numberOfDice: number, sides: number, faceNames: readonly string[] | null = null) {
    this.numberOfDice = numberOfDice;
    this.sides = sides;
    this.faceNames = copyOf(faceNames);
    assertValid(this);
  }

  @Field(() => Int, {
    description: 'The sum of the most recent roll; -1 until rolled, or if covered.',
  })
  get total(): number {
    return this.values.length > 0 ? sumOf(this.values) : -1;
  }

  @Field(() => Boolean, { description: 'True once it has been rolled.' })
  get isRolled(): boolean {
    return this.values.length > 0;
  }

  get notation(): string {
    return `${this.numberOfDice}d${this.sides}`;
  }

  /** Returns the sum. The dice in `holdDieNumbers`, numbered from 1, keep their values. */
  roll(holdDieNumbers?: readonly number[] | null, random?: RandomSource): number {
    const holdsNone =
      holdDieNumbers == null || (Array.isArray(holdDieNumbers) && holdDieNumbers.length === 0);
    if (!holdsNone) checkHeld(copyOf(holdDieNumbers), { values: this.values });
    const source = checkedRandom(random);
    const held = new Set(holdDieNumbers);
    this.values = Array.from({ length: this.numberOfDice }, (_, index) =>
      held.has(index + 1) ? this.values[index]! : source.below(this.sides) + 1,
    );
    return this.total;
  }

  /** One die of the most recent roll, numbered from 1. */
  dieValue(dieNumber: number): number {
    checkChosen([dieNumber], { values: this.values });
    return this.values[dieNumber - 1]!;
  }
}
