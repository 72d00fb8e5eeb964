import { Field, ID, Int, ObjectType } from 'type-graphql';
import { Node } from './node';

/** A rule is a switch, or a limit that null lifts. Its column has its name in snake case. */
interface TableRule {
  name: keyof TableRules;
  type: typeof Boolean | typeof Int;
  description: string;
  isLimit: boolean;
}

export const TABLE_RULES: TableRule[] = [];

/** Declares a rule. Its field, its argument of `setTableRules` and its storage all follow. */
const Rule =
  (type: TableRule['type'], description: string): PropertyDecorator =>
  (target, name) => {
    const isLimit = type === Int;
    TABLE_RULES.push({ name: name as keyof TableRules, type, description, isLimit });
    Field(() => type, { description, nullable: isLimit })(target, name);
  };

@ObjectType({
  implements: Node,
  description: 'A group that shares dice and one log of live, verifiable rolls.',
})
export class Table {
  @Field(() => ID, { description: 'Names the table. It grants nothing.' })
  id!: string;

  @Field(() => String, { description: 'The name that it was given.' })
  name!: string;

  @Field(() => String, {
    description: 'SHA-256, in hex, of the secret that the next open roll will come from.',
  })
  commitment!: string;

  @Field(() => String, {
    description:
      'SHA-256, in hex, of the secret that the next hidden or blind roll will come from.',
  })
  hiddenCommitment!: string;

  @Field(() => String, {
    nullable: true,
    description: 'The `logHash` of its latest roll; null until the chain has one.',
  })
  logHash!: string | null;

  @Field(() => Int, {
    description: 'Goes up whenever hidden rolls are opened: fetch your hidden entries again.',
  })
  revealCount!: number;

  @Rule(Boolean, 'Whether players may make hidden and blind rolls.')
  playersMayHide!: boolean;

  @Rule(Boolean, 'Whether players may `reroll` their own rolls.')
  playersMayReroll!: boolean;

  @Rule(Boolean, 'Whether players may make dice, rollers and factories.')
  playersMayCreate!: boolean;

  @Rule(Boolean, 'Whether players may roll notation, open or blind.')
  playersMayRollNotation!: boolean;

  @Rule(Boolean, 'Whether players may give away what they own.')
  playersMayGive!: boolean;

  @Rule(
    Int,
    'How often a player may reroll one roll and those that follow from it; null for no limit.',
  )
  maxRerolls!: number | null;

  /** Only hosts and the API key may see it. */
  externalId!: string | null;
  rollCount!: number;
  /** Of the last roll that came from a secret of hidden rolls, or else 0. */
  lastHiddenSequence!: number;
  /** Goes up with every write at the table. */
  changeCount!: number;
  /** Goes up when a seat is added or changed. */
  seatChangeCount!: number;
  /** False when it is certain that only hosts see any hidden roll. */
  hasPlayerSecrets!: boolean;
}

export type TableRules = Pick<Table, Extract<keyof Table, `playersMay${string}` | `max${string}`>>;

export type RuleChanges = { [Name in keyof TableRules]?: TableRules[Name] | null };
