import type { Rational } from '../../notation';
import { charge, checkMemory, costOf } from '../budget';

/** Gives each list of whole numbers a number of its own, so that a distribution can be one of lists. */
export class Tuples {
  readonly #lists: number[][] = [];
  readonly #numbers = new Map<string, number>();
  #entries = 0;

  numberOf(list: number[]): number {
    charge(costOf(6 + list.length));
    const key = list.join();
    let number = this.#numbers.get(key);
    if (number === undefined) {
      checkMemory((this.#entries += 3 + list.length / 4));
      this.#numbers.set(key, (number = this.#lists.push(list) - 1));
    }
    return number;
  }

  listOf(number: Rational): number[] {
    return this.#lists[number as number]!;
  }
}
