import assert from 'node:assert/strict';
import { call, openSocket, type Target } from '../test/support/plain-client';
import { startBuilds } from './builds';
import { type Database, onEachDatabase } from './databases';
import { throughput, type Work } from './load';
import { BESIDE, ROUNDS, SECONDS } from './options';
import { compare, printHead, printRow } from './rounds';
import { tableWithRolls } from './work';

const ROLLS = 5_000;
const PAGE_LENGTH = 100;

const ROLLED = `subscription {
  rolled(afterSequence: 0) { sequence total breakdown seat { name } dice { sides face isKept } }
}`;

/** What `export` asks for, less the fields that earlier releases lack. */
const EXPORTED_PAGE = `query ($after: String) { viewer { table { rolls(first: ${PAGE_LENGTH}, after: $after) {
  pageInfo { endCursor }
  entries {
    sequence id createdAt seat { id name } sourceId groupId visibility commitment seal logHash
    ... on Roll {
      isHidden notation probabilities note total breakdown rerollOf
      dice { term sides face value faceName isKept isRerolled isExploded isHeld isSuccess isFailure }
      proof { version nonceKind nonce salt }
    }
  }
} } } }`;

interface Page {
  pageInfo: { endCursor: string };
  entries: { sequence: number }[];
}

async function exportedPages(host: Target): Promise<Work<{ table: { rolls: Page } }>> {
  const variables: { after?: string }[] = [{}];
  while (variables.length < ROLLS / PAGE_LENGTH) {
    const { table } = await call<{ table: { rolls: Page } }>(host, EXPORTED_PAGE, variables.at(-1));
    variables.push({ after: table.rolls.pageInfo.endCursor });
  }
  const isRight = ({ table }: { table: { rolls: Page } }) =>
    table.rolls.entries.length === PAGE_LENGTH;
  return { target: host, query: EXPORTED_PAGE, variables, isRight };
}

/** Each gives the sequences that it read. */
const WAYS_TO_READ = {
  async 'One subscriber, from the start'(host: Target) {
    const socket = await openSocket(host.url);
    const payload = { authorization: `Bearer ${host.token}` };
    const sequences: number[] = [];
    await new Promise((resolve, reject) => {
      socket.on('close', reject).on('message', (text: Buffer) => {
        type Message = { type: string; payload: { data: { rolled: { sequence: number } } } };
        const message = JSON.parse(String(text)) as Message;
        if (message.type === 'connection_ack') {
          socket.send(JSON.stringify({ type: 'subscribe', id: '1', payload: { query: ROLLED } }));
        } else if (sequences.push(message.payload.data.rolled.sequence) === ROLLS) resolve(null);
      });
      socket.send(JSON.stringify({ type: 'connection_init', payload }));
    });
    socket.terminate();
    return sequences;
  },

  async 'The pages that `export` reads, one at a time'(host: Target) {
    const sequences: number[] = [];
    for (let after: string | undefined; sequences.length < ROLLS;) {
      const { table }: { table: { rolls: Page } } = await call(host, EXPORTED_PAGE, { after });
      sequences.push(...table.rolls.entries.map(({ sequence }) => sequence));
      after = table.rolls.pageInfo.endCursor;
    }
    return sequences;
  },
};

async function catchUp(database: Database): Promise<void> {
  await using builds = await startBuilds(database);
  const hosts = await Promise.all(
    builds.all.map((server) => tableWithRolls(server, ROLLS, '10d6')),
  );

  for (const [title, read] of Object.entries(WAYS_TO_READ)) {
    const measures = hosts.map((host) => async () => {
      const start = performance.now();
      const sequences = await read(host);
      const seconds = (performance.now() - start) / 1000;
      assert(sequences.every((sequence, at) => sequence === at + 1));
      return ROLLS / seconds;
    });
    printRow(title, database.name, ...(await compare(ROUNDS, ...measures)));
  }

  // Here the client takes next to no time, so this is what the server can give.
  const works = await Promise.all(hosts.map(exportedPages));
  const measures = works.map((work) => async () => PAGE_LENGTH * (await throughput(work, SECONDS)));
  printRow('The same pages, 32 at once', database.name, ...(await compare(ROUNDS, ...measures)));
}

export async function benchCatchingUp(): Promise<void> {
  printHead(
    'Rolls a second, reading a log of `10d6`',
    ...['Work', 'Database', 'graphql-dice', ...BESIDE],
  );
  await onEachDatabase(catchUp);
}
