/**
 * Replaces the scheduler's clock for a test file. It moves only when it is read or told to, so the
 * same work takes the same time on every machine.
 */
export function useTickingClock(millisecondsPerReading) {
  const clock = { now: 0, millisecondsPerReading };
  const read = () => (clock.now += clock.millisecondsPerReading);
  beforeAll(() => void Object.assign(performance, { now: read }));
  afterAll(() => void delete performance.now);
  return clock;
}
