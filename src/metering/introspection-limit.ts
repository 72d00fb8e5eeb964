import {
  type FieldNode,
  getNamedType,
  type GraphQLNamedType,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  isObjectType,
  Kind,
  __Schema,
  __Type,
} from 'graphql';
import { limitExceeded } from '../core/errors';
import { formatNumber, LIMITS } from '../core/limits';
import { bytesOfText, ANSWER_LIMIT, valuesOfBytes } from './units';

const tooLarge = () =>
  limitExceeded(
    `${ANSWER_LIMIT}, and introspection ${formatNumber(LIMITS.introspectionValues)} values`,
  );

/** One key of an answer, with every field of the request that gives it. */
export interface MergedField {
  nodes: FieldNode[];
  children: Map<string, MergedField>;
}

/**
 * Introspection's resolvers belong to graphql-js and are shared by every schema, so they cannot be
 * metered or paused. Its data never changes, though, so it can be measured beforehand.
 * Measuring is work too, so all the operations of a request share the limit. Gives the values.
 */
export function checkIntrospection(schema: GraphQLSchema, roots: MergedField[]): number {
  let values = 0;
  // Of all that a resolver is told, these read only the schema.
  const info = { schema } as GraphQLResolveInfo;

  function measure(value: unknown, type: GraphQLNamedType, { children }: MergedField): void {
    values += valuesOfBytes(bytesOfText(value));
    if (values > LIMITS.introspectionValues) throw tooLarge();
    if (!value || !isObjectType(type)) return;
    for (const [key, child] of children) {
      values += Math.max(1, valuesOfBytes(key.length));
      const field = type.getFields()[child.nodes[0]!.name.value];
      const result = field?.resolve?.(value, { includeDeprecated: true }, undefined, info);
      if (field) for (const item of [result].flat()) measure(item, getNamedType(field.type), child);
    }
  }

  for (const field of roots.flatMap(({ children }) => [...children.values()])) {
    const { name, arguments: [typeName] = [] } = field.nodes[0]!;
    if (name.value === '__schema') measure(schema, __Schema, field);
    if (name.value !== '__type') continue;
    // A variable could name any type.
    const types =
      typeName?.value.kind === Kind.STRING
        ? [schema.getType(typeName.value.value)]
        : Object.values(schema.getTypeMap());
    for (const type of types) measure(type, __Type, field);
  }
  return values;
}
