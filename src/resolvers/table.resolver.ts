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
  Resolver,
  Root,
} from 'type-graphql';
import { DieStatistics } from '../models/die-statistics';
import { LogEntry } from '../models/log-entry';
import { PublishedSecret } from '../models/proof';
import { RollConnection } from '../models/connections';
import { Seat, SeatGrant } from '../models/seat';
import { Fill } from '../models/stored-bag';
import { Table } from '../models/table';
import { IdArg } from './argument-rules';
import { type Context, OWN_QUERY, readAsItsSeat } from './context';
import { selectsBriefRolls } from './look-ahead';
import { PageArgs } from './roll.args';
import {
  AfterHashArgs,
  CreateTableArgs,
  DEFAULT_HOST_NAME,
  RevealSecretArgs,
  SeatsArgs,
  TableRulesArgs,
} from './table.args';

@Resolver(() => Table)
export class TableResolver {
  @Mutation(() => SeatGrant, {
    nullable: true,
    description: 'Starts a table, and gives the seat of its host.',
  })
  createTable(
    @Args(() => CreateTableArgs) { name, hostName }: CreateTableArgs,
    @Ctx() context: Context,
  ) {
    const granting = context.services.tables.create(name, hostName ?? DEFAULT_HOST_NAME);
    return readAsItsSeat(granting, context);
  }

  @Mutation(() => Table, {
    nullable: true,
    description: 'Says what players may do. A rule that is left out stays as it is. For hosts.',
  })
  setTableRules(@Args(() => TableRulesArgs) rules: TableRulesArgs, @Ctx() { services }: Context) {
    return services.tables.setRules(rules);
  }

  @Mutation(() => Table, {
    nullable: true,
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
    nullable: true,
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
