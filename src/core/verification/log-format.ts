// Reads an exported log, of any format, into the one form that the checks work on.
import { BAG_LIMITS } from '../bag';
import { badInput } from '../errors';
import type { SealedContent } from './chain';
import {
  anyList,
  anyObject,
  boolean,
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
  text,
  time,
} from './shape';

export const LOG_FORMAT = 'graphql-dice-log';
export const LOG_VERSION = 4;

const headOfAnyFormat = object({
  format: oneOf([LOG_FORMAT]),
  version: oneOf(
    [1, 2, 3, 4],
    'expected the number 1, 2, 3 or 4; a later one needs a newer graphql-dice',
  ),
  rollCount: integer,
  // Read one by one, so that a malformed roll is named like any other wrong one.
  rolls: anyList,
});

const item = object({
  name: text,
  count: integerFrom(0, BAG_LIMITS.items),
  value: integerFrom(-BAG_LIMITS.value, BAG_LIMITS.value),
});

function restOfHead(version: number) {
  /** A field that came with format `first`, and what stands for it in earlier ones. */
  const since = <Value>(first: number, shape: Shape<Value>, before: Value): Shape<Value> =>
    version >= first ? shape : () => before;

  const commitment = since(3, hex, null);
  const fill = object({
    hash: hex,
    bagId: text,
    number: integerFrom(1),
    refillsWhenEmpty: boolean,
    items: list(item),
    keptOut: since(4, list(integerFrom(1)), []),
  });
  return object({
    table: since(2, object({ id: text, commitment, hiddenCommitment: commitment }), null),
    secrets: since(2, list(object({ commitment: hex, secret: hex })), []),
    fills: since(3, list(fill), []),
  });
}

/** Leaves the rolls to `readRoll`. Throws a DiceError when `json` is not a log at all. */
export function readLog(json: unknown) {
  const head = readAs("a table's log", headOfAnyFormat, json);
  return { ...head, ...readAs("a table's log", restOfHead(head.version), json) };
}

export type LogHead = Omit<ReturnType<typeof readLog>, 'rolls'>;
export type LoggedFill = LogHead['fills'][number];

const seat = object({ id: text, name: text });
const visibility = oneOf(['OPEN', 'HIDDEN', 'BLIND']);

// A field that an earlier format lacks is optional. Its hashes fail if a roll that had it drops it.
const entry = object({
  sequence: integer,
  seat,
  sourceId: nullable(text),
  groupId: nullable(text),
  visibility,
  commitment: hex,
  rolledBy: optional(seat),
  draw: optional(
    object({
      fill: hex,
      drawnBefore: integerFrom(0),
      count: integerFrom(1, BAG_LIMITS.itemsInDraw),
    }),
  ),
});

const dieFields = {
  term: integer,
  sides: integer,
  face: integer,
  value: integer,
  isKept: boolean,
  isRerolled: boolean,
  isExploded: boolean,
  isHeld: boolean,
  isSuccess: boolean,
  isFailure: boolean,
};
/** All but `faceName`. */
export const DIE_FIELDS = Object.keys(dieFields) as (keyof typeof dieFields)[];

const contentFields = {
  notation: text,
  probabilities: nullable(list(integer)),
  note: nullable(text),
  total: integer,
  breakdown: text,
  rerollOf: optional(integer),
  dice: list(object({ ...dieFields, faceName: optional(text) })),
  proof: object({
    version: oneOf([1, 2], 'this release does not know that derivation'),
    nonceKind: oneOf(['KEY', 'SEQUENCE']),
    nonce: text,
    salt: optional(hex),
  }),
};
const content = object(contentFields);
const CONTENT_KEYS = Object.keys(contentFields);

/** What ties a roll into the chain. A roll from before the chain has none. */
const link = object({ id: text, createdAt: time, seal: hex, logHash: hex });

export type Entry = ReturnType<typeof entry>;
export type Content = ReturnType<typeof content>;
type Link = ReturnType<typeof link>;

export interface LoggedRoll extends Entry, Partial<Link> {
  seatId: string;
  rolledById: string | null;
  /** Null when the log withholds it. `version` is the derivation's. */
  content: (SealedContent & { version: number }) | null;
  /** Format 1 has no list of secrets, and shows a published one on each of its rolls. */
  secret: string | null;
}

/** Which of a table's two secrets a roll comes from. */
export type SecretKind = 'open' | 'hidden';

export type VisibleRoll = LoggedRoll & { content: NonNullable<LoggedRoll['content']> };

export const isChained = (roll: LoggedRoll): roll is LoggedRoll & Link =>
  roll.logHash !== undefined;

export const isVisible = (roll: LoggedRoll): roll is VisibleRoll => roll.content !== null;

function readContent(json: unknown): VisibleRoll['content'] {
  const fields = content(json);
  return Object.assign(fields, fields.proof);
}

/** Reads what every seat may see of a roll. */
export function readEntry(json: unknown): LoggedRoll {
  const fields = entry(json);
  const [seatId, rolledById] = [fields.seat.id, fields.rolledBy?.id ?? null];
  const roll = Object.assign(fields, { seatId, rolledById, content: null, secret: null });
  const { seal, logHash } = anyObject(json);
  return seal === null && logHash === null ? roll : Object.assign(roll, link(json));
}

/** Throws a DiceError when the roll is malformed. */
export function readRoll(json: unknown, { version }: LogHead): LoggedRoll {
  if (version === 1) return readLoneRoll(json);
  const roll = readEntry(json);
  // Content is whole or absent: a total beside a withheld roll would pass unchecked.
  if (CONTENT_KEYS.some((key) => key in (json as object))) roll.content = readContent(json);
  return roll;
}

const loneRoll = object({
  visibility: optional(visibility),
  commitment: optional(hex),
  seal: optional(hex),
  proof: object({ commitment: optional(hex), secret: optional(hex) }),
});

/** Reads a whole roll apart from any chain: one of format 1, or one for `verifyRoll`. */
export function readLoneRoll(json: unknown): VisibleRoll {
  const content = readContent(json);
  const { seal, proof, ...given } = loneRoll(json);
  const commitment = given.commitment ?? proof.commitment;
  if (commitment === null) throw badInput('it has no commitment');
  const visibility = given.visibility ?? (content.salt === null ? 'OPEN' : 'HIDDEN');
  const unchained = { commitment, visibility, groupId: null, seal: null, logHash: null };
  const roll = readEntry({ ...anyObject(json), ...unchained });
  return Object.assign(roll, { content, seal: seal ?? undefined, secret: proof.secret });
}
