// Gives every mutation the argument `idempotencyKey`, and tells the services what it was sent with.
import {
  getNamedType,
  type GraphQLArgument,
  type GraphQLInputField,
  type GraphQLSchema,
  GraphQLString,
  isInputObjectType,
} from 'graphql';
import { LIMITS } from '../core/limits';
import { Optional } from '../models/rules';
import { assertValid } from '../models/validation';
import { IsNotBlank, IsText } from './argument-rules';
import type { Context } from './context';

const KEY_ARGUMENT: GraphQLArgument = {
  name: 'idempotencyKey',
  type: GraphQLString,
  description:
    'Makes a retry safe: sent again with the same key, it changes nothing and gives the same answer. Use a new UUID for each call.',
  defaultValue: undefined,
  deprecationReason: undefined,
  extensions: {},
  astNode: undefined,
};

/** Everywhere else, null is the same as leaving an argument out. */
const NULL_HAS_A_MEANING = new Set(['maxRerolls']);

class KeyArgument {
  @Optional(IsNotBlank('an idempotency key'), IsText('an idempotency key', LIMITS.keyLength))
  readonly idempotencyKey: string;

  constructor(idempotencyKey: string) {
    this.idempotencyKey = idempotencyKey;
  }
}

/** The arguments, or an input's fields, in a form that is the same however they were written. */
function canonicalFields(
  definitions: readonly (GraphQLArgument | GraphQLInputField)[],
  given: Record<string, unknown>,
): unknown[] {
  return definitions.flatMap(({ name, type, defaultValue }) => {
    const value = NULL_HAS_A_MEANING.has(name) ? given[name] : (given[name] ?? defaultValue);
    if (value === undefined) return [];
    const itemType = getNamedType(type);
    if (!isInputObjectType(itemType)) return [name, value];
    const fields = Object.values(itemType.getFields());
    const items = [value].flat() as Record<string, unknown>[];
    return [name, items.map((item) => canonicalFields(fields, item))];
  });
}

export function addIdempotencyKeys(schema: GraphQLSchema): void {
  for (const field of Object.values(schema.getMutationType()!.getFields())) {
    const { name, args: definitions, resolve } = field;
    field.args = [...definitions, KEY_ARGUMENT];
    field.resolve = (source, args: Record<string, unknown>, context: Context, info) => {
      const key = args.idempotencyKey as string | null | undefined;
      if (key != null) assertValid(new KeyArgument(key));
      const describe = () => [name, ...canonicalFields(definitions, args)];
      context.services.keys.current = key == null ? undefined : { key, describe };
      return resolve!(source, args, context, info);
    };
  }
}
