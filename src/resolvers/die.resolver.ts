import { Args, Ctx, ID, Mutation, Query, Resolver } from 'type-graphql';
import { Die } from '../models/die';
import { Roll } from '../models/roll';
import { diceTarget, dieTarget } from '../services/rolling/targets/die';
import { IdArg } from './argument-rules';
import type { Context } from './context';
import { CreateDieArgs, DieIdsArgs, SetProbabilitiesArgs } from './die.args';
import { HideableRollArgs } from './roll.args';

const DieId = IdArg("The die's id.");

/** The fields that a die shares with a roller are in rollable.resolver.ts. */
@Resolver(() => Die)
export class DieResolver {
  @Query(() => Die, {
    nullable: true,
    description: 'Null when there is none that the caller may see.',
  })
  die(@DieId id: string, @Ctx() { services }: Context) {
    return services.dice.findOne(id);
  }

  @Mutation(() => Die, {
    nullable: true,
    description:
      'Size it with `sides` (2 or more) or with `upperBound` (2 to 20), not both. With neither, it has a side for each face name, or else 6.',
  })
  createDie(@Args(() => CreateDieArgs) args: CreateDieArgs, @Ctx() { services }: Context) {
    const sides = args.sides ?? args.upperBound ?? undefined;
    const die = new Die(sides, args.probabilities, args.faceNames);
    return services.dice.create(die, args.name ?? null);
  }

  @Mutation(() => Roll, {
    nullable: true,
    description: 'Rolls a die. The roll is stored before it is answered.',
  })
  rollDie(
    @DieId id: string,
    @Args(() => HideableRollArgs) options: HideableRollArgs,
    @Ctx() { services }: Context,
  ) {
    return services.rolls.roll(dieTarget(id), options);
  }

  @Mutation(() => [Roll], {
    nullable: true,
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
    nullable: true,
    description: 'Gives a die new weights, and leaves the face that is showing as it is.',
  })
  setProbabilities(
    @Args(() => SetProbabilitiesArgs) args: SetProbabilitiesArgs,
    @Ctx() { services }: Context,
  ) {
    return services.dice.setProbabilities(args.id, args.probabilities);
  }

  @Mutation(() => Die, {
    nullable: true,
    description: 'Hands a die to another seat, which is how a game enforces turns.',
  })
  giveDie(
    @DieId id: string,
    @IdArg('Its new owner.', 'toSeatId') toSeatId: string,
    @Ctx() { services }: Context,
  ) {
    return services.dice.give(id, toSeatId);
  }

  @Mutation(() => ID, {
    nullable: true,
    description: 'Deletes a die, and outside a table its rolls. Returns its id.',
  })
  deleteDie(@DieId id: string, @Ctx() { services }: Context) {
    return services.dice.delete(id);
  }
}
