import type { Rational } from '../../notation';
import { charge, checkMemory, costOf } from '../budget';

/** The lists that begin alike. */
interface Branch {
  number: number | undefined;
  next: Map<Rational, Branch> | undefined;
}

/** Gives each list of whole numbers a number of its own, so that a distribution can be one of lists. */
export class Tuples {
  readonly #lists: number[][] = [];
  readonly #root: Branch = { number: undefined, next: undefined };
  #entries = 0;

  numberOf(list: number[]): number {
    charge(costOf(4 + list.length));
    let branch = this.#root;
    for (let at = 0; at < list.length; at++) {
      if (!branch.next) [branch.next, this.#entries] = [new Map(), this.#entries + 4];
      let next = branch.next.get(list[at]!);
      if (!next) branch.next.set(list[at]!, (next = { number: undefined, next: undefined }));
      branch = next;
    }
    if (branch.number === undefined) {
      checkMemory((this.#entries += 3 + list.length / 8));
      branch.number = this.#lists.push(list) - 1;
    }
    return branch.number;
  }

  listOf(number: Rational): number[] {
    return this.#lists[number as number]!;
  }
}
