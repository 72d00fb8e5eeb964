// Reads a table's log from a server, as the seat whose token the requests carry.
import { DiceError, type ErrorCode } from '../errors';
import { LIMITS } from '../limits';
import { keepFirst } from './first-seen';
import { type Content, type Entry, LOG_FORMAT, LOG_VERSION, type LogHead } from './log-format';

export interface GraphQLResponse {
  data?: unknown;
  errors?: readonly { message: string; extensions?: { code?: unknown } }[];
}

/** Sends one GraphQL request with a seat's token, and gives the body of the response. */
export type SendRequest = (request: {
  query: string;
  variables: Record<string, unknown>;
}) => Promise<GraphQLResponse>;

/** What every seat may know of a roll, and all that an export has of one that it withholds. */
export interface ExportedEntry extends Entry {
  id: string;
  createdAt: string;
  seal: string | null;
  logHash: string | null;
}

export interface ExportedRoll extends ExportedEntry, Content {}

/** An export in format 4. */
export interface TableLog extends LogHead {
  version: typeof LOG_VERSION;
  table: { id: string; name: string; commitment: string; hiddenCommitment: string };
  rolls: (ExportedRoll | ExportedEntry)[];
}

const TABLE = `{
  viewer { table { id name commitment hiddenCommitment rolls(first: 1) { totalCount } } }
}`;

const SECRETS = `query ($after: String) {
  viewer { table {
    commitment hiddenCommitment publishedSecrets(after: $after) { commitment secret }
  } }
}`;

const FILLS = `query ($after: String) {
  viewer { table { fills(after: $after) {
    hash bagId number refillsWhenEmpty keptOut items { name count value }
  } } }
}`;

const ROLLS = `query ($first: Int, $after: Int) {
  viewer { table { rolls(first: $first, afterSequence: $after) {
    entries {
      sequence id createdAt seat { id name } rolledBy { id name } sourceId groupId
      draw { fill drawnBefore count } visibility commitment seal logHash
      ... on Roll {
        isHidden notation probabilities note total breakdown rerollOf
        dice {
          term sides face value faceName isKept isRerolled isExploded isHeld isSuccess isFailure
        }
        proof { version nonceKind nonce salt }
      }
    }
  } } }
}`;

/** All that the queries above ask of the table. Each gives only its own part. */
type TableFields = TableLog['table'] & {
  publishedSecrets: TableLog['secrets'];
  fills: TableLog['fills'];
  rolls: { totalCount: number; entries: (TableLog['rolls'][number] & { isHidden?: boolean })[] };
};

const CODES_PASSED_ON: ErrorCode[] = ['UNAUTHENTICATED', 'FORBIDDEN', 'RATE_LIMITED'];

async function queryTable(send: SendRequest, query: string, variables = {}): Promise<TableFields> {
  const { data, errors } = await send({ query, variables });
  const error = errors?.[0];
  if (error) {
    const code = CODES_PASSED_ON.find((known) => known === error.extensions?.code);
    const reason = error.message.startsWith('Cannot query field')
      ? 'is older than this program: export with its own release'
      : `refused: ${error.message}`;
    throw new DiceError(code ?? 'UNAVAILABLE', `the server ${reason}`);
  }
  if (!data) throw new DiceError('UNAVAILABLE', 'expected a GraphQL response, with data or errors');
  const { viewer } = data as { viewer: { table: TableFields } | null };
  if (viewer) return viewer.table;
  throw new DiceError(
    'UNAUTHENTICATED',
    "a log is read with a seat's token: reissueToken gives one",
  );
}

/**
 * The pages come in order of commitment, so a reveal between two of them could give a secret without
 * an earlier one. Only the first reveal of each kind since `start` publishes secrets that the
 * counted rolls used, so only that one makes the reading start again.
 */
async function fetchSecrets(send: SendRequest, start: TableFields): Promise<TableLog['secrets']> {
  const secrets: TableLog['secrets'] = [];
  let replacedAtFirstPage: number | undefined;
  for (;;) {
    const page = await queryTable(send, SECRETS, { after: secrets.at(-1)?.commitment });
    const replaced =
      Number(page.commitment !== start.commitment) +
      Number(page.hiddenCommitment !== start.hiddenCommitment);
    replacedAtFirstPage ??= replaced;
    if (replaced > replacedAtFirstPage) return fetchSecrets(send, start);
    if (page.publishedSecrets.length === 0) return secrets;
    secrets.push(...page.publishedSecrets);
  }
}

async function fetchFills(send: SendRequest): Promise<TableLog['fills']> {
  const all: TableLog['fills'] = [];
  for (;;) {
    const { fills } = await queryTable(send, FILLS, { after: all.at(-1)?.hash });
    if (fills.length === 0) return all;
    all.push(...fills);
  }
}

/**
 * Reads all of a log but its rolls. The order matters if a secret is published meanwhile. The count
 * comes first, so the list has every secret that was replaced before the last counted roll. The
 * rolls come last, so none is withheld whose secret is in the list.
 */
export async function fetchLogHead(send: SendRequest): Promise<Omit<TableLog, 'rolls'>> {
  const table = await queryTable(send, TABLE);
  const { id, name, commitment, hiddenCommitment, rolls } = table;
  return {
    format: LOG_FORMAT,
    version: LOG_VERSION,
    table: { id, name, commitment, hiddenCommitment },
    rollCount: rolls.totalCount,
    secrets: await fetchSecrets(send, table),
    fills: await fetchFills(send),
  };
}

/**
 * The rolls after the first `after`, up to the next multiple of a page's size. Large rolls make a
 * page short, and the one after it then ends where a page that was asked for ahead begins.
 */
async function fetchPage(send: SendRequest, after: number, rollCount: number) {
  const first = Math.min(LIMITS.pageSize - (after % LIMITS.pageSize), rollCount - after);
  const { entries } = (await queryTable(send, ROLLS, { first, after })).rolls;
  if (entries.length === 0) {
    throw new DiceError('UNAVAILABLE', `the log ended after ${after} of its ${rollCount} rolls`);
  }
  return {
    rolls: entries.map(({ isHidden: _isHidden, ...roll }): TableLog['rolls'][number] => roll),
    /** How many are shown here, but hidden from some other seat. */
    privateCount: entries.filter(({ isHidden }) => isHidden).length,
  };
}

/** Gives the first `rollCount` rolls, a page at a time. */
export async function* fetchRolls(send: SendRequest, rollCount: number) {
  // A seat may be renamed between two pages, and a log has one name for each.
  const seats = new Map<string, Entry['seat']>();
  const pages = new Map<number, ReturnType<typeof fetchPage>>();
  for (let fetched = 0; fetched < rollCount;) {
    // The server works on the next two pages while this one is read.
    const next = fetched - (fetched % LIMITS.pageSize) + LIMITS.pageSize;
    for (const after of [fetched, next, next + LIMITS.pageSize]) {
      if (after >= rollCount || pages.has(after)) continue;
      const page = fetchPage(send, after, rollCount);
      // Its failure is thrown when its turn comes, and is of no interest if that never does.
      page.catch(() => {});
      pages.set(after, page);
    }

    const page = await pages.get(fetched)!;
    pages.delete(fetched);
    fetched += page.rolls.length;
    for (const roll of page.rolls) {
      roll.seat = keepFirst(seats, roll.seat.id, roll.seat);
      roll.rolledBy &&= keepFirst(seats, roll.rolledBy.id, roll.rolledBy);
    }
    yield page;
  }
}

/** Reads the rolls that a table has now, as `graphql-dice export` does, for `verifyLog`. */
export async function fetchLog(send: SendRequest): Promise<TableLog> {
  const head = await fetchLogHead(send);
  const rolls: TableLog['rolls'] = [];
  for await (const page of fetchRolls(send, head.rollCount)) rolls.push(...page.rolls);
  return { ...head, rolls };
}
