// Gives every mutation the argument `idempotencyKey`, and tells the services what it was sent with.
import { type GraphQLArgument, type GraphQLSchema, GraphQLString } from 'graphql';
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

/** The same for two calls that mean the same, however they were written. */
function givenArguments(definitions: readonly GraphQLArgument[], args: Record<string, unknown>) {
  return definitions.flatMap(({ name, defaultValue }) => {
    const value = NULL_HAS_A_MEANING.has(name) ? args[name] : (args[name] ?? defaultValue);
    return value === undefined ? [] : [[name, value]];
  });
}

export function addIdempotencyKeys(schema: GraphQLSchema): void {
  for (const field of Object.values(schema.getMutationType()!.getFields())) {
    const { name, args: definitions, resolve } = field;
    field.args = [...definitions, KEY_ARGUMENT];
    field.resolve = (source, args: Record<string, unknown>, context: Context, info) => {
      const key = args.idempotencyKey as string | null | undefined;
      if (key != null) assertValid(new KeyArgument(key));
      context.services.keys.current =
        key == null ? undefined : { key, description: [name, givenArguments(definitions, args)] };
      return resolve!(source, args, context, info);
    };
  }
}
