import { Min } from 'class-validator';
import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  Int,
  Mutation,
  Resolver,
  Root,
} from 'type-graphql';
import { formatNumber, LIMITS, MAX_INT } from '../core/limits';
import { DiceRoller } from '../models/dice-roller';
import { Roll } from '../models/roll';
import { IsNumberOfDice } from '../models/rules';
import type { StoredDiceRoller } from '../models/stored';
import { asLimit, InOrder, Satisfies } from '../models/validation';
import { rollerTarget } from '../services/rolling/targets/roller';
import {
  AtMost,
  IdArg,
  IsServedSides,
  NamesFewEnoughDice,
  OptionalFaceNames,
  OptionalField,
  OptionalName,
} from './argument-rules';
import type { Context } from './context';
import { HideableRollArgs } from './roll.args';
import { diceResolverOf, rollableResolverOf } from './rollable.resolver';
import { thingResolverOf } from './thing.resolver';

@ArgsType()
class CreateDiceRollerArgs {
  @Field(() => Int, { description: 'How many dice, 1 or more.' })
  @InOrder(
    IsNumberOfDice,
    AtMost(LIMITS.diceInRoll, (most) => `a roll may have at most ${most} dice`),
  )
  numberOfDice!: number;

  @Field(() => Int, { description: 'The number of faces on each, 2 or more.' })
  @InOrder(
    IsServedSides,
    Satisfies<number, CreateDiceRollerArgs>(
      'totalFitsInt',
      (sides, { numberOfDice }) => sides * numberOfDice <= MAX_INT,
      asLimit(`the highest possible total may be at most ${formatNumber(MAX_INT)}`),
    ),
  )
  sides!: number;

  @OptionalFaceNames
  faceNames?: string[] | null;

  @OptionalField(() => Int, {
    description: 'At a table: how often it may be thrown before it is given to a seat again.',
  })
  @Min(1, { message: 'throws per turn must be at least 1' })
  throwsPerTurn?: number | null;

  @OptionalName
  name?: string | null;
}

@ArgsType()
class HoldArgs {
  @OptionalField(() => [Int], {
    description:
      'These dice, numbered from 1, keep their values, as in Yahtzee. An empty list holds none.',
  })
  @NamesFewEnoughDice
  holdDieNumbers?: number[] | null;
}

@Resolver(() => DiceRoller)
class DiceRollerResolver {
  @Mutation(() => DiceRoller, { description: 'Makes a set of equal, fair dice, not yet rolled.' })
  createDiceRoller(
    @Args(() => CreateDiceRollerArgs) args: CreateDiceRollerArgs,
    @Ctx() { services }: Context,
  ) {
    const roller = new DiceRoller(args.numberOfDice, args.sides, args.faceNames);
    return services.diceRollers.create(roller, args.name ?? null, args.throwsPerTurn ?? null);
  }

  @Mutation(() => Roll, {
    description: 'Rolls every die that is not held. The roll is stored before it is answered.',
  })
  rollDiceRoller(
    @IdArg("The roller's id.") id: string,
    @Args(() => HoldArgs) { holdDieNumbers }: HoldArgs,
    @Args(() => HideableRollArgs) options: HideableRollArgs,
    @Ctx() { services }: Context,
  ) {
    return services.rolls.roll(rollerTarget(id, holdDieNumbers ?? []), options);
  }

  @FieldResolver(() => Int, {
    nullable: true,
    description:
      'One die of the most recent roll. An error before the first roll, out of range, or if covered.',
  })
  dieValue(
    @Root() roller: StoredDiceRoller,
    @Arg('dieNumber', () => Int, { description: 'Which die, from 1.' }) dieNumber: number,
  ) {
    return roller.dieValue(dieNumber);
  }

  @FieldResolver(() => Int, {
    nullable: true,
    description: 'How often it may be thrown in one turn; null for no limit.',
  })
  throwsPerTurn(@Root() roller: StoredDiceRoller) {
    return roller.record.throwsPerTurn;
  }

  @FieldResolver(() => Int, {
    nullable: true,
    description: 'How many throws are left in this turn; null for no limit.',
  })
  throwsLeft(@Root() roller: StoredDiceRoller) {
    return roller.record.throwsLeft;
  }
}

export const DICE_ROLLER_RESOLVERS = [
  DiceRollerResolver,
  diceResolverOf('diceRollers'),
  rollableResolverOf(
    'diceRollers',
    'Hands a roller to a seat. That starts a new turn, unless a player gives it to their own.',
  ),
  thingResolverOf(
    'diceRollers',
    'Deletes a roller, and outside a table its rolls. Returns its id.',
  ),
] as const;
