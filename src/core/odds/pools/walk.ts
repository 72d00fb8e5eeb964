// The odds of any readings of any pool. The walk visits the faces in order and decides how many dice
// show each, so a die's place, and with it whether the die is kept, is known when it gets its value.
// Rolls that the readers cannot tell apart so far are one state.
//
// For `{1d4,1d6}kh1` it starts at 6. If the d6 shows that, the kept place is filled, whatever the d4
// shows. If not, both dice are still without a value when it goes on to 5, and so on down.
import { add, multiply, type Rational, toInteger } from '../../notation/rational';
import { bitsOf, charge, checkMemory, costOf, foresee } from '../budget';
import { certain } from '../math/distribution';
import { type Distribution, Histogram } from '../math/histogram';
import { denominatorOf } from '../math/sums';
import { PackedSums } from './packed-sums';
import { isAdder, type Reading } from './readers';
import { type Kind, planWalk, type Progress, type Step } from './steps';

interface State<Sums = Distribution> {
  /** For each kind, how many of its dice have a value. */
  placed: number[];
  /** For each reading, how many of those it has seen. */
  seen: number[];
  /** For each reading by a tracker, its memory. */
  memories: number[];
  /** For each of those, how many dice show the present value so far. They may be of several kinds. */
  showing: number[];
  /** The adders' packed sums, with their ways. */
  sums: Sums;
}

/** A state takes about the memory of this many sums. */
const ENTRIES_PER_STATE = 20;

/** Makes one value of the results of all the readings. */
export type ValueOfResults = (results: readonly Rational[]) => Rational;

export function walk(kinds: Kind[], readings: Reading[], valueOf: ValueOfResults): Distribution {
  return kinds.length > 0
    ? new Walk(kinds, readings).run(valueOf)
    : certain(valueOf(readings.map(() => 0)));
}

class Walk {
  readonly #views: Progress[];
  readonly #steps: Step[];
  readonly #packing: PackedSums;
  readonly #denominator: bigint;
  readonly #bits: number;

  #next = new Map<string, State<Histogram>>();
  readonly #finished = new Map<string, State<Histogram>>();
  /** What the first reading has scored so far, as a guess at where a histogram's values will lie. */
  readonly #scores = { low: Infinity, high: -Infinity, count: 0 };
  /** How many sums the last step's states hold, and the next step's so far. */
  #entries = 0;

  constructor(
    private readonly kinds: Kind[],
    private readonly readings: Reading[],
  ) {
    ({ views: this.#views, steps: this.#steps } = planWalk(kinds, readings));
    this.#packing = new PackedSums(readings, this.#views, this.#steps);
    this.#denominator = denominatorOf(kinds);
    this.#bits = bitsOf(this.#denominator);
  }

  run(valueOf: ValueOfResults): Distribution {
    const [placed, none] = [this.kinds.map(() => 0), this.readings.map(() => 0)];
    let states: State[] = [{ placed, seen: none, memories: none, showing: none, sums: certain(0) }];

    for (const [done, step] of this.#steps.entries()) {
      this.#chargeFor(states, step, this.#steps.length - done);
      const gains = this.#packing.gainsOf(step.value);
      this.#scores.low = Math.min(this.#scores.low, toInteger(gains[0]!));
      this.#scores.high = Math.max(this.#scores.high, toInteger(gains[0]!));
      this.#scores.count++;

      for (const state of states) this.#advance(state, step, gains);
      states = Array.from(this.#next.values(), ({ placed, seen, memories, showing, sums }) => ({
        placed,
        seen,
        memories,
        showing,
        sums: sums.over(1n),
      }));
      this.#next = new Map();
    }
    return this.#results(valueOf);
  }

  /** Tries each number of dice that can show the step's faces. */
  #advance(state: State, step: Step, gains: Rational[]): void {
    const { kind, weight, laterWeights } = step;
    const available = this.kinds[kind]!.count - state.placed[kind]!;
    const laterWeight = laterWeights[kind]!;
    let dice = laterWeight === 0n ? available : 0;
    let [ways, waysWithFewer] = [weight ** BigInt(dice), 0n];

    for (; dice <= available; dice++) {
      const placed = state.placed.slice();
      placed[kind]! += dice;
      const seen = this.#views.map((view) => view.seen(placed));
      let gain: Rational = 0;
      let isFull = true;
      for (let at = 0; at < seen.length; at++) {
        gain = add(gain, multiply(gains[at]!, seen[at]! - state.seen[at]!));
        isFull &&= seen[at] === this.#views[at]!.size;
      }
      const target = this.#sumsAfter(state, step, placed, seen, isFull);
      if (isFull) {
        // No reader sees any more dice, so this stands for more of them too, and for any later faces.
        const fewer = waysWithFewer * laterWeight ** BigInt(available - dice + 1);
        const orMore = (weight + laterWeight) ** BigInt(available) - fewer;
        return this.#addSums(target, state.sums, gain, orMore * this.#waysOfOthers(step, placed));
      }
      this.#addSums(target, state.sums, gain, ways);
      waysWithFewer = waysWithFewer * laterWeight + ways;
      ways = (ways * weight * BigInt(available - dice)) / BigInt(dice + 1);
    }
  }

  #waysOfOthers({ kind, laterWeights }: Step, placed: number[]): bigint {
    return this.kinds.reduce(
      (ways, { count }, other) =>
        other === kind ? ways : ways * laterWeights[other]! ** BigInt(count - placed[other]!),
      1n,
    );
  }

  #addSums(
    target: Histogram,
    { values, weights }: Distribution,
    gain: Rational,
    ways: bigint,
  ): void {
    const before = target.size;
    for (let at = 0; at < values.length; at++)
      target.add(add(values[at]!, gain), weights[at]! * ways);
    checkMemory((this.#entries += (target.size - before) * 2), this.#bits / 2);
  }

  /** Finds or makes the state that a move leads to. */
  #sumsAfter(
    state: State,
    step: Step,
    placed: number[],
    seen: number[],
    isFull: boolean,
  ): Histogram {
    let { memories, showing } = state;
    let key = isFull ? '' : placed.join();
    for (let at = 0; at < seen.length; at++) {
      const { reader } = this.readings[at]!;
      if (isAdder(reader)) continue;
      [memories, showing] = [memories.slice(), showing.slice()];
      const count = showing[at]! + seen[at]! - state.seen[at]!;
      const endsValue = step.endsValue || isFull;
      if (endsValue) memories[at] = reader.next(memories[at]!, count, step.isAdjacent);
      showing[at] = endsValue ? 0 : count;
      key += ` ${memories[at]} ${showing[at]}`;
    }

    const states = isFull ? this.#finished : this.#next;
    let target = states.get(key);
    if (!target) {
      const [{ low, high, count }, dice] = [this.#scores, seen[0]!];
      const sums =
        seen.length === 1
          ? new Histogram(dice * count + 1, low * dice, high * dice)
          : new Histogram(1, 0, 0);
      states.set(key, (target = { placed, seen, memories, showing, sums }));
      this.#entries += ENTRIES_PER_STATE;
    }
    return target.sums;
  }

  #results(valueOf: ValueOfResults): Distribution {
    const all = new Histogram();
    for (const { memories, sums } of this.#finished.values()) {
      const { values, weights } = sums.over(1n);
      const results = this.readings.map(({ reader }, at): Rational =>
        isAdder(reader) ? 0 : reader.result(memories[at]!),
      );
      values.forEach((packed, at) => {
        this.#packing.unpack(packed, results);
        all.add(valueOf(results), weights[at]!);
      });
    }
    return all.over(this.#denominator);
  }

  /** States seldom grow fewer, so each step that is left will cost about as much as this one. */
  #chargeFor(states: State[], { kind, laterWeights }: Step, stepsLeft: number): void {
    const endsEarly = this.readings.every(({ view }) => view.selections.length > 0);
    const mostPlaced = endsEarly
      ? Math.max(...this.#views.map(({ keepsNeed }) => keepsNeed || Infinity))
      : Infinity;

    let [moves, additions] = [0, 0];
    this.#entries = 0;
    for (const { placed, sums } of states) {
      const untilFull = Math.max(1, mostPlaced - placed.reduce((all, each) => all + each));
      const available = this.kinds[kind]!.count - placed[kind]!;
      const choices = laterWeights[kind] === 0n ? 1 : Math.min(available + 1, untilFull);
      moves += choices;
      additions += choices * sums.values.length;
      this.#entries += ENTRIES_PER_STATE + sums.values.length;
    }
    const cost =
      costOf(moves * (14 + this.kinds.length + 8 * this.readings.length), this.#bits / 8) +
      costOf(additions * 1.5, this.#bits / 2, this.#bits / 4);
    foresee(cost * Math.max(1, stepsLeft - this.kinds.length));
    charge(cost);
  }
}
