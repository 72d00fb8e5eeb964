import { versionOf } from '../random/derivation';
import { logHashOf, sealOf } from './chain';
import { isNew, keepFirst } from './first-seen';
import { isChained, type LoggedRoll, type SecretKind } from './log-format';
import type { CommitmentRun } from './verification';

/** What is known of a run before the log has ended. */
type Run = Omit<CommitmentRun, 'isRevealed' | 'isExpected'>;

/** Holds a roll to those before it. Each method takes every roll, and says what is wrong with it. */
export class History {
  /** In the order of their first rolls. */
  readonly runs: Run[] = [];
  readonly commitments = new Set<string>();
  /** The latest so far. */
  logHash: string | null = null;

  readonly #currentRun: { open?: Run; hidden?: Run } = {};
  readonly #keys = new Set<string>();
  /** The rolls of one `rollDice` share a key. Their different dice set them apart. */
  #group: { id: string; key: string; sourceIds: Set<string | null> } | undefined;
  readonly #ids = new Set<string>();
  readonly #seatNames = new Map<string, string>();
  /** For each die or roller: whether its faces have names, and the name of each that was seen. */
  readonly #hasFaceNames = new Map<string, boolean>();
  readonly #faceNames = new Map<string, string | null>();

  /** Format 1 has no chain, and no `tableId`. */
  constructor(private readonly tableId = '') {}

  /** A table keeps its two kinds of secret apart, and never goes back to a replaced one. */
  addCommitment({ sequence, commitment }: LoggedRoll, kind: SecretKind): string | undefined {
    const current = this.#currentRun[kind];
    if (current?.commitment === commitment) {
      current.lastSequence = sequence;
      return undefined;
    }

    const isForHiddenRolls = kind === 'hidden';
    const run = { commitment, firstSequence: sequence, lastSequence: sequence, isForHiddenRolls };
    this.runs.push((this.#currentRun[kind] = run));
    if (isNew(this.commitments, commitment)) return undefined;
    return this.#currentRun.open?.commitment === this.#currentRun.hidden?.commitment
      ? 'its secret serves both open and hidden rolls'
      : 'its secret had already been replaced by another';
  }

  /** The same request with the same nonce gives the same dice, so a nonce must not be used again. */
  addNonce({ seatId, rolledById, sourceId, groupId, content }: LoggedRoll): string | undefined {
    if (this.#group?.id !== groupId) this.#group = undefined;
    // No two rerolls have the same source, so there a repeated key does not repeat the dice. Format
    // 2 does not say whose key it was: a host's reroll has the seat of the roll that it rerolls.
    if (content?.nonceKind !== 'KEY' || content.rerollOf !== null) return undefined;

    const key = JSON.stringify([rolledById ?? seatId, content.nonce]);
    if (this.#group?.key === key && isNew(this.#group.sourceIds, sourceId)) return undefined;
    if (!isNew(this.#keys, key)) return 'its seat had already used its nonce';
    if (groupId !== null) this.#group = { id: groupId, key, sourceIds: new Set([sourceId]) };
    return undefined;
  }

  addLink(roll: LoggedRoll): string | undefined {
    if (!isChained(roll)) return this.#problemWithUnchained(roll);

    // The next roll is checked against the logged hash, so that one break is reported once.
    const previous = this.logHash;
    this.logHash = roll.logHash;

    if (!isNew(this.#ids, roll.id)) return 'an earlier roll has its id';
    if (roll.content && sealOf(roll.content) !== roll.seal) {
      return 'its content does not match its seal';
    }
    if (logHashOf(previous, this.tableId, roll) === roll.logHash) return undefined;
    return 'its logHash does not follow from it and the roll before it';
  }

  #problemWithUnchained(roll: LoggedRoll): string | undefined {
    if (this.logHash !== null) return 'it is not in the chain, though an earlier roll is';
    // These came with the chain or after it, so no roll from before it has them.
    if (roll.visibility !== 'OPEN' || roll.groupId !== null || roll.content?.rerollOf != null) {
      return 'it is hidden, grouped or a reroll, but is not in the chain';
    }
    if (versionOf(roll) > 1) return 'it is a draw or was made for a seat, but is not in the chain';
    return undefined;
  }

  /** No secret covers a name. But a log gives a seat one name, and faces are never renamed. */
  addNames({ seat, rolledBy, sourceId, draw, content }: LoggedRoll): string | undefined {
    if (rolledBy?.id === seat.id) return 'its rolledBy is its own seat';
    for (const { id, name } of rolledBy ? [seat, rolledBy] : [seat]) {
      const known = keepFirst(this.#seatNames, id, name);
      if (name !== known) return `it names a seat "${name}", which was "${known}" before`;
    }

    // The names in a draw are checked against its fill.
    if (!content || draw) return undefined;
    const hasNames = content.dice.some(({ faceName }) => faceName !== null);
    if (sourceId === null) return hasNames ? 'it is notation, but has a named face' : undefined;

    const hadNames = keepFirst(this.#hasFaceNames, sourceId, hasNames);
    const renamed = content.dice.find(
      ({ face, faceName }) =>
        faceName !==
        (hadNames ? keepFirst(this.#faceNames, `${face} ${sourceId}`, faceName) : null),
    );
    return renamed && `its face ${renamed.face} has changed its name`;
  }
}
