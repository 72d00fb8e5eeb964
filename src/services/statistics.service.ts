import { DieStatistics } from '../models/die-statistics';
import type { CountedLog } from '../storage/repositories/counting.repository';
import type { FaceCounter, WantedLog } from './compute/face-counter';
import { Service } from './request/service';

export class StatisticsService extends Service<{ faceCounter: FaceCounter }> {
  async ofLog(log: CountedLog, id: string): Promise<DieStatistics[]> {
    const { faceCounter } = this.scope.dependencies;
    const since = faceCounter.steps;
    for (;;) {
      const { bySides, endedAtStep } = await this.storage.readOne(
        {
          name: `faces by ${log}`,
          query: ({ counting }, wanted: WantedLog[]) => faceCounter.step(counting, log, wanted),
          // It is not counted as read by the request, since a log of any length must be countable.
          bytesOf: () => 0,
        },
        { id, since },
      );
      if (endedAtStep <= since) continue;
      return [...bySides.values()]
        .sort((a, b) => a.length - b.length)
        .map((faces) => new DieStatistics(faces));
    }
  }
}
