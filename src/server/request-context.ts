import { type Caller, keyNeeded } from '../auth/authenticator';
import type { Seat } from '../models/seat';
import type { Context } from '../resolvers/context';
import { type RequestResources, Services } from '../services';
import { OddsService } from '../services/compute/odds.service';
import { RequestKeys } from '../services/request/idempotency';
import { RequestStorage } from '../services/request/storage';
import type { ServerDependencies } from './dependencies';
import { type Client, Meter } from '../metering/meter';
import type { MeteredContext } from '../metering/metered-schema';
import { Selections } from '../metering/selections';

/** One execution: an HTTP request, or one event of a subscription. */
export class RequestContext implements Context, MeteredContext {
  readonly meter: Meter;
  readonly selections = new Selections();
  readonly #resources: RequestResources;
  #callersServices: Services | undefined;
  #services: Services | undefined;

  constructor({ runtime, resources }: ServerDependencies, caller: Caller, client: Client) {
    const pacing = (this.meter = new Meter(resources, client));
    this.#resources = {
      dependencies: runtime,
      pacing,
      keys: new RequestKeys(),
      storage: new RequestStorage(runtime, pacing),
      odds: new OddsService(runtime, pacing),
    };
    if (caller !== 'visitor') this.#callersServices = new Services(this.#resources, caller);
    this.#services = this.#callersServices;
  }

  /** Every root field needs these, so a visitor can read the schema and nothing else. */
  get services(): Services {
    if (this.#services) return this.#services;
    throw keyNeeded();
  }

  // Mutations run one after another, each to its last field, so the seat lasts for just that one.
  readAs(seat: Seat): void {
    this.#services = new Services(this.#resources, seat);
  }

  changeOwnSeat(changes: Partial<Seat>): void {
    this.readAs({ ...this.services.seats.viewer()!, ...changes });
    this.#callersServices = this.#services;
  }

  beforeRootField(): void {
    this.#services = this.#callersServices;
  }
}
