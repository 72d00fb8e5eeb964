import { Args, ArgsType, Ctx, Field, Int, Mutation, Query, Resolver } from 'type-graphql';
import { LIMITS } from '../core/limits';
import { Role, Seat } from '../models/seat';
import { Table } from '../models/table';
import { TableConnection } from '../models/connections';
import {
  DEFAULT_TABLE_NAME,
  type SeatToEnsure,
  type TablesRequest,
} from '../services/back-end.service';
import { IsExternalId, IsPageSize, IsShownName, IsText, OptionalField } from './argument-rules';
import { type Context, OWN_QUERY } from './context';

@ArgsType()
class TableArgs {
  @Field(() => String, { description: 'The `tableExternalId` that `ensureSeat` was given.' })
  @IsExternalId
  externalId!: string;
}

@ArgsType()
class TablesArgs implements TablesRequest {
  @OptionalField(() => String, {
    description: 'Only the tables whose external id starts with exactly this text.',
  })
  @IsText('a prefix', LIMITS.externalIdLength)
  externalIdPrefix?: string | null;

  @OptionalField(() => Int, { description: 'Take this many, up to 100. By default, 20.' })
  @IsPageSize('tables')
  first?: number | null;

  @OptionalField(() => String, { description: 'Only the tables after this cursor.' })
  after?: string | null;
}

@ArgsType()
class EnsureSeatArgs implements SeatToEnsure {
  @Field(() => String, { description: "Your own id for the table, such as a channel's." })
  @IsExternalId
  tableExternalId!: string;

  @OptionalField(() => String, {
    description: `Left out, the table keeps its name, and a new one is \`${DEFAULT_TABLE_NAME}\`.`,
  })
  @IsShownName
  tableName?: string | null;

  @Field(() => String, { description: "Your own id for the seat, such as a user's." })
  @IsExternalId
  externalId!: string;

  @Field(() => String, { description: 'The name that others see.' })
  @IsShownName
  name!: string;

  @OptionalField(() => Role, {
    description: 'Left out, the seat keeps its role, and a new one is a player.',
  })
  role?: Role | null;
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
  tables(@Args(() => TablesArgs) request: TablesArgs, @Ctx() { services }: Context) {
    return services.backEnd.pageOfTables(request);
  }

  @Mutation(() => Seat, {
    description:
      'For the API key: finds or makes the table and the seat with these external ids, and makes what it is given true of them. To act as the seat, send its id in the header `Dice-Seat`.',
  })
  ensureSeat(@Args(() => EnsureSeatArgs) args: EnsureSeatArgs, @Ctx() { services }: Context) {
    return services.backEnd.ensureSeat(args);
  }
}
