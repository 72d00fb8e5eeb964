// What the API has for every kind of stored thing.
import { defaultFieldResolver, type GraphQLObjectType, type GraphQLSchema } from 'graphql';
import { Ctx, FieldResolver, ID, Mutation, Query, Resolver, Root } from 'type-graphql';
import type { Shown } from '../auth/view';
import { Bag } from '../models/bag';
import { DiceFactory } from '../models/dice-factory';
import { DiceRoller } from '../models/dice-roller';
import { Die } from '../models/die';
import { Table } from '../models/table';
import { IdArg } from './argument-rules';
import { type Context, OWN_QUERY } from './context';

/** A thing is read without its long lists, so the fields in `needLists` go back to storage. */
export const THING_TYPES = {
  dice: {
    model: Die,
    name: 'Die',
    needLists: ['probabilities', 'isFair', 'faceNames', 'faceName'],
  },
  diceRollers: {
    model: DiceRoller,
    name: 'DiceRoller',
    needLists: ['values', 'total', 'dieValue', 'faceNames'],
  },
  factories: { model: DiceFactory, name: 'Factory', needLists: ['faceNames'] },
  bags: { model: Bag, name: 'Bag', needLists: ['items', 'itemsLeft'] },
};

/** For dice: the query `die`, `Table.dice`, and `deleteDie`, whose description is `deleting`. */
export function thingResolverOf(kind: keyof Shown, deleting: string) {
  const { model, name } = THING_TYPES[kind];

  @Resolver(() => Table)
  class ThingResolver {
    @Query(() => model, {
      name: name[0]!.toLowerCase() + name.slice(1),
      nullable: true,
      description: 'Null when there is none that the caller may see.',
    })
    find(@IdArg('Its id.') id: string, @Ctx() { services }: Context) {
      return services[kind].findOne(id);
    }

    @Mutation(() => ID, { name: `delete${name}`, description: deleting })
    delete(@IdArg('Its id.') id: string, @Ctx() { services }: Context) {
      return services[kind].delete(id);
    }

    @FieldResolver(() => [model], { complexity: OWN_QUERY, description: 'Oldest first.' })
    [kind](@Root() { id }: Table, @Ctx() { services }: Context) {
      return services[kind].findAtTable(id);
    }
  }
  return ThingResolver;
}

export function readLongListsWhenNeeded(schema: GraphQLSchema): void {
  for (const [kind, { name: type, needLists }] of Object.entries(THING_TYPES)) {
    for (const name of needLists) {
      const field = (schema.getType(type) as GraphQLObjectType).getFields()[name]!;
      const resolve = field.resolve ?? defaultFieldResolver;
      field.resolve = (thing: Shown[keyof Shown], args, context: Context, info) => {
        const whole = context.services[kind as keyof Shown].withLists(thing);
        const read = (source: unknown) => resolve(source, args, context, info);
        return whole instanceof Promise ? whole.then(read) : read(whole);
      };
    }
  }
}
