// Holds a log to what a player saw and sent. docs/formats.md lists the findings.
import { badInput } from '../errors';
import { assertSameTable, type Evidence, type Sighting } from './evidence';
import type { Findings } from './findings';
import { keepFirst } from './first-seen';
import type { History } from './history';
import type { LoggedRoll, LogHead, SecretKind } from './log-format';
import type { Background } from './recompute';
import { type Finding, type LastSeen, Requests } from './requests';
import type { Doubt } from './verification';

export const DOUBTS: Record<Doubt['kind'], string> = {
  unseenCommitment:
    'You did not see the commitment beforehand, so the secret may have been chosen late',
  otherCommitment:
    'The commitment is not the last that you saw before sending, so the secret may have been chosen to suit your key',
  noKey: 'Your seat asked with no key, so the server could foresee the result',
  unsentKey:
    "Your seat asked with a key that is not in the journal, so it is another device's or the server chose it",
  unexpectedChances:
    'The weights or the fill are not what your request expected, so the server could have tried several',
  otherSeat:
    "Another seat used your key, and the journal's seatId is no seat's id, so the roll may be yours",
};

const UUID = /^[0-9a-f-]{36}$/;

export class EvidenceChecker {
  /** By kind and commitment: how many rolls had been seen when it was first seen. */
  readonly #seenAfter = { open: new Map<string, number>(), hidden: new Map<string, number>() };
  #lastSeen: LastSeen = {};
  /** The event at which each secret was first seen published, by commitment. */
  readonly #publishedAt = new Map<string, number>();
  /** By sequence. */
  readonly #logHashesSeen = new Map<number, string[]>();
  /** Expected hashes that the chain has not yet come to. */
  readonly #awaited = new Set<string>();
  /** Expected hashes without a label, which may also be commitments of either kind. */
  readonly #unlabelled = new Set<string>();
  readonly #requests: Requests | undefined;
  #rollsSeen = 0;
  #pinnedThrough = 0;
  /** The latest event that an own roll so far was sent at. The rolls from there on were made after it. */
  #madeAfter = -1;
  /** Whether a roll so far has the journal's seat, or a hash that it saw. */
  #sharesRoll = false;
  #hasOwnRoll = false;

  constructor(
    private readonly evidence: Evidence,
    private readonly findings: Findings,
  ) {
    // Expected hashes count as seen before all else.
    for (const { hash, label } of evidence.expected) {
      if (!label) this.#unlabelled.add(hash);
      if (!label || label === 'logHash') this.#awaited.add(hash);
      else this.#addSighting({ rollCount: 0, [label]: hash }, -1);
    }
    const { journal } = evidence;
    this.#requests = journal && new Requests(journal.seatId);
    journal?.events.forEach((event, number) => {
      if ('saw' in event) this.#addSighting(event.saw, number);
      else this.#requests!.addSent(event.sent, number, this.#lastSeen);
    });
  }

  #addSighting(saw: Sighting, eventNumber: number): void {
    // A slow answer has an old count, but came no sooner than the rolls that were seen before it.
    this.#rollsSeen = Math.max(this.#rollsSeen, saw.rollCount);
    this.#addCommitment('open', saw.commitment);
    this.#addCommitment('hidden', saw.hiddenCommitment);
    if (saw.logHash) keepFirst(this.#logHashesSeen, saw.rollCount, []).push(saw.logHash);
    for (const each of saw.published ?? []) keepFirst(this.#publishedAt, each, eventNumber);
  }

  #addCommitment(kind: SecretKind, commitment: string | null | undefined): void {
    if (!commitment) return;
    this.#lastSeen = { ...this.#lastSeen, [kind]: commitment };
    keepFirst(this.#seenAfter[kind], commitment, this.#rollsSeen);
  }

  /** Takes the next roll, and says what is wrong with it, or else why it is unproved. */
  add(roll: LoggedRoll, kind: SecretKind, background: Background): Finding {
    const { sequence, commitment, logHash = '', seatId, rolledById } = roll;
    const ownSeatId = this.evidence.journal?.seatId;
    const isOwn = (rolledById ?? seatId) === ownSeatId;
    this.#hasOwnRoll ||= isOwn;
    const own = isOwn ? this.#requests!.match(roll, kind, background) : undefined;
    this.#madeAfter = Math.max(this.#madeAfter, own?.sentAt ?? -1);

    const hashesSeen = this.#logHashesSeen.get(sequence) ?? [];
    this.#sharesRoll ||= isOwn || seatId === ownSeatId || hashesSeen.includes(logHash);
    if (this.#awaited.delete(logHash) || hashesSeen.length > 0) this.#pinnedThrough = sequence;
    if (hashesSeen.some((seen) => seen !== logHash)) {
      return {
        problem: 'its logHash is not the one that you saw, so it or an earlier roll was changed',
      };
    }
    if ((this.#publishedAt.get(commitment) ?? Infinity) < this.#madeAfter) {
      return {
        problem: 'it was made after you saw its secret published, so anyone could foresee it',
      };
    }
    // A server that could use either of its two secrets could choose between two results.
    const otherKind = kind === 'hidden' ? 'open' : 'hidden';
    if (this.#seenAfter[otherKind].has(commitment)) {
      return { problem: `it came from the secret that you saw for ${otherKind} rolls` };
    }

    if (own) return own;
    const wasSeenInTime =
      (this.#seenAfter[kind].get(commitment) ?? Infinity) < sequence ||
      this.#unlabelled.has(commitment);
    if (!wasSeenInTime) return { doubt: 'unseenCommitment' };
    return this.#requests?.hasKeyOf(roll) ? { doubt: 'otherSeat' } : {};
  }

  hasSeen(commitment: string): boolean {
    const { open, hidden } = this.#seenAfter;
    return [open, hidden, this.#unlabelled].some((seen) => seen.has(commitment));
  }

  /** After the last roll. Throws a DiceError if the journal is another table's. */
  finish({ table, secrets, rollCount }: LogHead, history: History) {
    const used = new Set([...history.commitments, ...secrets.map((each) => each.commitment)]);
    const commitments = new Set([...used, table?.commitment, table?.hiddenCommitment]);
    this.#assertSameTable(table?.id, commitments);
    this.#requests?.finish(this.findings);
    if (this.#logHashesSeen.has(0))
      this.findings.report(null, 'you saw a logHash when it had no rolls');
    if (rollCount < this.#rollsSeen) {
      const message = `the log ends before it, though you saw roll ${this.#rollsSeen}: the end was cut off, unless the log was exported before that`;
      this.findings.report(rollCount + 1, message);
    }

    const takenForCommitments: string[] = [];
    for (const hash of this.#awaited) {
      const isUnlabelled = this.#unlabelled.has(hash);
      if (isUnlabelled && commitments.has(hash)) takenForCommitments.push(hash);
      else this.findings.report(null, whyMissing(hash, isUnlabelled, history.logHash !== null));
    }
    const hasCommitment = Object.keys(this.#lastSeen).length + takenForCommitments.length > 0;
    const isTimingChecked = hasCommitment || this.#requests !== undefined;
    const { seatId = '' } = this.evidence.journal ?? {};
    const mayBeSeat = this.#hasOwnRoll || (UUID.test(seatId) && seatId !== table?.id);
    return {
      isTimingChecked,
      /** Only the whole log shows whether a hash was a commitment, and whether a key was just copied. */
      stands: ({ kind }: Doubt) => (kind === 'otherSeat' ? !mayBeSeat : isTimingChecked),
      pinnedThrough: this.#pinnedThrough,
      assumedCommitments: takenForCommitments.filter((hash) => !used.has(hash)),
    };
  }

  #assertSameTable(tableId: string | undefined, commitments: Set<unknown>): void {
    const { journal } = this.evidence;
    if (journal?.tableId && tableId) return assertSameTable(journal.tableId, tableId);
    if (!journal || this.#sharesRoll) return;
    const hashes = journal.events
      .flatMap((event) => ('saw' in event ? Object.values(event.saw).flat() : []))
      .filter((value) => typeof value === 'string');
    if (hashes.length === 0 || hashes.some((hash) => commitments.has(hash))) return;
    throw badInput(
      'the journal is for another table, unless all that it saw has since been replaced: they share no seat, commitment or hash',
    );
  }
}

function whyMissing(hash: string, isUnlabelled: boolean, isChained: boolean): string {
  const reason = isChained
    ? "it was changed or cut short, was exported before that roll, or is another table's"
    : 'none of its rolls is chained';
  const advice = isUnlabelled
    ? ' (if that is a commitment, put commitment= or hiddenCommitment= before it)'
    : '';
  return `it lacks the expected hash ${hash}: ${reason}${advice}`;
}
