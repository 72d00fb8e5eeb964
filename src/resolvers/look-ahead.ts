// Looking ahead at what a request asks of odds and of rolls, so that nothing else is worked out or read.
import {
  getNamedType,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
  valueFromASTUntyped,
} from 'graphql';
import { type OddsExtras, type Lookup, LOOKUPS } from '../core/odds/report';
import { BRIEF_FIELDS } from '../models/roll';
import { type Nodes, subfieldsOf } from '../metering/prices';

function fieldsIn(info: GraphQLResolveInfo, nodes: Nodes, typeName: string) {
  const type = info.schema.getType(typeName) as GraphQLObjectType;
  return [...(subfieldsOf(info, nodes, type)?.values() ?? [])].flat();
}

const named = (fields: Nodes, ...names: string[]) =>
  fields.filter(({ name }) => names.includes(name.value));

/** For a list of chances. */
export const selectsFractions = (info: GraphQLResolveInfo) =>
  named(fieldsIn(info, info.fieldNodes, getNamedType(info.returnType).name), 'fraction').length > 0;

/** For a field of type Odds. Undefined where it asks nothing about the total. */
export function oddsExtrasOf(info: GraphQLResolveInfo): OddsExtras | undefined {
  const fields = fieldsIn(info, info.fieldNodes, 'Odds');
  if (named(fields, 'combinations', 'results', '__typename').length === fields.length) {
    return undefined;
  }
  const outcomes = named(fields, 'outcomes');
  const ofOutcomes = fieldsIn(info, outcomes, 'Outcome');
  const lookups = named(fields, ...LOOKUPS).map(({ name, arguments: args }) => [
    name.value,
    valueFromASTUntyped(args![0]!.value, info.variableValues),
  ]);
  return {
    withOutcomes: outcomes.length > 0,
    withFractions: named(ofOutcomes, 'fraction').length > 0,
    withMoments: named(fields, 'mean', 'standardDeviation').length > 0,
    // A null variable is reported by its own field, when that runs.
    lookups: lookups.filter(([, argument]) => argument != null) as Lookup[],
  };
}

/** For a page of rolls. */
export function selectsBriefRolls(info: GraphQLResolveInfo): boolean {
  const page = fieldsIn(info, info.fieldNodes, 'RollConnection');
  const ofEdges = fieldsIn(info, named(page, 'edges'), 'RollEdge');
  const rolls = [...named(page, 'nodes', 'entries'), ...named(ofEdges, 'node')];
  const fields = [
    ...fieldsIn(info, rolls, 'Roll'),
    ...fieldsIn(info, named(page, 'entries'), 'HiddenRoll'),
  ];
  return fields.every(({ name }) => BRIEF_FIELDS.has(name.value));
}
