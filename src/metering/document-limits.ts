import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  getNamedType,
  type GraphQLNamedType,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  isObjectType,
  Kind,
  Lexer,
  OperationTypeNode,
  parse,
  type SelectionSetNode,
  Source,
  TokenKind,
  __Schema,
  __Type,
} from 'graphql';
import { badInput, limitExceeded } from '../core/errors';
import { formatNumber, LIMITS } from '../core/limits';
import { ANSWER_LIMIT, bytesOfText, valuesOfBytes } from './units';

/** Far above what the limit on depth allows, and far below what overflows the parser's stack. */
const MAX_OPEN_BRACKETS = 100;

export const requestTooLarge = () =>
  limitExceeded(`a request may be at most ${LIMITS.requestBytes / 2 ** 20} MiB`);
const tooDeep = () => limitExceeded(`a request may be nested at most ${LIMITS.requestDepth} deep`);
const tooLong = (detail = '') =>
  limitExceeded(`a request may have at most ${formatNumber(LIMITS.requestTokens)} tokens${detail}`);
const tooMuchIntrospection = () =>
  limitExceeded(
    `${ANSWER_LIMIT}, and introspection ${formatNumber(LIMITS.introspectionValues)} values`,
  );

/**
 * Parses a request, and refuses one that is too large. This must come before validation, some of
 * whose rules take quadratic time or worse.
 */
export function parseWithinLimits(schema: GraphQLSchema, text: string) {
  const tokens = countTokens(text);
  const document = parse(text);
  const roots = mergeFields(document);
  if (roots.some(({ children }) => children.size > LIMITS.rootFields)) {
    throw limitExceeded(`a request may have at most ${LIMITS.rootFields} root fields`);
  }
  return { document, tokens, introspectionValues: checkIntrospection(schema, roots) };
}

/** For a request's variables, before anything walks them by recursion. */
export function checkNesting(json: unknown, depth = 0): void {
  if (typeof json !== 'object' || json === null) return;
  if (depth > LIMITS.requestDepth) throw tooDeep();
  for (const value of Array.isArray(json) ? json : Object.values(json))
    checkNesting(value, depth + 1);
}

/** No argument takes a longer list than this. */
const MAX_LIST_LENGTH = Math.max(LIMITS.listedFaces, LIMITS.diceInRoll);

/**
 * graphql-js and type-graphql go through every item of a list, for each field that it is passed to,
 * before our rules can see its length. One item too many is all that they need to refuse it.
 */
export function shortenLists(variables: object | null | undefined): void {
  for (const value of Object.values(variables ?? {})) {
    if (Array.isArray(value)) value.splice(MAX_LIST_LENGTH + 1);
  }
}

/** Lexed before it is parsed, since the parser would overflow its stack on deep brackets. */
function countTokens(text: string): number {
  const lexer = new Lexer(new Source(text));
  let [open, count] = [0, 0];
  while (lexer.advance().kind !== TokenKind.EOF) {
    const { kind } = lexer.token;
    if (kind === TokenKind.BRACE_L || kind === TokenKind.BRACKET_L) open++;
    if (kind === TokenKind.BRACE_R || kind === TokenKind.BRACKET_R) open--;
    if (open > MAX_OPEN_BRACKETS) throw tooDeep();
    if (++count > LIMITS.requestTokens) throw tooLong();
  }
  return count;
}

/** One key of an answer, with every field of the request that gives it. */
interface MergedField {
  nodes: FieldNode[];
  children: Map<string, MergedField>;
}

const newField = (): MergedField => ({ nodes: [], children: new Map() });

const isIntrospection = ({ name }: FieldNode) =>
  name.value === '__schema' || name.value === '__type';

/** Each operation as a tree of response keys, with its fragments spread. */
function mergeFields({ definitions }: DocumentNode) {
  const fragments = definitions.filter(
    (definition) => definition.kind === Kind.FRAGMENT_DEFINITION,
  );
  const byName = new Map(fragments.map((fragment) => [fragment.name.value, fragment]));
  const unspread = new Set(fragments);
  const spreading = new Set<FragmentDefinitionNode>();
  let selections = 0;
  let subscriptionRoot: MergedField | undefined;

  function merge(into: MergedField, selectionSet: SelectionSetNode, depth: number): void {
    for (const selection of selectionSet.selections) {
      if (++selections > LIMITS.requestTokens)
        throw tooLong(', counting a fragment each time that it is used');
      // graphql-js throws on these instead of reporting them.
      if (into === subscriptionRoot && selection.directives?.length) {
        throw badInput("a subscription's root field cannot have a directive such as @skip");
      }
      if (selection.kind === Kind.FIELD) mergeField(into, selection, depth);
      else if (selection.kind === Kind.INLINE_FRAGMENT) merge(into, selection.selectionSet, depth);
      else spread(into, byName.get(selection.name.value), depth);
    }
  }

  function mergeField(into: MergedField, node: FieldNode, depth: number): void {
    if (depth > LIMITS.requestDepth) throw tooDeep();
    const key = (node.alias ?? node.name).value;
    const field = into.children.get(key) ?? newField();
    into.children.set(key, field);
    if (field.nodes.push(node) > LIMITS.fieldRepeats) {
      throw limitExceeded(
        `a request may repeat a field at most ${LIMITS.fieldRepeats} times in one place`,
      );
    }
    // Tools nest introspection deeply, so it is allowed twice the depth.
    const step = into.nodes.length === 0 && isIntrospection(node) ? -LIMITS.requestDepth : 1;
    if (node.selectionSet) merge(field, node.selectionSet, depth + step);
  }

  function spread(
    into: MergedField,
    fragment: FragmentDefinitionNode | undefined,
    depth: number,
  ): void {
    // Validation reports an unknown fragment, or a cycle.
    if (!fragment || spreading.has(fragment)) return;
    unspread.delete(fragment);
    if (spreading.add(fragment).size > MAX_OPEN_BRACKETS) throw tooDeep();
    merge(into, fragment.selectionSet, depth);
    spreading.delete(fragment);
  }

  const roots = [];
  for (const definition of definitions) {
    if (definition.kind !== Kind.OPERATION_DEFINITION) continue;
    const root = newField();
    if (definition.operation === OperationTypeNode.SUBSCRIPTION) subscriptionRoot = root;
    roots.push(root);
    merge(root, definition.selectionSet, 1);
  }
  // An unused fragment is an error, but validation still walks it.
  for (const fragment of unspread) spread(newField(), fragment, 1);
  return roots;
}

/**
 * Introspection's resolvers belong to graphql-js and are shared by every schema, so they cannot be
 * metered or paused. Its data never changes, though, so it can be measured beforehand.
 * Measuring is work too, so all the operations of a request share the limit. Gives the values.
 */
function checkIntrospection(schema: GraphQLSchema, roots: MergedField[]): number {
  let values = 0;
  // Of all that a resolver is told, these read only the schema.
  const info = { schema } as GraphQLResolveInfo;

  function measure(value: unknown, type: GraphQLNamedType, { children }: MergedField): void {
    values += valuesOfBytes(bytesOfText(value));
    if (values > LIMITS.introspectionValues) throw tooMuchIntrospection();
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
