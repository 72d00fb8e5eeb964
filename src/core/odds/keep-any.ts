import { add, compare, type Kept, multiply, type Rational } from '../notation';
import { type Distribution, Histogram } from './distribution';
import { bitsOf, type CostBudget } from './cost-budget';
import { binomials } from './keep-end';
import { sumOf } from './polynomial';

/** Some of a pool's dice, all alike. */
export interface Kind {
  die: Distribution;
  count: number;
}

/** The sums so far, for one count of each kind's dice that have no value yet. */
interface State {
  unplaced: number[];
  sums: Histogram;
}

/**
 * Any run of places in a pool of mixed dice. It visits the values in order and decides how many
 * dice show each, so a die's place, and with it whether the die is kept, is known when it is placed.
 *
 * For `{1d4,1d6}kh1` it starts at 6. If the d6 shows that, the kept place is filled, whatever the d4
 * shows. If not, both dice are still unplaced when it goes on to 5, and so on down.
 */
export function keepAny(
  kinds: Kind[],
  kept: Kept,
  score: (value: Rational) => Rational,
  budget: CostBudget,
): Distribution {
  const size = kinds.reduce((all, { count }) => all + count, 0);
  // Begin from whichever end finishes the kept places sooner.
  const ascends = kept.end <= size - kept.start;
  const [start, end] = ascends ? [kept.start, kept.end] : [size - kept.end, size - kept.start];

  const bits = kinds.reduce((all, { die, count }) => all + bitsOf(die.denominator) * count, 0);
  budget.storage(
    kinds.reduce((all, { die }) => all + die.values.length, 0),
    0,
  );
  const faces = kinds
    .flatMap(({ die }, kind) =>
      die.values.map((value, at) => ({ kind, value, weight: die.weights[at]! })),
    )
    .sort((a, b) => compare(a.value, b.value) * (ascends ? 1 : -1));
  const unvisited = kinds.map(({ die }) => sumOf(die.weights));

  const finished = new Histogram(budget, bits);
  let states = new Map<string, State>();
  const stateFor = (unplaced: number[]): State => {
    const key = unplaced.join();
    if (!states.has(key)) states.set(key, { unplaced, sums: new Histogram(budget, bits) });
    return states.get(key)!;
  };
  stateFor(kinds.map(({ count }) => count)).sums.add(0, 1n);

  for (const { kind, value, weight } of faces) {
    const laterWeight = (unvisited[kind]! -= weight);
    const earlier = states;
    states = new Map();
    let held = 0;

    for (const { unplaced, sums } of earlier.values()) {
      const available = unplaced[kind]!;
      const placed = unplaced.reduce((left, count) => left - count, size);
      const toFinish = Math.min(end - placed, available + 1);
      budget.checkSize((held += sums.size + 4), bits);
      budget.arithmetic((toFinish + 1) * (sums.size * 2 + 20 + kinds.length), bits, bits / 2);

      const pass = (target: Histogram, showing: number, ways: bigint) => {
        const keptNow = Math.max(0, placed + showing - Math.max(placed, start));
        const gain = multiply(score(value), keptNow);
        for (const bin of sums.bins) target.add(add(bin.value, gain), bin.weight * ways);
      };

      const choices = binomials(available, toFinish - 1);
      let finishingWays = (weight + laterWeight) ** BigInt(available);
      for (let showing = 0; showing < toFinish; showing++) {
        const ways = choices[showing]! * weight ** BigInt(showing);
        const rest = available - showing;
        finishingWays -= ways * laterWeight ** BigInt(rest);
        if (rest === 0 || laterWeight > 0n)
          pass(stateFor(unplaced.with(kind, rest)).sums, showing, ways);
      }
      if (finishingWays === 0n) continue;
      // The kept places are full, and the other kinds' dice may show anything later.
      const others = unplaced.reduce(
        (ways, count, other) => (other === kind ? ways : ways * unvisited[other]! ** BigInt(count)),
        1n,
      );
      pass(finished, toFinish, finishingWays * others);
    }
  }

  return finished.over(
    kinds.reduce((all, { die, count }) => all * die.denominator ** BigInt(count), 1n),
  );
}
