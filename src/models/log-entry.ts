import {
  Field,
  GraphQLISODateTime,
  ID,
  Int,
  InterfaceType,
  ObjectType,
  registerEnumType,
} from 'type-graphql';
import type { RollRecord, Visibility } from './records';
import type { Seat } from './seat';
import { Draw } from './stored-bag';

const VISIBILITIES: Record<Visibility, Visibility> = {
  OPEN: 'OPEN',
  HIDDEN: 'HIDDEN',
  BLIND: 'BLIND',
};

registerEnumType(VISIBILITIES, {
  name: 'Visibility',
  description: 'How a roll was made. It never changes, even when the roll is revealed.',
  valuesConfig: {
    OPEN: { description: 'For every seat to see.' },
    HIDDEN: { description: 'For the seat that rolled, and hosts.' },
    BLIND: { description: 'For hosts alone.' },
  },
});

@InterfaceType({ description: 'What every seat may know of a roll, hidden or not.' })
export abstract class LogEntry {
  @Field(() => ID, {
    description: 'Unique to this roll. A retry with the same key gives the same id.',
  })
  readonly id: string;

  @Field(() => GraphQLISODateTime, { description: 'When it was rolled.' })
  readonly createdAt: Date;

  @Field(() => Int, { nullable: true, description: 'At a table: 1, 2, 3 and so on, with no gap.' })
  readonly sequence: number | null;

  @Field(() => ID, {
    nullable: true,
    description: 'The id of the die, roller or bag, which outlives it.',
  })
  readonly sourceId: string | null;

  @Field(() => ID, { nullable: true, description: 'Shared by the rolls of one `rollDice`.' })
  readonly groupId: string | null;

  @Field(() => VISIBILITIES, { description: 'How it was made.' })
  readonly visibility: Visibility;

  @Field(() => Boolean, { description: 'True while it is hidden from any seat.' })
  readonly isHidden: boolean;

  @Field(() => String, {
    nullable: true,
    description: 'At a table: SHA-256, in hex, of the secret that it came from.',
  })
  readonly commitment: string | null;

  @Field(() => String, {
    nullable: true,
    description:
      'SHA-256, in hex, of its content. Null outside a table, and for rolls from before the chain.',
  })
  readonly seal: string | null;

  @Field(() => String, {
    nullable: true,
    description:
      'SHA-256, in hex, that pins the log up to this roll. Null wherever `seal` is null.',
  })
  readonly logHash: string | null;

  @Field(() => Draw, { nullable: true, description: 'For a draw: where it lies in its fill.' })
  readonly draw: Draw | null;

  readonly seatId: string | null;
  readonly rolledById: string | null;
  /** Set where a page has read the seats of all its entries together. */
  loadedSeat?: Seat;

  constructor(record: RollRecord) {
    this.id = record.id;
    this.createdAt = new Date(record.createdAt);
    this.sequence = record.sequence;
    this.sourceId = record.sourceId;
    this.groupId = record.groupId;
    this.visibility = record.visibility;
    this.isHidden = record.isHidden;
    this.commitment = record.commitment;
    this.seal = record.seal;
    this.logHash = record.logHash;
    this.draw = record.draw;
    this.seatId = record.seatId;
    this.rolledById = record.rolledById;
  }
}

@ObjectType({
  simpleResolvers: true,
  implements: LogEntry,
  description: 'A roll whose content the caller may not see.',
})
export class HiddenRoll extends LogEntry {}
