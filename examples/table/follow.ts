// Keeps a seat's view of its table up to date, through any break in the connection.
import type { ApolloClient, TypedDocumentNode } from '@apollo/client';
import { print } from 'graphql';
import { follow } from 'graphql-dice/client';
import {
  defer,
  from,
  map,
  merge,
  Observable,
  repeat,
  startWith,
  Subject,
  switchMap,
  takeWhile,
  tap,
  throttleTime,
} from 'rxjs';
import { connect, SERVER_URL, TIMEOUT_MS } from './client';
import {
  EarlierRollsDocument,
  type EntryFragment,
  LoggedDocument,
  OneEntryDocument,
  SeatedDocument,
  type SeatedQuery,
  TableChangedDocument,
  type TableStateFragment,
} from './generated/graphql';
import { record } from './journal';

export type Roll = Extract<EntryFragment, { total: number }>;
type Viewer = NonNullable<SeatedQuery['viewer']>;

export interface View {
  viewer: TableStateFragment['seats'][number];
  table: TableStateFragment;
  /** As much of the log as has been loaded, oldest first. */
  entries: EntryFragment[];
  /** The seat's latest rolls when the page was opened, however long ago it made them. */
  ownEntries: Viewer['rolls']['entries'];
}

/** However fast the rolls come, the page is drawn no more often than this. */
const REDRAW_MS = 100;

export const isRoll = (entry: EntryFragment): entry is Roll => 'total' in entry;

const secretsOf = ({ commitment, hiddenCommitment, publishedSecrets }: TableStateFragment) =>
  [commitment, hiddenCommitment, publishedSecrets.length].join();

const recordTable = (seatId: string, table: TableStateFragment) =>
  record(seatId, (journal) => journal.sawTable({ ...table, rolls: table.size }));

export class Follower {
  readonly client: ApolloClient;
  /** By sequence. Your own roll comes both as a response and by subscription, in either order. */
  #entries: Record<number, EntryFragment> = {};
  #startCursor?: string | null;
  readonly #recorded = new WeakSet<EntryFragment>();
  readonly #changed = new Subject<void>();
  readonly #isConnected = new Map<unknown, boolean>();

  constructor(
    readonly token: string,
    private readonly onLive: (isLive: boolean) => void,
  ) {
    // Once there are subscriptions, they say whether the server is there.
    this.client = connect(token, () => this.#isConnected.size === 0 && onLive(false));
  }

  /** Gives the view, and again after each change. It fails if the seat is lost. */
  views(): Observable<View> {
    return defer(() => this.client.query({ query: SeatedDocument })).pipe(
      switchMap(({ data }) => {
        if (!data?.viewer) throw new Error("this link does not hold a seat's token");
        return this.#viewsInRole(data.viewer);
      }),
      // What a seat may see depends on its role, so with a new one it starts again.
      repeat(),
    );
  }

  add(...entries: EntryFragment[]): void {
    for (const entry of entries) {
      // A slow response must not hide a roll again.
      const known = this.#entries[entry.sequence!];
      if (!known || (known.isHidden && !entry.isHidden)) this.#entries[entry.sequence!] = entry;
    }
    this.#changed.next();
  }

  async fetchEarlier(): Promise<void> {
    const variables = { before: this.#startCursor };
    const { data } = await this.client.query({ query: EarlierRollsDocument, variables });
    const { entries, pageInfo } = data!.viewer!.table.rolls;
    if (this.#startCursor !== variables.before) return;
    this.#startCursor = pageInfo.startCursor;
    this.add(...entries);
  }

  async refetch(sequence: number): Promise<void> {
    const { data } = await this.client.query({ query: OneEntryDocument, variables: { sequence } });
    this.add(data!.viewer!.table.roll!);
  }

  #viewsInRole({ id, role, rolls, table: first }: Viewer): Observable<View> {
    const { entries, pageInfo } = first.log;
    this.#entries = Object.fromEntries(entries.map((entry) => [entry.sequence!, entry]));
    this.#startCursor = pageInfo.startCursor;
    let table: TableStateFragment = first;
    recordTable(id, table);
    const seatAt = ({ seats }: TableStateFragment) => seats.find((seat) => seat.id === id);

    const logged = this.#subscribe(LoggedDocument, entries.at(-1)?.sequence ?? 0).pipe(
      tap(({ logged }) => this.add(logged)),
    );
    const changed = this.#subscribe(TableChangedDocument).pipe(
      tap(({ tableChanged }) => {
        // The rolls bring their own hashes, of which the journal needs only the last.
        if (secretsOf(tableChanged) !== secretsOf(table)) recordTable(id, tableChanged);
        table = tableChanged;
      }),
    );
    return merge(logged, changed, this.#changed).pipe(
      startWith(null),
      throttleTime(REDRAW_MS, undefined, { trailing: true }),
      takeWhile(() => seatAt(table)?.role === role),
      map(() => ({
        viewer: seatAt(table)!,
        table,
        entries: Object.values(this.#entries),
        ownEntries: rolls.entries,
      })),
      tap((view) => this.#recordRolls(view)),
    );
  }

  #recordRolls({ viewer, entries }: View): void {
    const news = entries.filter((entry) => !this.#recorded.has(entry));
    if (news.length === 0) return;
    record(viewer.id, (journal) => news.forEach((entry) => journal.sawRoll(entry)));
    for (const entry of news) this.#recorded.add(entry);
  }

  #subscribe<Data>(document: TypedDocumentNode<Data, never>, after?: number): Observable<Data> {
    const report = (isConnected: boolean) => () => {
      this.#isConnected.set(document, isConnected);
      this.onLive([...this.#isConnected.values()].every(Boolean));
    };
    return new Observable((subscriber) => {
      const events = follow<Data>({
        url: SERVER_URL,
        token: this.token,
        query: print(document),
        after,
        timeoutMs: TIMEOUT_MS,
        onConnected: report(true),
        onRetry: report(false),
      });
      from(events).subscribe(subscriber);
      return () => void events.return!();
    });
  }
}
