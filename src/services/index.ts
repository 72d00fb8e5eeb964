import { Access } from '../auth/access';
import type { Caller } from '../auth/authenticator';
import { View } from '../auth/view';
import type { Pacing } from '../metering/meter';
import { THING_KINDS } from '../storage/things';
import { BackEndService } from './back-end.service';
import { BagService } from './bag.service';
import type { Dependencies } from './dependencies';
import { DiceRollerService } from './dice-roller.service';
import { DieService } from './die.service';
import { FactoryService } from './factory.service';
import { HistoryService } from './history.service';
import type { RequestKeys } from './request/idempotency';
import { LiveService } from './live/live.service';
import type { OddsService } from './compute/odds.service';
import { NodeService } from './node.service';
import type { RequestStorage } from './request/storage';
import type { RequestScope } from './request/service';
import { RollService } from './roll.service';
import { SeatService } from './seat.service';
import { StatisticsService } from './statistics.service';
import { TableService } from './table.service';

/** What carries a request's budgets, whichever seat its fields are read as. */
export interface RequestResources {
  dependencies: Dependencies;
  pacing: Pacing;
  keys: RequestKeys;
  storage: RequestStorage;
  odds: OddsService;
}

/** The services of one caller. A request uses few of them, so each is made when it is asked for. */
export class Services {
  readonly keys: RequestKeys;
  readonly odds: OddsService;
  readonly view: View;
  readonly #dependencies: Dependencies;
  readonly #scope: RequestScope;

  constructor(resources: RequestResources, caller: Exclude<Caller, 'visitor'>) {
    const { dependencies, pacing, storage, keys, odds } = resources;
    const seat = typeof caller === 'string' ? null : caller;
    const hasApiKey = caller === 'apiKey';
    const [access, view] = [new Access(seat, hasApiKey), new View(seat, hasApiKey)];
    this.keys = keys;
    this.odds = odds;
    this.view = view;
    this.#dependencies = dependencies;
    this.#scope = { pacing, storage, keys, access, view };
  }

  get dice() {
    return new DieService(this.#scope);
  }

  get diceRollers() {
    return new DiceRollerService(this.#scope);
  }

  get factories() {
    return new FactoryService(this.#scope);
  }

  get bags() {
    return new BagService(this.#scope);
  }

  get nodes() {
    return new NodeService(
      this.#scope,
      THING_KINDS.map((kind) => this[kind]),
    );
  }

  get rolls() {
    return new RollService(this.#scope, this.#dependencies);
  }

  get history() {
    return new HistoryService(this.#scope, this.#dependencies.logCache);
  }

  get statistics() {
    return new StatisticsService(this.#scope, this.#dependencies.faceCounter);
  }

  get tables() {
    return new TableService(this.#scope);
  }

  get seats() {
    return new SeatService(this.#scope);
  }

  get backEnd() {
    return new BackEndService(this.#scope);
  }

  get live() {
    return new LiveService(this.#scope, this.#dependencies.feeds);
  }
}
