// What every mutation has: the argument `idempotencyKey`, a result that is null beside an error,
// and a second run if its caller's role changes.
import {
  getNamedType,
  getNullableType,
  type GraphQLArgument,
  type GraphQLInputField,
  type GraphQLSchema,
  GraphQLString,
  isInputObjectType,
} from 'graphql';
import { RoleChanged } from '../auth/access';
import { LIMITS } from '../core/limits';
import type { SeatGrant } from '../models/seat';
import { TABLE_RULES } from '../models/table';
import { checkerOf } from '../models/validation';
import { DEFAULT_TABLE_NAME } from '../services/back-end.service';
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
const NULL_HAS_A_MEANING = new Set<string>(
  TABLE_RULES.filter(({ isLimit }) => isLimit).map(({ name }) => name),
);

type Arguments = Record<string, unknown>;

/** Stored fingerprints list these arguments first, and any others in the order declared. */
const LISTED_FIRST: Record<string, string[]> = {
  giveDie: ['toSeatId'],
  giveDiceRoller: ['toSeatId'],
  giveBag: ['toSeatId'],
  refillBag: ['items'],
  ensureSeat: ['name', 'role', 'tableExternalId', 'externalId'],
};

/** What `ensureSeat` gives a new seat or table is the same request whether or not it is written out. */
const canonicalEnsureSeat = ({ role, tableName, ...others }: Arguments) => ({
  ...others,
  role: role ?? 'PLAYER',
  tableName: tableName === DEFAULT_TABLE_NAME ? null : tableName,
});

/** Nearly every key is like this, and class-validator would take 3% of a roll's time to pass it. */
const PLAIN_KEY = new RegExp(`^[!-~]{1,${LIMITS.keyLength}}$`);

const checkKey = checkerOf(
  'idempotencyKey',
  IsNotBlank('an idempotency key'),
  IsText('an idempotency key', LIMITS.keyLength),
);

/** The arguments, or an input's fields, in a form that is the same however they were written. */
function canonicalFields(
  definitions: readonly (GraphQLArgument | GraphQLInputField)[],
  given: Arguments,
): unknown[] {
  return definitions.flatMap(({ name, type, defaultValue }) => {
    const value = NULL_HAS_A_MEANING.has(name) ? given[name] : (given[name] ?? defaultValue);
    if (value === undefined) return [];
    const itemType = getNamedType(type);
    if (!isInputObjectType(itemType)) return [name, value];
    const fields = Object.values(itemType.getFields());
    const items = [value].flat() as Arguments[];
    return [name, items.map((item) => canonicalFields(fields, item))];
  });
}

export function completeMutations(schema: GraphQLSchema): void {
  for (const field of Object.values(schema.getMutationType()!.getFields())) {
    const { name, args: declared, resolve } = field;
    const first = (LISTED_FIRST[name] ?? []).map((each) =>
      declared.find((arg) => arg.name === each)!,
    );
    const definitions = [...new Set([...first, ...declared])];
    const isGrant = getNamedType(field.type).name === 'SeatGrant';
    field.args = [...declared, KEY_ARGUMENT];
    field.type = getNullableType(field.type);

    field.resolve = async (source, args: Arguments, context: Context, info) => {
      const key = args.idempotencyKey as string | null | undefined;
      if (key != null && !PLAIN_KEY.test(key)) checkKey(key);
      const describe = () => [
        name,
        ...canonicalFields(definitions, name === 'ensureSeat' ? canonicalEnsureSeat(args) : args),
      ];
      context.services.keys.current = key == null ? undefined : { key, describe };
      for (;;) {
        try {
          const result = await resolve!(source, args, context, info);
          // A grant is often passed on whole, so it shows only what its own seat may see.
          if (isGrant) context.readAs((result as SeatGrant).seat);
          return result;
        } catch (error) {
          if (!(error instanceof RoleChanged)) throw error;
          context.changeOwnSeat({ role: error.role });
        }
      }
    };
  }
}
