// Looking ahead at what a request asks of a field's result.
import {
  type FieldNode,
  getArgumentValues,
  getDirectiveValues,
  GraphQLIncludeDirective,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  GraphQLSkipDirective,
  Kind,
  type SelectionNode,
} from 'graphql';
import type { OddsExtras } from '../services/compute/odds.service';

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

const named = (name: string, fields: FieldNode[]) =>
  fields.filter((node) => node.name.value === name);

/** For a field of type Odds. */
export function oddsExtrasOf(info: GraphQLResolveInfo): OddsExtras {
  const fields = subfieldsOf(info);
  const { percentile } = (info.schema.getType('Odds') as GraphQLObjectType).getFields();
  return {
    withFractions: named('fraction', subfieldsOf(info, named('outcomes', fields))).length > 0,
    percents: named('percentile', fields).map(
      (node) => getArgumentValues(percentile!, node, info.variableValues).percent as number,
    ),
  };
}
