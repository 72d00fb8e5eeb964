import { Access } from '../auth/access';
import type { Caller } from '../auth/authenticator';
import { View } from '../auth/view';
import { BackEndService } from './back-end.service';
import { BagService } from './bag.service';
import type { OddsService } from './compute/odds.service';
import type { Dependencies } from './dependencies';
import { DiceRollerService } from './dice-roller.service';
import { DieService } from './die.service';
import { FactoryService } from './factory.service';
import { HistoryService } from './history.service';
import { LiveService } from './live/live.service';
import { NodeService } from './node.service';
import type { RequestScope } from './request/service';
import { RollService } from './roll.service';
import { SeatService } from './seat.service';
import { StatisticsService } from './statistics.service';
import { TableService } from './table.service';

/** What carries a request's budgets, whichever seat its fields are read as. */
export interface RequestResources extends Omit<RequestScope<Dependencies>, 'access' | 'view'> {
  odds: OddsService;
}

function scopeOf({ dependencies, pacing, storage, keys }: RequestResources, caller: Caller) {
  const seat = typeof caller === 'string' ? null : caller;
  const hasApiKey = caller === 'apiKey';
  const [access, view] = [new Access(seat, hasApiKey), new View(seat, hasApiKey)];
  return { dependencies, pacing, storage, keys, access, view };
}

/** The services of one caller. A request uses few of them, so each is made when it is asked for. */
export class Services {
  constructor(
    private readonly resources: RequestResources,
    caller: Exclude<Caller, 'visitor'>,
    private readonly scope = scopeOf(resources, caller),
  ) {}

  get dice() {
    return new DieService(this.scope);
  }

  get diceRollers() {
    return new DiceRollerService(this.scope);
  }

  get factories() {
    return new FactoryService(this.scope);
  }

  get bags() {
    return new BagService(this.scope);
  }

  get nodes() {
    return new NodeService(this.scope);
  }

  get rolls() {
    return new RollService(this.scope);
  }

  get history() {
    return new HistoryService(this.scope);
  }

  get statistics() {
    return new StatisticsService(this.scope);
  }

  get tables() {
    return new TableService(this.scope);
  }

  get seats() {
    return new SeatService(this.scope);
  }

  get backEnd() {
    return new BackEndService(this.scope);
  }

  get live() {
    return new LiveService(this.scope, this.scope.dependencies.feeds);
  }

  readonly odds = this.resources.odds;
  readonly keys = this.scope.keys;
  readonly view = this.scope.view;
}
