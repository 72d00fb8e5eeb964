// What a walk remembers of the rolls so far: a sum for each adder, and each tracker's memory.
//
// Rolls that differ only in the widest sum are still one state. Its weights, one for each value of that
// sum, are packed side by side in a long integer, so that one multiplication and addition moves them all.
import { add, keyOf, type Rational } from '../../notation/rational';
import { charge, costOf } from '../budget';
import { unpack } from '../math/polynomial';

export interface Packing {
  /** Which of the memories is the packed sum, or -1. */
  at: number;
  /** How far apart its values lie. */
  step: number;
  /** The hex digits of each weight. */
  digits: number;
  /** A rehearsal may have no time for weights. Each is then 1 or 0: a sum can come up, or cannot. */
  onlyCounts: boolean;
}

interface State {
  /** For the packed sum, this has the lowest value. */
  memories: Rational[];
  /** How many weights are packed in `ways`. */
  length: number;
  ways: bigint;
}

/** For each memory, what is added to it, or a function that gives the next one. */
export type Changes = (Rational | ((memory: number) => number))[];

export class States {
  readonly byKey = new Map<number | string | undefined, State>();
  /** The length of all together. */
  length = 0;

  constructor(private readonly packing: Packing) {}

  /** Adds each state of `source`, changed, and with its weights times `factor`. */
  addAll(source: Iterable<State>, changes: Changes, factor: bigint): void {
    const isScaled = factor !== 1n && !this.packing.onlyCounts;
    const memories: Rational[] = [];
    for (const { memories: before, length, ways } of source) {
      let key;
      for (let at = 0; at < changes.length; at++) {
        const change = changes[at]!;
        memories[at] =
          typeof change === 'function' ? change(before[at] as number) : add(before[at]!, change);
        if (at !== this.packing.at) key = longerKey(key, memories[at]!);
      }
      const earlier = this.byKey.get(key);
      const scaled = isScaled ? ways * factor : ways;
      if (earlier) this.#merge(earlier, memories, length, scaled);
      else {
        charge(costOf(8));
        this.byKey.set(key, { memories: memories.slice(), length, ways: scaled });
        this.length += length;
      }
    }
  }

  #merge(state: State, memories: Rational[], length: number, ways: bigint): void {
    const { at, step, digits, onlyCounts } = this.packing;
    const gap = at < 0 ? 0 : ((memories[at] as number) - (state.memories[at] as number)) / step;
    if (gap > 0) ways <<= BigInt(gap * digits * 4);
    if (gap < 0) {
      state.ways <<= BigInt(-gap * digits * 4);
      state.memories[at] = memories[at]!;
    }
    state.ways = onlyCounts ? state.ways | ways : state.ways + ways;
    const growth = Math.max(0, gap + length - state.length) + Math.max(0, -gap);
    state.length += growth;
    this.length += growth;
  }

  /** Visits each weight that is not 0 with its memories, for as long as `visit` gives true. */
  every(visit: (memories: Rational[], weight: bigint) => boolean): void {
    const { at, step, digits } = this.packing;
    for (const { memories, length, ways } of this.byKey.values()) {
      for (const weight of length > 1 ? unpack(ways, length, digits) : [ways]) {
        if (weight > 0n && !visit(memories, weight)) return;
        if (at >= 0) memories[at] = add(memories[at]!, step);
      }
    }
  }
}

/** A number is several times quicker to look up than a text. Fractions are slower still. */
function longerKey(key: number | string | undefined, memory: Rational): number | string {
  if (typeof memory !== 'number') charge(costOf(60));
  if (key === undefined) return keyOf(memory);
  const isShort = typeof key === 'number' && Math.abs(key) < 2 ** 32;
  return isShort && typeof memory === 'number' && Math.abs(memory) < 2 ** 19
    ? key * 2 ** 20 + memory
    : `${key} ${keyOf(memory)}`;
}
