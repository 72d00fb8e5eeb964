import { Arg, Args, Ctx, FieldResolver, Int, Mutation, Resolver, Root } from 'type-graphql';
import { DiceRoller } from '../models/dice-roller';
import { Roll } from '../models/roll';
import type { StoredDiceRoller } from '../models/stored';
import { rollerTarget } from '../services/rolling/targets/roller';
import { IdArg } from './argument-rules';
import type { Context } from './context';
import { CreateDiceRollerArgs, HoldArgs } from './dice-roller.args';
import { HideableRollArgs } from './roll.args';
import { diceResolverOf, rollableResolverOf } from './rollable.resolver';
import { thingResolverOf } from './thing.resolver';

@Resolver(() => DiceRoller)
class DiceRollerResolver {
  @Mutation(() => DiceRoller, {
    nullable: true,
    description: 'Makes a set of equal, fair dice, not yet rolled.',
  })
  createDiceRoller(
    @Args(() => CreateDiceRollerArgs) args: CreateDiceRollerArgs,
    @Ctx() { services }: Context,
  ) {
    const roller = new DiceRoller(args.numberOfDice, args.sides, args.faceNames);
    return services.diceRollers.create(roller, args.name ?? null, args.throwsPerTurn ?? null);
  }

  @Mutation(() => Roll, {
    nullable: true,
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
