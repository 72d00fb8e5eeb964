// What a field is charged before it runs. The unit is one plain value of a response.
import {
  type FieldNode,
  getNamedType,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  isAbstractType,
  isCompositeType,
  isObjectType,
  responsePathAsArray,
} from 'graphql';
import { subfieldsOf } from './subfields';
import { PUNCTUATION_BYTES } from './units';

export type SchemaField = ReturnType<GraphQLObjectType['getFields']>[string];

export interface Price {
  values: number;
  bytes: number;
}

/** For a field that leads to another object, takes arguments, or turns out to wait for storage. */
export const LINK_PRICE = 10;

/** An error is larger than a value, and costs far more to make. */
const ERROR_PRICE = 100;

export function priceOfField(field: SchemaField): number {
  const { complexity } = field.extensions;
  if (typeof complexity === 'number') return complexity;
  return field.args.length > 0 || isCompositeType(getNamedType(field.type)) ? LINK_PRICE : 1;
}

// graphql-js passes the same list for every item of a list, within one execution.
const pricesOfObjects = new WeakMap<readonly FieldNode[], Price>();

/** What the fields asked of one of a field's results cost, before any of them has run. */
export function priceOfObject(info: GraphQLResolveInfo): Price {
  let price = pricesOfObjects.get(info.fieldNodes);
  if (price) return price;

  const type = getNamedType(info.returnType);
  const types = isAbstractType(type)
    ? info.schema.getPossibleTypes(type)
    : [type].filter(isObjectType);
  const keys = new Set<string>();
  price = { values: 0, bytes: 0 };
  for (const { alias, name } of subfieldsOf(info)) {
    const key = (alias ?? name).value;
    if (keys.has(key)) continue;
    keys.add(key);
    // `__typename` is in no type's list.
    const field = types.map((each) => each.getFields()[name.value]).find(Boolean);
    price.values += field ? priceOfField(field) : 1;
    price.bytes += key.length + PUNCTUATION_BYTES;
  }
  price.values ||= 1;
  pricesOfObjects.set(info.fieldNodes, price);
  return price;
}

/** An error repeats its path, and has a location for each place where its field is asked for. */
export const priceOfError = ({ fieldNodes, path }: GraphQLResolveInfo): Price => ({
  values: ERROR_PRICE * fieldNodes.length,
  bytes: responsePathAsArray(path).join().length,
});

/** The work of converting and checking a root field's lists, and of parsing its notation. */
export function costOfArguments(args: Record<string, unknown>): number {
  let cost = 50;
  for (const value of Object.values(args)) if (Array.isArray(value)) cost += value.length * 4;
  return typeof args.notation === 'string' ? cost + args.notation.length * 20 : cost;
}
