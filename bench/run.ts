// npm run bench -- [SUITE...] [--beside OTHER_BUILD] [--rounds N] [--seconds N] [--only ROW]
import { availableParallelism, cpus } from 'node:os';
import { benchAbandoned } from './abandoned';
import { benchBags } from './bags';
import { benchCatchingUp } from './catching-up';
import { postgres, sqlite } from './databases';
import { benchHistory } from './history';
import { benchInstances } from './instances';
import { benchLargeTable } from './large-table';
import { benchMaintenance } from './maintenance';
import { benchManyTables } from './many-tables';
import { benchIdle, benchMemory } from './memory';
import { benchMigration } from './migration';
import { benchNotation } from './notation';
import { benchOdds } from './odds';
import { CHOSEN_SUITES } from './options';
import { benchOverload } from './overload';
import { benchRequests } from './requests';
import { benchSharing } from './sharing';
import { benchSubscribers } from './subscribers';
import { benchVerify } from './verify';

const SUITES = new Map([
  ['notation', benchNotation],
  ['odds', benchOdds],
  ['sqlite', () => benchRequests(sqlite)],
  ['postgres', () => benchRequests(postgres)],
  ['subscribers', benchSubscribers],
  ['catching-up', benchCatchingUp],
  ['bags', benchBags],
  ['large-table', benchLargeTable],
  ['many-tables', benchManyTables],
  ['instances', benchInstances],
  ['abandoned', benchAbandoned],
  ['memory', benchMemory],
  ['idle', benchIdle],
  ['history', benchHistory],
  ['sharing', benchSharing],
  ['overload', benchOverload],
  ['migration', benchMigration],
  ['maintenance', benchMaintenance],
  ['verify', benchVerify],
]);

async function run(names: string[]): Promise<void> {
  const unknown = names.find((name) => !SUITES.has(name));
  if (unknown) throw new Error(`${unknown} is not one of ${[...SUITES.keys()].join(', ')}`);
  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node.js ${process.version}`);
  for (const [name, suite] of SUITES) {
    if (names.length > 0 && !names.includes(name)) continue;
    const start = performance.now();
    await suite();
    console.log(`\nSuite ${name} took ${Math.round((performance.now() - start) / 1000)} seconds.`);
  }
}

void run(CHOSEN_SUITES);
