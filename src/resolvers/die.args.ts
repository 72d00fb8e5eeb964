import { ArrayNotEmpty, ArrayUnique } from 'class-validator';
import { GraphQLScalarType } from 'graphql';
import { ArgsType, Field, ID, Int } from 'type-graphql';
import { LIMITS } from '../core/limits';
import { IsUpperBound, Optional } from '../models/rules';
import { InOrder, Satisfies } from '../models/validation';
import {
  AreServedProbabilities,
  AtMostItems,
  IsServedSides,
  OptionalFaceNames,
  OptionalName,
} from './argument-rules';

/** It takes any value, literal or variable, and leaves the judging to the rules. */
const WholeNumber = new GraphQLScalarType({
  name: 'WholeNumber',
  description:
    'A whole number, as input. Unlike Int it lets a wrong value reach validation, so that the ' +
    "caller reads the rule's own message. Map it to `number` in a generated client.",
});

const PROBABILITIES =
  'A whole weight for each face: `[1, 1, 1, 1, 1, 2]` gives a 6 two times in seven.';

@ArgsType()
export class CreateDieArgs {
  @Field(() => Int, { nullable: true, description: 'The number of faces, 2 or more.' })
  @Optional(IsServedSides)
  sides?: number | null;

  @Field(() => WholeNumber, { nullable: true, description: 'The highest face, from 2 to 20.' })
  @Optional(
    IsUpperBound,
    Satisfies<number, CreateDieArgs>('isAlone', (_, { sides }) => sides == null, {
      message: 'give sides or upperBound, not both',
    }),
  )
  upperBound?: number | null;

  @Field(() => [WholeNumber], { nullable: true, description: PROBABILITIES })
  @Optional(AreServedProbabilities)
  probabilities?: number[] | null;

  @InOrder(
    OptionalFaceNames,
    Satisfies<string[], CreateDieArgs>(
      'canGiveSides',
      (names, { sides, upperBound }) => names.length > 1 || (sides ?? upperBound) != null,
      { message: 'a die needs at least 2 face names, one for each side' },
    ),
  )
  faceNames?: string[] | null;

  @OptionalName
  name?: string | null;
}

@ArgsType()
export class SetProbabilitiesArgs {
  @Field(() => ID, { description: "The die's id." })
  id!: string;

  @Field(() => [WholeNumber], { description: PROBABILITIES })
  @AreServedProbabilities
  probabilities!: number[];
}

@ArgsType()
export class DieIdsArgs {
  @Field(() => [ID], { description: 'Up to 100 different dice.' })
  @InOrder(
    AtMostItems(LIMITS.diceRolledTogether, (most) => `at most ${most} dice can be rolled together`),
    ArrayNotEmpty({ message: 'give the id of at least one die' }),
    ArrayUnique({
      message: 'the same die is given twice: each can be rolled only once in a group',
    }),
  )
  ids!: string[];
}
