import 'reflect-metadata';
import { Field, ID, Int, ObjectType } from 'type-graphql';
import { Node } from './node';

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

  @Field(() => Boolean, { description: 'Whether players may make hidden and blind rolls.' })
  playersMayHide!: boolean;

  @Field(() => Boolean, { description: 'Whether players may `reroll` their own rolls.' })
  playersMayReroll!: boolean;

  @Field(() => Boolean, { description: 'Whether players may make dice, rollers and factories.' })
  playersMayCreate!: boolean;

  @Field(() => Boolean, { description: 'Whether players may roll notation, open or blind.' })
  playersMayRollNotation!: boolean;

  @Field(() => Boolean, { description: 'Whether players may give away what they own.' })
  playersMayGive!: boolean;

  @Field(() => Int, {
    nullable: true,
    description:
      'How often a player may reroll one roll and those that follow from it; null for no limit.',
  })
  maxRerolls!: number | null;

  /** Only hosts and the API key may see it. */
  externalId!: string | null;
  rollCount!: number;
  /** Goes up with every write at the table. */
  changeCount!: number;
  /** Goes up when a seat is added or removed, or is given a new token. */
  seatChangeCount!: number;
  /** False when it is certain that no player sees more than a spectator does. */
  hasPlayerSecrets!: boolean;
}

export type TableRules = Pick<Table, Extract<keyof Table, `playersMay${string}`> | 'maxRerolls'>;
