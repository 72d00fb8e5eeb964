import type { GraphQLResolveInfo } from 'graphql';
import { Args, Ctx, FieldResolver, Info, Mutation, Resolver, Root } from 'type-graphql';
import type { Shown } from '../auth/view';
import { Odds } from '../models/odds';
import { Roll } from '../models/roll';
import { RollConnection } from '../models/connections';
import { Seat } from '../models/seat';
import { Simulation } from '../models/simulation';
import { IdArg } from './argument-rules';
import { type Context, OWN_QUERY } from './context';
import { THING_TYPES } from './thing.resolver';
import { SimulationArgs } from './notation.args';
import { oddsExtrasOf } from './look-ahead';
import { PageArgs } from './roll.args';

type Dice = Shown['dice' | 'diceRollers'];
type RollableKind = Exclude<keyof Shown, 'factories'>;
type Rollable = Shown[RollableKind];

/** What Die, DiceRoller and Bag all have once they are stored. `giving` describes `giveDie` or its like. */
export function rollableResolverOf(kind: RollableKind, giving: string) {
  const { model, name } = THING_TYPES[kind];

  @Resolver(() => model)
  class RollableResolver {
    @Mutation(() => model, { name: `give${name}`, description: giving })
    give(
      @IdArg('Its id.') id: string,
      @IdArg('Its new owner.', 'toSeatId') toSeatId: string,
      @Ctx() { services }: Context,
    ) {
      return services[kind].give(id, toSeatId);
    }

    @FieldResolver(() => String, { nullable: true, description: 'The name that it was given.' })
    name(@Root() { record }: Rollable) {
      return record.name;
    }

    @FieldResolver(() => Seat, {
      nullable: true,
      description: 'At a table: the seat that made it, or was last given it.',
    })
    owner(@Root() { record }: Rollable, @Ctx() { services }: Context) {
      return services.seats.findReferenced(record.ownerId);
    }

    @FieldResolver(() => Roll, {
      nullable: true,
      description:
        'Its most recent roll; null until rolled, or while that is hidden from the caller.',
    })
    lastRoll(@Root() { record }: Rollable, @Ctx() { services }: Context) {
      return services.history.findLastRoll(record);
    }

    @FieldResolver(() => RollConnection, {
      complexity: OWN_QUERY,
      description: 'Its history, a page at a time.',
    })
    rolls(
      @Root() { record }: Rollable,
      @Args(() => PageArgs) page: PageArgs,
      @Ctx() { services }: Context,
    ) {
      return services.history.pageOfSource(record, page);
    }
  }
  return RollableResolver;
}

/** The fields that Die and DiceRoller have besides. */
export function diceResolverOf(kind: 'dice' | 'diceRollers') {
  // A job asks for its spec only when its turn has come, so those that wait hold no long lists.
  const specLoaderOf = (source: Dice, context: Context) => async () =>
    (await context.services[kind].withLists(source)).spec();

  @Resolver(() => THING_TYPES[kind].model)
  class DiceResolver {
    @FieldResolver(() => Boolean, {
      description: 'True when its last roll, and so what it shows, is hidden from the caller.',
    })
    isCovered(@Root() source: Dice) {
      return source.isCovered;
    }

    @FieldResolver(() => Odds, {
      nullable: true,
      complexity: OWN_QUERY,
      description: 'The exact odds of a fresh roll.',
    })
    odds(@Root() source: Dice, @Ctx() context: Context, @Info() info: GraphQLResolveInfo) {
      return context.services.odds.odds(specLoaderOf(source, context), oddsExtrasOf(info));
    }

    @FieldResolver(() => Simulation, {
      nullable: true,
      complexity: OWN_QUERY,
      description: 'Many seeded rolls, which leave it and its history untouched.',
    })
    simulation(
      @Root() source: Dice,
      @Args(() => SimulationArgs) { trials, seed }: SimulationArgs,
      @Ctx() context: Context,
    ) {
      return context.services.odds.simulation(specLoaderOf(source, context), trials, seed);
    }
  }
  return DiceResolver;
}
