import { LIMITS } from '../limits';
import { type Dice, type Expression, tooManyDice, tooManySides } from '../notation';
import { add, multiply, type Rational, toInteger } from '../notation/rational';
import { checkTime, costOf } from './budget';
import { certain, type Distribution, flatMap, isCertain, mixture } from './math/distribution';
import { type Alike, sumOfAll, sumOfRandomCount } from './math/sums';
import { readPool } from './pools/pool';
import { type Adder, isAdder, type Reading, sourcesOf, type ValueOfResults } from './pools/readers';
import type { Kind } from './pools/steps';
import { SizedDice } from './pools/term';

/** Reads the dice terms of one text, over every value that their counts and sizes can take. */
export class DiceReader {
  constructor(
    private readonly oddsOf: (node: Expression) => Distribution,
    private readonly rarity: bigint,
  ) {}

  /** Without `valueOf`, the readings are added up. */
  read(readings: Reading<Dice>[], valueOf?: ValueOfResults): Distribution {
    const sources = [...new Set(readings.flatMap(({ view }) => sourcesOf(view)))];
    const readFrom = (at: number, kinds: Kind[], pools: number): Distribution => {
      const source = sources[at];
      if (!source) return readPool(kinds, readings, valueOf);
      const counts = this.#countsOf(source);
      return flatMap(this.#sidesOf(source), (sides) => {
        const dice = new SizedDice(source, toInteger(sides), this.rarity);
        return flatMap(counts, (count) => {
          const mixes = dice.mixes(toInteger(count));
          checkTime(costOf(pools * mixes.length * 40));
          const readMix = (mix: number) => {
            const more = mixes[mix]![1].map(({ die, count }) => ({ die, count, source }));
            return readFrom(at + 1, kinds.concat(more), pools * mixes.length);
          };
          if (mixes.length === 1) return readMix(0);
          return mixture(mixes.length, (mix) => [mixes[mix]![0], readMix(mix)]);
        });
      });
    };
    return readFrom(0, [], 1);
  }

  /** The sum of some readings by adders, each times its factor. */
  readSum(given: Reading<Dice>[], factors: number[]): Distribution {
    // Readings of the same dice become one, with the sum of their scores.
    const byView = new Map<string, { view: Reading<Dice>['view']; reader: Adder }>();
    given.forEach(({ view, reader }, at) => {
      const earlier = byView.get(keyOfView(view))?.reader;
      const score = (value: Rational) =>
        add(earlier?.score(value) ?? 0, multiply((reader as Adder).score(value), factors[at]!));
      byView.set(keyOfView(view), { view, reader: { score } });
    });
    const readings = [...byView.values()];
    return readings.length > 1 ? this.read(readings) : sumOfAll(this.addends(readings[0]!));
  }

  /** One reading, as independent values that add up to it: where it can be, one for each die. */
  addends({ view, reader }: Reading<Dice>): Alike[] {
    const sources = sourcesOf(view);
    if (!isAdder(reader) || view.selections.length > 0 || new Set(sources).size < sources.length)
      return [{ die: this.read([{ view, reader }]), count: 1 }];
    const ofTerms = view.sources.map((source) => this.#addendsOfTerm(source, reader));
    return ofTerms.concat(...view.inner.map((inner) => this.addends({ view: inner, reader })));
  }

  #addendsOfTerm(source: Dice, adder: Adder): Alike {
    const [counts, sizes] = [this.#countsOf(source), this.#sidesOf(source)];
    if (isCertain(counts) && isCertain(sizes)) {
      const dice = new SizedDice(source, toInteger(sizes.values[0]!), this.rarity);
      return dice.addends(toInteger(counts.values[0]!), adder);
    }
    const die = flatMap(sizes, (sides) => {
      const dice = new SizedDice(source, toInteger(sides), this.rarity);
      // How far explosions are followed depends on the number of dice.
      return dice.explodesWithoutEnd
        ? flatMap(counts, (count) => sumOfAll([dice.addends(toInteger(count), adder)]))
        : sumOfRandomCount(counts, dice.addends(1, adder).die);
    });
    return { die, count: 1 };
  }

  #countsOf({ count }: Dice): Distribution {
    const counts = this.oddsOf(count);
    if (toInteger(counts.values.at(-1)!) > LIMITS.diceInRoll) throw tooManyDice();
    return counts;
  }

  #sidesOf({ die }: Dice): Distribution {
    const sizes = 'sides' in die ? this.oddsOf(die.sides) : certain(die.faces.length);
    if (toInteger(sizes.values.at(-1)!) > LIMITS.sides) throw tooManySides();
    return sizes;
  }
}

const keyOfView = ({ sources, inner, selections }: Reading<Dice>['view']): string =>
  JSON.stringify([sources.map(({ number }) => number), inner.map(keyOfView), selections]);
