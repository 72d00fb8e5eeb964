import { hash } from 'node:crypto';
import { type DocumentNode, print, visit } from 'graphql';
import { LRUCache } from 'lru-cache';
import type { Seat } from '../../models/seat';
import type { LiveEvent } from '../../services/live/live.service';
import type { ServerDependencies } from '../dependencies';
import { execute, type Operation } from '../execute';
import type { Client } from '../../metering/meter';

/** What a subscription asks of each event. */
export interface Question {
  operation: Operation;
  /** The same for subscriptions that differ only in where they start. */
  key: string;
  /** When it was asked, by the count of `SharedResponses`. */
  askedAt: number;
}

export interface Subscriber {
  question: Question;
  seat: Seat;
  client: Client;
}

interface Response {
  /** Undefined when storage was down or the server busy, and it must be tried again. */
  payload: Promise<Buffer | undefined>;
  startedAt: number;
}

/** An execution paces only itself, so a table's pacer is told of each as well. */
const EXECUTION_COST = 200;
const BYTES_PER_COST = 16;

const shapes = new WeakMap<DocumentNode, { digest: string; variableNames: string[] }>();

function shapeOf(document: DocumentNode) {
  if (!shapes.has(document)) {
    const names = new Set<string>();
    const withoutStart = visit(document, {
      Argument: ({ name }) => (name.value === 'afterSequence' ? null : undefined),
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

/** Subscribers who ask the same thing of an event, and may see the same, share one execution. */
export class SharedResponses {
  #clock = 0;
  readonly #running = new Map<string, Response>();
  /** For subscribers who come to an event a little later than the others. */
  readonly #finished = new LRUCache<string, Response>({
    maxSize: 32_000_000,
    ttl: 5_000,
    ttlAutopurge: true,
  });

  constructor(private readonly dependencies: ServerDependencies) {}

  questionOf(operation: Operation): Question {
    const { digest, variableNames } = shapeOf(operation.document);
    // A variable that is left out takes its default, and one that is null does not.
    const variables = variableNames.map((name) => ({ value: operation.variables?.[name] }));
    const key = hash('sha256', JSON.stringify([digest, operation.operationName, variables]));
    return { operation, key, askedAt: ++this.#clock };
  }

  /** The result as JSON. */
  get({ question, seat, client }: Subscriber, event: LiveEvent): Response['payload'] {
    const key = `${question.key} ${event.audience.name} ${event.name}`;
    // While it waits for its seat's turn it is not shared, or other seats would wait with it.
    return (
      this.#find(key, question) ??
      event.feed.executions.inOrderOfSeat(
        seat.id,
        () => this.#find(key, question) ?? this.#start(key, question, event, client),
      )
    );
  }

  #find(key: string, { askedAt }: Question): Response['payload'] | undefined {
    const known = this.#running.get(key) ?? this.#finished.get(key);
    // One from before the subscription began could show a die as it was before the subscriber's roll.
    return known && known.startedAt > askedAt ? known.payload : undefined;
  }

  #start(key: string, question: Question, event: LiveEvent, client: Client): Response['payload'] {
    const payload = event.feed.executions.start(() => this.#execute(question, event, client));
    const response = { payload, startedAt: ++this.#clock };
    this.#running.set(key, response);
    const settle = (made?: Buffer) => {
      if (this.#running.get(key) === response) this.#running.delete(key);
      if (made) this.#finished.set(key, response, { size: made.length + 1_000 });
    };
    payload.then(settle, () => settle());
    return payload;
  }

  /** When the subscriber who started it goes away, the others start it again. */
  async #execute({ operation }: Question, event: LiveEvent, client: Client) {
    if (client.signal.aborted) return undefined;
    const withEvent = { ...operation, rootValue: event };
    const result = await execute(this.dependencies, withEvent, event.audience.seat, client);
    if (result.errors?.some(({ extensions }) => extensions?.code === 'UNAVAILABLE'))
      return undefined;
    const payload = Buffer.from(JSON.stringify(result));
    await event.feed.pacer.spend(EXECUTION_COST + payload.length / BYTES_PER_COST);
    return payload;
  }
}
