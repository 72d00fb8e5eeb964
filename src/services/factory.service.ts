import type { DiceFactory } from '../models/dice-factory';
import type { FactoryRecord } from '../models/records';
import { StoredFactory } from '../models/stored';
import { ThingService } from './request/thing.service';

/** The dice that a factory makes are stored by `DieService.createFromFactory`. */
export class FactoryService extends ThingService<'factories', StoredFactory> {
  protected readonly kind = 'factories';

  protected show(record: FactoryRecord): StoredFactory {
    return new StoredFactory(record);
  }

  create({ sides, faceNames }: DiceFactory): Promise<StoredFactory> {
    return this.store({ ...this.newThing(), sides, faceNames });
  }
}
