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
import { type Distribution, Histogram } from '../math/distribution';
import { denominatorOf, gridOf } from '../math/sums';
import { isAdder, type Reader, type Reading, type ValueOfResults } from './readers';
import { type Changes, type Packing, States } from './states';
import { type Kind, planWalk, type Progress, type Step } from './steps';

/** The rolls that have got equally far. */
interface Stage {
  /** For each kind, how many of its dice have a value. */
  placed: number[];
  /** For each reading, how many of those it has seen. */
  seen: number[];
  /** Whether no reader will see any more. All such stages share their states. */
  isFull: boolean;
  states: States;
  /** For each kind, the stage with one more of its dice, once that has been looked up. */
  next: Stage[];
}

const ENTRIES_PER_STAGE = 10;

/** Without `valueOf`, the readings are added up. */
export const walk = (kinds: Kind[], readings: Reading[], valueOf?: ValueOfResults): Distribution =>
  new Walk(kinds, readings, valueOf, false).run() ??
  new Walk(kinds, readings, valueOf, true).run()!;

class Walk {
  readonly #views: Progress[];
  readonly #steps: Step[];
  readonly #readers: Reader[];
  readonly #bits: number;
  /** The most dice that get a value before every view is full. */
  readonly #mostPlaced: number;
  /** For each step, how many different scores the widest sum has met by its end. */
  readonly #widths: number[] = [];
  readonly #packing: Packing;
  readonly #finished: States;
  #stages = new Map<string, Stage>();
  /** The memory of what this step has added, and half that of the stages before. */
  #entries = 0;

  constructor(
    private readonly kinds: Kind[],
    readings: Reading[],
    private readonly valueOfResults: ValueOfResults | undefined,
    private readonly onlyCounts: boolean,
  ) {
    ({ views: this.#views, steps: this.#steps } = planWalk(kinds, readings));
    this.#readers = readings.map(({ reader }) => reader);
    this.#bits = bitsOf(denominatorOf(kinds));
    this.#mostPlaced = Math.max(...this.#views.map(({ keepsNeed }) => keepsNeed || Infinity));
    const digits = onlyCounts ? 1 : Math.ceil(this.#bits / 4) + 1;
    this.#packing = { ...this.#sumToPack(), digits, onlyCounts };
    this.#finished = new States(this.#packing);
  }

  /** Readings that are added up have one sum between them. */
  #memoryOf(reading: number): number {
    return this.valueOfResults ? reading : 0;
  }

  /** The sum that is widest over all the steps, where packing it pays. */
  #sumToPack(): Pick<Packing, 'at' | 'step'> {
    const sums: { dice: number; size: number; scores: Set<Rational> }[] = [];
    this.#views.forEach(({ size }, at) => {
      (sums[this.#memoryOf(at)] ??= { dice: 0, size: 0, scores: new Set() }).dice += size;
    });
    for (const { scores } of this.#steps) {
      scores.forEach((score, at) => sums[this.#memoryOf(at)]!.scores.add(score));
      for (const sum of sums) sum.size += (sum.dice - 1) * (sum.scores.size - 1);
      this.#widths.push(Math.max(...sums.map(({ scores }) => scores.size)));
    }
    const sizes = sums.map(({ size }) => size);
    const at = sizes.indexOf(Math.max(...sizes));
    // Gaps in any sum leave packed weights of 0. The more scores there are, the sooner the gaps fill.
    const grids = sums.map(({ scores }) => gridOf([...scores], Math.min(1 + scores.size / 8, 8)));
    // Each weight has room for all the dice, which is wasted where few of very many are placed.
    const dice = this.kinds.reduce((all, { count }) => all + count, 0);
    const isWasteful = this.#bits > 256 && dice > 3 * this.#mostPlaced;
    const pays = sizes[at]! > 0 && this.#steps.length > this.kinds.length + 2 && !isWasteful;
    return pays && grids.every(Boolean) ? { at, step: grids[at]!.step } : { at: -1, step: 1 };
  }

  /** Undefined where a rehearsal has no time to weigh the rolls, and should only count them. */
  run(): Distribution | undefined {
    const start = this.#stageAt(this.kinds.map(() => 0));
    const memories = start.seen.filter((_, at) => this.#memoryOf(at) === at);
    start.states.addAll([{ memories, length: 1, ways: 1n }], memories, 1n);

    const isOutOfTime = this.onlyCounts ? startTimer(0.5) : () => false;
    const onlyAdds = this.#readers.every(isAdder);
    let width = 1;
    for (const [done, step] of this.#steps.entries()) {
      // A count that is out of time goes straight to the last faces, which take all the dice left.
      const isLast = step.laterWeights[step.kind] === 0n;
      const isLeftOut = !isLast && isOutOfTime();
      const stages = [...this.#stages.values()].filter(({ isFull }) => !isFull);
      const cost = this.#costOf(stages, step, (this.#widths[done - 1] ?? 1) / width);
      if (!isOutOfTime()) width = this.#widths[done]!;
      // States seldom grow fewer, so each step that is left will cost as much as this one, or more.
      const ahead = cost * Math.max(1, this.#steps.length - done - this.kinds.length);
      checkTime(ahead);
      // They mostly grow to cost several times as much, and work that is then given up is wasted.
      if (!this.onlyCounts && !hasTimeFor(ahead * 4)) return undefined;
      (this.onlyCounts ? skip : charge)(cost);
      if (isLeftOut) continue;

      // Where no die shows the faces, sums stay as they are, so stages can be added to in place. Without
      // weights, each need only pass its sums on to the next. Packed ones are quicker to build afresh.
      const passesOn = onlyAdds && !isLast && this.onlyCounts;
      if (onlyAdds && !isLast && this.#packing.at < 0 && !passesOn)
        stages.sort((a, b) => b.placed[step.kind]! - a.placed[step.kind]!);
      else if (!passesOn) this.#stages = new Map();
      for (const stage of passesOn ? this.#stages.values() : stages)
        if (!stage.isFull) this.#advance(stage, step, isOutOfTime() ? 0 : passesOn ? 1 : Infinity);
    }
    return this.#results();
  }

  /** Tries each number of dice, up to `most`, that can show the step's faces. The last take them all. */
  #advance(stage: Stage, step: Step, most: number): void {
    const { kind, weight, laterWeights } = step;
    const [count, laterWeight] = [this.kinds[kind]!.count, laterWeights[kind]!];
    const left = count - stage.placed[kind]!;
    const withPlaced = (dice: number) =>
      this.#stageAt(stage.placed.with(kind, count - left + dice));
    let dice = laterWeight === 0n ? left : 0;
    let [target, ways, waysWithFewer] = [withPlaced(dice), weight ** BigInt(dice), 0n];

    for (; ; target = target.next[kind] ??= withPlaced(dice)) {
      if (target.isFull && !this.onlyCounts) {
        // No reader sees any more dice, so this stands for more of them too, and for any later faces.
        const fewer = waysWithFewer * laterWeight ** BigInt(left - dice + 1);
        ways = (weight + laterWeight) ** BigInt(left) - fewer;
        this.kinds.forEach(({ count }, other) => {
          if (other !== kind) ways *= laterWeights[other]! ** BigInt(count - stage.placed[other]!);
        });
      }
      if (target !== stage) this.#move(stage, target, step, ways);
      if (target.isFull || dice === left || dice === most) return;
      waysWithFewer = waysWithFewer * laterWeight + ways;
      ways = (ways * weight * BigInt(left - dice)) / BigInt(++dice);
    }
  }

  #stageAt(placed: number[]): Stage {
    const key = placed.join();
    if (!this.#stages.has(key)) {
      charge(costOf(20 + placed.length));
      this.#entries += ENTRIES_PER_STAGE;
      const seen = this.#views.map((view) => view.seen(placed));
      // Even where nothing is kept, a die must be placed for the rest to be weighed.
      const isBegun = placed.length === 0 || placed.some((dice) => dice > 0);
      const isFull = isBegun && seen.every((dice, at) => dice === this.#views[at]!.size);
      const states = isFull ? this.#finished : new States(this.#packing);
      this.#stages.set(key, { placed, seen, isFull, states, next: [] });
    }
    return this.#stages.get(key)!;
  }

  #move(from: Stage, to: Stage, { scores, endsValue, isAdjacent }: Step, ways: bigint): void {
    const changes: Changes = [];
    for (let at = 0; at < scores.length; at++) {
      const reader = this.#readers[at]!;
      const dice = to.seen[at]! - from.seen[at]!;
      const own = this.#memoryOf(at);
      // Dice of several kinds may show one value. A tracker's lowest digit counts them until the last.
      const base = this.#views[at]!.size + 1;
      if (isAdder(reader))
        changes[own] = add((changes[own] ?? 0) as Rational, multiply(scores[at]!, dice));
      else if (!endsValue && !to.isFull) changes[own] = dice;
      else
        changes[own] = (memory) =>
          reader.next(Math.floor(memory / base), (memory % base) + dice, isAdjacent) * base;
    }
    this.#entries -= this.#entriesOf(to.states);
    to.states.addAll(from.states.byKey.values(), changes, ways);
    checkMemory((this.#entries += this.#entriesOf(to.states)));
    if (this.onlyCounts) charge(costOf(10 + from.states.byKey.size * 5 + from.states.length / 100));
  }

  #entriesOf(states: States, length = states.length): number {
    return states.byKey.size * 2 + (length * this.#bits) / 512;
  }

  #results(): Distribution {
    // Most values are small, as the numbers of tuples are.
    const { length } = this.#finished;
    const all = new Histogram(length, -length, 3 * length);
    const isOutOfTime = this.onlyCounts ? startTimer(0.8) : () => false;
    const resultOf = (memory: Rational, at: number) => {
      const reader = this.#readers[at]!;
      return isAdder(reader)
        ? memory
        : reader.result((memory as number) / (this.#views[at]!.size + 1));
    };
    this.#finished.every((memories, weight) => {
      charge(costOf(3));
      const results = memories.map(resultOf);
      all.add(this.valueOfResults?.(results) ?? results[0]!, weight);
      return !isOutOfTime();
    });
    return all.over(denominatorOf(this.kinds));
  }

  /** Also counts the entries afresh. `wider` is for states that would by now hold more sums. */
  #costOf(stages: Stage[], { kind, laterWeights }: Step, wider: number): number {
    let [moves, additions, weights] = [0, 0, 0];
    this.#entries = 0;
    for (const { placed, states } of stages) {
      const untilFull = Math.max(1, this.#mostPlaced - placed.reduce((all, each) => all + each));
      const left = this.kinds[kind]!.count - placed[kind]!;
      const choices = laterWeights[kind] === 0n ? 1 : Math.min(left + 1, untilFull);
      // A sum that has several values by now will have more. Other memories may not.
      const fixed = this.valueOfResults ? states.byKey.size : 1;
      const length = states.length + Math.max(0, states.length - fixed) * (wider - 1);
      moves += choices;
      additions += choices * states.byKey.size;
      weights += choices * length;
      this.#entries += ENTRIES_PER_STAGE + this.#entriesOf(states, length) / 2;
    }
    if (laterWeights[kind] !== 0n) checkMemory(this.#entries * 2);
    const steps =
      moves * (8 + 2 * this.#readers.length) + additions * (this.#packing.at < 0 ? 0.7 : 6);
    return costOf(steps) + costOf(weights, this.#bits, this.#bits / 4);
  }
}
