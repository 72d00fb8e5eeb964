// What a player brings to hold a log to: a journal, or single hashes. docs/formats.md specifies the
// journal, which other programs write too.
import { badInput } from '../errors';
import {
  anyObject,
  hex,
  integer,
  integerFrom,
  list,
  object,
  oneOf,
  optional,
  readAs,
  type Shape,
  text,
  type Written,
} from './shape';

export const JOURNAL_FORMAT = 'graphql-dice-journal';

const OPTIONS = ['note', 'hidden', 'forSeatId'];

/** The mutations that roll, with their arguments other than `idempotencyKey`. */
export const ARGUMENTS = {
  rollNotation: ['notation', 'dialect', 'attributes', ...OPTIONS],
  rollBlind: ['notation', 'dialect', 'attributes', 'note'],
  rollDie: ['id', ...OPTIONS],
  rollDice: ['ids', ...OPTIONS],
  rollDiceRoller: ['id', 'holdDieNumbers', ...OPTIONS],
  drawFromBag: ['id', 'count', ...OPTIONS],
  reroll: ['sequence', 'dieNumbers', 'note'],
};

export type RollingMutation = keyof typeof ARGUMENTS;

type Weights = readonly number[] | null;

/** What decides a roll and is not in its request, as the player last saw it. */
export interface Expectations {
  /** For `rollDice`, it may have an entry for each die. */
  probabilities?: Weights | readonly Weights[];
  fill?: string | null;
}

const weights = optional(list(integer));
const probabilities: Shape<Expectations['probabilities']> = (json) =>
  Array.isArray(json) && typeof json[0] === 'object' ? list(weights)(json) : weights(json);

/** The table as one answer showed it. */
export const sighting = object({
  rollCount: integerFrom(0),
  logHash: optional(hex),
  commitment: optional(hex),
  hiddenCommitment: optional(hex),
  /** The commitments of secrets that were public by then. */
  published: optional<readonly string[]>(list(hex)),
});

export const sentRequest = object({
  mutation: oneOf(Object.keys(ARGUMENTS) as RollingMutation[]),
  /** They are not checked, since a request that the server refused belongs in a journal too. */
  arguments: anyObject,
  expects: optional<Expectations>(object({ probabilities, fill: optional(hex) })),
});

const eitherEvent = object({ saw: optional(sighting), sent: optional(sentRequest) });

const journal = object({
  format: oneOf([JOURNAL_FORMAT]),
  version: oneOf([1], 'expected the number 1; a later one needs a newer graphql-dice'),
  seatId: text,
  tableId: optional(text),
  events: list((json): JournalEvent => {
    const { saw, sent } = eitherEvent(json);
    if (!saw === !sent) throw badInput('expected either saw or sent');
    return saw ? { saw } : { sent: sent! };
  }),
});

export type Sighting = Written<typeof sighting>;
export type SentRequest = Written<typeof sentRequest>;
export type JournalEvent = { saw: Sighting } | { sent: SentRequest };
/** A journal as its file has it. */
export type SavedJournal = Written<typeof journal>;

/** Throws a DiceError when `json` is malformed. */
export const readJournal = (json: unknown) => readAs("a seat's journal", journal, json);

export function assertSameTable(ofJournal: string, other: string): void {
  if (ofJournal === other) return;
  throw badInput(`the journal is for another table: ${ofJournal}, not ${other}`);
}

const LABELS = ['logHash', 'commitment', 'hiddenCommitment'] as const;

/**
 * Reads `HASH` or `LABEL=HASH` as people paste it: in any case, and perhaps quoted or wrapped. The label
 * is the field of the API that it was seen in. Without one, it is whatever the log has it as.
 */
function readExpectedHash(given: unknown) {
  const text = typeof given === 'string' ? given.replace(/[\s"']/g, '').toLowerCase() : '';
  const [, name, hash] = /^(?:([a-z]+)[=:])?([0-9a-f]{64}),?$/.exec(text) ?? [];
  const label = LABELS.find((known) => known.toLowerCase() === name);
  if (hash && (label || !name)) return { hash, label };
  throw badInput(
    'expect takes a whole hash, which is 64 hex digits, alone or after logHash=, commitment= or hiddenCommitment=',
    { argument: 'expect' },
  );
}

export const readEvidence = (given: { journal?: unknown; expect?: unknown }) => ({
  journal: given.journal === undefined ? undefined : readJournal(given.journal),
  expected: given.expect === undefined ? [] : [given.expect].flat().map(readExpectedHash),
});

export type Evidence = ReturnType<typeof readEvidence>;
