import {
  type DocumentNode,
  execute as executeGraphql,
  type ExecutionResult,
  type FormattedExecutionResult,
  getOperationAST,
  GraphQLError,
  OperationTypeNode,
} from 'graphql';
import type { Caller } from '../auth/authenticator';
import { DiceError } from '../core/errors';
import type { ServerDependencies } from './dependencies';
import { type Client, CUT_OFF, type Meter } from '../metering/meter';
import type { RequestLabel } from './log';
import { RequestContext } from './request-context';

export interface Operation {
  /** Valid, and within the limits on a request. */
  document: DocumentNode;
  operationName?: string | null;
  variables?: Record<string, unknown> | null;
  /** The event, for a subscription. */
  rootValue?: unknown;
  label: RequestLabel;
}

/** Runs an HTTP request, or one event of a subscription, within the limits and its client's share. */
export async function execute(
  dependencies: ServerDependencies,
  operation: Operation,
  caller: Caller,
  client: Client,
): Promise<FormattedExecutionResult> {
  const { document, operationName, variables, rootValue, label } = operation;
  const context = new RequestContext(dependencies, caller, client);
  // It throws only for a document that is not valid.
  const result = await executeGraphql({
    schema: dependencies.schema,
    document,
    operationName,
    rootValue,
    variableValues: variables,
    contextValue: context,
  });
  context.meter.finish();
  context.selections.insertCopiesInto(result.data);

  const finished = withoutUnfinishedFields(result, context.meter, operation);
  const errors = finished.errors?.map((error) => dependencies.errors.report(error, label));
  return errors ? { ...finished, errors } : finished;
}

/** Makes each unfinished root field null, beside one error. The others keep their results. */
function withoutUnfinishedFields(
  result: ExecutionResult,
  { reason, unfinishedRoots }: Meter,
  { document, operationName }: Operation,
): ExecutionResult {
  if (!reason) return result;
  const kind = getOperationAST(document, operationName)?.operation;
  const errors = (result.errors ?? []).filter(
    (error) => error !== CUT_OFF && !unfinishedRoots.has(String(error.path?.[0])),
  );
  let { data } = result;

  for (const [key, hasRun] of unfinishedRoots) {
    // The root field of a subscription is non-null, so there the null goes up a level.
    data = data && kind !== OperationTypeNode.SUBSCRIPTION ? { ...data, [key]: null } : null;
    const consequence =
      kind !== OperationTypeNode.MUTATION
        ? adviceFor(reason)
        : hasRun
          ? 'this mutation stands, but its result is left out'
          : 'this mutation was not run';
    const originalError = new DiceError(reason.code, `${reason.message}: ${consequence}`);
    errors.push(new GraphQLError(originalError.message, { path: [key], originalError }));
  }
  return errors.length > 0 ? { errors, data } : { data };
}

const adviceFor = ({ code }: DiceError) =>
  code === 'UNAVAILABLE' ? 'try again' : 'ask for less at once';
