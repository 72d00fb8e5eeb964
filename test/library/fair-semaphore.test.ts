import { setImmediate } from 'node:timers/promises';
import { FairSemaphore } from '../../src/metering/fair-semaphore';

/** Asks once for each letter, as the client of that name, and records what becomes of each. */
async function ask(semaphore, clients, signal?) {
  const [admitted, refused, releases] = [[], [], []];
  for (const client of clients) {
    semaphore.acquire(client, 1, signal).then(
      (release) => (admitted.push(client), releases.push(release)),
      (error) => refused.push(`${client} ${error.code ?? error}`),
    );
  }
  await setImmediate();
  return { admitted, refused, releases };
}

test('a client gets no more than its share, and all of them no more than there is', async () => {
  const semaphore = new FairSemaphore({ capacity: 3, perClient: 2 });
  const { admitted, releases } = await ask(semaphore, 'aaabb');
  expect([admitted.join(''), semaphore.queued, semaphore.isExhausted]).toEqual(['aab', 2, true]);
  releases[2]();
  releases[2]();
  await setImmediate();
  expect([admitted.join(''), semaphore.isExhausted]).toEqual(['aabb', false]);
});

test('the client that has used least goes next', async () => {
  let now = 0;
  const clock = jest.spyOn(performance, 'now').mockImplementation(() => now);
  const { admitted, releases } = await ask(
    new FairSemaphore({ capacity: 1, perClient: 1 }),
    'aaabbbbb',
  );
  for (const [index, release] of releases.entries()) {
    now += admitted[index] === 'a' ? 25 : 10;
    release();
    await setImmediate();
  }
  clock.mockRestore();
  expect(admitted.join('')).toBe('abbbabba');
});

test('clients that fill the queue leave a place for a newcomer', async () => {
  const semaphore = new FairSemaphore({ capacity: 0, perClient: 1, queueLength: 8 });
  const { refused } = await ask(semaphore, 'aaaaabbbccdde');
  expect(refused).toEqual([...'abcd'].map((client) => `${client} UNAVAILABLE`));
});

test('one that gives up leaves the queue', async () => {
  const semaphore = new FairSemaphore({ capacity: 1, perClient: 1 });
  const stop = new AbortController();
  const { refused } = await ask(semaphore, 'aab', stop.signal);
  stop.abort('gone');
  await setImmediate();
  expect([refused, semaphore.queued]).toEqual([['a gone', 'b gone'], 0]);
});

test('what is held past a share stops only its holder, and a shared thing counts once', async () => {
  const semaphore = new FairSemaphore({ capacity: 4, perClient: 2 });
  const body = {};
  const releases = [semaphore.hold('a', 2, body), semaphore.hold('a', 2, body)];
  expect(semaphore.isOverShare('a')).toBe(false);
  releases.push(semaphore.hold('a', 50));
  expect(semaphore.isOverShare('a')).toBe(true);

  const { admitted } = await ask(semaphore, 'abb');
  expect(admitted.join('')).toBe('bb');
  for (const release of releases) release();
  await setImmediate();
  expect(admitted.join('')).toBe('bba');
});
