import type { Seat } from '../models/seat';
import type { Services } from '../services';

export interface Context {
  /** Bound to the caller: they cannot see or do more than it may. */
  readonly services: Services;
  /** Has the rest of the present mutation's fields read as another seat. */
  readAs(seat: Seat): void;
  /** Has the rest of the request run as the caller's seat has become. */
  changeOwnSeat(changes: Partial<Pick<Seat, 'name' | 'role'>>): void;
}

/** The `complexity` of a field that runs a query or a job of its own. See metering/prices.ts. */
export const OWN_QUERY = 100;
