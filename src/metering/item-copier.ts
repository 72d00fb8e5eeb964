// Most of a large answer is lists of objects whose fields are all at hand: a page's rolls, a roll's
// dice, the outcomes of odds. Copying those directly is several times as fast as graphql-js, and
// needs no promise for each item in order to pause. Whatever is less simple is left to graphql-js.
import {
  getNamedType,
  getNullableType,
  type GraphQLAbstractType,
  type GraphQLCompositeType,
  type GraphQLFieldResolver,
  type GraphQLLeafType,
  type GraphQLOutputType,
  type GraphQLResolveInfo,
  isAbstractType,
  isLeafType,
  isListType,
  isNonNullType,
} from 'graphql';
import type { Nodes, Price, SchemaField } from './prices';
import { priceOfLeaves, priceOfObject, subfieldsOf } from './prices';
import { bytesOfText, SLICE_VALUES, valuesOfBytes } from './units';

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
    const end = copies.length + count;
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

interface Column {
  key: string;
  name: string;
  resolve: Resolver | undefined;
  isRequired: boolean;
  copy: Copier;
}

/** For the objects that `nodes` ask about. Undefined if a field takes arguments or runs a query. */
export function copierOf(info: GraphQLResolveInfo, nodes: Nodes, type: GraphQLCompositeType) {
  if (isAbstractType(type)) {
    const copiers = new Map<unknown, Copier | undefined>();
    for (const each of info.schema.getPossibleTypes(type)) {
      copiers.set(each.name, copierOf(info, nodes, each));
    }
    return [...copiers.values()].every(Boolean) ? abstractCopier(type, copiers) : undefined;
  }
  const subfields = subfieldsOf(info, nodes, type);
  if (!subfields) return undefined;

  // The template fixes the order of the keys, and is already right for `__typename`.
  const template: [string, string][] = [];
  const columns: Column[] = [];
  for (const [key, fieldNodes] of subfields) {
    template.push([key, type.name]);
    const field = type.getFields()[fieldNodes[0]!.name.value];
    if (!field) continue;
    const isAtHand = field.args.length === 0 && !field.extensions.complexity;
    const copy = isAtHand && valueCopierOf(info, fieldNodes, field.type);
    if (!copy) return undefined;
    const [resolve, isRequired] = [ownResolvers.get(field), isNonNullType(field.type)];
    columns.push({ key, name: field.name, resolve, isRequired, copy });
  }
  return rowCopier(Object.fromEntries(template), columns);
}

function valueCopierOf(info: GraphQLResolveInfo, nodes: Nodes, type: GraphQLOutputType) {
  const [named, isList] = [getNamedType(type), isListType(getNullableType(type))];
  if (isLeafType(named)) return isList ? leavesCopier(named) : leafCopier(named);
  const copy: Copier | undefined = copierOf(info, nodes, named);
  return copy && innerCopier(copy, priceOfObject(info, nodes, named), isList);
}

// The functions below take no `info`, since a copier outlives its execution.

function abstractCopier(type: GraphQLAbstractType, copiers: Map<unknown, Copier | undefined>) {
  return (object: unknown, batch: Batch) =>
    copiers.get(type.resolveType!(object, batch.context, batch.info, type))!(object, batch);
}

function rowCopier(template: Record<string, unknown>, columns: Column[]): Copier {
  return (object, batch) => {
    const row = { ...template };
    for (const { key, name, resolve, isRequired, copy } of columns) {
      // With no `info`, a resolver that needs one fails here, and is run again by graphql-js.
      const value = resolve
        ? resolve(object, NO_ARGUMENTS, batch.context, undefined!)
        : (object as typeof template)[name];
      if (resolve && value instanceof Promise) {
        value.catch(() => {});
        throw NOT_AT_HAND;
      }
      if (value == null && isRequired) throw NOT_AT_HAND;
      row[key] = value == null ? null : copy === asItIs ? value : copy(value, batch);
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

const asItIs: Copier = (value) => value;

function leafCopier(type: GraphQLLeafType): Copier {
  if (type.name === 'Int' || type.name === 'Boolean') return asItIs;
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
    if (type.name === 'Int' && Array.isArray(list)) return list;
    return Array.from(list, (item) => type.serialize(item));
  };
}
