import type { GraphQLResolveInfo } from 'graphql';
import { Args, Ctx, FieldResolver, Info, Query, Resolver, Root } from 'type-graphql';
import { parseNotation } from '../core/notation';
import { specOfNotation } from '../core/roll-spec';
import { Combination, Odds, Result } from '../models/odds';
import { Simulation } from '../models/simulation';
import { type Context, OWN_QUERY } from './context';
import { Notation, NotationArgs, SimulationArgs } from './notation.args';
import { oddsExtrasOf, selectsFractions } from './look-ahead';

const specLoaderOf = (args: NotationArgs) => () =>
  specOfNotation(parseNotation(args.notation, args).canonical);

@Resolver(() => Odds)
export class OddsResolver {
  @Query(() => Odds, { nullable: true, description: 'The exact odds of dice notation.' })
  odds(
    @Notation notation: NotationArgs,
    @Ctx() { services }: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    return services.odds.odds(specLoaderOf(notation), oddsExtrasOf(info));
  }

  @Query(() => Simulation, {
    nullable: true,
    description:
      'Many rolls of dice notation. The same seed gives the same result, on every machine, within a major version.',
  })
  simulation(
    @Notation notation: NotationArgs,
    @Args(() => SimulationArgs) { trials, seed }: SimulationArgs,
    @Ctx() { services }: Context,
  ) {
    return services.odds.simulation(specLoaderOf(notation), trials, seed);
  }

  @FieldResolver(() => [Combination], {
    nullable: true,
    complexity: OWN_QUERY,
    description:
      'Each set of faces that can come up, ascending. For a die, a roller, a draw from a bag, or a sum of dice without modifiers; otherwise an error.',
  })
  combinations(@Root() odds: Odds, @Ctx() { services }: Context, @Info() info: GraphQLResolveInfo) {
    return services.odds.list('combinations', odds, selectsFractions(info));
  }

  @FieldResolver(() => [Result], {
    nullable: true,
    complexity: OWN_QUERY,
    description:
      'Each set of `totals` that can come up together, ascending: for notation with `;` or repeats. It has the limit of `outcomes`.',
  })
  results(@Root() odds: Odds, @Ctx() { services }: Context, @Info() info: GraphQLResolveInfo) {
    return services.odds.list('results', odds, selectsFractions(info));
  }
}
