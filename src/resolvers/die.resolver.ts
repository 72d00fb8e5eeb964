import { Args, Ctx, Mutation, Resolver } from 'type-graphql';
import { Die } from '../models/die';
import { Roll } from '../models/roll';
import { diceTarget, dieTarget } from '../services/rolling/targets/die';
import { IdArg } from './argument-rules';
import type { Context } from './context';
import { CreateDieArgs, DieIdsArgs, SetProbabilitiesArgs } from './die.args';
import { HideableRollArgs } from './roll.args';
import { diceResolverOf, rollableResolverOf } from './rollable.resolver';
import { thingResolverOf } from './thing.resolver';

@Resolver(() => Die)
class DieResolver {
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
    @IdArg("The die's id.") id: string,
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
}

export const DIE_RESOLVERS = [
  DieResolver,
  diceResolverOf('dice'),
  rollableResolverOf('dice', 'Hands a die to another seat, which is how a game enforces turns.'),
  thingResolverOf('dice', 'Deletes a die, and outside a table its rolls. Returns its id.'),
] as const;
