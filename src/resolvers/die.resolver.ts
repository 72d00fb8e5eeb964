import { ArrayNotEmpty, ArrayUnique } from 'class-validator';
import { GraphQLScalarType } from 'graphql';
import { Args, ArgsType, Ctx, Field, ID, Int, Mutation, Resolver } from 'type-graphql';
import { LIMITS } from '../core/limits';
import { Die } from '../models/die';
import { Roll } from '../models/roll';
import { IsUpperBound } from '../models/rules';
import { InOrder, Satisfies } from '../models/validation';
import { diceTarget, dieTarget } from '../services/rolling/targets/die';
import {
  AreServedProbabilities,
  AtMostItems,
  IdArg,
  IsServedSides,
  OptionalFaceNames,
  OptionalField,
  OptionalName,
} from './argument-rules';
import type { Context } from './context';
import { HideableRollArgs } from './roll.args';
import { diceResolverOf, rollableResolverOf } from './rollable.resolver';
import { thingResolverOf } from './thing.resolver';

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
class CreateDieArgs {
  @OptionalField(() => Int, { description: 'The number of faces, 2 or more.' })
  @IsServedSides
  sides?: number | null;

  @OptionalField(() => WholeNumber, { description: 'The highest face, from 2 to 20.' })
  @InOrder(
    IsUpperBound,
    Satisfies<number, CreateDieArgs>('isAlone', (_, { sides }) => sides == null, {
      message: 'give sides or upperBound, not both',
    }),
  )
  upperBound?: number | null;

  @OptionalField(() => [WholeNumber], { description: PROBABILITIES })
  @AreServedProbabilities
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
class SetProbabilitiesArgs {
  @Field(() => ID, { description: "The die's id." })
  id!: string;

  @Field(() => [WholeNumber], { description: PROBABILITIES })
  @AreServedProbabilities
  probabilities!: number[];
}

@ArgsType()
class DieIdsArgs {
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

@Resolver(() => Die)
class DieResolver {
  @Mutation(() => Die, {
    description:
      'Size it with `sides` (2 or more) or with `upperBound` (2 to 20), not both. With neither, it has a side for each face name, or else 6.',
  })
  createDie(@Args(() => CreateDieArgs) args: CreateDieArgs, @Ctx() { services }: Context) {
    const sides = args.sides ?? args.upperBound ?? undefined;
    const die = new Die(sides, args.probabilities, args.faceNames);
    return services.dice.create(die, args.name ?? null);
  }

  @Mutation(() => Roll, { description: 'Rolls a die. The roll is stored before it is answered.' })
  rollDie(
    @IdArg("The die's id.") id: string,
    @Args(() => HideableRollArgs) options: HideableRollArgs,
    @Ctx() { services }: Context,
  ) {
    return services.rolls.roll(dieTarget(id), options);
  }

  @Mutation(() => [Roll], {
    description:
      'Rolls several dice, all or none, under one key. Their rolls come in the order given, and share a `groupId`.',
  })
  rollDice(
    @Args(() => DieIdsArgs) { ids }: DieIdsArgs,
    @Args(() => HideableRollArgs) options: HideableRollArgs,
    @Ctx() { services }: Context,
  ) {
    return services.rolls.rollGroup(diceTarget(ids), options);
  }

  @Mutation(() => Die, {
    description: 'Gives a die new weights, and leaves the face that is showing as it is.',
  })
  setProbabilities(
    @Args(() => SetProbabilitiesArgs) args: SetProbabilitiesArgs,
    @Ctx() { services }: Context,
  ) {
    return services.dice.setProbabilities(args.id, args.probabilities);
  }
}

export const DIE_RESOLVERS = [
  DieResolver,
  diceResolverOf('dice'),
  rollableResolverOf('dice', 'Hands a die to another seat, which is how a game enforces turns.'),
  thingResolverOf('dice', 'Deletes a die, and outside a table its rolls. Returns its id.'),
] as const;
