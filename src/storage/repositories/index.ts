import type { ThingKind, ThingRecords } from '../../models/records';
import type { SqlDialect } from '../engines/pool';
import type { InEra } from '../era';
import type { Db } from '../schema';
import { THINGS } from '../things';
import { BagRepository } from './bag.repository';
import { CountingRepository } from './counting.repository';
import { DieRepository } from './die.repository';
import { LogRepository } from './log.repository';
import { ReceiptRepository } from './receipt.repository';
import { RollRepository } from './roll.repository';
import { SeatRepository } from './seat.repository';
import { SecretRepository } from './secret.repository';
import { TableRepository } from './table.repository';
import { ThingRepository } from './thing.repository';

export const createRepositories = (db: Db, dialect: SqlDialect, inEra?: InEra) => ({
  dice: new DieRepository(db, THINGS.dice),
  diceRollers: new ThingRepository(db, THINGS.diceRollers),
  factories: new ThingRepository(db, THINGS.factories),
  bags: new BagRepository(db, THINGS.bags),
  rolls: new RollRepository(db),
  logs: new LogRepository(db, dialect),
  counting: new CountingRepository(db),
  receipts: new ReceiptRepository(db),
  seats: new SeatRepository(db),
  secrets: new SecretRepository(db),
  tables: new TableRepository(db, inEra),
});

export type Repositories = ReturnType<typeof createRepositories>;

/** `Repositories` can be used as this, by code that works on a thing of any kind. */
export type ThingRepositories = { [Kind in ThingKind]: ThingRepository<ThingRecords[Kind]> };
