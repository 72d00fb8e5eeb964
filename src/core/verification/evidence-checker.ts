// Holds a log to what a player saw and sent. docs/formats.md lists the findings.
import { badInput } from '../errors';
import type { Evidence, Sighting } from './evidence';
import type { Findings } from './findings';
import type { Reroll } from './held-dice';
import { keepFirst } from './keep-first';
import type { LoggedRoll, LogHead } from './log-format';
import { type LastSeen, Requests } from './requests';
import type { CommitmentRun, Doubt } from './verification';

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
};

export class EvidenceChecker {
  /** By kind and commitment: how many rolls had been seen when it was first seen. */
  readonly #seenAfter = { open: new Map<string, number>(), hidden: new Map<string, number>() };
  readonly #lastSeen: LastSeen = {};
  /** Expected hashes without a label, which may be commitments of either kind. */
  readonly #unlabelled = new Set<string>();
  /** The event at which each secret was first seen published, by commitment. */
  readonly #publishedAt = new Map<string, number>();
  readonly #sightings: Sighting[] = [];
  /** Where the log has each `logHash` that was seen or expected, so far. */
  readonly #sequenceOfHash = new Map<string, number | undefined>();
  readonly #requests: Requests | undefined;
  #rollsSeen = 0;
  /** The latest event that an own roll so far was sent at. The rolls from there on were made after it. */
  #madeAfter = -1;
  #hasSeat = false;

  constructor(private readonly evidence: Evidence) {
    // Expected hashes count as seen before all else.
    for (const { hash, label } of evidence.expected) {
      if (!label) this.#unlabelled.add(hash);
      if (!label || label === 'logHash') this.#sequenceOfHash.set(hash, undefined);
      else this.#addCommitment(label === 'commitment' ? 'open' : 'hidden', hash);
    }
    const { journal } = evidence;
    this.#requests = journal && new Requests(journal.seatId);
    journal?.events.forEach((event, number) => {
      if ('saw' in event) this.#addSighting(event.saw, number);
      else this.#requests!.addSent(event.sent, number, { ...this.#lastSeen });
    });
  }

  #addSighting(saw: Sighting, eventNumber: number): void {
    this.#sightings.push(saw);
    // A slow answer has an old count, but came no sooner than the rolls that were seen before it.
    this.#rollsSeen = Math.max(this.#rollsSeen, saw.rollCount);
    this.#addCommitment('open', saw.commitment);
    this.#addCommitment('hidden', saw.hiddenCommitment);
    if (saw.logHash) this.#sequenceOfHash.set(saw.logHash, undefined);
    for (const each of saw.published ?? []) keepFirst(this.#publishedAt, each, eventNumber);
  }

  #addCommitment(kind: keyof LastSeen, commitment: string | null | undefined): void {
    if (!commitment) return;
    this.#lastSeen[kind] = commitment;
    keepFirst(this.#seenAfter[kind], commitment, this.#rollsSeen);
  }

  /** Takes the next roll, and says what is wrong with it, or else why it is unproved. */
  add(
    roll: LoggedRoll,
    isFromHiddenSecret: boolean,
    reroll: Reroll | undefined,
  ): { problem?: string; doubt?: Doubt['kind'] } {
    const { sequence, commitment, logHash, seatId, rolledById } = roll;
    if (logHash && this.#sequenceOfHash.has(logHash)) this.#sequenceOfHash.set(logHash, sequence);
    const ownSeatId = this.evidence.journal?.seatId;
    this.#hasSeat ||= seatId === ownSeatId || rolledById === ownSeatId;
    const isOwn = (rolledById ?? seatId) === ownSeatId;
    const kind = isFromHiddenSecret ? 'hidden' : 'open';
    const own = isOwn ? this.#requests!.match(roll, kind, reroll) : undefined;
    if (own?.problem) return own;
    this.#madeAfter = Math.max(this.#madeAfter, own?.sentAt ?? -1);

    if ((this.#publishedAt.get(commitment) ?? Infinity) < this.#madeAfter) {
      return {
        problem: 'it was made after you saw its secret published, so anyone could foresee it',
      };
    }
    // A server that could use either of its two secrets could choose between two results.
    const otherKind = isFromHiddenSecret ? 'open' : 'hidden';
    if (this.#seenAfter[otherKind].has(commitment)) {
      return { problem: `it came from the secret that you saw for ${otherKind} rolls` };
    }

    if (own) return own;
    const wasSeenInTime =
      (this.#seenAfter[kind].get(commitment) ?? Infinity) < sequence ||
      this.#unlabelled.has(commitment);
    return wasSeenInTime ? {} : { doubt: 'unseenCommitment' };
  }

  hasSeen(commitment: string): boolean {
    const { open, hidden } = this.#seenAfter;
    return [open, hidden, this.#unlabelled].some((seen) => seen.has(commitment));
  }

  /** After the last roll. Throws a DiceError if the journal is another table's. */
  finish(head: LogHead, runs: readonly CommitmentRun[], isChained: boolean, findings: Findings) {
    const used = new Set([...runs, ...head.secrets].map(({ commitment }) => commitment));
    const commitments = new Set([...used, head.table?.commitment, head.table?.hiddenCommitment]);
    this.#assertSameTable(head.table?.id, commitments);
    this.#requests?.finish(findings);

    const assumed = new Set<string>();
    let isTimingChecked = this.#requests !== undefined || Object.keys(this.#lastSeen).length > 0;
    let pinnedThrough = 0;
    for (const { hash, label = 'logHash' } of this.evidence.expected) {
      if (label !== 'logHash') continue;
      const sequence = this.#sequenceOfHash.get(hash);
      if (sequence !== undefined) pinnedThrough = Math.max(pinnedThrough, sequence);
      else if (this.#unlabelled.has(hash) && commitments.has(hash)) {
        isTimingChecked = true;
        if (!used.has(hash)) assumed.add(hash);
      } else findings.report(null, whyMissing(hash, this.#unlabelled.has(hash), isChained));
    }

    const changed = new Set<number>();
    for (const { logHash, rollCount } of this.#sightings) {
      if (!logHash || rollCount > head.rollCount) continue;
      if (this.#sequenceOfHash.get(logHash) !== rollCount) changed.add(rollCount);
      pinnedThrough = Math.max(pinnedThrough, rollCount);
    }
    const ifChanged =
      'its logHash is not the one that you saw, so it or an earlier roll was changed';
    for (const sequence of [...changed].sort((a, b) => a - b)) findings.report(sequence, ifChanged);
    if (head.rollCount < this.#rollsSeen) {
      const message = `the log ends before it, though you saw roll ${this.#rollsSeen}: the end was cut off, unless the log was exported before that`;
      findings.report(head.rollCount + 1, message);
    }
    return { isTimingChecked, pinnedThrough, assumedCommitments: [...assumed] };
  }

  #assertSameTable(tableId: string | undefined, commitments: Set<unknown>): void {
    const { journal } = this.evidence;
    if (journal?.tableId && tableId) {
      if (journal.tableId === tableId) return;
      throw badInput(`the journal is for another table: ${journal.tableId}, not ${tableId}`);
    }
    const hashes = this.#sightings.flatMap((saw) =>
      [saw.logHash, saw.commitment, saw.hiddenCommitment].filter((hash) => hash != null),
    );
    const isInLog = (hash: string) => commitments.has(hash) || this.#sequenceOfHash.get(hash);
    if (this.#hasSeat || hashes.length === 0 || hashes.some(isInLog)) return;
    throw badInput(
      'the journal is for another table, unless this whole log was replaced: they share no seat, commitment or hash',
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
