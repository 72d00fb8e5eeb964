/* eslint-disable */
import * as types from './graphql';
import type { TypedDocumentNode as DocumentNode } from '@graphql-typed-document-node/core';

/**
 * Map of all GraphQL operations in the project.
 *
 * This map has several performance disadvantages:
 * 1. It is not tree-shakeable, so it will include all operations in the project.
 * 2. It is not minifiable, so the string of a GraphQL query will be multiple times inside the bundle.
 * 3. It does not support dead code elimination, so it will add unused operations.
 *
 * Therefore it is highly recommended to use the babel or swc plugin for production.
 * Learn more about it here: https://the-guild.dev/graphql/codegen/plugins/presets/preset-client#reducing-bundle-size
 */
type Documents = {
    "\n  mutation NewTable($key: String!) {\n    createTable(name: \"Yahtzee\", hostName: \"Ann\", idempotencyKey: $key) {\n      token\n    }\n  }\n": typeof types.NewTableDocument,
    "\n  mutation NewCup($key: String!) {\n    createDiceRoller(numberOfDice: 5, sides: 6, throwsPerTurn: 3, idempotencyKey: $key) {\n      id\n    }\n  }\n": typeof types.NewCupDocument,
    "\n  mutation Throw($id: ID!, $hold: [Int!], $key: String!) {\n    rollDiceRoller(id: $id, holdDieNumbers: $hold, idempotencyKey: $key) {\n      dice {\n        face\n      }\n    }\n  }\n": typeof types.ThrowDocument,
    "\n  subscription Thrown($after: Int) {\n    rolled(afterSequence: $after) {\n      sequence\n      breakdown\n      seat {\n        name\n      }\n    }\n  }\n": typeof types.ThrownDocument,
};
const documents: Documents = {
    "\n  mutation NewTable($key: String!) {\n    createTable(name: \"Yahtzee\", hostName: \"Ann\", idempotencyKey: $key) {\n      token\n    }\n  }\n": types.NewTableDocument,
    "\n  mutation NewCup($key: String!) {\n    createDiceRoller(numberOfDice: 5, sides: 6, throwsPerTurn: 3, idempotencyKey: $key) {\n      id\n    }\n  }\n": types.NewCupDocument,
    "\n  mutation Throw($id: ID!, $hold: [Int!], $key: String!) {\n    rollDiceRoller(id: $id, holdDieNumbers: $hold, idempotencyKey: $key) {\n      dice {\n        face\n      }\n    }\n  }\n": types.ThrowDocument,
    "\n  subscription Thrown($after: Int) {\n    rolled(afterSequence: $after) {\n      sequence\n      breakdown\n      seat {\n        name\n      }\n    }\n  }\n": types.ThrownDocument,
};

/**
 * The graphql function is used to parse GraphQL queries into a document that can be used by GraphQL clients.
 *
 *
 * @example
 * ```ts
 * const query = graphql(`query GetUser($id: ID!) { user(id: $id) { name } }`);
 * ```
 *
 * The query argument is unknown!
 * Please regenerate the types.
 */
export function graphql(source: string): unknown;

/**
 * The graphql function is used to parse GraphQL queries into a document that can be used by GraphQL clients.
 */
export function graphql(source: "\n  mutation NewTable($key: String!) {\n    createTable(name: \"Yahtzee\", hostName: \"Ann\", idempotencyKey: $key) {\n      token\n    }\n  }\n"): (typeof documents)["\n  mutation NewTable($key: String!) {\n    createTable(name: \"Yahtzee\", hostName: \"Ann\", idempotencyKey: $key) {\n      token\n    }\n  }\n"];
/**
 * The graphql function is used to parse GraphQL queries into a document that can be used by GraphQL clients.
 */
export function graphql(source: "\n  mutation NewCup($key: String!) {\n    createDiceRoller(numberOfDice: 5, sides: 6, throwsPerTurn: 3, idempotencyKey: $key) {\n      id\n    }\n  }\n"): (typeof documents)["\n  mutation NewCup($key: String!) {\n    createDiceRoller(numberOfDice: 5, sides: 6, throwsPerTurn: 3, idempotencyKey: $key) {\n      id\n    }\n  }\n"];
/**
 * The graphql function is used to parse GraphQL queries into a document that can be used by GraphQL clients.
 */
export function graphql(source: "\n  mutation Throw($id: ID!, $hold: [Int!], $key: String!) {\n    rollDiceRoller(id: $id, holdDieNumbers: $hold, idempotencyKey: $key) {\n      dice {\n        face\n      }\n    }\n  }\n"): (typeof documents)["\n  mutation Throw($id: ID!, $hold: [Int!], $key: String!) {\n    rollDiceRoller(id: $id, holdDieNumbers: $hold, idempotencyKey: $key) {\n      dice {\n        face\n      }\n    }\n  }\n"];
/**
 * The graphql function is used to parse GraphQL queries into a document that can be used by GraphQL clients.
 */
export function graphql(source: "\n  subscription Thrown($after: Int) {\n    rolled(afterSequence: $after) {\n      sequence\n      breakdown\n      seat {\n        name\n      }\n    }\n  }\n"): (typeof documents)["\n  subscription Thrown($after: Int) {\n    rolled(afterSequence: $after) {\n      sequence\n      breakdown\n      seat {\n        name\n      }\n    }\n  }\n"];

export function graphql(source: string) {
  return (documents as any)[source] ?? {};
}

export type DocumentType<TDocumentNode extends DocumentNode<any, any>> = TDocumentNode extends DocumentNode<  infer TType,  any>  ? TType  : never;