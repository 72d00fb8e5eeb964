import type { Audience } from '../../auth/view';
import type { RollRecord } from '../../models/records';
import type { Table } from '../../models/table';

/** Something for a subscriber to be told. It is the root value of the execution that tells it. */
export interface LiveEvent {
  /** Subscribers who ask the same thing of events with the same name get the same response. */
  name: string;
  audience: Audience;
  table: Table;
  /** Absent when the event is a change of the table. */
  roll?: RollRecord;
}

/** One subscription's way to its client, which server/sockets provides. */
export interface Subscriber {
  /** The same for subscriptions that differ only in where they start. */
  readonly operationKey: string;
  /** Aborts when the subscription ends. */
  readonly signal: AbortSignal;
  readonly isGone: boolean;
  end(): void;
  /** Executes the operation for an event, as JSON. Throws UNAVAILABLE if it must be tried again. */
  respond(event: LiveEvent): Promise<Buffer>;
  /** Runs `work` when the socket's earlier work has ended, so that a socket has one event in hand. */
  inOrder(work: () => Promise<void>): Promise<void>;
  /** Gives a promise when the client has yet to read what it was sent. */
  send(response: Buffer, isMoreComing: boolean): Promise<void> | undefined;
}
