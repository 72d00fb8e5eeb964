import { randomBytes, sha256Hex } from '#crypto';
import { badInput, DiceError } from '../errors';
import { logHashOf } from './chain';
import {
  ARGUMENTS,
  assertSameTable,
  type Expectations,
  JOURNAL_FORMAT,
  type JournalEvent,
  readJournal,
  type RollingMutation,
  type SavedJournal,
  type SentRequest,
  sentRequest,
  type Sighting,
  sighting,
} from './evidence';
import { fetchLog, type SendRequest } from './fetch-log';
import { isNew } from './first-seen';
import { isChained, readEntry } from './log-format';
import { attempt, readAs } from './shape';
import type { Verification } from './verification';
import { verifyLog } from './verify-log';

/** The API's `Table`. */
export interface SeenTable extends Omit<Sighting, 'rollCount' | 'published'> {
  id?: string;
  rolls: { totalCount: number };
  publishedSecrets?: readonly { commitment: string }[];
}

/** The API's `LogEntry`, at a table. */
export interface SeenRoll {
  sequence?: number | null;
  logHash?: string | null;
}

/** 128 bits. `crypto.randomUUID` is missing from pages that are served over plain HTTP. */
const randomKey = () => sha256Hex(randomBytes(16)).slice(0, 32);

/** Whether an entry of the API has the hash that follows from `previous`. False if it lacks a field. */
function followsFrom(previous: string, tableId: string, json: unknown): boolean {
  const roll = attempt(() => readEntry(json));
  if (roll instanceof DiceError || !isChained(roll)) return false;
  return logHashOf(previous, tableId, roll) === roll.logHash;
}

/** What one seat saw and sent, in order. It shows what a log cannot: when each secret was chosen. */
export class Journal {
  #tableId: string | undefined;
  readonly #events: JournalEvent[] = [];
  /** Each hash recorded, after its roll's number or its kind. One that stands alone was published. */
  readonly #known = new Set<string>();
  readonly #last: Partial<Sighting> = {};
  #rollCount = -1;

  constructor(readonly seatId: string) {
    if (typeof seatId !== 'string' || seatId.startsWith('seat_')) {
      throw badInput("a journal needs its seat's id, not its token");
    }
  }

  /** Takes up a saved journal, given as parsed JSON. Throws a DiceError if it is malformed. */
  static from(json: unknown): Journal {
    const { seatId, tableId, events } = readJournal(json);
    const journal = new Journal(seatId);
    journal.#tableId = tableId ?? undefined;
    for (const event of events) {
      if ('saw' in event) journal.#add(event.saw);
      else journal.#addRequest(event.sent);
    }
    return journal;
  }

  /** Records the table's count, commitments, `logHash` and published secrets, as far as they are given. */
  sawTable(table: SeenTable): void {
    const rollCount = table.rolls?.totalCount;
    if (rollCount === undefined) throw badInput('sawTable needs rolls { totalCount }');
    if (this.#tableId && table.id) assertSameTable(this.#tableId, table.id);
    const published = table.publishedSecrets?.map((each) => each.commitment);
    this.#add(readAs('a table', sighting, { ...table, rollCount, published }));
    this.#tableId ??= table.id;
  }

  /** Records a roll's hash. With every field of `LogEntry`, it takes the place of the one before it. */
  sawRoll(roll: SeenRoll | null): void {
    // A mutation that was refused gives null.
    if (roll === null) return;
    const { sequence: rollCount, logHash } = roll;
    if (!rollCount || logHash === undefined) throw badInput('sawRoll needs sequence and logHash');
    const saw = readAs('a roll', sighting, { rollCount, logHash });

    // A later hash implies an earlier one only if it is seen to follow from it. Otherwise the
    // server could have written the chain again in between.
    const index = this.#events.findLastIndex((event) => 'saw' in event);
    const last = (this.#events[index] as { saw: Sighting } | undefined)?.saw;
    const isImplied =
      last?.logHash &&
      last.rollCount === rollCount - 1 &&
      !(last.commitment ?? last.hiddenCommitment ?? last.published) &&
      followsFrom(last.logHash, this.#tableId ?? '', roll);
    if (this.#add(saw) && isImplied) this.#events.splice(index, 1);
  }

  /**
   * Records a request, before it is sent. It gives the arguments to send, and to retry with: these,
   * with a random `idempotencyKey` if they had none. `expects` is the die or the bag as last seen.
   */
  sending<Arguments extends object>(
    mutation: RollingMutation,
    given: Arguments,
    expects?: Expectations | null,
  ): Arguments & { idempotencyKey: string } {
    const { idempotencyKey, ...others } = given as { idempotencyKey?: string | null };
    const sent = { ...given, idempotencyKey: idempotencyKey ?? randomKey() };
    const request = readAs('a request', sentRequest, { mutation, arguments: sent, expects });
    // A variable that is not named as its argument would make an honest roll seem changed.
    const names = ARGUMENTS[mutation];
    const unknown = Object.keys(others).find((name) => !names.includes(name));
    if (unknown)
      throw badInput(`${mutation} has no argument ${unknown}: it takes ${names.join(', ')}`);
    this.#addRequest(request);
    return sent;
  }

  /** Reads the table's log as `fetchLog` does, and holds it to all that has been recorded until now. */
  async verify(send: SendRequest): Promise<Verification> {
    // Play may go on meanwhile, and the log would end before the rolls that are seen next.
    const journal = this.toJSON();
    return verifyLog(await fetchLog(send), { journal });
  }

  /** The journal as it is now. Later events do not change it. */
  toJSON(): SavedJournal {
    const { seatId } = this;
    const events = [...this.#events];
    return { format: JOURNAL_FORMAT, version: 1, seatId, tableId: this.#tableId, events };
  }

  #addRequest({ expects, ...request }: SentRequest): void {
    // Through JSON, so that it is as it was sent even if the caller changes its objects.
    const sent = JSON.stringify({ ...request, expects: expects ?? undefined });
    this.#events.push({ sent: JSON.parse(sent) as SentRequest });
  }

  /** Keeps only what is news, and says whether there was any. */
  #add({ rollCount, ...seen }: Sighting): boolean {
    const news: Partial<Sighting> = {};
    if (seen.logHash && isNew(this.#known, rollCount + seen.logHash)) news.logHash = seen.logHash;
    for (const kind of ['commitment', 'hiddenCommitment'] as const) {
      const commitment = seen[kind];
      if (!commitment || commitment === this.#last[kind]) continue;
      // A slow answer must not bring an old commitment back, or the next roll would be unproved.
      const isSlow = rollCount < this.#rollCount || this.#known.has(commitment);
      if (isNew(this.#known, kind + commitment) || !isSlow)
        news[kind] = this.#last[kind] = commitment;
    }
    const published = seen.published?.filter((commitment) => isNew(this.#known, commitment));
    if (published?.length) news.published = published;

    if (rollCount <= this.#rollCount && Object.keys(news).length === 0) return false;
    this.#rollCount = Math.max(this.#rollCount, rollCount);
    this.#events.push({ saw: { rollCount, ...news } });
    return true;
  }
}
