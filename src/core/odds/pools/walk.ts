// The odds of any readings of any pool. The walk visits the faces in order and decides how many dice
// show each, so a die's place, and with it whether the die is kept, is known when it gets its value.
// Rolls that the readers cannot tell apart so far are one state.
//
// For `{1d4,1d6}kh1` it starts at 6. If the d6 shows that, the kept place is filled, whatever the d4
// shows. If not, both dice are still without a value when it goes on to 5, and so on down.
import { add, multiply, type Rational, toInteger } from '../../notation';
import { bitsOf, charge, checkMemory, costOf, foresee } from '../budget';
import { certain } from '../math/distribution';
import { type Distribution, Histogram } from '../math/histogram';
import { denominatorOf } from '../math/sums';
import { isAdder, type Reading, SUM } from './readers';
import { type Kind, planWalk, type Progress, type Step } from './steps';

interface State<Sums = Distribution> {
  /** For each kind, how many of its dice have a value. */
  placed: number[];
  /** For each reading, its sum so far, or its tracker's memory. */
  memories: number[];
  /** For each tracker, how many dice show the present value so far: they may be of several kinds. */
  showing: number[];
  /** The sums of the carried reading, with their ways. */
  sums: Sums;
}

/** Makes one value of the results of all the readings. */
export type ValueOfResults = (results: Rational[]) => Rational;

export function walk(kinds: Kind[], readings: Reading[], valueOf: ValueOfResults): Distribution {
  return new Walk(kinds, readings, valueOf).run();
}

class Walk {
  readonly #views: Progress[];
  readonly #steps: Step[];
  /** One adder's sums are a histogram in each state, which is far cheaper than a state for each. */
  readonly #carried: number;
  /** The lowest and highest score that the carried reading has met, and how many it has. */
  #scores = { low: Infinity, high: -Infinity, count: 0 };
  #next = new Map<string, State<Histogram>>();
  readonly #finished = new Map<string, State<Histogram>>();

  constructor(
    private readonly kinds: Kind[],
    private readonly readings: Reading[],
    private readonly valueOf: ValueOfResults,
  ) {
    ({ views: this.#views, steps: this.#steps } = planWalk(kinds, readings));
    const plainSum = readings.findIndex(({ reader }) => reader === SUM);
    this.#carried = plainSum >= 0 ? plainSum : readings.findIndex(({ reader }) => isAdder(reader));
  }

  run(): Distribution {
    const denominator = denominatorOf(this.kinds);
    const nothing = this.readings.map(() => 0);
    if (this.#steps.length === 0) return certain(this.valueOf(nothing));
    let states: State[] = [
      { placed: this.kinds.map(() => 0), memories: nothing, showing: nothing, sums: certain(0) },
    ];

    for (const [done, step] of this.#steps.entries()) {
      this.#chargeFor(states, step, this.#steps.length - done, bitsOf(denominator));
      const scores = this.#scoresOf(step);
      for (const state of states) this.#advance(state, step, scores);
      states = [...this.#next.values()].map((state) => ({ ...state, sums: state.sums.over(1n) }));
      this.#next = new Map();
    }
    return this.#results(denominator);
  }

  #scoresOf({ value }: Step): Rational[] {
    const scores = this.readings.map(({ reader }) => (isAdder(reader) ? reader.score(value) : 0));
    const [{ low, high, count }, score] = [this.#scores, toInteger(scores[this.#carried] ?? 0)];
    this.#scores = { low: Math.min(low, score), high: Math.max(high, score), count: count + 1 };
    return scores;
  }

  /** Tries each number of dice that can show the step's faces. */
  #advance(state: State, step: Step, scores: Rational[]): void {
    const { kind, weight, laterWeights } = step;
    const available = this.kinds[kind]!.count - state.placed[kind]!;
    const laterWeight = laterWeights[kind]!;
    const seenBefore = this.#views.map((view) => view.seen(state.placed));
    let dice = laterWeight === 0n ? available : 0;
    let ways = weight ** BigInt(dice);
    let waysWithFewer = 0n;

    for (; dice <= available; dice++) {
      const placed = state.placed.slice();
      placed[kind]! += dice;
      const seen = this.#views.map((view) => view.seen(placed));
      const isFull = this.#views.every(({ size }, at) => seen[at] === size);
      const target = this.#stateAfter(state, step, scores, placed, seenBefore, seen, isFull);
      const gain = multiply(
        scores[this.#carried] ?? 0,
        (seen[this.#carried] ?? 0) - (seenBefore[this.#carried] ?? 0),
      );

      if (isFull) {
        // No reader sees any more dice, so this stands for more of them too, and for any later faces.
        const fewer = waysWithFewer * laterWeight ** BigInt(available - dice + 1);
        ways = (weight + laterWeight) ** BigInt(available) - fewer;
        this.kinds.forEach(({ count }, other) => {
          if (other !== kind) ways *= laterWeights[other]! ** BigInt(count - placed[other]!);
        });
      }
      const { values, weights } = state.sums;
      for (let at = 0; at < values.length; at++)
        target.add(add(values[at]!, gain), weights[at]! * ways);
      if (isFull) return;
      waysWithFewer = waysWithFewer * laterWeight + ways;
      ways = (ways * weight * BigInt(available - dice)) / BigInt(dice + 1);
    }
  }

  #stateAfter(
    state: State,
    { endsValue, isAdjacent }: Step,
    scores: Rational[],
    placed: number[],
    seenBefore: number[],
    seen: number[],
    isFull: boolean,
  ): Histogram {
    const [memories, showing] = [state.memories.slice(), state.showing.slice()];
    let key = isFull ? '' : placed.join();
    for (let at = 0; at < memories.length; at++) {
      if (at === this.#carried) continue;
      const { reader } = this.readings[at]!;
      const count = showing[at]! + seen[at]! - seenBefore[at]!;
      if (isAdder(reader)) memories[at]! += count * toInteger(scores[at]!);
      else if (endsValue || isFull)
        [memories[at], showing[at]] = [reader.next(memories[at]!, count, isAdjacent), 0];
      else showing[at] = count;
      key += ` ${memories[at]} ${showing[at]}`;
    }

    const states = isFull ? this.#finished : this.#next;
    let target = states.get(key);
    if (!target) {
      const sums = this.#newHistogram(seen[this.#carried] ?? 0);
      states.set(key, (target = { placed, memories, showing, sums }));
    }
    return target.sums;
  }

  /** Beside other readings, the sums of one state are few and far between. */
  #newHistogram(dice: number): Histogram {
    const { low, high, count } = this.#scores;
    const expected = this.readings.length === 1 ? dice * count + 1 : 2;
    return new Histogram(expected, low * dice, high * dice);
  }

  #results(denominator: bigint): Distribution {
    const all = new Histogram();
    for (const { memories, sums } of this.#finished.values()) {
      const { values, weights } = sums.over(1n);
      const results = this.readings.map(({ reader }, at): Rational =>
        isAdder(reader) ? memories[at]! : reader.result(memories[at]!),
      );
      values.forEach((sum, at) =>
        all.add(
          this.valueOf(this.#carried < 0 ? results : results.with(this.#carried, sum)),
          weights[at]!,
        ),
      );
    }
    return all.over(denominator);
  }

  /** States seldom grow fewer, so each step that is left will cost about as much as this one. */
  #chargeFor(states: State[], { kind, laterWeights }: Step, stepsLeft: number, bits: number): void {
    const mostPlaced = this.readings.every(({ view }) => view.selections.length > 0)
      ? Math.max(...this.#views.map(({ keepsNeed }) => keepsNeed || Infinity))
      : Infinity;
    let [moves, sums, entries] = [0, 0, 0];
    for (const {
      placed,
      sums: { values },
    } of states) {
      const untilFull = Math.max(1, mostPlaced - placed.reduce((all, each) => all + each));
      const choices =
        laterWeights[kind] === 0n
          ? 1
          : Math.min(this.kinds[kind]!.count - placed[kind]! + 1, untilFull);
      moves += choices;
      sums += choices * values.length;
      entries += 8 + values.length;
    }
    const cost =
      costOf(moves * (14 + this.kinds.length + 4 * this.readings.length), bits / 8) +
      costOf(sums * 1.5, bits / 2, bits / 4);
    foresee(cost * Math.max(1, stepsLeft - this.kinds.length));
    charge(cost);
    checkMemory(entries, bits / 2);
  }
}
