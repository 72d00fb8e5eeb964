// Finds the request in a journal that each of its seat's own rolls answers.
import { DiceError } from '../errors';
import { formatNumber } from '../limits';
import { type NotationOptions, parseNotation } from '../notation';
import type { Expectations, SentRequest } from './evidence';
import type { Findings } from './findings';
import { heldAsLogged, type Reroll } from './held-dice';
import { isVisible, type LoggedRoll, type VisibleRoll } from './log-format';

const MAX_KEYS_SHOWN = 10;

type Terms = Record<keyof ReturnType<typeof termsOfRoll>, unknown>;

/** A request, or for `rollDice` the part of it that asks for one die. */
export interface Request {
  key: string | null;
  terms: Terms;
  /** Where in the journal it was first sent. */
  sentAt: number;
  /** The last commitment of each kind that had been seen by then. */
  lastSeen: { open?: string; hidden?: string };
  expects: Expectations;
  hasRoll: boolean;
}

/** The own rolls of one `rollDice`, from `sequence` on. It has a key once one of them has a request. */
type Group = { sequence: number; key?: string; ids: unknown[] };

/** GraphQL takes a single value for a list of one. */
const listOf = (value: unknown): unknown[] => [value ?? []].flat();

const numbersOf = (value: unknown) =>
  [...new Set(listOf(value) as number[])].sort((a, b) => a - b).join();

/** Null for text that a server must refuse. */
function canonicalOf({ notation, dialect, attributes }: SentRequest['arguments']): string | null {
  try {
    const options = { dialect, attributes: attributes && listOf(attributes) } as NotationOptions;
    return parseNotation(notation as string, options).canonical;
  } catch (error) {
    if (error instanceof DiceError) return null;
    throw error;
  }
}

function termsOfRequest({ mutation, arguments: given }: SentRequest, seatId: string): Terms[] {
  const terms = (own: Partial<Terms>): Terms => ({
    source: given.id,
    notation: null,
    count: null,
    note: given.note ?? null,
    holds: '',
    visibility: given.hidden ? 'HIDDEN' : 'OPEN',
    seat: given.forSeatId ?? seatId,
    ...own,
  });
  switch (mutation) {
    case 'rollNotation':
      return [terms({ source: null, notation: canonicalOf(given) })];
    case 'rollBlind':
      return [terms({ source: null, notation: canonicalOf(given), visibility: 'BLIND' })];
    case 'rollDie':
      return [terms({})];
    case 'rollDice':
      return listOf(given.ids).map((source) => terms({ source, count: 'group' }));
    case 'rollDiceRoller':
      return [terms({ holds: numbersOf(given.holdDieNumbers) })];
    case 'drawFromBag':
      return [terms({ count: given.count ?? 1 })];
    case 'reroll': {
      const holds = numbersOf(given.dieNumbers);
      return [terms({ source: given.sequence, holds, visibility: null, seat: null })];
    }
  }
}

/** What a request decides of a roll, in the form in which the two are compared. */
function termsOfRoll(roll: VisibleRoll, reroll: Reroll | undefined) {
  const { sourceId, groupId, draw, visibility, content } = roll;
  // A reroll is open once the roll before it has been opened, and until then is hidden as that is.
  const isInherited = reroll && (visibility === 'OPEN' || visibility === reroll.oldVisibility);
  return {
    source: content.rerollOf ?? sourceId,
    notation: sourceId === null && !reroll ? content.notation : null,
    count: groupId === null ? (draw?.count ?? null) : 'group',
    note: content.note,
    /** The dice that a roller holds, or that a reroll draws again. */
    holds: (reroll?.dieNumbers ?? heldAsLogged(content).map((die) => die.dieNumber)).join(),
    visibility: isInherited ? null : visibility,
    seat: reroll ? null : roll.seatId,
  };
}

function weightsOfDie(expects: Expectations | null | undefined, index: number) {
  const given = expects?.probabilities;
  return (typeof given?.[0] === 'object' ? given[index] : given) as number[] | null | undefined;
}

/** The requests of a journal. */
export class Requests {
  /** By key and terms, so that a retry is the same request. */
  readonly #all = new Map<string, Request>();
  readonly #firstWithKey = new Map<string | null, Request>();
  readonly #groupsSent = new Set<string>();
  readonly #groupsRolled = new Map<string | null, Group>();
  /** By source: how many own rolls do not show which request they answer. */
  readonly #anonymousRolls = new Map<unknown, number>();

  constructor(private readonly seatId: string) {}

  addSent(sent: SentRequest, sentAt: number, lastSeen: Request['lastSeen']): void {
    const { idempotencyKey, ids } = sent.arguments;
    const key = typeof idempotencyKey === 'string' ? idempotencyKey : null;
    if (sent.mutation === 'rollDice') this.#groupsSent.add(JSON.stringify([key, listOf(ids)]));

    for (const [index, terms] of termsOfRequest(sent, this.seatId).entries()) {
      const expects = {
        probabilities: weightsOfDie(sent.expects, index),
        fill: sent.expects?.fill,
      };
      const request = { key, terms, sentAt, lastSeen, expects, hasRoll: false };
      const name = JSON.stringify([key ?? sentAt, terms]);
      if (!this.#all.has(name)) this.#all.set(name, request);
      if (!this.#firstWithKey.has(key)) this.#firstWithKey.set(key, request);
    }
  }

  /** Takes an own roll, and gives its request, or else the reason why it has none. */
  match(
    roll: LoggedRoll,
    reroll: Reroll | undefined,
  ): Request | 'withheld' | 'noKey' | 'unsentKey' | { problem: string } {
    const { sequence, sourceId, groupId } = roll;
    if (groupId !== null && !this.#groupsRolled.has(groupId)) {
      this.#groupsRolled.set(groupId, { sequence, ids: [] });
    }
    const group = this.#groupsRolled.get(groupId);
    group?.ids.push(sourceId);

    if (!isVisible(roll)) return this.#addAnonymous(sourceId, 'withheld');
    const { rerollOf, nonceKind, nonce: key } = roll.content;
    if (rerollOf !== null && !reroll) return this.#addAnonymous(rerollOf, 'withheld');
    if (nonceKind !== 'KEY') return this.#addAnonymous(rerollOf ?? sourceId, 'noKey');
    const sent = this.#firstWithKey.get(key)?.terms;
    if (!sent) return 'unsentKey';

    const terms = termsOfRoll(roll, reroll);
    const request = this.#all.get(JSON.stringify([key, terms]));
    if (!request) {
      const names = Object.keys(terms) as (keyof Terms)[];
      const differing = names.filter((name) => terms[name] !== sent[name]).join(' and ');
      return { problem: `it has your key, but not the ${differing} that you sent with it` };
    }
    if (group) group.key = key;
    request.hasRoll = true;
    return request;
  }

  #addAnonymous<const Reason>(source: unknown, reason: Reason): Reason {
    this.#anonymousRolls.set(source, (this.#anonymousRolls.get(source) ?? 0) + 1);
    return reason;
  }

  /** After the last roll. */
  finish(findings: Findings): void {
    // A server that could leave out a die could leave out the worst.
    for (const { sequence, key, ids } of this.#groupsRolled.values()) {
      if (key === undefined || this.#groupsSent.has(JSON.stringify([key, ids]))) continue;
      findings.report(sequence, 'its group does not have the dice that you sent with its key');
    }

    const keys = new Set<string>();
    for (const { key, terms, sentAt, hasRoll } of this.#all.values()) {
      if (hasRoll) continue;
      const mayBeAnonymous = key === null || terms.visibility !== 'OPEN';
      const candidates = mayBeAnonymous ? (this.#anonymousRolls.get(terms.source) ?? 0) : 0;
      if (candidates > 0) this.#anonymousRolls.set(terms.source, candidates - 1);
      else keys.add(key ?? `none (event ${sentAt})`);
    }
    if (keys.size === 0) return;
    const more = keys.size - MAX_KEYS_SHOWN;
    const shown = [...keys].slice(0, MAX_KEYS_SHOWN).join(', ');
    const message = `Refused, lost or dropped: what you sent with the ${keys.size > 1 ? 'keys' : 'key'} ${shown}${more > 0 ? ` and ${formatNumber(more)} more` : ''}`;
    findings.remark('noRoll', message);
  }
}
