// A thing is read without its long lists, so the fields that depend on them go back to storage.
import { defaultFieldResolver, type GraphQLObjectType, type GraphQLSchema } from 'graphql';
import type { Context } from './context';

const FIELDS_THAT_NEED_LISTS = {
  dice: { type: 'Die', fields: ['probabilities', 'isFair', 'faceNames', 'faceName'] },
  diceRollers: { type: 'DiceRoller', fields: ['values', 'total', 'dieValue', 'faceNames'] },
  factories: { type: 'Factory', fields: ['faceNames'] },
  bags: { type: 'Bag', fields: ['items', 'itemsLeft'] },
};

type ThingKind = keyof typeof FIELDS_THAT_NEED_LISTS;

/** `thing` must be of that kind. */
export function withLists<Thing extends object>(
  thing: Thing,
  kind: ThingKind,
  services: Context['services'],
) {
  const service = services[kind] as { withLists(thing: object): unknown };
  return service.withLists(thing) as Thing | Promise<Thing>;
}

export function readLongListsWhenNeeded(schema: GraphQLSchema): void {
  for (const [kind, { type, fields }] of Object.entries(FIELDS_THAT_NEED_LISTS)) {
    for (const name of fields) {
      const field = (schema.getType(type) as GraphQLObjectType).getFields()[name]!;
      const resolve = field.resolve ?? defaultFieldResolver;
      field.resolve = (thing: object, args, context: Context, info) => {
        const whole = withLists(thing, kind as ThingKind, context.services);
        const read = (source: unknown) => resolve(source, args, context, info);
        return whole instanceof Promise ? whole.then(read) : read(whole);
      };
    }
  }
}
