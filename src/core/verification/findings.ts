import { diceTermsOf, readNotation } from '../notation';
import { keepFirst } from './first-seen';
import type { LoggedRoll } from './log-format';
import type { Problem, Remark } from './verification';

/** Gathers what is wrong, and what a player should know of, with the rolls of each remark in one list. */
export class Findings {
  readonly problems: Problem[] = [];
  /** By message. */
  readonly remarks = new Map<string, Remark>();

  report(sequence: number | null, message: string): void {
    this.problems.push({ sequence, message });
  }

  remark(kind: Remark['kind'], message: string, sequence?: number): void {
    const remark = keepFirst(this.remarks, message, { kind, message, sequences: [] });
    if (sequence) remark.sequences.push(sequence);
  }

  /** Takes a roll in which no problem was found. */
  remarkOn({ sequence, seat, rolledBy, content, draw }: LoggedRoll): void {
    if (rolledBy) this.remark('rolledBy', `Made by ${rolledBy.name} for ${seat.name}`, sequence);
    if (!content || draw) return;

    const { probabilities, notation } = content;
    if (probabilities?.some((weight) => weight !== probabilities[0])) {
      this.remark('weights', 'Used unequal weights', sequence);
    }
    const terms = diceTermsOf(readNotation(notation).expression);
    if (terms.some(({ die }) => 'faces' in die && !die.isFate)) {
      this.remark('listedFaces', 'Used dice with listed faces', sequence);
    }
  }
}
