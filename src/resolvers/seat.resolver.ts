import {
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  ID,
  Mutation,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { DieStatistics } from '../models/die-statistics';
import { RollConnection } from '../models/connections';
import { Role, Seat, SeatGrant } from '../models/seat';
import { Table } from '../models/table';
import { IdArg, IsShownName, OptionalField } from './argument-rules';
import { type Context, OWN_QUERY } from './context';
import { PageArgs } from './roll.args';

@ArgsType()
class CreateSeatArgs {
  @Field(() => String, { description: 'The name that others will see.' })
  @IsShownName
  name!: string;

  @OptionalField(() => Role, { defaultValue: Role.PLAYER, description: 'What it may do.' })
  role?: Role | null;
}

@ArgsType()
class UpdateSeatArgs {
  @OptionalField(() => String, { description: 'Its new name.' })
  @IsShownName
  name?: string | null;

  @OptionalField(() => Role, { description: 'Its new role, which takes effect at once.' })
  role?: Role | null;
}

@Resolver(() => Seat)
export class SeatResolver {
  @Query(() => Seat, { nullable: true, description: 'The seat whose token came with the request.' })
  viewer(@Ctx() { services }: Context) {
    return services.seats.viewer();
  }

  @Mutation(() => SeatGrant, { description: "Adds a seat to the caller's table. For hosts." })
  createSeat(
    @Args(() => CreateSeatArgs) { name, role }: CreateSeatArgs,
    @Ctx() { services }: Context,
  ) {
    return services.seats.create(name, role ?? Role.PLAYER);
  }

  @Mutation(() => Seat, {
    description:
      "Changes what is given. A seat may rename itself. The table's hosts and the API key may change any seat, and rename a removed one.",
  })
  async updateSeat(
    @IdArg("The seat's id.") id: string,
    @Args(() => UpdateSeatArgs) changes: UpdateSeatArgs,
    @Ctx() context: Context,
  ) {
    const { seats } = context.services;
    const seat = await seats.update(id, changes);
    if (id === seats.viewer()?.id) context.changeOwnSeat({ name: seat.name, role: seat.role });
    return seat;
  }

  @Mutation(() => SeatGrant, {
    description:
      "Gives a seat a new token, and ends its old one at once. For the table's hosts, and the API key.",
  })
  reissueToken(@IdArg("The seat's id.", 'seatId') seatId: string, @Ctx() { services }: Context) {
    return services.seats.reissueToken(seatId);
  }

  @Mutation(() => ID, {
    description:
      "Ends a seat's token and subscriptions at once, erases its external id, and returns its id. For the table's hosts, and the API key.",
  })
  removeSeat(@IdArg("The seat's id.") id: string, @Ctx() { services }: Context) {
    return services.seats.remove(id);
  }

  @FieldResolver(() => Table, { description: 'The table that it is at.' })
  table(@Root() seat: Seat, @Ctx() { services }: Context) {
    return services.tables.findOne(seat.tableId);
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: 'The id that a back end knows it by. Null for all but hosts and the API key.',
  })
  externalId(@Root() seat: Seat, @Ctx() { services }: Context) {
    return services.view.externalIdOf(seat);
  }

  @FieldResolver(() => RollConnection, {
    complexity: OWN_QUERY,
    description: "Its own rolls, a page at a time. They keep their sequences in the table's log.",
  })
  rolls(@Root() seat: Seat, @Args(() => PageArgs) page: PageArgs, @Ctx() { services }: Context) {
    return services.history.pageOfSeat(seat, page);
  }

  @FieldResolver(() => [DieStatistics], {
    complexity: OWN_QUERY,
    description: 'How its dice have fallen: a row for each size up to 100 sides, ascending.',
  })
  statistics(@Root() { id }: Seat, @Ctx() { services }: Context) {
    return services.statistics.ofLog('seat_id', id);
  }
}
