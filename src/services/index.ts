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

/** The services of one caller. */
export class Services {
  constructor(
    private readonly resources: RequestResources,
    caller: Exclude<Caller, 'visitor'>,
    private readonly scope = scopeOf(resources, caller),
  ) {}

  readonly dice = new DieService(this.scope);
  readonly diceRollers = new DiceRollerService(this.scope);
  readonly factories = new FactoryService(this.scope);
  readonly bags = new BagService(this.scope);
  readonly nodes = new NodeService(this.scope);
  readonly rolls = new RollService(this.scope);
  readonly history = new HistoryService(this.scope);
  readonly statistics = new StatisticsService(this.scope);
  readonly tables = new TableService(this.scope);
  readonly seats = new SeatService(this.scope);
  readonly backEnd = new BackEndService(this.scope);
  readonly live = new LiveService(this.scope, this.scope.dependencies.feeds);
  readonly odds = this.resources.odds;
  readonly keys = this.scope.keys;
  readonly view = this.scope.view;
}
