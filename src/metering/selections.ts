import {
  type FieldNode,
  getNamedType,
  type GraphQLResolveInfo,
  responsePathAsArray,
} from 'graphql';
import { ItemCopier } from './item-copier';
import { type Price, priceOfObject } from './prices';

type Fields = Record<string, unknown>;

/** What one execution has worked out about its fields, and the lists that it has copied. */
export class Selections {
  // Within an execution, graphql-js passes the same list of nodes for every item of a list.
  readonly #prices = new Map<readonly FieldNode[], Price>();
  readonly #copiers = new Map<readonly FieldNode[], ItemCopier>();
  readonly #copiedLists: { path: GraphQLResolveInfo['path']; copies: unknown[] }[] = [];

  /** What is asked of each object that this field gives. */
  priceOf(info: GraphQLResolveInfo): Price {
    const { fieldNodes, returnType } = info;
    let price = this.#prices.get(fieldNodes);
    if (!price) {
      price = priceOfObject(info, fieldNodes, getNamedType(returnType));
      this.#prices.set(fieldNodes, price);
    }
    return price;
  }

  copierOf(info: GraphQLResolveInfo, context: unknown): ItemCopier {
    let copier = this.#copiers.get(info.fieldNodes);
    if (!copier) this.#copiers.set(info.fieldNodes, (copier = new ItemCopier(info, context)));
    return copier;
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
