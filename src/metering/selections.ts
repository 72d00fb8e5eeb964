import {
  type FieldNode,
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
  nodes: Nodes;
  type: unknown;
  price: Price;
  /** For a list, if its items can be copied. */
  copier: Copier | undefined;
}

/** By the field's first node, for as long as its document is in use. */
const remembered = new WeakMap<FieldNode, Selection>();

function selectionOf(info: GraphQLResolveInfo, mayRemember: boolean): Selection {
  const { fieldNodes: nodes, returnType: type } = info;
  const known = remembered.get(nodes[0]!);
  // A fragment's field may be merged with different ones in each place where it is spread.
  const isSame =
    known?.type === type &&
    known.nodes.length === nodes.length &&
    known.nodes.every((node, at) => node === nodes[at]);
  if (isSame) return known;

  const named = getNamedType(type) as GraphQLCompositeType;
  const copier = isListType(getNullableType(type)) ? copierOf(info, nodes, named) : undefined;
  const selection = { nodes, type, price: priceOfObject(info, nodes, named), copier };
  if (mayRemember) remembered.set(nodes[0]!, selection);
  return selection;
}

/** What one execution has worked out about its fields, and the lists that it has copied. */
export class Selections {
  // Within an execution, graphql-js passes the same list of nodes for every item of a list.
  readonly #selections = new Map<Nodes, Selection>();
  readonly #copiedLists: { path: GraphQLResolveInfo['path']; copies: unknown[] }[] = [];
  #mayRemember: boolean | undefined;

  of(info: GraphQLResolveInfo): Selection {
    let selection = this.#selections.get(info.fieldNodes);
    if (selection) return selection;
    // Only a directive lets variables change what is selected, and none is written without an @.
    this.#mayRemember ??= !info.operation.loc!.source.body.includes('@');
    this.#selections.set(info.fieldNodes, (selection = selectionOf(info, this.#mayRemember)));
    return selection;
  }

  /** Once one of a field's lists could not be copied, its others are not tried. */
  giveUpCopying(info: GraphQLResolveInfo): void {
    this.#selections.set(info.fieldNodes, { ...this.of(info), copier: undefined });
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
