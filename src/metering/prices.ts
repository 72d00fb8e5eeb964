// What a field is charged before it runs, in values.
import {
  type FieldNode,
  getNamedType,
  type GraphQLNamedType,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  isAbstractType,
  isCompositeType,
  responsePathAsArray,
} from 'graphql';
import { subfieldsByKey } from './subfields';
import { bytesOfText, PUNCTUATION_BYTES } from './units';

export type SchemaField = ReturnType<GraphQLObjectType['getFields']>[string];

export interface Price {
  values: number;
  bytes: number;
}

/** For a field that leads to another object, takes arguments, or turns out to wait for storage. */
export const LINK_PRICE = 10;

/** An item of a list of numbers or names costs far less than a field does. */
const ITEM_PRICE = 1 / 8;

/** An error is larger than a value, and costs far more to make. */
const ERROR_PRICE = 100;

export function priceOfField(field: SchemaField): number {
  const { complexity } = field.extensions;
  if (typeof complexity === 'number') return complexity;
  return field.args.length > 0 || isCompositeType(getNamedType(field.type)) ? LINK_PRICE : 1;
}

/** What the fields that `nodes` ask of one object cost, before any of them has run. */
export function priceOfObject(
  info: GraphQLResolveInfo,
  nodes: readonly FieldNode[],
  type: GraphQLNamedType,
): Price {
  const types = isAbstractType(type)
    ? info.schema.getPossibleTypes(type)
    : [type as GraphQLObjectType];
  let [values, bytes] = [0, 0];
  for (const [key, [node]] of subfieldsByKey(info, nodes)) {
    const name = node!.name.value;
    // `__typename` is in no type's list.
    const field = types.find((each) => name in each.getFields())?.getFields()[name];
    values += field ? priceOfField(field) : 1;
    bytes += key.length + PUNCTUATION_BYTES;
  }
  return { values: values || 1, bytes };
}

/** What a list of numbers or names costs beyond its field. */
export function priceOfLeaves(list: readonly unknown[]): Price {
  let bytes = list.length * PUNCTUATION_BYTES;
  if (typeof list[0] !== 'number') for (const item of list) bytes += bytesOfText(item);
  return { values: list.length * ITEM_PRICE, bytes };
}

/** An error repeats its path, and has a location for each place where its field is asked for. */
export const priceOfError = ({ fieldNodes, path }: GraphQLResolveInfo): Price => ({
  values: ERROR_PRICE * fieldNodes.length,
  bytes: responsePathAsArray(path).join().length,
});

const ROOT_FIELD_PRICE = 50;
const ARGUMENT_ITEM_PRICE = 4;
const NOTATION_CHARACTER_PRICE = 20;

/** The work of converting and checking a root field's lists, and of parsing its notation. */
export function priceOfArguments(args: Record<string, unknown>): number {
  let values = ROOT_FIELD_PRICE;
  for (const argument of Object.values(args)) {
    if (Array.isArray(argument)) values += argument.length * ARGUMENT_ITEM_PRICE;
  }
  if (typeof args.notation === 'string') values += args.notation.length * NOTATION_CHARACTER_PRICE;
  return values;
}
