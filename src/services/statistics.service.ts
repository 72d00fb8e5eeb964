import { DieStatistics } from '../models/die-statistics';
import type { CountedLog } from '../storage/repositories/counting.repository';
import { type CountedFaces, NOTHING_COUNTED, withRolls } from './compute/face-counter';
import { type RequestScope, Service } from './request/service';

export class StatisticsService extends Service {
  constructor(
    scope: RequestScope,
    private readonly countedFaces: CountedFaces,
  ) {
    super(scope);
  }

  async ofLog(log: CountedLog): Promise<DieStatistics[]> {
    const { countedFaces } = this;
    let counts = countedFaces.get(log.id) ?? NOTHING_COUNTED;
    for (let isDone = false; !isDone;) {
      const { last } = counts;
      // It is not counted as read by the request, since a log of any length must be countable.
      const step = await this.storage.read(
        ({ counting }) => counting.findStep(log, last?.sequence ?? 1),
        () => 0,
      );
      // The last roll that was counted is read again. After a restore it is gone, or is another.
      if (last && step.rolls.shift()?.id !== last.id) counts = NOTHING_COUNTED;
      else [counts, isDone] = [withRolls(counts, step.rolls), step.isLast];

      // Another request may have got further meanwhile.
      const shared = countedFaces.get(log.id);
      const isBehind = (shared?.last?.sequence ?? 0) > (counts.last?.sequence ?? Infinity);
      if (shared && isBehind && !isDone) counts = shared;
      else countedFaces.set(log.id, counts);
    }
    return [...counts.bySides.values()]
      .sort((a, b) => a.length - b.length)
      .map((faces) => new DieStatistics(faces));
  }
}
