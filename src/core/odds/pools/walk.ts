// The odds of any readings of any pool. The walk visits the faces in order and decides how many dice
// show each, so a die's place, and with it whether the die is kept, is known when it gets its value.
// Rolls that the readers cannot tell apart so far are one state.
//
// For `{1d4,1d6}kh1` it starts at 6. If the d6 shows that, the kept place is filled, whatever the d4
// shows. If not, both dice are still without a value when it goes on to 5, and so on down.
import { add, multiply, type Rational } from '../../notation/rational';
import {
  bitsOf,
  charge,
  checkMemory,
  checkTime,
  costOf,
  hasTimeFor,
  skip,
  startTimer,
} from '../budget';
import { type Distribution, Histogram } from '../math/histogram';
import { denominatorOf } from '../math/sums';
import { isAdder, type Reading, SUM, type ValueOfResults } from './readers';
import { type Kind, planWalk, type Progress, type Step } from './steps';
import { Packing, SumRanges, type Sums } from './sums-of-state';

interface State {
  /** For each kind, how many of its dice have a value. */
  placed: number[];
  /** For each reading, how many of those it has seen. */
  seen: number[];
  /** For each reading by a tracker, its memory. */
  memories: number[];
  /** For each of those, how many dice show the present value so far. They may be of several kinds. */
  showing: number[];
  sums: Sums;
}

/** A state takes about the memory of this many sums. */
const ENTRIES_PER_STATE = 20;

export const walk = (kinds: Kind[], readings: Reading[], valueOf?: ValueOfResults): Distribution =>
  new Walk(kinds, readings, valueOf, false).run() ??
  new Walk(kinds, readings, valueOf, true).run()!;

class Walk {
  readonly #views: Progress[];
  readonly #steps: Step[];
  readonly #packing: Packing;
  readonly #bits: number;

  #next = new Map<string, State>();
  readonly #finished = new Map<string, State>();
  /** How many sums the last step's states hold, and the next step's so far. */
  #entries = 0;

  /** Where a rehearsal has no time to weigh the sums, a walk `onlyCounts` them. */
  constructor(
    private readonly kinds: Kind[],
    private readonly readings: Reading[],
    private readonly valueOfResults: ValueOfResults | undefined,
    private readonly onlyCounts: boolean,
  ) {
    ({ views: this.#views, steps: this.#steps } = planWalk(kinds, readings));
    this.#packing = new Packing(readings, this.#views, this.#steps, !valueOfResults);
    this.#bits = bitsOf(denominatorOf(kinds));
  }

  /** Undefined where it should only count. */
  run(): Distribution | undefined {
    const [placed, none] = [this.kinds.map(() => 0), this.readings.map(() => 0)];
    const sums = this.#newSums(none);
    sums.add(0, 1n);
    let states: State[] = [{ placed, seen: none, memories: none, showing: none, sums }];
    const isOutOfTime = this.onlyCounts ? startTimer(0.5) : () => false;
    const widths: number[] = [];

    for (const [done, step] of this.#steps.entries()) {
      // A count that is out of time goes straight to the last faces, which take all the dice left.
      const mayBeLeftOut = step.laterWeights[step.kind]! > 0n;
      if (mayBeLeftOut && isOutOfTime()) continue;

      const cost = this.#costOf(states, step);
      widths.push(this.#entries / states.length - ENTRIES_PER_STATE);
      // States seldom grow fewer, so each step that is left will cost as much as this one, or more.
      const stepsLeft = Math.max(0, this.#steps.length - done - this.kinds.length - 1);
      checkTime(cost * (1 + stepsLeft));
      // Most sums of several adders are new, which costs several times as much.
      const work = cost * (1 + stepsLeft) * (this.#packing.isOneSum ? 1 : 5);
      if (!this.onlyCounts && this.#packing.isWhole && !hasTimeFor(work)) return undefined;
      (this.onlyCounts ? skip : charge)(cost);

      if (this.#takeStep(states, step, mayBeLeftOut ? isOutOfTime : undefined)) {
        states = [...this.#next.values()];
      } else {
        // States and counts may soon stop growing, but a sum spreads with every face.
        const spreads = this.readings.some(({ reader }) => reader === SUM);
        const growth = spreads ? growthOf(widths, this.kinds.length) / widths.at(-1)! : 0;
        skip(stepsLeft * this.#costOf(states, step, 1 + (growth * stepsLeft) / 2));
        this.#costOf(states, step, 1 + growth * (stepsLeft + 1));
        checkMemory(this.#entries * 2, this.#bits / 2);
      }
      this.#next = new Map();
    }
    return this.#results(states.concat([...this.#finished.values()]));
  }

  /** False where it was cut short. */
  #takeStep(states: State[], step: Step, isOutOfTime?: () => boolean): boolean {
    const gains = this.#packing.gainsOf(step.value);
    // Without weights or trackers, each state can pass its sums on to the one with one more die.
    const passesOn =
      this.onlyCounts && isOutOfTime && this.readings.every(({ reader }) => isAdder(reader));
    if (passesOn) for (const state of states) this.#advance(state, step, gains, 0, 0);
    for (const state of passesOn ? this.#next.values() : states) {
      this.#advance(state, step, gains, passesOn ? 1 : 0, passesOn ? 1 : Infinity);
      if (isOutOfTime?.()) return false;
    }
    return true;
  }

  /** Tries each number of dice, from `fewest` to `most`, that can show the step's faces. */
  #advance(state: State, step: Step, gains: Rational[], fewest: number, most: number): void {
    const { kind, weight, laterWeights } = step;
    const available = this.kinds[kind]!.count - state.placed[kind]!;
    const laterWeight = laterWeights[kind]!;
    let dice = laterWeight === 0n ? available : fewest;
    let [ways, waysWithFewer] = [weight ** BigInt(dice), 0n];

    for (let isFull = false; dice <= Math.min(available, most) && !isFull; dice++) {
      const placed = state.placed.slice();
      placed[kind]! += dice;
      const seen = this.#views.map((view) => view.seen(placed));
      let gain: Rational = 0;
      isFull = true;
      for (let at = 0; at < seen.length; at++) {
        gain = add(gain, multiply(gains[at]!, seen[at]! - state.seen[at]!));
        isFull &&= seen[at] === this.#views[at]!.size;
      }
      if (isFull) {
        // No reader sees any more dice, so this stands for more of them too, and for any later faces.
        const fewer = waysWithFewer * laterWeight ** BigInt(available - dice + 1);
        ways = (weight + laterWeight) ** BigInt(available) - fewer;
        this.kinds.forEach(({ count }, other) => {
          if (other !== kind) ways *= laterWeights[other]! ** BigInt(count - placed[other]!);
        });
      }
      const target = this.#sumsAfter(state, step, placed, seen, isFull);
      const before = target.size;
      target.addShifted(state.sums, gain, ways);
      checkMemory((this.#entries += (target.size - before) * 2), this.#bits / 2);
      if (this.onlyCounts) charge(costOf(14));

      waysWithFewer = waysWithFewer * laterWeight + ways;
      ways = (ways * weight * BigInt(available - dice)) / BigInt(dice + 1);
    }
  }

  /** Finds or makes the state that a move leads to. */
  #sumsAfter(state: State, step: Step, placed: number[], seen: number[], isFull: boolean): Sums {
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
      states.set(key, (target = { placed, seen, memories, showing, sums: this.#newSums(seen) }));
      this.#entries += ENTRIES_PER_STATE;
    }
    return target.sums;
  }

  #newSums(seen: number[]): Sums {
    return this.onlyCounts ? new SumRanges() : this.#packing.histogramFor(seen);
  }

  #results(finished: State[]): Distribution {
    const all = new Histogram();
    const isOutOfTime = this.onlyCounts ? startTimer(0.8) : () => false;
    for (const { memories, sums } of finished) {
      const { values, weights } = sums.over(1n);
      const results = this.readings.map(({ reader }, at): Rational =>
        isAdder(reader) ? 0 : reader.result(memories[at]!),
      );
      for (let at = 0; at < values.length; at++) {
        this.#packing.unpack(values[at]!, results);
        all.add(this.valueOfResults?.(results) ?? results[0]!, weights[at]!);
        if (isOutOfTime()) break;
      }
    }
    return all.over(denominatorOf(this.kinds));
  }

  /** Also counts the entries afresh. `wider` is for states that will by then hold more sums. */
  #costOf(states: State[], { kind, laterWeights }: Step, wider = 1): number {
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
      additions += choices * sums.size * wider;
      this.#entries += ENTRIES_PER_STATE + sums.size * wider;
    }
    // Several sums are too sparse for an array, and a histogram charges for its map as it goes.
    const steps = this.onlyCounts && !this.#packing.isOneSum ? 2.5 : 1.5;
    const stepsOfMove = 14 + this.kinds.length + 8 * this.readings.length;
    return (
      costOf(moves * stepsOfMove, this.#bits / 8) +
      costOf(additions * steps, this.#bits / 2, this.#bits / 4)
    );
  }
}

/** What each step has added, over the last quarter of the values visited. */
function growthOf(amounts: number[], kinds: number): number {
  const back = Math.min(amounts.length - 1, kinds * Math.ceil(amounts.length / kinds / 4));
  return Math.max(0, amounts.at(-1)! - amounts.at(-1 - back)!) / (back || 1);
}
