import { setImmediate } from 'node:timers/promises';
import { countConnection, Pacer } from '../../src/metering/pacer';
import { SLICE_VALUES } from '../../src/metering/units';
import { useTickingClock } from '../support/ticking-clock';

const clock = useTickingClock(0);
let done;
beforeEach(async () => {
  // Until the last test's slice is over.
  await new Pacer('between').spend(2 * SLICE_VALUES);
  await setImmediate();
  done = '';
  clock.now += 1_000;
});

/** A request of `pieces` pieces of work, each of which writes its client's letter. */
async function work(client, pieces, { price = SLICE_VALUES, milliseconds = 10 } = {}) {
  const pacer = new Pacer(client);
  for (let piece = 0; piece < pieces; piece++) {
    await pacer.spend(price);
    clock.now += milliseconds;
    done += client;
  }
}

/** Writes a dot for each pass of the event loop, in which input would be read. */
async function withPasses(works, inEachPass = () => {}) {
  let isOver = false;
  const all = Promise.all(works).finally(() => (isOver = true));
  for (await setImmediate(); !isOver; await setImmediate()) {
    done += '.';
    inEachPass();
  }
  await all;
}

test('light work starts at once', () => {
  expect(new Pacer('a').spend(100)).toBeUndefined();
});

test.each([
  ['its price', SLICE_VALUES],
  ['the clock alone', 0],
])('input is read between the slices of work that is heavy by %s', async (_, price) => {
  await withPasses([work('a', 6, { price })]);
  expect(done).toMatch(/^(a\.+){5}a$/);
});

test("a client's many requests get no more time than another's one", async () => {
  await Promise.all([...Array.from({ length: 8 }, () => work('a', 4)), work('b', 4)]);
  // Among nine equals, the last piece would be the 36th.
  expect(done.lastIndexOf('b')).toBeLessThan(20);
});

test('connections that wait to be accepted go before work that has waited, but not for ever', async () => {
  let waiting = 20;
  const accept = () => {
    if (waiting-- <= 0) return;
    countConnection();
    clock.now += 1;
  };
  accept();
  await withPasses([work('a', 1, { price: 2 * SLICE_VALUES })], accept);
  expect(done).toMatch(/^\.{19,23}a$/);

  [done, waiting] = ['', 1_000];
  accept();
  await withPasses([work('a', 1, { price: 2 * SLICE_VALUES })], accept);
  expect(done).toMatch(/^\.{29,33}a$/);
});

test('a request has caught up only when all of its slices have run', async () => {
  const pacer = new Pacer('a');
  const caughtUp = new Promise((resolve) => pacer.whenCaughtUp(() => resolve(done)));
  for (let slice = 0; slice < 5; slice++) {
    void Promise.resolve(pacer.spend(SLICE_VALUES)).then(() => ((clock.now += 10), (done += 'a')));
  }
  expect(await caughtUp).toBe('aaaaa');
});
