// What a field is charged before it runs, in values.
import {
  type FieldNode,
  getNamedType,
  type GraphQLCompositeType,
  GraphQLError,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  isAbstractType,
  isCompositeType,
  responsePathAsArray,
} from 'graphql';
import { collectSubfields } from 'graphql/execution/collectFields';
import { bytesOfText, PUNCTUATION_BYTES } from './units';

export type SchemaField = ReturnType<GraphQLObjectType['getFields']>[string];
export type Nodes = readonly FieldNode[];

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
const ROOT_FIELD_PRICE = 50;
const ARGUMENT_ITEM_PRICE = 4;
const NOTATION_CHARACTER_PRICE = 20;

/**
 * What `nodes` ask of an object, by key, found by the function that graphql-js itself will use.
 * Undefined if `@skip` or `@include` is given null, which graphql-js reports if it gets that far.
 */
export function subfieldsOf(info: GraphQLResolveInfo, nodes: Nodes, type: GraphQLObjectType) {
  try {
    return collectSubfields(info.schema, info.fragments, info.variableValues, type, nodes);
  } catch (error) {
    if (error instanceof GraphQLError) return undefined;
    throw error;
  }
}

export function priceOfField(field: SchemaField): number {
  const { complexity } = field.extensions;
  if (typeof complexity === 'number') return complexity;
  return field.args.length > 0 || isCompositeType(getNamedType(field.type)) ? LINK_PRICE : 1;
}

/** What the fields that `nodes` ask of one object cost at most, before any of them has run. */
export function priceOfObject(info: GraphQLResolveInfo, nodes: Nodes, type: GraphQLCompositeType) {
  const most: Price = { values: 1, bytes: 0 };
  for (const each of isAbstractType(type) ? info.schema.getPossibleTypes(type) : [type]) {
    const subfields = subfieldsOf(info, nodes, each);
    let { values, bytes } = subfields ? { values: 0, bytes: 0 } : priceOfError(info);
    for (const [key, [node]] of subfields ?? []) {
      // `__typename` is in no type's list.
      const field = each.getFields()[node!.name.value];
      values += field ? priceOfField(field) : 1;
      bytes += key.length + PUNCTUATION_BYTES;
    }
    most.values = Math.max(most.values, values);
    most.bytes = Math.max(most.bytes, bytes);
  }
  return most;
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

/** The work of converting and checking a root field's lists, and of parsing its notation. */
export function priceOfArguments(args: Record<string, unknown>): number {
  let values = ROOT_FIELD_PRICE;
  for (const argument of Object.values(args)) {
    if (Array.isArray(argument)) values += argument.length * ARGUMENT_ITEM_PRICE;
  }
  if (typeof args.notation === 'string') values += args.notation.length * NOTATION_CHARACTER_PRICE;
  return values;
}
