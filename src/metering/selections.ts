import {
  getNamedType,
  getNullableType,
  type GraphQLCompositeType,
  type GraphQLResolveInfo,
  isListType,
  responsePathAsArray,
} from 'graphql';
import { type Copier, copierOf } from './item-copier';
import { type Nodes, type Price, priceOfObject } from './prices';

type Fields = Record<string, unknown>;

/** What is asked of each object that a field gives. */
interface Selection {
  price: Price;
  /** For a list, if its items can be copied. Once one of its lists could not be, no other is tried. */
  copier: Copier | undefined;
}

function selectionOf(info: GraphQLResolveInfo): Selection {
  const { fieldNodes: nodes, returnType } = info;
  const type = getNamedType(returnType) as GraphQLCompositeType;
  const copier = isListType(getNullableType(returnType)) ? copierOf(info, nodes, type) : undefined;
  return { price: priceOfObject(info, nodes, type), copier };
}

/** What one execution has worked out about its fields, and the lists that it has copied. */
export class Selections {
  // Within an execution, graphql-js passes the same list of nodes for every item of a list.
  readonly #selections = new Map<Nodes, Selection>();
  readonly #copiedLists: { path: GraphQLResolveInfo['path']; copies: unknown[] }[] = [];

  of(info: GraphQLResolveInfo): Selection {
    let selection = this.#selections.get(info.fieldNodes);
    if (!selection) this.#selections.set(info.fieldNodes, (selection = selectionOf(info)));
    return selection;
  }

  /** Gives the empty list that stands in for the copies until graphql-js has finished. */
  setAside({ path }: GraphQLResolveInfo, copies: unknown[]): [] {
    this.#copiedLists.push({ path, copies });
    return [];
  }

  insertCopiesInto(data: Fields | null | undefined): void {
    for (const { path, copies } of this.#copiedLists) {
      let parent = data;
      for (const key of responsePathAsArray(path.prev)) parent = parent?.[key] as Fields | null;
      // An error may have made the list null, or something above it.
      if (parent?.[path.key]) parent[path.key] = copies;
    }
  }
}
