// A roll's dice and the outcomes of odds are the only lists that can have more than 1,000 objects.
// graphql-js can spread a list over turns only with several promises for each item, and making
// those for 100,000 items stops the event loop for half a second. So graphql-js is given an empty
// list, the items are copied here, and the copies are put into its result at the end.
import {
  getNamedType,
  type GraphQLLeafType,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  responsePathAsArray,
} from 'graphql';
import { subfieldsOf } from './subfields';

type Fields = Record<string, unknown>;
type Copier = (item: Fields, onValue: (value: unknown) => void) => Fields;

// graphql-js passes the same list of nodes for every item of a list, within one execution.
const copiers = new WeakMap<object, Copier>();

/** Gives what copies the selected fields of one item, for a type that is marked `@PlainData`. */
export function copierOf(info: GraphQLResolveInfo): Copier {
  if (!copiers.has(info.fieldNodes)) copiers.set(info.fieldNodes, createCopier(info));
  return copiers.get(info.fieldNodes)!;
}

function createCopier(info: GraphQLResolveInfo): Copier {
  const type = getNamedType(info.returnType) as GraphQLObjectType;
  const names = new Map(
    subfieldsOf(info).map(({ alias, name }) => [(alias ?? name).value, name.value]),
  );
  // It fixes the order of the keys, and is already right for `__typename`.
  const template = Object.fromEntries<unknown>([...names.keys()].map((key) => [key, type.name]));
  const columns = [...names].flatMap(([key, name]) => {
    const field = type.getFields()[name];
    return field ? { key, name, leaf: getNamedType(field.type) as GraphQLLeafType } : [];
  });

  return (item, onValue) => {
    const copy = { ...template };
    for (const { key, name, leaf } of columns) {
      const value = item[name];
      onValue(value);
      if (value == null) copy[key] = null;
      else
        copy[key] = Array.isArray(value)
          ? value.map((each) => leaf.serialize(each))
          : leaf.serialize(value);
    }
    return copy;
  };
}

/** The copied lists of one execution. */
export class PlainLists {
  readonly #lists: { path: GraphQLResolveInfo['path']; copies: Fields[] }[] = [];

  /** Gives the list to fill, for the field at this path. */
  add(path: GraphQLResolveInfo['path']): Fields[] {
    const copies: Fields[] = [];
    this.#lists.push({ path, copies });
    return copies;
  }

  insertInto(data: Fields | null | undefined): void {
    for (const { path, copies } of this.#lists) {
      let parent = data;
      for (const key of responsePathAsArray(path.prev)) parent = parent?.[key] as Fields | null;
      // An error may have made the list null, or something above it.
      if (parent?.[path.key]) parent[path.key] = copies;
    }
  }
}
