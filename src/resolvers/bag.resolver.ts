import type { GraphQLResolveInfo } from 'graphql';
import {
  Arg,
  Args,
  Ctx,
  FieldResolver,
  ID,
  Info,
  Int,
  Mutation,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { Bag } from '../models/bag';
import { Odds } from '../models/odds';
import { Roll } from '../models/roll';
import type { StoredBag } from '../models/stored-bag';
import { bagTarget } from '../services/rolling/targets/bag';
import { IdArg } from './argument-rules';
import { BagItemInput, CreateBagArgs, withValidNames } from './bag.args';
import { type Context, OWN_QUERY } from './context';
import { oddsExtrasOf } from './odds-extras';
import { HideableRollArgs } from './roll.args';

const BagId = IdArg("The bag's id.");

const Count = Arg('count', () => Int, {
  nullable: true,
  defaultValue: 1,
  description: 'How many items to draw, up to 1,000.',
});

/** The fields that a bag shares with a die are in rollable.resolver.ts. */
@Resolver(() => Bag)
export class BagResolver {
  @Query(() => Bag, {
    nullable: true,
    description: 'Null when there is none that the caller may see.',
  })
  bag(@BagId id: string, @Ctx() { services }: Context) {
    return services.bags.findOne(id);
  }

  @Mutation(() => Bag, { nullable: true, description: 'Makes a full bag. At a table, for hosts.' })
  createBag(@Args(() => CreateBagArgs) args: CreateBagArgs, @Ctx() { services }: Context) {
    const bag = new Bag(withValidNames(args.items), args.refillsWhenEmpty ?? false);
    return services.bags.create(bag, args.name ?? null);
  }

  @Mutation(() => Roll, {
    nullable: true,
    description:
      'Takes items out, each that is left being equally likely. The roll has a die for each, and is stored before it is answered.',
  })
  drawFromBag(
    @BagId id: string,
    @Count count: number | null,
    @Args(() => HideableRollArgs) options: HideableRollArgs,
    @Ctx() { services }: Context,
  ) {
    return services.rolls.roll(bagTarget(id, count ?? 1), options);
  }

  @Mutation(() => Bag, {
    nullable: true,
    description:
      'Puts everything back, or all but some draws, or replaces the contents. At a table, for hosts.',
  })
  refillBag(
    @BagId id: string,
    @Arg('items', () => [BagItemInput], { nullable: true, description: 'The new contents.' })
    items: BagItemInput[] | null | undefined,
    @Arg('keepOut', () => [Int], {
      nullable: true,
      description:
        "The sequences of draws that stay out, such as the players' hands, with up to 1,000 items in all. Outside a table, a bag numbers its own draws from 1.",
    })
    keepOut: number[] | null | undefined,
    @Ctx() { services }: Context,
  ) {
    return services.bags.refill(id, items && withValidNames(items), keepOut ?? []);
  }

  @Mutation(() => Bag, { nullable: true, description: 'Hands a bag to a seat, to draw from.' })
  giveBag(
    @BagId id: string,
    @IdArg('Its new owner.', 'toSeatId') toSeatId: string,
    @Ctx() { services }: Context,
  ) {
    return services.bags.give(id, toSeatId);
  }

  @Mutation(() => ID, {
    nullable: true,
    description: 'Deletes a bag, and outside a table its draws. Returns its id.',
  })
  deleteBag(@BagId id: string, @Ctx() { services }: Context) {
    return services.bags.delete(id);
  }

  @FieldResolver(() => Boolean, {
    description:
      'True, for all but hosts, while what a hidden draw took is out of the bag. What is left is then hidden.',
  })
  isCovered(@Root() bag: StoredBag) {
    return bag.isCovered;
  }

  @FieldResolver(() => String, {
    description: 'The hash of its present fill, which its draws and their proofs refer to.',
  })
  fill(@Root() { record }: StoredBag) {
    return record.fill.hash;
  }

  @FieldResolver(() => Odds, {
    nullable: true,
    complexity: OWN_QUERY,
    description: 'The exact odds of the next draw. An error while the bag is covered.',
  })
  odds(
    @Root() bag: StoredBag,
    @Count count: number | null,
    @Ctx() { services }: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    const specSource = async () => (await services.bags.withLists(bag)).nextDraw(count ?? 1);
    return services.odds.odds(specSource, oddsExtrasOf(info));
  }
}
