import { Field, ID, ObjectType, registerEnumType } from 'type-graphql';
import { Node } from './node';

export const Role = { HOST: 'HOST', PLAYER: 'PLAYER', SPECTATOR: 'SPECTATOR' } as const;
export type Role = keyof typeof Role;

registerEnumType(Role, {
  name: 'Role',
  description: 'What a seat may do at its table.',
  valuesConfig: {
    HOST: {
      description:
        'Sees, rolls and gives anything, sets weights and rules, deletes, manages seats and reveals.',
    },
    PLAYER: {
      description: 'Rolls notation, creates fair dice, and rolls or gives away what it owns.',
    },
    SPECTATOR: { description: 'Reads.' },
  },
});

@ObjectType({
  simpleResolvers: true,
  implements: Node,
  description: 'A place at a table, held by whoever has its token.',
})
export class Seat {
  @Field(() => ID, { description: 'Names the seat. It grants nothing.' })
  id!: string;

  @Field(() => String, { description: 'The name that others see.' })
  name!: string;

  @Field(() => Role, { description: 'What it may do.' })
  role!: Role;

  @Field(() => Boolean, { description: 'A removed seat stays on its rolls.' })
  isRemoved!: boolean;

  tableId!: string;
  tokenHash!: string;
  /**
   * True for a seat that a caller with no token was given, until it makes a change. A retry gives
   * whoever guesses its idempotency key a token too, so that first change ends all the others.
   */
  isUnclaimed!: boolean;
  /** Only hosts and the API key may see it. */
  externalId!: string | null;
  rollCount!: number;
  /** True for a caller that acts as this seat with the API key, and so needs no token. */
  isActedByKey?: boolean;
}

/** The turn order skips the other seats. */
export const takesTurns = ({ isRemoved, role }: Seat) => !isRemoved && role !== 'SPECTATOR';

@ObjectType({
  description: 'The token is shown this once. Send it as `Authorization: Bearer TOKEN`.',
})
export class SeatGrant {
  @Field(() => Seat, { description: 'The seat. Its fields are read as that seat would see them.' })
  seat!: Seat;

  @Field(() => String, { description: 'Whoever holds it acts as the seat.' })
  token!: string;
}
