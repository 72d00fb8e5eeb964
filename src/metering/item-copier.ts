// Most of a large answer is lists of objects whose fields are all at hand: a page's rolls, a roll's
// dice, the outcomes of odds. Copying those directly is several times as fast as graphql-js, and
// needs no promise for each item in order to pause. Whatever is less simple is left to graphql-js.
import {
  type FieldNode,
  getNamedType,
  getNullableType,
  type GraphQLAbstractType,
  GraphQLBoolean,
  type GraphQLCompositeType,
  type GraphQLFieldResolver,
  GraphQLInt,
  type GraphQLLeafType,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  isAbstractType,
  isCompositeType,
  isListType,
  isNonNullType,
} from 'graphql';
import { SLICE_VALUES } from './event-loop';
import { type Price, priceOfLeaves, priceOfObject, type SchemaField } from './prices';
import { subfieldsByKey } from './subfields';
import { bytesOfText, valuesOfBytes } from './units';

type Fields = Record<string, unknown>;
type Resolver = GraphQLFieldResolver<unknown, unknown>;

/** Throws at a field that waits, fails or is very large. */
export type Copier = (value: unknown, batch: Batch) => unknown;

/** Each field's own resolver, from before it was metered. A `@PlainData` type needs none. */
export const ownResolvers = new WeakMap<SchemaField, Resolver>();

const NOT_AT_HAND = new Error('a field is not at hand');
const NO_ARGUMENTS = Object.freeze({});

/** Some items of a list. Its price is that of all that is inside them, beyond their own fields. */
export class Batch implements Price {
  values = 0;
  bytes = 0;

  constructor(
    readonly context: unknown,
    readonly info: GraphQLResolveInfo,
  ) {}

  /** Adds copies of the next `count` items, or of fewer if they are large. False if it could not. */
  copy(copier: Copier, items: readonly unknown[], copies: unknown[], count: number): boolean {
    const end = Math.min(items.length, copies.length + count);
    try {
      while (copies.length < end && this.#size < SLICE_VALUES) {
        copies.push(copier(items[copies.length], this));
      }
      return true;
    } catch {
      // If it was a field's own error, graphql-js will meet it too, and report it with its path.
      return false;
    }
  }

  count(values: number, bytes: number): void {
    this.values += values;
    this.bytes += bytes;
    // One item that is larger than a batch would have to pause halfway.
    if (this.#size > 2 * SLICE_VALUES) throw NOT_AT_HAND;
  }

  get #size(): number {
    return Math.max(this.values, valuesOfBytes(this.bytes));
  }
}

/** For the items of a list. Undefined if a field of theirs takes arguments or runs a query. */
export function itemCopierOf(info: GraphQLResolveInfo): Copier | undefined {
  const type = getNamedType(info.returnType) as GraphQLCompositeType;
  try {
    return objectCopier(info, info.fieldNodes, type);
  } catch (error) {
    if (error !== NOT_AT_HAND) throw error;
    return undefined;
  }
}

function objectCopier(
  info: GraphQLResolveInfo,
  nodes: readonly FieldNode[],
  type: GraphQLCompositeType,
): Copier {
  if (!isAbstractType(type)) return rowCopier(columnsOf(info, nodes, type));
  const copiers = new Map<unknown, Copier>();
  for (const each of info.schema.getPossibleTypes(type)) {
    copiers.set(each.name, objectCopier(info, nodes, each));
  }
  return abstractCopier(type, copiers);
}

// The functions that make copiers take no `info`, since a copier outlives its execution.

function abstractCopier(type: GraphQLAbstractType, copiers: Map<unknown, Copier>): Copier {
  return (object, batch) =>
    copiers.get(type.resolveType!(object, batch.context, batch.info, type))!(object, batch);
}

interface Column {
  key: string;
  name: string;
  resolve: Resolver | undefined;
  isRequired: boolean;
  /** Absent where the value goes into the answer as it is. */
  copy?: Copier;
}

function columnsOf(info: GraphQLResolveInfo, nodes: readonly FieldNode[], type: GraphQLObjectType) {
  const template = new Map<string, string>();
  const columns: Column[] = [];
  for (const [key, fieldNodes] of subfieldsByKey(info, nodes, type)) {
    // The template fixes the order of the keys, and is already right for `__typename`.
    template.set(key, type.name);
    const field = type.getFields()[fieldNodes[0]!.name.value];
    if (!field) continue;
    if (field.args.length > 0 || field.extensions.complexity) throw NOT_AT_HAND;

    const [named, isList] = [getNamedType(field.type), isListType(getNullableType(field.type))];
    const copy = isCompositeType(named)
      ? innerCopier(
          objectCopier(info, fieldNodes, named),
          priceOfObject(info, fieldNodes, named),
          isList,
        )
      : (isList ? leavesCopier : leafCopier)(named);
    const [resolve, isRequired] = [ownResolvers.get(field), isNonNullType(field.type)];
    columns.push({ key, name: field.name, resolve, isRequired, copy });
  }
  return { template: Object.fromEntries<unknown>(template), columns };
}

function rowCopier({ template, columns }: { template: Fields; columns: Column[] }): Copier {
  return (object, batch) => {
    const row = { ...template };
    for (const { key, name, resolve, isRequired, copy } of columns) {
      // With no `info`, a resolver that needs one fails here, and is run again by graphql-js.
      const value = resolve
        ? resolve(object, NO_ARGUMENTS, batch.context, undefined!)
        : (object as Fields)[name];
      if (resolve && value instanceof Promise) {
        value.catch(() => {});
        throw NOT_AT_HAND;
      }
      if (value == null && isRequired) throw NOT_AT_HAND;
      row[key] = value == null ? null : copy ? copy(value, batch) : value;
    }
    return row;
  };
}

/** For an object or a list of them inside an item, which has yet to be paid for. */
function innerCopier(copy: Copier, { values, bytes }: Price, isList: boolean): Copier {
  return (value, batch) => {
    const count = isList ? (value as unknown[]).length : 1;
    batch.count(values * count, bytes * count);
    return isList ? (value as unknown[]).map((item) => copy(item, batch)) : copy(value, batch);
  };
}

const needsNoCopy = (type: GraphQLLeafType) => type === GraphQLInt || type === GraphQLBoolean;

function leafCopier(type: GraphQLLeafType): Copier | undefined {
  if (needsNoCopy(type)) return undefined;
  return (value, batch) => {
    batch.count(0, bytesOfText(value));
    return type.serialize(value);
  };
}

function leavesCopier(type: GraphQLLeafType): Copier {
  return (value, batch) => {
    const list = value as unknown[];
    const { values, bytes } = priceOfLeaves(list);
    batch.count(values, bytes);
    if (needsNoCopy(type) && Array.isArray(list)) return list;
    return Array.from(list, (item) => type.serialize(item));
  };
}
