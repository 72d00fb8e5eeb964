// Looking ahead at what a request asks of a field's result.
import {
  type FieldNode,
  getArgumentValues,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
} from 'graphql';
import { subfieldsOf } from '../metering/subfields';
import type { OddsExtras } from '../services/compute/odds.service';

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
