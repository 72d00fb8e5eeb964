import type { GraphQLResolveInfo } from 'graphql';
import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  Info,
  InputType,
  Int,
  Mutation,
  Resolver,
  Root,
} from 'type-graphql';
import { BAG_LIMITS } from '../core/bag';
import { LIMITS } from '../core/limits';
import { Bag } from '../models/bag';
import { Odds } from '../models/odds';
import { Roll } from '../models/roll';
import type { StoredBag } from '../models/stored-bag';
import { checkerOf } from '../models/validation';
import { bagTarget } from '../services/rolling/targets/bag';
import { IdArg, IsText, OptionalField, OptionalName } from './argument-rules';
import { type Context, OWN_QUERY } from './context';
import { oddsExtrasOf } from './look-ahead';
import { HideableRollArgs } from './roll.args';
import { rollableResolverOf } from './rollable.resolver';
import { thingResolverOf } from './thing.resolver';

@InputType({ description: 'One kind of item to put in a bag.' })
class BagItemInput {
  @Field(() => String, { description: 'What it is called, in up to 1,000 characters.' })
  name!: string;

  @OptionalField(() => Int, { defaultValue: 1, description: 'How many, which may be 0.' })
  count?: number | null;

  @OptionalField(() => Int, {
    description: "What each adds to a draw's total. By default, its number in the list, from 1.",
  })
  value?: number | null;
}

const checkNames = checkerOf('items', IsText("an item's name", LIMITS.faceNameLength));

/** The server's rules for names. `Bag` has the other rules, and refuses a list that is too long. */
function withValidNames(items: BagItemInput[]): BagItemInput[] {
  if (items.length <= BAG_LIMITS.kinds) checkNames(items.map(({ name }) => name));
  return items;
}

@ArgsType()
class CreateBagArgs {
  @Field(() => [BagItemInput], { description: 'Up to 1,000 kinds, and 100,000 items in all.' })
  items!: BagItemInput[];

  @OptionalName
  name?: string | null;

  @OptionalField(() => Boolean, {
    defaultValue: false,
    description:
      'Whether it fills itself again as soon as it runs out, even in the middle of a draw.',
  })
  refillsWhenEmpty?: boolean | null;
}

const BagId = IdArg("The bag's id.");

const Count = Arg('count', () => Int, {
  nullable: true,
  defaultValue: 1,
  description: 'How many items to draw, up to 1,000.',
});

@Resolver(() => Bag)
class BagResolver {
  @Mutation(() => Bag, { description: 'Makes a full bag. At a table, for hosts.' })
  createBag(@Args(() => CreateBagArgs) args: CreateBagArgs, @Ctx() { services }: Context) {
    const bag = new Bag(withValidNames(args.items), args.refillsWhenEmpty ?? false);
    return services.bags.create(bag, args.name ?? null);
  }

  @Mutation(() => Roll, {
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
    const loadSpec = async () => (await services.bags.withLists(bag)).nextDraw(count ?? 1);
    return services.odds.odds(loadSpec, oddsExtrasOf(info));
  }
}

export const BAG_RESOLVERS = [
  BagResolver,
  rollableResolverOf('bags', 'Hands a bag to a seat, to draw from.'),
  thingResolverOf('bags', 'Deletes a bag, and outside a table its draws. Returns its id.'),
] as const;
