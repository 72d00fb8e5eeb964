import {
  ApolloServer,
  type GraphQLRequestListener,
  type GraphQLResponse,
  HeaderMap,
} from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { ApolloServerPluginLandingPageLocalDefault } from '@apollo/server/plugin/landingPage/default';
import { type DocumentNode, type FormattedExecutionResult, Kind } from 'graphql';
import type { Caller } from '../../auth/authenticator';
import type { ServerDependencies } from '../dependencies';
import { execute } from '../execute';
import type { RequestLabel } from '../log';
import { mediaTypeFor } from './media-type';
import type { Client } from '../../metering/meter';

const FIRST_OPERATION = `mutation RollAbilityScore {
  rollNotation(notation: "4d6kh3") {
    total
    breakdown
    dice {
      face
      isKept
    }
  }
}
`;

export interface HttpContext {
  caller: Caller;
  client: Client;
  label: RequestLabel;
}

/** Stands in for the document of a refused request, so that Apollo does not parse it after all. */
const NO_DOCUMENT: DocumentNode = { kind: Kind.DOCUMENT, definitions: [] };

function responseOf(singleResult: FormattedExecutionResult): GraphQLResponse {
  // Without `data`, execution never began: the request was wrong, unless the fault is ours.
  const isOurFault = singleResult.errors?.[0]?.extensions?.code === 'INTERNAL_SERVER_ERROR';
  const status = 'data' in singleResult ? undefined : isOurFault ? 500 : 400;
  return { http: { status, headers: new HeaderMap() }, body: { kind: 'single', singleResult } };
}

/** Apollo speaks GraphQL over HTTP and serves Sandbox. The rest is ours, as it is on a socket. */
function listenerOfRequest(dependencies: ServerDependencies): GraphQLRequestListener<HttpContext> {
  const { documents, errors } = dependencies;
  // Nothing is thrown from here, since Apollo would log it without the request's id.
  let faults: unknown[] = [];
  return {
    // Apollo has no hook that can refuse a text before it is parsed, but it parses and validates only
    // while the request has no document. That is not documented, so its version is pinned.
    async didResolveSource(context) {
      const { source, request, response, contextValue } = context;
      response.http.headers.set('content-type', mediaTypeFor(request.http?.headers.get('accept')));
      const checked = await documents.check(source, request.variables, contextValue.client);
      if (Array.isArray(checked)) faults = checked;
      Object.assign(context, { document: 'document' in checked ? checked.document : NO_DOCUMENT });
    },

    async responseForOperation({ document, operation, request, contextValue }) {
      const { caller, client, label } = contextValue;
      const failure = (raised: unknown[]) => ({
        errors: raised.map((each) => errors.report(each, label)),
      });
      if (faults.length > 0) return responseOf(failure(faults));
      // Apollo says that it cannot tell which operation is meant.
      if (!operation) return null;
      label.operation = operation.name?.value;
      const { operationName, variables } = request;
      const toRun = { document, operationName, variables, label };
      const executing = execute(dependencies, toRun, caller, client);
      return responseOf(await executing.catch((error: unknown) => failure([error])));
    },
  };
}

/** Everything that Apollo would decide by NODE_ENV or its own variables is set here. */
export function createApollo(dependencies: ServerDependencies): ApolloServer<HttpContext> {
  const { schema, errors, log } = dependencies;
  return new ApolloServer<HttpContext>({
    schema,
    logger: log,
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    persistedQueries: false,
    // A batch would multiply every limit of a request.
    allowBatchedHttpRequests: false,
    // It refuses any GET without a special header. origins.ts goes by where a GET comes from, and a
    // POST must be JSON, which a page on another site cannot send unless CORS allows it.
    csrfPrevention: false,
    documentStore: null,
    formatError: (_formatted, error) => errors.report(error),
    plugins: [
      { requestDidStart: () => Promise.resolve(listenerOfRequest(dependencies)) },
      ApolloServerPluginLandingPageLocalDefault({
        document: FIRST_OPERATION,
        embed: { runTelemetry: false },
        footer: false,
      }),
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
    ],
  });
}
