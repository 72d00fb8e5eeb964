import { ArrayUnique, Matches, Min } from 'class-validator';
import type { GraphQLResolveInfo } from 'graphql';
import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  ID,
  Info,
  Int,
  Mutation,
  Resolver,
  Root,
} from 'type-graphql';
import { LIMITS } from '../core/limits';
import { RollConnection } from '../models/connections';
import { DieStatistics } from '../models/die-statistics';
import { LogEntry } from '../models/log-entry';
import { PublishedSecret } from '../models/proof';
import { Seat, SeatGrant } from '../models/seat';
import { Fill } from '../models/stored-bag';
import { Table, TABLE_RULES } from '../models/table';
import { InOrder } from '../models/validation';
import { AtMostItems, IdArg, IsExternalId, IsShownName, OptionalField } from './argument-rules';
import { type Context, OWN_QUERY } from './context';
import { selectsBriefRolls } from './look-ahead';
import { PageArgs } from './roll.args';

const DEFAULT_HOST_NAME = 'Host';

@ArgsType()
class CreateTableArgs {
  @Field(() => String, { description: "The table's name." })
  @IsShownName
  name!: string;

  @OptionalField(() => String, {
    defaultValue: DEFAULT_HOST_NAME,
    description: 'The name of its first seat.',
  })
  @IsShownName
  hostName?: string | null;
}

@ArgsType()
class RuleArgs {}

for (const { name, type, description, isLimit } of TABLE_RULES) {
  OptionalField(() => type, { description })(RuleArgs.prototype, name);
  const message = `${name} must not be negative: null lifts the limit`;
  if (isLimit) Min(0, { message })(RuleArgs.prototype, name);
}

@ArgsType()
class TableRulesArgs extends RuleArgs {
  @OptionalField(() => [ID], {
    description:
      'Seats in the order of their turns: a player may give only to the next. An empty list lifts the rule.',
  })
  @InOrder(
    AtMostItems(LIMITS.ofEachAtTable, (most) => `a turn order may have at most ${most} seats`),
    ArrayUnique({ message: 'a seat may be in the turn order only once' }),
  )
  turnOrder?: string[] | null;
}

@ArgsType()
class RevealSecretArgs {
  @OptionalField(() => Boolean, {
    defaultValue: false,
    description:
      'Replaces both secrets and publishes every one that the table has had, which opens every hidden roll.',
  })
  includingHidden?: boolean | null;

  @OptionalField(() => Int, {
    description:
      'With `includingHidden`: the last sequence that you had seen when you decided. If a later roll came from a secret of hidden rolls, nothing is done.',
  })
  @Min(0, { message: 'throughSequence must not be negative' })
  throughSequence?: number | null;
}

@ArgsType()
class AfterHashArgs {
  @OptionalField(() => String, { description: 'The last hash of the page before.' })
  @Matches(/^[0-9a-f]{64}$/, { message: 'after must be a hash: 64 hex digits' })
  after?: string | null;
}

@ArgsType()
class SeatsArgs {
  @OptionalField(() => String, {
    description: 'For hosts and the API key: only the seat with this external id, if there is one.',
  })
  @IsExternalId
  externalId?: string | null;
}

@Resolver(() => Table)
export class TableResolver {
  @Mutation(() => SeatGrant, { description: 'Starts a table, and gives the seat of its host.' })
  createTable(
    @Args(() => CreateTableArgs) { name, hostName }: CreateTableArgs,
    @Ctx() { services }: Context,
  ) {
    return services.tables.create(name, hostName ?? DEFAULT_HOST_NAME);
  }

  @Mutation(() => Table, {
    description: 'Says what players may do. A rule that is left out stays as it is. For hosts.',
  })
  setTableRules(@Args(() => TableRulesArgs) rules: TableRulesArgs, @Ctx() { services }: Context) {
    return services.tables.setRules(rules);
  }

  @Mutation(() => Table, {
    description:
      "Publishes the secret of the table's open rolls, so they can be checked, and starts a new one. For hosts.",
  })
  revealSecret(
    @Args(() => RevealSecretArgs) { includingHidden, throughSequence }: RevealSecretArgs,
    @Ctx() { services }: Context,
  ) {
    return services.tables.revealSecret(includingHidden ?? false, throughSequence ?? Infinity);
  }

  @Mutation(() => ID, {
    description:
      'Deletes the table with everything at it, and returns its id. For its hosts, and the API key.',
  })
  deleteTable(@IdArg("The table's id.") id: string, @Ctx() { services }: Context) {
    return services.tables.delete(id);
  }

  @FieldResolver(() => [Seat], {
    complexity: OWN_QUERY,
    description: 'Its seats, oldest first, without the removed ones.',
  })
  seats(
    @Root() { id }: Table,
    @Args(() => SeatsArgs) { externalId }: SeatsArgs,
    @Ctx() { services }: Context,
  ) {
    return services.seats.findAtTable(id, externalId);
  }

  @FieldResolver(() => [Seat], {
    complexity: OWN_QUERY,
    description:
      'If one is set, a player may give things only to the next seat in it. It leaves out spectators.',
  })
  turnOrder(@Root() { id }: Table, @Ctx() { services }: Context) {
    return services.seats.findTurnOrder(id);
  }

  @FieldResolver(() => String, {
    nullable: true,
    description: 'The id that a back end knows it by. Null for all but hosts and the API key.',
  })
  externalId(@Root() table: Table, @Ctx() { services }: Context) {
    return services.view.externalIdOf(table);
  }

  @FieldResolver(() => [Fill], {
    complexity: OWN_QUERY,
    description:
      'Every fill that its bags have had, in order of hash, for checking their draws. An empty page is the end.',
  })
  fills(
    @Root() { id }: Table,
    @Args(() => AfterHashArgs) { after }: AfterHashArgs,
    @Ctx() { services }: Context,
  ) {
    return services.bags.findFills(id, after ?? '');
  }

  @FieldResolver(() => RollConnection, {
    complexity: OWN_QUERY,
    description: 'Its log: every roll made at it, a page at a time.',
  })
  rolls(
    @Root() table: Table,
    @Args(() => PageArgs) page: PageArgs,
    @Ctx() { services }: Context,
    @Info() info: GraphQLResolveInfo,
  ) {
    return services.history.pageOfTable(table, page, selectsBriefRolls(info));
  }

  @FieldResolver(() => LogEntry, {
    nullable: true,
    complexity: OWN_QUERY,
    description: 'One roll of its log; null when there is none.',
  })
  roll(
    @Root() table: Table,
    @Arg('sequence', () => Int, { description: "The roll's sequence." }) sequence: number,
    @Ctx() { services }: Context,
  ) {
    return services.history.findAtTable(table, sequence);
  }

  @FieldResolver(() => [PublishedSecret], {
    complexity: OWN_QUERY,
    description:
      'The secrets that it has published, up to 1,000 at a time, in order of commitment.',
  })
  publishedSecrets(
    @Root() { id }: Table,
    @Args(() => AfterHashArgs) { after }: AfterHashArgs,
    @Ctx() { services }: Context,
  ) {
    return services.tables.findPublishedSecrets(id, after ?? '');
  }

  @FieldResolver(() => [DieStatistics], {
    complexity: OWN_QUERY,
    description: 'How its dice have fallen: a row for each size up to 100 sides, ascending.',
  })
  statistics(@Root() { id }: Table, @Ctx() { services }: Context) {
    return services.statistics.ofLog('table_id', id);
  }
}
