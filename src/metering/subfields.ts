import {
  type FieldNode,
  getDirectiveValues,
  GraphQLIncludeDirective,
  type GraphQLResolveInfo,
  GraphQLSkipDirective,
  Kind,
  type SelectionNode,
} from 'graphql';

/** The fields inside `nodes`, through fragments of any type, without those that are skipped. */
export function subfieldsOf(info: GraphQLResolveInfo, nodes = info.fieldNodes): FieldNode[] {
  const { fragments, variableValues } = info;
  const isIncluded = (node: SelectionNode) =>
    !node.directives?.length ||
    (getDirectiveValues(GraphQLSkipDirective, node, variableValues)?.if !== true &&
      getDirectiveValues(GraphQLIncludeDirective, node, variableValues)?.if !== false);

  const fields: FieldNode[] = [];
  function collect(selections: readonly SelectionNode[] = []): void {
    for (const selection of selections.filter(isIncluded)) {
      if (selection.kind === Kind.FIELD) fields.push(selection);
      else if (selection.kind === Kind.INLINE_FRAGMENT) collect(selection.selectionSet.selections);
      else collect(fragments[selection.name.value]?.selectionSet.selections);
    }
  }
  for (const node of nodes) collect(node.selectionSet?.selections);
  return fields;
}
