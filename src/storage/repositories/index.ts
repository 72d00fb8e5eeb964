import type { RollableKind, RollableRecords, ThingKind, ThingRecords } from '../../models/records';
import type { Engine } from '../engines/engine';
import type { InEra } from '../era';
import type { Db } from '../schema';
import { BagRepository } from './bag.repository';
import { CountingRepository } from './counting.repository';
import { DiceRollerRepository } from './dice-roller.repository';
import { DieRepository } from './die.repository';
import { FactoryRepository } from './factory.repository';
import { LogRepository } from './log.repository';
import { ReceiptRepository } from './receipt.repository';
import { RollRepository } from './roll.repository';
import { SeatRepository } from './seat.repository';
import { SecretRepository } from './secret.repository';
import { TableRepository } from './table.repository';
import type { RollableRepository, ThingRepository } from './thing.repository';

export const createRepositories = (
  db: Db,
  engine: Pick<Engine, 'hasOneWriter'>,
  inEra?: InEra,
) => ({
  dice: new DieRepository(db),
  diceRollers: new DiceRollerRepository(db),
  factories: new FactoryRepository(db),
  bags: new BagRepository(db),
  rolls: new RollRepository(db),
  logs: new LogRepository(db, engine),
  counting: new CountingRepository(db),
  receipts: new ReceiptRepository(db),
  seats: new SeatRepository(db),
  secrets: new SecretRepository(db),
  tables: new TableRepository(db, inEra),
});

export type Repositories = ReturnType<typeof createRepositories>;

/** `Repositories` can be used as these, by code that works on a thing of any kind. */
export type ThingRepositories = { [Kind in ThingKind]: ThingRepository<ThingRecords[Kind]> };
export type RollableRepositories = {
  [Kind in RollableKind]: RollableRepository<RollableRecords[Kind]>;
};
