import { ApolloServerErrorCode as Code } from '@apollo/server/errors';
import {
  type DocumentNode,
  GraphQLError,
  type GraphQLSchema,
  locatedError,
  validate,
} from 'graphql';
import { LRUCache } from 'lru-cache';
import { callerLeft, type Client } from '../metering/meter';
import { Pacer } from '../metering/pacer';
import { requestFault } from './error-reporter';
import { checkNesting, parseWithinLimits, shortenLists } from '../metering/document-limits';

/** Roughly what a parsed token takes in memory, with its node. */
const BYTES_PER_TOKEN = 250;
/** In values: what it takes to parse and validate a request, for each of its characters. */
const CHARACTER_PRICE = 2;

export interface ValidDocument {
  document: DocumentNode;
  introspectionValues: number;
  /** Roughly the memory that it takes. */
  bytes: number;
}

/** Parses, limits and validates the text of a request, once for as long as it is in use. */
export class Documents {
  readonly #recent = new LRUCache<string, ValidDocument>({
    maxSize: 16_000_000,
    sizeCalculation: ({ bytes }) => bytes,
  });

  constructor(private readonly schema: GraphQLSchema) {}

  /** Gives the request's document, or the errors that refuse the request. */
  async check(
    text: string,
    variables: object | null | undefined,
    client: Client,
  ): Promise<ValidDocument | GraphQLError[]> {
    try {
      checkNesting(variables);
      shortenLists(variables);
      const known = this.#recent.get(text);
      // Introspection cannot pause once it has begun, so it takes its time slice here.
      await new Pacer(client.name).spend(
        known?.introspectionValues ?? text.length * CHARACTER_PRICE,
      );
      if (client.isGone) throw callerLeft();
      return known ?? this.#recent.get(text) ?? this.#read(text);
    } catch (error) {
      if (!(error instanceof GraphQLError)) return [locatedError(error, undefined)];
      return [requestFault(error, Code.GRAPHQL_PARSE_FAILED)];
    }
  }

  #read(text: string): ValidDocument | GraphQLError[] {
    const { document, tokens, introspectionValues } = parseWithinLimits(this.schema, text);
    const errors = validate(this.schema, document);
    if (errors.length > 0)
      return errors.map((it) => requestFault(it, Code.GRAPHQL_VALIDATION_FAILED));
    const valid = { document, introspectionValues, bytes: tokens * BYTES_PER_TOKEN + text.length };
    this.#recent.set(text, valid);
    return valid;
  }
}
