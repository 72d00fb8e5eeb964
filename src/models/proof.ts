import 'reflect-metadata';
import { Field, Int, ObjectType, registerEnumType } from 'type-graphql';

export const NonceKind = { KEY: 'KEY', SEQUENCE: 'SEQUENCE' } as const;
export type NonceKind = keyof typeof NonceKind;

registerEnumType(NonceKind, {
  name: 'NonceKind',
  description: "Where a roll's nonce came from.",
  valuesConfig: {
    KEY: {
      description:
        "The caller's idempotency key. If it is random, the server cannot foresee the roll.",
    },
    SEQUENCE: { description: "The roll's sequence number, which the server can foresee." },
  },
});

@ObjectType({ simpleResolvers: true, description: "What ties a roll to its table's secret." })
export class Proof {
  @Field(() => Int, { description: 'The version of the derivation.' })
  version!: number;

  @Field(() => String, { description: 'SHA-256, in hex, of the secret that the roll came from.' })
  commitment!: string;

  @Field(() => NonceKind, { description: 'Where the nonce came from.' })
  nonceKind!: NonceKind;

  @Field(() => String, { description: "What sets this roll apart from the seat's others." })
  nonce!: string;

  @Field(() => String, {
    nullable: true,
    description:
      'For a roll made hidden or blind: 32 random bytes, in hex, which keep its seal from giving it away.',
  })
  salt!: string | null;
}

export const nonceOf = (
  key: string | null,
  sequence: number,
): Pick<Proof, 'nonceKind' | 'nonce'> =>
  key === null
    ? { nonceKind: 'SEQUENCE', nonce: String(sequence) }
    : { nonceKind: 'KEY', nonce: key };

@ObjectType({ description: 'A secret that a table no longer rolls from, and has made public.' })
export class PublishedSecret {
  @Field(() => String, { description: 'Its SHA-256, in hex.' })
  commitment!: string;

  @Field(() => String, { description: 'Its 32 bytes, in hex.' })
  secret!: string;
}
