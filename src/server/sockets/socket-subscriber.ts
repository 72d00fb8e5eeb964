import { hash } from 'node:crypto';
import { type DocumentNode, print, visit } from 'graphql';
import { DiceError } from '../../core/errors';
import { callerLeft, type Client } from '../../metering/meter';
import { Pacer } from '../../metering/pacer';
import type { LiveEvent, Subscriber } from '../../services/live/subscriber';
import type { ServerDependencies } from '../dependencies';
import { execute, type Operation } from '../execute';
import type { PacedSocket } from './paced-socket';

/** In values: the time that it takes to set up an execution. */
const EXECUTION_PRICE = 50;

export class SocketSubscriber implements Subscriber, Client {
  readonly signal: AbortSignal;
  isGone = false;
  readonly operationKey: string;
  /** graphql-ws would turn the same result into JSON again for every subscriber. */
  readonly #messageStart: Buffer;

  constructor(
    private readonly dependencies: ServerDependencies,
    private readonly socket: PacedSocket,
    readonly name: string,
    id: string,
    private readonly operation: Operation,
    private readonly stop: AbortController,
  ) {
    this.signal = stop.signal;
    this.operationKey = operationKeyOf(operation);
    this.#messageStart = Buffer.from(`{"id":${JSON.stringify(id)},"type":"next","payload":`);
  }

  /** When the subscriber whose execution is shared goes away, the others try again. */
  async respond(event: LiveEvent): Promise<Buffer> {
    await new Pacer(this.name).spend(EXECUTION_PRICE);
    if (this.isGone) throw callerLeft();
    const operation = { ...this.operation, rootValue: event };
    const result = await execute(this.dependencies, operation, event.audience.seat, this);
    const outage = result.errors?.find(({ extensions }) => extensions?.code === 'UNAVAILABLE');
    if (outage) throw new DiceError('UNAVAILABLE', outage.message);
    return Buffer.from(JSON.stringify(result));
  }

  end(): void {
    this.isGone = true;
    this.stop.abort(callerLeft());
  }

  inOrder(work: () => Promise<void>): Promise<void> {
    return this.socket.inOrder(work);
  }

  send(response: Buffer, isMoreComing: boolean): Promise<void> | undefined {
    if (this.isGone) return undefined;
    return this.socket.sendEvent(this.#messageStart, response, isMoreComing);
  }
}

function operationKeyOf({ document, operationName, variables }: Operation): string {
  const { digest, variableNames } = shapeOf(document);
  // A variable that is left out takes its default, and one that is null does not.
  const values = variableNames.map((name) => ({ value: variables?.[name] }));
  return hash('sha256', JSON.stringify([digest, operationName, values]), 'base64');
}

const shapes = new WeakMap<DocumentNode, { digest: string; variableNames: string[] }>();

/** A document without the place where it starts, and the variables that the rest of it uses. */
function shapeOf(document: DocumentNode) {
  if (!shapes.has(document)) {
    const names = new Set<string>();
    const withoutStart = visit(document, {
      // Only these: a page inside an event may have an `afterSequence` of its own.
      Field: (field) => {
        if (field.name.value !== 'rolled' && field.name.value !== 'logged') return undefined;
        return { ...field, arguments: [] };
      },
      // A definition stays as it is, for its default, and is not counted as a use.
      VariableDefinition: () => false,
      Variable: ({ name }) => void names.add(name.value),
    });
    shapes.set(document, {
      digest: hash('sha256', print(withoutStart)),
      variableNames: [...names],
    });
  }
  return shapes.get(document)!;
}
