import { ArrayUnique, Matches, Min } from 'class-validator';
import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  ID,
  Int,
  Mutation,
  Resolver,
  Root,
} from 'type-graphql';
import { LIMITS } from '../core/limits';
import { Bag } from '../models/bag';
import { DiceFactory } from '../models/dice-factory';
import { DiceRoller } from '../models/dice-roller';
import { Die } from '../models/die';
import { DieStatistics } from '../models/die-statistics';
import { LogEntry } from '../models/log-entry';
import { PublishedSecret } from '../models/proof';
import { RollConnection } from '../models/roll-connection';
import { Optional } from '../models/rules';
import { Seat, SeatGrant } from '../models/seat';
import { Fill } from '../models/stored-bag';
import { Table } from '../models/table';
import { InOrder } from '../models/validation';
import type { RuleChanges } from '../services/table.service';
import { AtMostItems, IdArg, IsName, IsNotBlank } from './argument-rules';
import { type Context, OWN_QUERY } from './context';
import { PageArgs } from './roll.args';
import { readAsItsSeat } from './seat.resolver';

const DEFAULT_HOST_NAME = 'Host';

@ArgsType()
class CreateTableArgs {
  @Field(() => String, { description: "The table's name." })
  @InOrder(IsNotBlank('a name'), IsName)
  name!: string;

  @Field(() => String, {
    nullable: true,
    defaultValue: DEFAULT_HOST_NAME,
    description: 'The name of its first seat.',
  })
  @Optional(IsNotBlank('a name'), IsName)
  hostName?: string | null;
}

@ArgsType()
class TableRulesArgs implements RuleChanges {
  @Field(() => Boolean, {
    nullable: true,
    description: 'Whether players may roll hidden or blind.',
  })
  playersMayHide?: boolean | null;

  @Field(() => Boolean, { nullable: true, description: 'Whether players may reroll.' })
  playersMayReroll?: boolean | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Whether players may make dice, rollers and factories.',
  })
  playersMayCreate?: boolean | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Whether players may roll notation, open or blind.',
  })
  playersMayRollNotation?: boolean | null;

  @Field(() => Boolean, {
    nullable: true,
    description: 'Whether players may give away what they own.',
  })
  playersMayGive?: boolean | null;

  @Field(() => Int, {
    nullable: true,
    description:
      'How often a player may reroll one roll and those that follow from it. Null lifts the limit.',
  })
  @Optional(Min(0, { message: 'maxRerolls must not be negative: null lifts the limit' }))
  maxRerolls?: number | null;

  @Field(() => [ID], {
    nullable: true,
    description:
      'Seats in the order of their turns: a player may give only to the next. An empty list lifts the rule.',
  })
  @Optional(
    AtMostItems(LIMITS.ofEachAtTable, (most) => `a turn order may have at most ${most} seats`),
    ArrayUnique({ message: 'a seat may be in the turn order only once' }),
  )
  turnOrder?: string[] | null;
}

@ArgsType()
class AfterHashArgs {
  @Field(() => String, { nullable: true, description: 'The last hash of the page before.' })
  @Optional(Matches(/^[0-9a-f]{64}$/, { message: 'after must be a hash: 64 hex digits' }))
  after?: string | null;
}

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
    @Arg('includingHidden', () => Boolean, {
      nullable: true,
      defaultValue: false,
      description:
        'Replaces both secrets and publishes every one that the table has had, which opens every hidden roll.',
    })
    includingHidden: boolean | null | undefined,
    @Ctx() { services }: Context,
  ) {
    return services.tables.revealSecret(includingHidden ?? false);
  }

  @Mutation(() => ID, {
    nullable: true,
    description: 'Deletes the table with everything at it, and returns its id. For hosts.',
  })
  deleteTable(@IdArg("The table's id.") id: string, @Ctx() { services }: Context) {
    return services.tables.delete(id);
  }

  @FieldResolver(() => [Seat], {
    complexity: OWN_QUERY,
    description: 'Its seats, oldest first, without the removed ones.',
  })
  seats(@Root() { id }: Table, @Ctx() { services }: Context) {
    return services.seats.findAtTable(id);
  }

  @FieldResolver(() => [Seat], {
    complexity: OWN_QUERY,
    description: 'Unless it is empty, a player may give things only to the next seat in it.',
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

  @FieldResolver(() => [Die], { complexity: OWN_QUERY, description: 'Its dice, oldest first.' })
  dice(@Root() { id }: Table, @Ctx() { services }: Context) {
    return services.dice.findAtTable(id);
  }

  @FieldResolver(() => [DiceRoller], {
    complexity: OWN_QUERY,
    description: 'Its rollers, oldest first.',
  })
  diceRollers(@Root() { id }: Table, @Ctx() { services }: Context) {
    return services.diceRollers.findAtTable(id);
  }

  @FieldResolver(() => [DiceFactory], {
    complexity: OWN_QUERY,
    description: 'Its factories, oldest first.',
  })
  factories(@Root() { id }: Table, @Ctx() { services }: Context) {
    return services.factories.findAtTable(id);
  }

  @FieldResolver(() => [Bag], { complexity: OWN_QUERY, description: 'Its bags, oldest first.' })
  bags(@Root() { id }: Table, @Ctx() { services }: Context) {
    return services.bags.findAtTable(id);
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
  rolls(@Root() table: Table, @Args(() => PageArgs) page: PageArgs, @Ctx() { services }: Context) {
    return services.history.pageOfTable(table, page);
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
    return services.statistics.ofLog({ column: 'table_id', id });
  }
}
