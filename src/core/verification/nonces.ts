import type { VisibleRoll } from './log-format';

/** The same request with the same nonce gives the same dice, so a nonce must not be used again. */
export class NonceChecker {
  readonly #keys = new Set<string>();
  /** The rolls of one `rollDice` share a key. Their different dice set them apart. */
  #group: { id: string; key: string; sourceIds: Set<string | null> } | undefined;

  /** Takes the next roll that the log shows, and says whether its key was used before. */
  add({ seatId, rolledById, sourceId, groupId, content }: VisibleRoll): string | undefined {
    const group = this.#group?.id === groupId ? this.#group : undefined;
    this.#group = group;

    const { nonceKind, nonce, rerollOf } = content;
    // No two rerolls have the same source, so there a repeated key does not repeat the dice. Format
    // 2 does not say whose key it was: a host's reroll has the seat of the roll that it rerolls.
    if (nonceKind === 'SEQUENCE' || rerollOf !== null) return undefined;

    const key = JSON.stringify([rolledById ?? seatId, nonce]);
    if (group?.key === key && !group.sourceIds.has(sourceId)) {
      group.sourceIds.add(sourceId);
      return undefined;
    }
    if (this.#keys.has(key)) return 'its seat had already used its nonce';
    this.#keys.add(key);
    if (groupId !== null) this.#group = { id: groupId, key, sourceIds: new Set([sourceId]) };
    return undefined;
  }
}
