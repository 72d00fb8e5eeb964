import type { DiceFactory } from '../models/dice-factory';
import type { StoredFactory } from '../models/stored';
import { ThingService } from './request/thing.service';

/** The dice that a factory makes are stored by `DieService.createFromFactory`. */
export class FactoryService extends ThingService<'factories'> {
  protected readonly kind = 'factories';

  create({ sides, faceNames }: DiceFactory): Promise<StoredFactory> {
    return this.store({ ...this.newThing(), sides, faceNames });
  }
}
