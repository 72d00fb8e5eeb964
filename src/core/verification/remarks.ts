import { diceTermsOf, readNotation } from '../notation';
import type { LoggedRoll } from './log-format';
import type { Remark } from './verification';

/** Gathers what a player should know of, with the rolls of each remark in one list. */
export class Remarks {
  readonly #byMessage = new Map<string, Remark>();

  get all(): Remark[] {
    return [...this.#byMessage.values()];
  }

  add(kind: Remark['kind'], message: string, sequence?: number): void {
    const remark = this.#byMessage.get(message) ?? { kind, message, sequences: [] };
    this.#byMessage.set(message, remark);
    if (sequence) remark.sequences.push(sequence);
  }

  /** Takes a roll in which no problem was found. */
  addRoll({ sequence, seats: [seat, rolledBy], content, draw }: LoggedRoll): void {
    if (rolledBy) this.add('rolledBy', `Made by ${rolledBy.name} for ${seat.name}`, sequence);
    if (!content || draw) return;

    const { probabilities, notation } = content;
    if (probabilities?.some((weight) => weight !== probabilities[0])) {
      this.add('weights', 'Used unequal weights', sequence);
    }
    if (hasListedFaces(notation)) this.add('listedFaces', 'Used dice with listed faces', sequence);
  }
}

const hasListedFaces = (notation: string) =>
  diceTermsOf(readNotation(notation).expression).some(({ die }) => 'faces' in die && !die.isFate);
