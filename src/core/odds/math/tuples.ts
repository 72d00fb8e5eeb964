import type { Rational } from '../../notation';
import { charge, checkMemory, costOf } from '../budget';

/** Gives each list of whole numbers a number of its own, so that a distribution can be one of lists. */
export class Tuples {
  static readonly EMPTY = 0;

  // By the number of a list: its last value, the list before that, and the lists that are one longer.
  readonly #last = [NaN];
  readonly #before = [NaN];
  readonly #longer: (Map<Rational, number> | undefined)[] = [undefined];
  #entries = 0;

  /** The number of a list with one more value at its end. */
  append(tuple: Rational, value: Rational): number {
    const longer = (this.#longer[tuple as number] ??= new Map<Rational, number>());
    const found = longer.get(value);
    charge(costOf(found ? 1 : 5));
    if (found) return found;
    checkMemory((this.#entries += longer.size === 0 ? 4 : 2));
    longer.set(value, this.#last.length);
    this.#before.push(tuple as number);
    this.#longer.push(undefined);
    return this.#last.push(value as number) - 1;
  }

  appendAll(tuple: Rational, values: readonly Rational[]): Rational {
    return values.reduce((before, value) => this.append(before, value), tuple);
  }

  listOf(tuple: Rational): number[] {
    const list: number[] = [];
    for (let at = tuple as number; at !== Tuples.EMPTY; at = this.#before[at]!)
      list.push(this.#last[at]!);
    return list.reverse();
  }
}
