import type { GraphQLResolveInfo } from 'graphql';
import { Arg, Args, Ctx, FieldResolver, Info, Int, Mutation, Resolver, Root } from 'type-graphql';
import { Bag } from '../models/bag';
import { Odds } from '../models/odds';
import { Roll } from '../models/roll';
import type { StoredBag } from '../models/stored-bag';
import { bagTarget } from '../services/rolling/targets/bag';
import { IdArg } from './argument-rules';
import { BagItemInput, CreateBagArgs, withValidNames } from './bag.args';
import { type Context, OWN_QUERY } from './context';
import { oddsExtrasOf } from './look-ahead';
import { HideableRollArgs } from './roll.args';
import { rollableResolverOf } from './rollable.resolver';
import { thingResolverOf } from './thing.resolver';

const BagId = IdArg("The bag's id.");

const Count = Arg('count', () => Int, {
  nullable: true,
  defaultValue: 1,
  description: 'How many items to draw, up to 1,000.',
});

@Resolver(() => Bag)
class BagResolver {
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

export const BAG_RESOLVERS = [
  BagResolver,
  rollableResolverOf('bags', 'Hands a bag to a seat, to draw from.'),
  thingResolverOf('bags', 'Deletes a bag, and outside a table its draws. Returns its id.'),
] as const;
