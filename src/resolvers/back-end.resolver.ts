import { Min } from 'class-validator';
import { Args, ArgsType, Ctx, Field, Int, Mutation, Query, Resolver } from 'type-graphql';
import { LIMITS } from '../core/limits';
import { Optional } from '../models/rules';
import { Seat } from '../models/seat';
import { Table } from '../models/table';
import { TableConnection } from '../models/table-connection';
import { InOrder } from '../models/validation';
import { AtMost, IsName, IsNotBlank, IsText } from './argument-rules';
import { type Context, OWN_QUERY } from './context';
import { CreateSeatArgs } from './seat.resolver';

const DEFAULT_TABLE_NAME = 'Table';

const IsExternalId = InOrder(
  IsNotBlank('an external id'),
  IsText('an external id', LIMITS.externalIdLength),
);

@ArgsType()
class TableArgs {
  @Field(() => String, { description: 'The `tableExternalId` that `ensureSeat` was given.' })
  @IsExternalId
  externalId!: string;
}

@ArgsType()
class TablesArgs {
  @Field(() => Int, { nullable: true, description: 'Take this many, up to 100. By default, 20.' })
  @Optional(
    Min(0, { message: 'a page size must not be negative' }),
    AtMost(LIMITS.pageSize, (most) => `a page may hold at most ${most} tables`),
  )
  first?: number | null;

  @Field(() => String, { nullable: true, description: 'Only the tables after this cursor.' })
  after?: string | null;
}

@ArgsType()
class EnsureSeatArgs extends CreateSeatArgs {
  @Field(() => String, { description: "Your own id for the table, such as a channel's." })
  @IsExternalId
  tableExternalId!: string;

  @Field(() => String, { description: "Your own id for the seat, such as a user's." })
  @IsExternalId
  externalId!: string;

  @Field(() => String, {
    nullable: true,
    description: `The name of the table, if it has to be made. By default, \`${DEFAULT_TABLE_NAME}\`.`,
  })
  @Optional(IsNotBlank('a name'), IsName)
  tableName?: string | null;
}

/** What a back end does with the API key, so that it needs no store of its own. */
@Resolver()
export class BackEndResolver {
  @Query(() => Table, {
    nullable: true,
    description: 'For the API key: the table with this external id, as a spectator would see it.',
  })
  table(@Args(() => TableArgs) { externalId }: TableArgs, @Ctx() { services }: Context) {
    return services.backEnd.findTable(externalId);
  }

  @Query(() => TableConnection, {
    complexity: OWN_QUERY,
    description: 'For the API key: the tables that have an external id, a page at a time.',
  })
  tables(@Args(() => TablesArgs) { first, after }: TablesArgs, @Ctx() { services }: Context) {
    return services.backEnd.pageOfTables(first, after);
  }

  @Mutation(() => Seat, {
    nullable: true,
    description:
      'For the API key: finds or makes the table and the seat with these external ids, and changes neither if it exists. To act as the seat, send its id in the header `Dice-Seat`.',
  })
  ensureSeat(@Args(() => EnsureSeatArgs) args: EnsureSeatArgs, @Ctx() { services }: Context) {
    return services.backEnd.ensureSeat({
      ...args,
      role: args.role ?? 'PLAYER',
      tableName: args.tableName ?? DEFAULT_TABLE_NAME,
    });
  }
}
