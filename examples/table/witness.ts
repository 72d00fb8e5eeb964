// A log that agrees with itself proves little: a server could have written all of it just now.
// So the page remembers what it is shown during play, and holds the log to that.
import { type ApolloClient, gql } from '@apollo/client';
import { fetchLog, type Problem, type TableLog } from 'graphql-dice/core';
import { firstValueFrom } from 'rxjs';
import { isRoll, type View } from './follow';
import { inWorker } from './in-worker';
import { browser } from './storage';

/** How many rolls the table had when a commitment was first seen, and last seen. */
interface Sighting {
  isForHiddenRolls: boolean;
  first: number;
  last: number;
}

interface Seen {
  commitments: Record<string, Sighting>;
  hashes: string[];
  /** The end of each roll's breakdown, by sequence. */
  results: Record<number, string>;
}

export type Report = Awaited<ReturnType<typeof verify>>;

/** Storage is small, and each hash also pins every roll before it. */
const MAX_ROLLS = 1_000;
const resultOf = ({ breakdown }: { breakdown: string }) => breakdown.slice(-100);

const seenBy = (seatId: string) =>
  browser.get<Seen>(`dice-seen:${seatId}`) ?? { commitments: {}, hashes: [], results: {} };

export function remember({ viewer: { id }, table, entries: all }: View): void {
  const { commitments, hashes, results } = seenBy(id);
  const { totalCount } = table.size;
  for (const commitment of [table.commitment, table.hiddenCommitment]) {
    const { first = totalCount, last = 0 } = commitments[commitment] ?? {};
    const isForHiddenRolls = commitment !== table.commitment;
    commitments[commitment] = { isForHiddenRolls, first, last: Math.max(last, totalCount) };
  }
  const entries = all.slice(-MAX_ROLLS);
  for (const roll of entries.filter(isRoll)) results[roll.sequence!] ??= resultOf(roll);
  const newHashes = [...entries, table].flatMap(({ logHash }) => logHash ?? []);
  browser.set(`dice-seen:${id}`, {
    commitments,
    hashes: [...new Set([...hashes, ...newHashes])].slice(-MAX_ROLLS),
    results: Object.fromEntries(Object.entries(results).slice(-MAX_ROLLS)),
  } satisfies Seen);
}

export async function verify(client: ApolloClient, seatId: string) {
  // Play goes on meanwhile, and the log may end before what comes next.
  const seen = structuredClone(seenBy(seatId));
  const log = await fetchLog(({ query, variables }) =>
    client.query({ query: gql(query), variables, fetchPolicy: 'no-cache' }),
  );
  const result = await firstValueFrom(inWorker('verifyLog', log, { expect: seen.hashes }));
  const published = log.secrets.map(({ commitment }) => commitment);
  // A server that swaps its secret in silence could pick the new one to suit a roll.
  const isSecretWithheld = Object.entries(seen.commitments).some(
    ([commitment, { isForHiddenRolls }]) =>
      !isForHiddenRolls && commitment !== log.table.commitment && !published.includes(commitment),
  );
  const { rollCount } = log;
  const report = { ...result, rollCount, published, isSecretWithheld, committedInAdvance: 0 };
  // A log with problems may be malformed, so it is read no further.
  if (result.problems.length > 0) return report;

  const committedInAdvance = log.rolls.filter(
    ({ commitment, sequence }) => (seen.commitments[commitment]?.first ?? Infinity) < sequence,
  ).length;
  return { ...report, problems: [...differences(log, seen)], committedInAdvance };
}

function* differences({ rolls }: TableLog, seen: Seen): Generator<Problem> {
  for (const [commitment, { isForHiddenRolls, first, last }] of Object.entries(seen.commitments)) {
    for (const roll of rolls.slice(first, last)) {
      if ((roll.visibility !== 'OPEN') === isForHiddenRolls && roll.commitment !== commitment) {
        yield { sequence: roll.sequence, message: 'its commitment is not the one this page saw' };
      }
    }
  }
  for (const [key, result] of Object.entries(seen.results)) {
    const sequence = Number(key);
    const roll = rolls[sequence - 1];
    if (!roll || !('breakdown' in roll) || resultOf(roll) !== result) {
      yield { sequence, message: 'it is not the roll that this page showed' };
    }
  }
}
