import { ArrayUnique, Matches, Min } from 'class-validator';
import { ArgsType, Field, ID, Int } from 'type-graphql';
import { LIMITS } from '../core/limits';
import { Optional } from '../models/rules';
import { TABLE_RULES } from '../models/table';
import { AtMostItems, IsExternalId, IsShownName } from './argument-rules';

export const DEFAULT_HOST_NAME = 'Host';

@ArgsType()
export class CreateTableArgs {
  @Field(() => String, { description: "The table's name." })
  @IsShownName
  name!: string;

  @Field(() => String, {
    nullable: true,
    defaultValue: DEFAULT_HOST_NAME,
    description: 'The name of its first seat.',
  })
  @Optional(IsShownName)
  hostName?: string | null;
}

@ArgsType()
class RuleArgs {}

for (const { name, type, description, isLimit } of TABLE_RULES) {
  Field(() => type, { nullable: true, description })(RuleArgs.prototype, name);
  const message = `${name} must not be negative: null lifts the limit`;
  if (isLimit) Optional(Min(0, { message }))(RuleArgs.prototype, name);
}

@ArgsType()
export class TableRulesArgs extends RuleArgs {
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
export class RevealSecretArgs {
  @Field(() => Boolean, {
    nullable: true,
    defaultValue: false,
    description:
      'Replaces both secrets and publishes every one that the table has had, which opens every hidden roll.',
  })
  includingHidden?: boolean | null;

  @Field(() => Int, {
    nullable: true,
    description:
      'With `includingHidden`: the last sequence that you had seen when you decided. If a later roll came from a secret of hidden rolls, nothing is done.',
  })
  @Optional(Min(0, { message: 'throughSequence must not be negative' }))
  throughSequence?: number | null;
}

@ArgsType()
export class AfterHashArgs {
  @Field(() => String, { nullable: true, description: 'The last hash of the page before.' })
  @Optional(Matches(/^[0-9a-f]{64}$/, { message: 'after must be a hash: 64 hex digits' }))
  after?: string | null;
}

@ArgsType()
export class SeatsArgs {
  @Field(() => String, {
    nullable: true,
    description: 'For hosts and the API key: only the seat with this external id, if there is one.',
  })
  @Optional(IsExternalId)
  externalId?: string | null;
}
