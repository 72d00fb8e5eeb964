// A second client, which keeps playing at a table of its own. It has a process to itself, so that
// the work of reading another client's huge answers does not count as the server's delay.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { call, type Target } from '../test/support/plain-client';
import { millisecondsOf } from './rounds';
import { tableWithRolls } from './work';

const ERRANDS = {
  health: {
    pause: 20,
    /** On a new connection each time, as a probe makes it. */
    async run({ url }: Target) {
      const request = get(new URL('/healthz', url), { agent: false });
      const [response] = (await once(request, 'response')) as [IncomingMessage];
      assert.equal(response.resume().statusCode, 200);
    },
  },
  roll: {
    pause: 20,
    async run(host: Target) {
      const mutation = 'mutation { rollNotation(notation: "1d20") { total } }';
      const { total } = await call<{ total: number }>(host, mutation);
      assert(total >= 1 && total <= 20);
    },
  },
  simulation: {
    pause: 500,
    async run(host: Target) {
      const query = '{ simulation(notation: "8d6", trials: 200000) { mean } }';
      assert(Math.abs((await call<{ mean: number }>(host, query)).mean - 28) < 0.1);
    },
  },
  page: {
    pause: 100,
    async run(host: Target) {
      const query = `{ viewer { table { rolls(first: 100) { nodes {
        sequence total breakdown seat { name } dice { sides face value isKept isRerolled isExploded }
      } } } } }`;
      const { table } = await call<{ table: { rolls: { nodes: unknown[] } } }>(host, query);
      assert.equal(table.rolls.nodes.length, 100);
    },
  },
};

export type Errand = keyof typeof ERRANDS;

/** Says when it is ready. After the parent's next message, sends each errand's slowest time. */
async function keepPlaying(target: Target, names: Errand[]): Promise<void> {
  const host = await tableWithRolls(target, 100, '10d6');
  for (const name of names) await ERRANDS[name].run(host);
  let isStopped = false;
  process.once('message', () => (isStopped = true));
  process.send!('ready');

  const slowest = names.map(async (name) => {
    const times = [];
    do {
      times.push(await millisecondsOf(() => ERRANDS[name].run(host)));
      await setTimeout(ERRANDS[name].pause);
    } while (!isStopped);
    return Math.max(...times);
  });
  process.send!(await Promise.all(slowest), () => process.exit());
}

const [url, token, ...names] = process.argv.slice(2);
// The address counts only where the server trusts a proxy.
void keepPlaying({ url: url!, token, address: '192.0.2.200' }, names as Errand[]);
