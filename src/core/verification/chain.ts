// The hashes that chain a table's log. docs/formats.md is the specification: logs in
// players' hands depend on every byte.
import { sha256Hex } from '#crypto';
import type { BagContents } from '../bag';
import type { DieResult } from '../notation';
import { addedFieldsOf, type Additions, type NonceKind, versionOf } from '../random/derivation';
import { hashFields } from '../random/fields';

/** How a roll was made: for all to see, for its seat and the hosts, or for the hosts alone. */
export type Visibility = 'OPEN' | 'HIDDEN' | 'BLIND';

/** A label follows from the notation. Repeated for every die, it could make a roll too large to export. */
export type LoggedDie = Omit<DieResult, 'label'>;

/** What a hidden roll withholds. */
export interface SealedContent {
  notation: string;
  probabilities: readonly number[] | null;
  note: string | null;
  total: number;
  breakdown: string;
  dice: readonly LoggedDie[];
  /** The sequence of the roll that this one rerolled. */
  rerollOf: number | null;
  nonceKind: NonceKind;
  nonce: string;
  /** 32 random bytes in hex, so that a hidden roll cannot be guessed from its seal. Null if open. */
  salt: string | null;
}

/** What every seat sees of a roll, hidden or not. */
export interface ChainedEntry extends Additions {
  id: string;
  /** As `Date.toISOString` writes it. */
  createdAt: string;
  sequence: number;
  seatId: string;
  sourceId: string | null;
  groupId: string | null;
  visibility: Visibility;
  commitment: string;
  seal: string;
}

/** One filling of a bag. It never changes: `refillBag` makes another. */
export interface Fill extends BagContents {
  bagId: string;
  /** 1 for a new bag, and one more for each `refillBag`. */
  number: number;
  /** The numbers of the draws whose items stayed out of it, ascending. */
  keptOut: readonly number[];
}

const flagsOf = (die: LoggedDie) =>
  (die.isKept ? 'K' : '') +
  (die.isRerolled ? 'R' : '') +
  (die.isExploded ? 'E' : '') +
  (die.isHeld ? 'H' : '') +
  (die.isSuccess ? 'S' : '') +
  (die.isFailure ? 'F' : '');

/** The SHA-256 of a roll's content, in hex. */
export function sealOf(content: SealedContent): string {
  const fields = [
    'seal 1',
    content.salt,
    content.nonceKind,
    content.nonce,
    content.rerollOf?.toString() ?? null,
    content.notation,
    content.probabilities?.join() ?? null,
    content.note,
    String(content.total),
    content.breakdown,
  ];
  for (const die of content.dice) {
    const numbersAndFlags = `${die.term},${die.sides},${die.face},${die.value},${flagsOf(die)}`;
    fields.push(numbersAndFlags, die.faceName);
  }
  return hashFields(fields, sha256Hex);
}

/** The hash of a log up to and including `entry`, in hex. `previous` is null at the chain's start. */
export function logHashOf(previous: string | null, tableId: string, entry: ChainedEntry): string {
  const fields = [
    `log ${versionOf(entry)}`,
    previous,
    tableId,
    entry.id,
    entry.createdAt,
    String(entry.sequence),
    entry.seatId,
    entry.sourceId,
    entry.groupId,
    entry.visibility,
    entry.commitment,
    entry.seal,
    ...addedFieldsOf(entry),
  ];
  return hashFields(fields, sha256Hex);
}

/** The name by which a draw refers to its fill, in hex. */
export function hashOfFill({ bagId, number, refillsWhenEmpty, keptOut, items }: Fill): string {
  const fields =
    keptOut.length === 0
      ? ['fill 1', bagId, String(number), String(refillsWhenEmpty)]
      : ['fill 2', bagId, String(number), String(refillsWhenEmpty), keptOut.join()];
  for (const { name, count, value } of items) fields.push(name, String(count), String(value));
  return hashFields(fields, sha256Hex);
}
