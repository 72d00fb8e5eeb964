// Looking ahead at what a request asks of odds, so that nothing else is worked out.
import {
  type FieldNode,
  getArgumentValues,
  GraphQLError,
  type GraphQLObjectType,
  type GraphQLResolveInfo,
} from 'graphql';
import { type OddsExtras, type Question, QUESTIONS } from '../core/odds/report';
import { subfieldsOf } from '../metering/subfields';

const named = (name: string, fields: FieldNode[]) =>
  fields.filter((node) => node.name.value === name);

/** For a list of chances. */
export const selectsFractions = (info: GraphQLResolveInfo, lists = info.fieldNodes) =>
  named('fraction', subfieldsOf(info, lists)).length > 0;

/** The fields of Odds that are not read from the chances of the total. */
const APART_FROM_TOTAL = ['combinations', 'results', '__typename'];

/** For a field of type Odds. Undefined where it asks nothing about the total. */
export function oddsExtrasOf(info: GraphQLResolveInfo): OddsExtras | undefined {
  const fields = subfieldsOf(info);
  if (fields.every(({ name }) => APART_FROM_TOTAL.includes(name.value))) return undefined;
  const outcomes = named('outcomes', fields);
  return {
    withOutcomes: outcomes.length > 0,
    withFractions: selectsFractions(info, outcomes),
    withMoments: named('mean', fields).length + named('standardDeviation', fields).length > 0,
    questions: QUESTIONS.flatMap((name) =>
      named(name, fields).flatMap((node) => questionsOf(name, node, info)),
    ),
  };
}

/** None for a bad argument, such as a null variable. Its own field reports that when it runs. */
function questionsOf(name: Question[0], node: FieldNode, info: GraphQLResolveInfo): Question[] {
  const field = (info.schema.getType('Odds') as GraphQLObjectType).getFields()[name]!;
  try {
    const [argument] = Object.values(getArgumentValues(field, node, info.variableValues));
    return [[name, argument as number]];
  } catch (error) {
    if (error instanceof GraphQLError) return [];
    throw error;
  }
}
