// Finds the request in a journal that each of its seat's own rolls answers.
import { DiceError } from '../errors';
import { formatNumber } from '../limits';
import { type NotationOptions, parseNotation } from '../notation';
import { ARGUMENTS, type SentRequest } from './evidence';
import type { Findings } from './findings';
import { keepFirst } from './first-seen';
import { isVisible, type LoggedRoll, type SecretKind, type VisibleRoll } from './log-format';
import { type Background, heldAsLogged } from './recompute';
import { attempt } from './shape';
import type { Doubt } from './verification';

const MAX_KEYS_SHOWN = 10;

type Terms = Record<keyof ReturnType<typeof termsOfRoll>, unknown>;

/** The last commitment of each kind that has been seen. */
export type LastSeen = Readonly<Partial<Record<SecretKind, string>>>;

/** What is wrong with a roll, or else in doubt, and for an own roll when its request was first sent. */
export type Finding = { problem?: string; doubt?: Doubt['kind']; sentAt?: number };

/** A request, or for `rollDice` the part of it that asks for one die. */
interface Request {
  key: string | null;
  terms: Terms;
  /** Where in the journal it was first sent. */
  sentAt: number;
  lastSeen: LastSeen;
  chances: string;
  hasRoll: boolean;
}

/** The own rolls of one `rollDice`, from `sequence` on. `keys` are those of their requests. */
type Group = { sequence: number; keys: Set<string>; ids: unknown[] };

const nameOf = (...parts: unknown[]) => JSON.stringify(parts);

/** GraphQL takes a single value for a list of one. */
const listOf = (value: unknown): unknown[] => [value ?? []].flat();

const numbersOf = (value: unknown) =>
  [...new Set(listOf(value).filter((each) => typeof each === 'number'))]
    .sort((a, b) => a - b)
    .join();

/** Null for text that a server must refuse. */
function canonicalOf({ notation, dialect, attributes }: SentRequest['arguments']): string | null {
  const options = { dialect, attributes: attributes && listOf(attributes) } as NotationOptions;
  const parsed = attempt(() => parseNotation(notation as string, options));
  return parsed instanceof DiceError ? null : parsed.canonical;
}

function termsOfRequest({ mutation, arguments: all }: SentRequest, seatId: string): Terms[] {
  const given = Object.fromEntries(ARGUMENTS[mutation].map((name) => [name, all[name] ?? null]));
  const visibility = mutation === 'rollBlind' ? 'BLIND' : given.hidden ? 'HIDDEN' : 'OPEN';
  const terms = {
    source: given.id ?? given.sequence ?? null,
    notation: 'notation' in given ? canonicalOf(given) : null,
    count: 'count' in given ? (given.count ?? 1) : null,
    note: given.note,
    holds: numbersOf(given.holdDieNumbers ?? given.dieNumbers),
    visibility: mutation === 'reroll' ? null : visibility,
    seat: mutation === 'reroll' ? null : (given.forSeatId ?? seatId),
  };
  if (mutation !== 'rollDice') return [terms];
  return listOf(given.ids).map((source) => ({ ...terms, source, count: 'group' }));
}

/** What a request decides of a roll, in the form in which the two are compared. */
function termsOfRoll(roll: VisibleRoll, { reroll }: Background) {
  const { sourceId, groupId, draw, visibility, content } = roll;
  const isReroll = content.rerollOf !== null;
  // A reroll is open once the roll before it has been opened, and until then is hidden as that is.
  const isInherited =
    isReroll && ['OPEN', reroll?.oldVisibility ?? visibility].includes(visibility);
  const holds = isReroll ? reroll?.dieNumbers : heldAsLogged(content).map((die) => die.dieNumber);
  return {
    source: content.rerollOf ?? sourceId,
    notation: sourceId === null && !isReroll ? content.notation : null,
    count: groupId === null ? (draw?.count ?? null) : 'group',
    note: content.note,
    /** The dice that a roller holds, or that a reroll draws again. Unknown if its original is withheld. */
    holds: holds?.join(),
    visibility: isInherited ? null : visibility,
    seat: isReroll ? null : roll.seatId,
  };
}

/** A request's fill, or else its weights for the die at `index`, as `chancesOfRoll` writes them. */
function chancesOfRequest({ mutation, expects }: SentRequest, index: number): string {
  if (mutation === 'drawFromBag') return String(expects?.fill ?? null);
  const given = expects?.probabilities;
  return String((typeof given?.[0] === 'object' ? given[index] : given) ?? null);
}

const chancesOfRoll = ({ draw, content }: VisibleRoll) =>
  String(draw?.fill ?? content.probabilities);

/** The requests of a journal. */
export class Requests {
  /** By key and terms, so that a retry is the same request. A reroll is here without its holds too. */
  readonly #all = new Map<string, Request>();
  readonly #firstWithKey = new Map<string | null, Request>();
  readonly #groupsSent = new Set<string>();
  readonly #groupsRolled = new Map<string, Group>();
  /** By `sourceId`: how many own rolls do not show which request they answer. */
  readonly #anonymousRolls = new Map<unknown, number>();

  constructor(private readonly seatId: string) {}

  addSent(sent: SentRequest, sentAt: number, lastSeen: LastSeen): void {
    const { idempotencyKey, ids } = sent.arguments;
    const key = typeof idempotencyKey === 'string' ? idempotencyKey : null;
    if (sent.mutation === 'rollDice') this.#groupsSent.add(nameOf([key], listOf(ids)));

    for (const [index, terms] of termsOfRequest(sent, this.seatId).entries()) {
      const chances = chancesOfRequest(sent, index);
      const request = { key, terms, sentAt, lastSeen, chances, hasRoll: false };
      keepFirst(this.#all, nameOf(key ?? sentAt, terms), request);
      if (sent.mutation === 'reroll') {
        keepFirst(this.#all, nameOf(key ?? sentAt, { ...terms, holds: undefined }), request);
      }
      keepFirst(this.#firstWithKey, key, request);
    }
  }

  hasKeyOf({ content }: LoggedRoll): boolean {
    return content?.nonceKind === 'KEY' && this.#firstWithKey.has(content.nonce);
  }

  /** Takes the next own roll. */
  match(roll: LoggedRoll, kind: SecretKind, background: Background): Finding {
    const { sequence, sourceId, groupId } = roll;
    const newGroup: Group = { sequence, keys: new Set(), ids: [] };
    const group = groupId === null ? null : keepFirst(this.#groupsRolled, groupId, newGroup);
    group?.ids.push(sourceId);

    if (!isVisible(roll) || roll.content.nonceKind !== 'KEY') {
      this.#anonymousRolls.set(sourceId, (this.#anonymousRolls.get(sourceId) ?? 0) + 1);
      return roll.content ? { doubt: 'noKey' } : {};
    }
    const key = roll.content.nonce;
    const terms = termsOfRoll(roll, background);
    const request = this.#all.get(nameOf(key, terms)) ?? this.#firstWithKey.get(key);
    if (!request) return { doubt: 'unsentKey' };

    request.hasRoll = true;
    const names = Object.keys(terms) as (keyof Terms)[];
    const known = names.filter((name) => terms[name] !== undefined);
    const differing = known.filter((name) => terms[name] !== request.terms[name]).join(' and ');
    if (differing)
      return { problem: `it has your key, but not the ${differing} that you sent with it` };

    group?.keys.add(key);
    const { sentAt, lastSeen, chances } = request;
    if (lastSeen[kind] !== roll.commitment) return { sentAt, doubt: 'otherCommitment' };
    return chances === chancesOfRoll(roll) ? { sentAt } : { sentAt, doubt: 'unexpectedChances' };
  }

  /** After the last roll. */
  finish(findings: Findings): void {
    // A server that could leave out a die, or mix two requests, could leave out the worst.
    for (const { sequence, keys, ids } of this.#groupsRolled.values()) {
      if (keys.size === 0 || this.#groupsSent.has(nameOf([...keys], ids))) continue;
      findings.report(sequence, 'its group does not have the dice that you sent with its key');
    }

    const keys = new Set<string>();
    for (const { key, terms, sentAt, hasRoll } of new Set(this.#all.values())) {
      if (hasRoll) continue;
      // A reroll has its original's number as its source, and no `sourceId`.
      const sourceId = terms.visibility === null ? null : terms.source;
      const mayBeAnonymous = key === null || terms.visibility !== 'OPEN';
      const candidates = mayBeAnonymous ? (this.#anonymousRolls.get(sourceId) ?? 0) : 0;
      if (candidates > 0) this.#anonymousRolls.set(sourceId, candidates - 1);
      else keys.add(key ?? `none (event ${sentAt})`);
    }
    if (keys.size === 0) return;
    const more = keys.size - MAX_KEYS_SHOWN;
    const shown = [...keys].slice(0, MAX_KEYS_SHOWN).join(', ');
    const message = `Refused, lost or dropped: what you sent with the ${keys.size > 1 ? 'keys' : 'key'} ${shown}${more > 0 ? ` and ${formatNumber(more)} more` : ''}`;
    findings.remark('noRoll', message);
  }
}
