import { LIMITS } from '../limits';
import { type Dice, type Expression, toInteger, tooManyDice, tooManySides } from '../notation';
import { certain, type Distribution, flatMap, isCertain } from './math/distribution';
import { type Alike, sumOfAll, sumOfRandomCount } from './math/sums';
import { worthsOf } from './pools/die';
import { isAdder, type Reading, sourcesOf, sumOrCount } from './pools/readers';
import { addendsOf, explodesWithoutEnd, readTerms, type Term } from './pools/term';
import type { ValueOfResults } from './pools/walk';

export const readingOfDice = (dice: Dice): Reading<Dice> => ({
  view: { sources: [dice], inner: [], selections: dice.selections },
  reader: sumOrCount(dice.counting),
});

/** Reads the dice terms of one text, over every value that their counts and sizes can take. */
export class DiceReader {
  /** The denominator of every die so far. */
  readonly denominators = new Set<bigint>();

  constructor(
    private readonly distributionOf: (node: Expression) => Distribution,
    private readonly rarity: bigint,
  ) {}

  /** `valueOf` is needed for more than one reading. */
  read(readings: Reading<Dice>[], valueOf?: ValueOfResults): Distribution {
    const sources = [...new Set(readings.flatMap(({ view }) => sourcesOf(view)))];
    const terms = new Map<Dice, Term>();
    const readFrom = (at: number): Distribution => {
      const dice = sources[at];
      if (!dice) return readTerms(terms, readings, valueOf);
      const counts = this.#countsOf(dice);
      return flatMap(this.#sidesOf(dice), (sides) => {
        const termOf = this.#termsOf(dice, toInteger(sides));
        return flatMap(counts, (count) => {
          terms.set(dice, termOf(toInteger(count)));
          return readFrom(at + 1);
        });
      });
    };
    return readFrom(0);
  }

  /** One reading, as independent values that add up to it: where it can be, one for each die. */
  addends(reading: Reading<Dice>): Alike {
    const { view, reader } = reading;
    const dice = view.sources[0]!;
    const readsWholeTerm =
      view.sources.length === 1 && view.inner.length + view.selections.length === 0;
    if (!readsWholeTerm || !isAdder(reader)) return { die: this.read([reading]), count: 1 };

    const [counts, sizes] = [this.#countsOf(dice), this.#sidesOf(dice)];
    if (isCertain(counts) && isCertain(sizes)) {
      const termOf = this.#termsOf(dice, toInteger(sizes.values[0]!));
      return addendsOf(termOf(toInteger(counts.values[0]!)), reader);
    }
    const die = flatMap(sizes, (sides) => {
      const termOf = this.#termsOf(dice, toInteger(sides));
      const addendsFor = (count: number) => addendsOf(termOf(count), reader);
      // How far explosions are followed depends on the number of dice.
      return explodesWithoutEnd(termOf(1))
        ? flatMap(counts, (count) => sumOfAll([addendsFor(toInteger(count))]))
        : sumOfRandomCount(counts, addendsFor(1).die);
    });
    return { die, count: 1 };
  }

  #countsOf(dice: Dice): Distribution {
    const counts = this.distributionOf(dice.count);
    if (toInteger(counts.values.at(-1)!) > LIMITS.diceInRoll) throw tooManyDice();
    return counts;
  }

  #sidesOf({ die }: Dice): Distribution {
    return 'sides' in die ? this.distributionOf(die.sides) : certain(die.faces.length);
  }

  /** Gives the term for any count, with dice of this size. */
  #termsOf(dice: Dice, sides: number): (count: number) => Term {
    if (sides > LIMITS.sides) throw tooManySides();
    const worths = worthsOf(dice, sides);
    this.denominators.add(worths.ending.denominator);
    return (count) => ({ dice, count, worths, rarity: this.rarity });
  }
}
