import type { Access } from '../../auth/access';
import type { View } from '../../auth/view';
import type { Pacing } from '../../metering/meter';
import type { RequestKeys } from './idempotency';
import type { RequestStorage } from './storage';

/** What the services of one request share. */
export interface RequestScope {
  storage: RequestStorage;
  pacing: Pacing;
  keys: RequestKeys;
  access: Access;
  view: View;
}

/** A service belongs to one request, and cannot see or do more than its caller may. */
export abstract class Service {
  protected readonly storage: RequestStorage;
  protected readonly pacing: Pacing;
  protected readonly access: Access;
  protected readonly view: View;

  constructor(protected readonly scope: RequestScope) {
    this.storage = scope.storage;
    this.pacing = scope.pacing;
    this.access = scope.access;
    this.view = scope.view;
  }
}

/** Roughly what a list of seats or things takes to read. */
export const bytesOfRecords = (records: unknown[]) => records.length * 200;
