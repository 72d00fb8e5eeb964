// Most of a large answer is lists of objects whose fields are all at hand: a page's rolls, a roll's
// dice, the outcomes of odds. Copying those directly is several times as fast as graphql-js, and
// needs no promise for each item in order to pause. Whatever is less simple is left to graphql-js.
import {
  type FieldNode,
  getNamedType,
  getNullableType,
  type GraphQLCompositeType,
  type GraphQLFieldResolver,
  type GraphQLLeafType,
  type GraphQLObjectType,
  type GraphQLOutputType,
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
type Copy = (value: unknown) => unknown;
type Resolver = GraphQLFieldResolver<unknown, unknown>;

/** Each field's own resolver, from before it was metered. A `@PlainData` type needs none. */
export const ownResolvers = new WeakMap<SchemaField, Resolver>();

const NOT_AT_HAND = new Error('a field is not at hand');
const NO_ARGUMENTS = Object.freeze({});

/** Copies the items of one field's lists, in one execution. */
export class ItemCopier {
  /** True once an item had a field that waits, fails, takes arguments or is very large. */
  hasGivenUp = false;
  /** The price of all that is inside the last batch of items, beyond their own fields. */
  inside: Price = { values: 0, bytes: 0 };
  #copyItem: Copy | undefined;

  constructor(
    private readonly info: GraphQLResolveInfo,
    private readonly context: unknown,
  ) {}

  /** Adds copies of the next `count` items, or of fewer if they are large. */
  copyBatch(items: readonly unknown[], copies: unknown[], count: number): void {
    const { fieldNodes, returnType } = this.info;
    const end = Math.min(items.length, copies.length + count);
    this.inside = { values: 0, bytes: 0 };
    try {
      this.#copyItem ??= this.#objectCopier(
        getNamedType(returnType) as GraphQLCompositeType,
        fieldNodes,
      );
      while (copies.length < end && this.#size < SLICE_VALUES) {
        copies.push(this.#copyItem(items[copies.length]));
      }
    } catch {
      // If it was a field's own error, graphql-js will meet it too, and report it with its path.
      this.hasGivenUp = true;
    }
  }

  get #size(): number {
    return Math.max(this.inside.values, valuesOfBytes(this.inside.bytes));
  }

  #count(values: number, bytes: number): void {
    this.inside.values += values;
    this.inside.bytes += bytes;
    // One item that is larger than a batch would have to pause halfway.
    if (this.#size > 2 * SLICE_VALUES) throw NOT_AT_HAND;
  }

  #objectCopier(type: GraphQLCompositeType, nodes: readonly FieldNode[]): Copy {
    if (!isAbstractType(type)) return this.#fieldsCopier(type, nodes);
    const { info, context } = this;
    const copiers = new Map<unknown, Copy>(
      info.schema
        .getPossibleTypes(type)
        .map((each) => [each.name, this.#fieldsCopier(each, nodes)]),
    );
    return (object) => copiers.get(type.resolveType!(object, context, info, type))!(object);
  }

  #fieldsCopier(type: GraphQLObjectType, nodes: readonly FieldNode[]): Copy {
    const byKey = [...subfieldsByKey(this.info, nodes, type)];
    // It fixes the order of the keys, and is already right for `__typename`.
    const template = Object.fromEntries<unknown>(byKey.map(([key]) => [key, type.name]));
    const columns = [];
    for (const [key, fieldNodes] of byKey) {
      const field = type.getFields()[fieldNodes[0]!.name.value];
      if (!field) continue;
      if (field.args.length > 0 || field.extensions.complexity) throw NOT_AT_HAND;
      const [resolve, isRequired] = [ownResolvers.get(field), isNonNullType(field.type)];
      const copy = this.#valueCopier(field.type, fieldNodes);
      columns.push({ key, name: field.name, resolve, isRequired, copy });
    }
    return this.#rowCopier(template, columns);
  }

  #rowCopier(template: Fields, columns: Column[]): Copy {
    const { context } = this;
    return (object) => {
      const row = { ...template };
      for (const { key, name, resolve, isRequired, copy } of columns) {
        // With no `info`, a resolver that needs one fails here, and is run again by graphql-js.
        const value = resolve
          ? resolve(object, NO_ARGUMENTS, context, undefined!)
          : (object as Fields)[name];
        if (value instanceof Promise) {
          value.catch(() => {});
          throw NOT_AT_HAND;
        }
        if (value == null && isRequired) throw NOT_AT_HAND;
        row[key] = value == null ? null : copy(value);
      }
      return row;
    };
  }

  #valueCopier(type: GraphQLOutputType, nodes: readonly FieldNode[]): Copy {
    const [named, isList] = [getNamedType(type), isListType(getNullableType(type))];
    if (!isCompositeType(named))
      return isList ? this.#leavesCopier(named) : this.#leafCopier(named);
    const { values, bytes } = priceOfObject(this.info, nodes, named);
    const copy = this.#objectCopier(named, nodes);
    return (value) => {
      const count = isList ? (value as unknown[]).length : 1;
      this.#count(values * count, bytes * count);
      return isList ? (value as unknown[]).map(copy) : copy(value);
    };
  }

  #leafCopier(type: GraphQLLeafType): Copy {
    return (value) => {
      if (typeof value === 'string') this.#count(0, bytesOfText(value));
      return type.serialize(value);
    };
  }

  #leavesCopier(type: GraphQLLeafType): Copy {
    return (value) => {
      const list = value as unknown[];
      const { values, bytes } = priceOfLeaves(list);
      this.#count(values, bytes);
      const isReadyForJson = Array.isArray(list) && list.every(Number.isInteger);
      return isReadyForJson ? list : Array.from(list, (item) => type.serialize(item));
    };
  }
}

interface Column {
  key: string;
  name: string;
  resolve: Resolver | undefined;
  isRequired: boolean;
  copy: Copy;
}
