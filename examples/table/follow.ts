// Keeps a seat's table and log up to date in the cache, through any break in the connection.
import type { ApolloClient, TypedDocumentNode } from '@apollo/client';
import { addTypenameToDocument } from '@apollo/client/utilities';
import { print } from 'graphql';
import { follow } from 'graphql-dice/client';
import { defer, from, ignoreElements, map, merge, Observable, switchMap, tap } from 'rxjs';
import { SERVER_URL, TIMEOUT_MS } from './client';
import {
  EarlierRollsDocument,
  type EntryFragment,
  LoggedDocument,
  type LogPageFragment,
  OneEntryDocument,
  SeatedDocument,
  type SeatedQuery,
  TableChangedDocument,
  TableStateFragmentDoc,
} from './generated/graphql';

export type Viewer = NonNullable<SeatedQuery['viewer']>;
export type Roll = Extract<EntryFragment, { total: number }>;

export const isRoll = (entry: EntryFragment): entry is Roll => 'total' in entry;

/** Gives the seat with its table, and again after each change. It fails if the seat is lost. */
export function followTable(client: ApolloClient, token: string, onLive: (is: boolean) => void) {
  const isConnected = new Map<unknown, boolean>();

  function subscribe<Data>(document: TypedDocumentNode<Data, never>, after?: number) {
    const report = (is: boolean) => () => {
      isConnected.set(document, is);
      onLive([...isConnected.values()].every(Boolean));
    };
    return new Observable<Data>((subscriber) => {
      const events = follow<Data>({
        url: SERVER_URL,
        token,
        // Apollo's cache needs each object's __typename.
        query: print(addTypenameToDocument(document)),
        after,
        timeoutMs: TIMEOUT_MS,
        onConnected: report(true),
        onRetry: report(false),
      });
      from(events).subscribe(subscriber);
      return () => void events.return!();
    });
  }

  return defer(() => client.query({ query: SeatedDocument })).pipe(
    switchMap(({ data }) => {
      if (!data?.viewer) throw new Error("this link does not hold a seat's token");
      const after = data.viewer.table.log.entries.at(-1)?.sequence ?? 0;
      const rolls = subscribe(LoggedDocument, after).pipe(
        tap(({ logged }) => addToLog(client, [logged])),
      );
      const changes = subscribe(TableChangedDocument).pipe(
        tap(({ tableChanged }) =>
          client.writeFragment({ fragment: TableStateFragmentDoc, data: tableChanged }),
        ),
      );
      const cached = client
        .watchQuery({ query: SeatedDocument, fetchPolicy: 'cache-only' })
        .pipe(map(() => client.readQuery({ query: SeatedDocument })!.viewer!));
      return merge(cached, merge(rolls, changes).pipe(ignoreElements()));
    }),
  );
}

/** Your own roll comes both as a response and by subscription, in either order. It is added once. */
export function addToLog(
  client: ApolloClient,
  added: EntryFragment[],
  pageInfo?: LogPageFragment['pageInfo'],
): void {
  client.cache.updateQuery({ query: SeatedDocument }, (data) => {
    const viewer = data!.viewer!;
    const { log } = viewer.table;
    const byId = new Map([...added, ...log.entries].map((entry) => [entry.id, entry]));
    const entries = [...byId.values()].sort((a, b) => a.sequence! - b.sequence!);
    const longer = { ...log, entries, pageInfo: pageInfo ?? log.pageInfo };
    return { viewer: { ...viewer, table: { ...viewer.table, log: longer } } };
  });
}

export async function fetchEarlierRolls(client: ApolloClient, { pageInfo }: LogPageFragment) {
  const { data } = await client.query({
    query: EarlierRollsDocument,
    variables: { before: pageInfo.startCursor },
    fetchPolicy: 'no-cache',
  });
  const page = data!.viewer!.table.rolls;
  addToLog(client, page.entries, page.pageInfo);
}

export const refetchEntry = (client: ApolloClient, sequence: number) =>
  client.query({ query: OneEntryDocument, variables: { sequence }, fetchPolicy: 'network-only' });
