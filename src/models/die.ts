import { IsDefined } from 'class-validator';
import { Field, ID, Int, ObjectType } from 'type-graphql';
import type { RandomSource } from '../core/random/sampler';
import { checkedRandom } from '../core/random/sources';
import { weightedPicker } from '../core/random/weighted';
import { copyOf, oncePerList } from './lists';
import { Node } from './node';
import {
  AreFaceNames,
  AreProbabilities,
  HasExactSum,
  IsSides,
  IsUpperBound,
  OneForEachSide,
  Optional,
} from './rules';
import { assertValid, checkerOf } from './validation';

const areEqual = oncePerList((weights: readonly number[]) =>
  weights.every((weight) => weight === weights[0]),
);

const checkUpperBound = checkerOf('upperBound', IsUpperBound);

const checkListIsGiven = checkerOf(
  'probabilities',
  IsDefined({ message: 'give a list of probabilities, one for each side' }),
);

@ObjectType({
  implements: Node,
  description: 'One die, fair or weighted, which remembers the face that it shows.',
})
export class Die {
  /** Only a die that a server has stored has one. */
  @Field(() => ID, { description: 'Outside a table, whoever holds this id may use the die.' })
  readonly id?: string;

  @Field(() => Int, { description: 'The number of faces, which are numbered from 1.' })
  @IsSides
  readonly sides: number;

  @Field(() => [Int], { nullable: true, description: 'The weights as given; null when none were.' })
  @Optional(AreProbabilities, OneForEachSide('probabilities'), HasExactSum)
  probabilities: readonly number[] | null;

  @Field(() => [String], {
    nullable: true,
    description: 'A name for each face; null when none were given.',
  })
  @Optional(AreFaceNames)
  readonly faceNames: readonly string[] | null;

  @Field(() => Int, {
    nullable: true,
    description: 'The face showing; null until rolled, or if covered.',
  })
  value: number | null = null;

  @Field(() => Int, { description: 'The face showing; 0 until rolled, or if covered.' })
  dots = 0;

  /**
   * `probabilities` are whole weights, one for each face: `[1, 3]` shows a 2 three times in four.
   * Without `sides`, it has a side for each face name, or else six.
   */
  constructor(
    sides?: number,
    probabilities: readonly number[] | null = null,
    faceNames: readonly string[] | null = null,
  ) {
    this.sides = sides === undefined ? (faceNames?.length ?? 6) : sides;
    this.probabilities = copyOf(probabilities);
    this.faceNames = copyOf(faceNames);
    assertValid(this);
  }

  /** A fair die of 2 to 20 sides. */
  static withUpperBound(upperBound = 6): Die {
    checkUpperBound(upperBound);
    return new Die(upperBound);
  }

  @Field(() => Boolean, {
    description: 'True when every face is equally likely, whether or not weights were given.',
  })
  get isFair(): boolean {
    return !this.probabilities || areEqual(this.probabilities);
  }

  @Field(() => String, { nullable: true, description: 'The name of the face showing.' })
  get faceName(): string | null {
    return this.faceNames?.[this.dots - 1] ?? null;
  }

  @Field(() => Int, { description: 'Always 1.' })
  get minimumValue(): number {
    return 1;
  }

  @Field(() => Int, { description: 'The upper bound, which is the number of sides.' })
  get maximumValue(): number {
    return this.sides;
  }

  @Field(() => Boolean, { description: 'True once it has been rolled.' })
  get isRolled(): boolean {
    return this.value !== null;
  }

  @Field(() => String, {
    description:
      "The die's toString(): the dots as text, `not rolled yet`, or if covered `hidden`.",
  })
  get text(): string {
    return this.toString();
  }

  get notation(): string {
    return `1d${this.sides}`;
  }

  /** Returns the face, and sets `value` and `dots`. */
  roll(random?: RandomSource): number {
    const source = checkedRandom(random);
    if (this.isRolled && this.dots === 0) {
      throw new Error('this die has been rolled but shows 0 dots');
    }
    const index = this.probabilities
      ? weightedPicker(this.probabilities)(source)
      : source.below(this.sides);
    this.value = this.dots = index + 1;
    return this.value;
  }

  /** Leaves the face that is showing as it is. */
  setProbabilities(probabilities: readonly number[]): void {
    checkListIsGiven(probabilities);
    this.probabilities = new Die(this.sides, probabilities).probabilities;
  }

  toString(): string {
    return this.isRolled ? String(this.dots) : 'not rolled yet';
  }
}
