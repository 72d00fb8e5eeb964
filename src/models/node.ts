// Every decorator of type-graphql needs this, and the classes get it by importing `Node`.
import 'reflect-metadata';
import { Field, ID, InterfaceType } from 'type-graphql';

@InterfaceType({ description: 'Whatever `node` can fetch again by its id.' })
export abstract class Node {
  @Field(() => ID, { description: 'Unique among the objects of all types.' })
  readonly id?: string;
}
