// Reads an exported log, of any format, into the one form that the checks work on.
import { BAG_LIMITS } from '../bag';
import type { DrawPlace } from '../random/derivation';
import type { Fill, SealedContent, Visibility } from './chain';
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
  ShapeError,
  text,
  time,
} from './shape';

export const LOG_FORMAT = 'graphql-dice-log';
export const LOG_VERSION = 4;

export interface PublishedSecret {
  commitment: string;
  secret: string;
}

export interface LoggedFill extends Fill {
  hash: string;
}

export interface NamedSeat {
  id: string;
  name: string;
}

/** All of a log but its rolls. */
export interface LogHead {
  version: 1 | 2 | 3 | 4;
  /** Null in format 1, which has no chain. */
  tableId: string | null;
  /** The table's two commitments at the time of the export. Formats 1 and 2 lack them. */
  presentCommitments: string[];
  rollCount: number;
  secrets: PublishedSecret[];
  fills: LoggedFill[];
}

/** What ties a roll into the chain. */
interface Link {
  id: string;
  createdAt: string;
  seal: string;
  logHash: string;
}

/** It has no link if it is from before the chain. */
export interface LoggedRoll extends Partial<Link> {
  sequence: number;
  seatId: string;
  rolledById: string | null;
  /** Those two seats, with their names. */
  seats: [own: NamedSeat] | [own: NamedSeat, rolledBy: NamedSeat];
  sourceId: string | null;
  groupId: string | null;
  draw: DrawPlace | null;
  visibility: Visibility;
  commitment: string;
  /** Null when the log withholds it. `version` is the derivation's. */
  content: (SealedContent & { version: number }) | null;
  /** Format 1 has no list of secrets, and shows a published one on each of its rolls. */
  secret: string | null;
}

export type VisibleRoll = LoggedRoll & { content: NonNullable<LoggedRoll['content']> };

export const isChained = (roll: LoggedRoll): roll is LoggedRoll & Link =>
  roll.logHash !== undefined;

export const isVisible = (roll: LoggedRoll): roll is VisibleRoll => roll.content !== null;

const headOfFormat1 = object({
  format: oneOf([LOG_FORMAT]),
  version: oneOf(
    [1, 2, 3, 4],
    'expected the number 1, 2, 3 or 4; a later one needs a newer graphql-dice',
  ),
  rollCount: integer,
  // Read one by one, so that a malformed roll is named like any other wrong one.
  rolls: anyList,
});

const addedInFormat2 = object({
  table: object({ id: text }),
  secrets: list(object({ commitment: hex, secret: hex })),
});

const addedInFormat3 = object({
  table: object({ commitment: hex, hiddenCommitment: hex }),
  fills: list(
    object({
      hash: hex,
      bagId: text,
      number: integerFrom(1),
      refillsWhenEmpty: boolean,
      items: list(
        object({
          name: text,
          count: integerFrom(0, BAG_LIMITS.items),
          value: integerFrom(-BAG_LIMITS.value, BAG_LIMITS.value),
        }),
      ),
    }),
  ),
});

const addedInFormat4 = object({ fills: list(object({ keptOut: list(integerFrom(1)) })) });

/** Throws a DiceError when `json` is not a log at all. */
export const readLog = (json: unknown): { head: LogHead; rolls: unknown[] } =>
  readAs("a table's log", () => {
    const { version, rollCount, rolls } = headOfFormat1(json);
    const second = version >= 2 ? addedInFormat2(json) : undefined;
    const third = version >= 3 ? addedInFormat3(json) : undefined;
    const fourth = version >= 4 ? addedInFormat4(json) : undefined;
    const head = {
      version,
      rollCount,
      tableId: second?.table.id ?? null,
      secrets: second?.secrets ?? [],
      presentCommitments: third ? [third.table.commitment, third.table.hiddenCommitment] : [],
      fills: third?.fills.map((fill, at) => ({ ...fill, keptOut: [], ...fourth?.fills[at] })) ?? [],
    };
    return { head, rolls };
  });

const seat = object({ id: text, name: text });
const visibility = oneOf(['OPEN', 'HIDDEN', 'BLIND']);

// A field that an earlier format lacks is optional. Its hashes fail if a roll that had it drops it.
const entry = object({
  sequence: integer,
  seat,
  sourceId: nullable(text),
  rolledBy: optional(seat),
  draw: optional(
    object({
      fill: hex,
      drawnBefore: integerFrom(0),
      count: integerFrom(1, BAG_LIMITS.itemsInDraw),
    }),
  ),
});

const contentFields = {
  notation: text,
  probabilities: nullable(list(integer)),
  note: nullable(text),
  total: integer,
  breakdown: text,
  rerollOf: optional(integer),
  dice: list(
    object({
      term: integer,
      sides: integer,
      face: integer,
      value: integer,
      faceName: optional(text),
      isKept: boolean,
      isRerolled: boolean,
      isExploded: boolean,
      isHeld: boolean,
      isSuccess: boolean,
      isFailure: boolean,
    }),
  ),
  proof: object({
    version: oneOf([1, 2], 'this release does not know that derivation'),
    nonceKind: oneOf(['KEY', 'SEQUENCE']),
    nonce: text,
    salt: optional(hex),
  }),
};
const content = object(contentFields);
const CONTENT_KEYS = Object.keys(contentFields);

function readContent(json: unknown): VisibleRoll['content'] {
  const fields = content(json);
  return Object.assign(fields, fields.proof);
}

function readEntry(json: unknown) {
  const { sequence, seat, sourceId, rolledBy, draw } = entry(json);
  const seats: LoggedRoll['seats'] = rolledBy ? [seat, rolledBy] : [seat];
  return { sequence, seatId: seat.id, rolledById: rolledBy?.id ?? null, seats, sourceId, draw };
}

const proofOfFormat1 = object({ proof: object({ commitment: hex, secret: nullable(hex) }) });

const readRollOfFormat1 = (json: unknown): LoggedRoll => ({
  ...readEntry(json),
  groupId: null,
  visibility: 'OPEN',
  content: readContent(json),
  ...proofOfFormat1(json).proof,
});

const chainedEntry = object({ groupId: nullable(text), visibility, commitment: hex });
const link = object({ id: text, createdAt: time, seal: hex, logHash: hex });

/** Reads what every seat may see of a roll. */
export function readChainedEntry(json: unknown): LoggedRoll {
  const given = anyObject(json);
  const roll = Object.assign(readEntry(given), chainedEntry(given), {
    content: null,
    secret: null,
  });
  return given.seal === null && given.logHash === null ? roll : Object.assign(roll, link(given));
}

function readChainedRoll(json: unknown): LoggedRoll {
  const roll = readChainedEntry(json);
  // Content is whole or absent: a total beside a withheld roll would pass unchecked.
  if (CONTENT_KEYS.some((key) => key in (json as object))) roll.content = readContent(json);
  return roll;
}

/** Throws a ShapeError when the roll is malformed. */
export const readRoll = (json: unknown, { version }: LogHead): LoggedRoll =>
  version === 1 ? readRollOfFormat1(json) : readChainedRoll(json);

const loneRoll = object({
  visibility: optional(visibility),
  commitment: optional(hex),
  seal: optional(hex),
  proof: object({ commitment: optional(hex), secret: optional(hex) }),
});

/** Reads one roll from an export of any format, or from the API. Throws a DiceError if it cannot. */
export const readLoneRoll = (json: unknown): { roll: VisibleRoll; seal: string | null } =>
  readAs('a whole roll of a table', () => {
    const [entry, content] = [readEntry(json), readContent(json)];
    const { visibility, seal, proof, ...given } = loneRoll(json);
    const commitment = given.commitment ?? proof.commitment;
    if (commitment === null) throw new ShapeError('it has no commitment');
    const roll = {
      ...entry,
      groupId: null,
      visibility: visibility ?? (content.salt === null ? 'OPEN' : 'HIDDEN'),
      commitment,
      content,
      secret: proof.secret,
    };
    return { roll, seal };
  });
