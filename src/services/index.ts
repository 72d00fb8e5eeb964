import { Access } from '../auth/access';
import type { Caller } from '../auth/authenticator';
import { View } from '../auth/view';
import type { Pacing } from '../metering/meter';
import { BackEndService } from './back-end.service';
import { BagService } from './bag.service';
import type { Dependencies } from './dependencies';
import { DiceRollerService } from './dice-roller.service';
import { DieService } from './die.service';
import { FactoryService } from './factory.service';
import { HistoryService } from './history.service';
import type { RequestKeys } from './idempotency';
import { LiveService } from './live/live.service';
import type { OddsService } from './compute/odds.service';
import { NodeService } from './node.service';
import type { RequestStorage } from './request-storage';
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

export function createServices(resources: RequestResources, caller: Exclude<Caller, 'visitor'>) {
  const { dependencies, pacing, storage, keys, odds } = resources;
  const seat = typeof caller === 'string' ? null : caller;
  const hasApiKey = caller === 'apiKey';
  const [access, view] = [new Access(seat, hasApiKey), new View(seat, hasApiKey)];
  const scope = { dependencies, pacing, storage, keys, access, view };
  const things = {
    dice: new DieService(scope),
    diceRollers: new DiceRollerService(scope),
    factories: new FactoryService(scope),
    bags: new BagService(scope),
  };
  const tables = new TableService(scope);
  const nodes = new NodeService(scope, Object.values(things));
  return Object.assign(things, {
    nodes,
    rolls: new RollService(scope),
    history: new HistoryService(scope),
    statistics: new StatisticsService(scope),
    tables,
    seats: new SeatService(scope),
    backEnd: new BackEndService(scope),
    live: new LiveService(scope, tables),
    odds,
    keys,
    view,
  });
}

export type Services = ReturnType<typeof createServices>;
