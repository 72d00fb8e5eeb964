// What a player brings to hold a log to: a journal, or single hashes. docs/formats.md specifies the
// journal, which other programs write too.
import { badInput } from '../errors';
import {
  anyObject,
  hex,
  integer,
  integerFrom,
  list,
  nullable,
  object,
  oneOf,
  optional,
  readAs,
  type Shape,
  ShapeError,
  text,
} from './shape';

export const JOURNAL_FORMAT = 'graphql-dice-journal';

const MUTATIONS = [
  'rollNotation',
  'rollBlind',
  'rollDie',
  'rollDice',
  'rollDiceRoller',
  'drawFromBag',
  'reroll',
] as const;

export type RollingMutation = (typeof MUTATIONS)[number];

/** The table as one answer showed it. */
export interface Sighting {
  rollCount: number;
  logHash?: string | null;
  commitment?: string | null;
  hiddenCommitment?: string | null;
  /** The commitments of secrets that were public by then. */
  published?: readonly string[] | null;
}

type Weights = readonly number[] | null;

/** What decides a roll and is not in its request, as the player last saw it. */
export interface Expectations {
  /** For `rollDice`, it may have an entry for each die. */
  probabilities?: Weights | readonly Weights[];
  fill?: string | null;
}

export interface SentRequest {
  mutation: RollingMutation;
  /** They are not checked, since a request that the server refused belongs in a journal too. */
  arguments: Record<string, unknown>;
  expects?: Expectations | null;
}

export type JournalEvent = { saw: Sighting } | { sent: SentRequest };

/** A journal as its file has it. */
export interface SavedJournal {
  format: typeof JOURNAL_FORMAT;
  version: 1;
  seatId: string;
  tableId?: string | null;
  events: JournalEvent[];
}

const weights = nullable(list(integer));
const probabilities: Shape<Expectations['probabilities']> = (json) =>
  Array.isArray(json) && typeof json[0] === 'object' ? list(weights)(json) : weights(json);

export const sighting: Shape<Sighting> = object({
  rollCount: integerFrom(0),
  logHash: optional(hex),
  commitment: optional(hex),
  hiddenCommitment: optional(hex),
  published: optional(list(hex)),
});

export const sentRequest: Shape<SentRequest> = object({
  mutation: oneOf([...MUTATIONS]),
  arguments: anyObject,
  expects: optional(object({ probabilities: optional(probabilities), fill: optional(hex) })),
});

const eitherEvent = object({ saw: optional(sighting), sent: optional(sentRequest) });

const journal: Shape<SavedJournal> = object({
  format: oneOf([JOURNAL_FORMAT]),
  version: oneOf([1], 'expected the number 1; a later one needs a newer graphql-dice'),
  seatId: text,
  tableId: optional(text),
  events: list((json) => {
    const { saw, sent } = eitherEvent(json);
    if (!saw === !sent) throw new ShapeError('expected either saw or sent');
    return saw ? { saw } : { sent: sent! };
  }),
});

/** Throws a DiceError when `json` is malformed. */
export const readJournal = (json: unknown) => readAs("a seat's journal", () => journal(json));

const LABELS = ['logHash', 'commitment', 'hiddenCommitment'] as const;

export interface ExpectedHash {
  hash: string;
  /** The field of the API that it was seen in. Without one, it is whatever the log has it as. */
  label: (typeof LABELS)[number] | undefined;
}

/** Reads `HASH` or `LABEL=HASH` as people paste it: in any case, and perhaps quoted or wrapped. */
function readExpectedHash(given: unknown): ExpectedHash {
  const text = typeof given === 'string' ? given.replace(/[\s"']/g, '').toLowerCase() : '';
  const [, name, hash] = /^(?:([a-z]+)[=:])?([0-9a-f]{64}),?$/.exec(text) ?? [];
  const label = LABELS.find((known) => known.toLowerCase() === name);
  if (hash && (label || !name)) return { hash, label };
  throw badInput(
    'expect takes a whole hash, which is 64 hex digits, alone or after logHash=, commitment= or hiddenCommitment=',
    { argument: 'expect' },
  );
}

export interface Evidence {
  journal?: SavedJournal;
  expected: ExpectedHash[];
}

export const readEvidence = (given: { journal?: unknown; expect?: unknown }): Evidence => ({
  journal: given.journal === undefined ? undefined : readJournal(given.journal),
  expected: given.expect === undefined ? [] : [given.expect].flat().map(readExpectedHash),
});
