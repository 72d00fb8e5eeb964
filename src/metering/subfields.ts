import {
  type FieldNode,
  type FragmentDefinitionNode,
  getDirectiveValues,
  GraphQLIncludeDirective,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  GraphQLSkipDirective,
  type InlineFragmentNode,
  isAbstractType,
  Kind,
  type SelectionNode,
} from 'graphql';

/**
 * The fields inside `nodes`, without those that are skipped. It goes through the fragments that
 * apply to `type`, or with no type through all of them.
 */
export function subfieldsOf(
  info: GraphQLResolveInfo,
  nodes = info.fieldNodes,
  type?: GraphQLObjectType,
): FieldNode[] {
  const { schema, fragments, variableValues } = info;
  const isIncluded = (node: SelectionNode) =>
    !node.directives?.length ||
    (getDirectiveValues(GraphQLSkipDirective, node, variableValues)?.if !== true &&
      getDirectiveValues(GraphQLIncludeDirective, node, variableValues)?.if !== false);

  function applies({ typeCondition }: InlineFragmentNode | FragmentDefinitionNode): boolean {
    if (!type || !typeCondition) return true;
    const named = schema.getType(typeCondition.name.value);
    return named === type || (isAbstractType(named) && schema.isSubType(named, type));
  }

  const fields: FieldNode[] = [];
  function collect(selections: readonly SelectionNode[] = []): void {
    for (const selection of selections) {
      if (!isIncluded(selection)) continue;
      if (selection.kind === Kind.FIELD) {
        fields.push(selection);
        continue;
      }
      const fragment =
        selection.kind === Kind.INLINE_FRAGMENT ? selection : fragments[selection.name.value]!;
      if (applies(fragment)) collect(fragment.selectionSet.selections);
    }
  }
  for (const node of nodes) collect(node.selectionSet?.selections);
  return fields;
}

/** The same fields by their key in the answer, in the order of the answer. */
export function subfieldsByKey(...args: Parameters<typeof subfieldsOf>): Map<string, FieldNode[]> {
  const byKey = new Map<string, FieldNode[]>();
  for (const node of subfieldsOf(...args)) {
    const key = (node.alias ?? node.name).value;
    const nodes = byKey.get(key);
    if (nodes) nodes.push(node);
    else byKey.set(key, [node]);
  }
  return byKey;
}
