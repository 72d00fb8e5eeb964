import type { GraphQLSchema } from 'graphql';
import type { Logger } from 'pino';
import type { Authenticator } from '../auth/authenticator';
import type { Resources } from '../metering/resources';
import type { Dependencies } from '../services/dependencies';
import type { Documents } from './documents';
import type { ErrorReporter } from './error-reporter';
import type { Metrics } from './metrics';
import type { Settings } from './settings';

/** What the HTTP and WebSocket sides share, so that they behave alike. */
export interface ServerDependencies {
  settings: Settings;
  schema: GraphQLSchema;
  documents: Documents;
  resources: Resources;
  runtime: Dependencies;
  authenticator: Authenticator;
  errors: ErrorReporter;
  metrics: Metrics;
  log: Logger;
}
