import { Access } from '../auth/access';
import type { Caller } from '../auth/authenticator';
import { View } from '../auth/view';
import type { Dependencies, Pacing } from './dependencies';
import { DiceRollerService } from './dice-roller.service';
import { DieService } from './die.service';
import { FactoryService } from './factory.service';
import { HistoryService } from './history.service';
import { LiveService } from './live/live.service';
import type { OddsService } from './compute/odds.service';
import type { RequestStorage } from './request-storage';
import { RollService } from './roll.service';
import { SeatService } from './seat.service';
import { TableService } from './table.service';

/** What carries a request's budgets, whichever seat its fields are read as. */
export interface RequestResources {
  dependencies: Dependencies;
  pacing: Pacing;
  storage: RequestStorage;
  odds: OddsService;
}

export function createServices(resources: RequestResources, caller: Exclude<Caller, 'visitor'>) {
  const { dependencies, pacing, storage, odds } = resources;
  const seat = typeof caller === 'string' ? null : caller;
  const scope = { dependencies, pacing, storage, access: new Access(seat), view: new View(seat) };
  const tables = new TableService(scope);
  return {
    dice: new DieService(scope),
    diceRollers: new DiceRollerService(scope),
    factories: new FactoryService(scope),
    rolls: new RollService(scope),
    history: new HistoryService(scope),
    tables,
    seats: new SeatService(scope, caller === 'apiKey'),
    live: new LiveService(scope, tables),
    odds,
  };
}

export type Services = ReturnType<typeof createServices>;
