// A log that agrees with itself proves little: a server could have written all of it just now.
// So the page keeps a journal of what it saw and sent, and holds the log to that.
import { type ApolloClient, gql } from '@apollo/client';
import { fetchLog, Journal } from 'graphql-dice/core';
import { firstValueFrom } from 'rxjs';
import { inWorker } from './in-worker';
import { browser } from './storage';

export type Report = Awaited<ReturnType<typeof verify>>;

const storageKey = (seatId: string) => `dice-journal:${seatId}`;

/** It is read afresh each time, since the seat's other tabs write to it too. */
function journalOf(seatId: string): Journal {
  try {
    return Journal.from(browser.get(storageKey(seatId)));
  } catch {
    return new Journal(seatId);
  }
}

export function record(seatId: string, write: (journal: Journal) => void): void {
  const journal = journalOf(seatId);
  write(journal);
  browser.set(storageKey(seatId), journal.toJSON());
}

/** `shown` has the breakdown of each roll on the page, by sequence. */
export async function verify(client: ApolloClient, seatId: string, shown: Map<number, string>) {
  // The journal comes first: play goes on, and the log must not end before what the journal saw.
  const journal = journalOf(seatId).toJSON();
  const log = await fetchLog(({ query, variables }) =>
    client.query({ query: gql(query), variables }),
  );
  const result = await firstValueFrom(inWorker('verifyLog', log, { journal }));

  // A journal holds hashes, and a server could send the true hash with a false result.
  for (const roll of result.isValid ? log.rolls : []) {
    const { sequence } = roll;
    if ('breakdown' in roll && shown.has(sequence) && shown.get(sequence) !== roll.breakdown) {
      result.problems.push({ sequence, message: 'it is not the roll that this page showed' });
    }
  }
  return { ...result, log, journal };
}
