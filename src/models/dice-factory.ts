import { Field, ID, Int, ObjectType } from 'type-graphql';
import { Die } from './die';
import { copyOf } from './lists';
import { Node } from './node';
import { AreFaceNames, IsSides, Optional } from './rules';
import { assertValid } from './validation';

@ObjectType('Factory', { implements: Node, description: 'Makes fair dice of one size.' })
export class DiceFactory {
  /** Only a factory that a server has stored has one. */
  @Field(() => ID, { description: 'Outside a table, whoever holds this id may use the factory.' })
  readonly id?: string;

  @Field(() => Int, { description: 'The number of faces on each die that it makes.' })
  @IsSides
  readonly sides: number;

  @Field(() => [String], {
    nullable: true,
    description: 'The face names of each die that it makes; null when none were given.',
  })
  @Optional(AreFaceNames)
  readonly faceNames: readonly string[] | null;

  constructor(sides: number, faceNames: readonly string[] | null = null) {
    this.sides = sides;
    this.faceNames = copyOf(faceNames);
    assertValid(this);
  }

  /** A new fair, unrolled die each time. */
  makeDie(): Die {
    return new Die(this.sides, null, this.faceNames);
  }
}
