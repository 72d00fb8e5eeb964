import type { Access } from '../../auth/access';
import type { View } from '../../auth/view';
import type { Pacing } from '../../metering/meter';
import type { RequestKeys } from './idempotency';
import type { BatchRead, RequestStorage } from './storage';

/** What the services of one request share. */
export interface RequestScope<Needs = unknown> {
  /** What the service needs of the things that all requests share. */
  dependencies: Needs;
  storage: RequestStorage;
  pacing: Pacing;
  keys: RequestKeys;
  access: Access;
  view: View;
}

/** A service belongs to one request, and cannot see or do more than its caller may. */
export abstract class Service<Needs = unknown> {
  protected readonly storage: RequestStorage;
  protected readonly pacing: Pacing;
  protected readonly access: Access;
  protected readonly view: View;

  constructor(protected readonly scope: RequestScope<Needs>) {
    this.storage = scope.storage;
    this.pacing = scope.pacing;
    this.access = scope.access;
    this.view = scope.view;
  }
}

/** Roughly what a list of seats or things takes to read. */
export const bytesOfRecords = (records: unknown[]) => records.length * 200;

/** A read of a list of small records for each key. */
export const listRead = <Key, Item>(
  name: string,
  query: BatchRead<Key, Item[]>['query'],
): BatchRead<Key, Item[]> => ({ name, query, bytesOf: bytesOfRecords });
