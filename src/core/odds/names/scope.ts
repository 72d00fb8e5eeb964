// Named rolls make the parts of a text depend on each other. At the lowest part that holds all the
// readers of some dice, the scope tries each set of values that those readers can have together. Below
// that part the values are constants, and the ordinary methods apply.
import { type Dice, keyOf, type Rational } from '../../notation';
import { asReusable, bitsOf, charge, checkTime, costOf, forEachCase, hasSkipped } from '../budget';
import type { DiceReader } from '../dice-reader';
import { certain, type Distribution, flatMap, histogramAround } from '../math/distribution';
import { sum } from '../math/sums';
import { Tuples } from '../math/tuples';
import { isAdder } from '../pools/readers';
import { makePart, type Part, reachedFrom, sharedBy, slopeOf, type Variable } from './parts';

/** Each set of values that some variables can have together. */
interface Cases extends Distribution {
  /** Gives the variables the values of one case. */
  assign: (oneCase: Rational) => void;
}

/** The most values that are remembered, in all distributions together. */
const MAX_REMEMBERED = 200_000;

const isKnown = ({ known }: Variable) => known !== undefined;
const isReady = ({ needs }: Variable) => needs.every(isKnown);
const readingsOf = (variables: Variable[]) => variables.map(({ reading }) => reading!());

export class Scope {
  readonly variables = new Map<unknown, Variable>();
  readonly #readerOfDice = new Map<Dice, Variable>();
  readonly #remembered = new Map<Part, Map<string, Distribution>>();
  #rememberedValues = 0;

  constructor(private readonly dice: DiceReader) {}

  /** The variable for `key`, which stands for `part`. It joins all that read any of the same dice. */
  variableFor(key: unknown, part: Part, reading?: Variable['reading'], sources: Dice[] = []): Part {
    if (this.variables.has(key)) return this.variables.get(key)!;
    const variable: Variable = {
      ...makePart([], {
        fixes: reading ? part.reads : [],
        size: part.rollsDice ? 1 : part.size,
        value: () => variable.known ?? part.value(),
        odds: reading ? part.odds : () => this.oddsOf(part),
      }),
      id: this.variables.size,
      known: undefined,
      needs: part.reads,
      group: [],
      isDerived: !part.rollsDice,
      reading,
    };
    variable.reads.push(variable);
    this.variables.set(key, variable);

    const others = sources.flatMap((dice) => this.#readerOfDice.get(dice)?.group ?? []);
    const group = [...new Set(others), variable];
    for (const member of group) member.group = group;
    for (const dice of sources) this.#readerOfDice.set(dice, variable);
    return variable;
  }

  /** The odds of a part in the case that is being tried, which is one of about `casesSoFar`. */
  oddsOf(part: Part, casesSoFar = 1): Distribution {
    charge(costOf(8));
    if (!part.rollsDice && part.reads.every(isKnown)) {
      charge(costOf(part.size / 2));
      return certain(part.value());
    }
    if (this.variables.size === 0) return part.odds();

    // A known variable may be a guess, whose group is left for the part that guessed it.
    const reached = [...reachedFrom(part.reads, isKnown)];
    charge(costOf(10 + reached.length * 4));
    const known = reached.filter(isKnown);
    const key = known.map((variable) => `${variable.id}:${keyOf(variable.known!)}`).join();
    const remembered = this.#remembered.get(part)?.get(key);
    if (remembered) return remembered;

    const open = reached.filter((variable) => !isKnown(variable));
    const compute = () => this.#overCases(part, open, casesSoFar);
    const mayRecur = [...this.variables.values()].filter(isKnown).length > known.length;
    const result = mayRecur ? asReusable(compute) : compute();
    if ((this.#rememberedValues += result.values.length + 4) > MAX_REMEMBERED) {
      this.#remembered.clear();
      this.#rememberedValues = 0;
    }
    if (!this.#remembered.has(part)) this.#remembered.set(part, new Map());
    this.#remembered.get(part)!.set(key, result);
    return result;
  }

  /** `open` is all that the part depends on, and that is not known. */
  #overCases(part: Part, open: Variable[], casesSoFar: number): Distribution {
    const shared = (part.shared ??= sharedBy(part)).filter((variable) => open.includes(variable));
    if (shared.length === 0) return part.odds();

    const drawn = open.filter(({ isDerived }) => !isDerived);
    const groups = [...new Set(drawn.map(({ group }) => group))];
    const canBeDrawn = (group: Variable[]) =>
      group.every((each) => shared.includes(each) && isReady(each) && !isKnown(each));
    const added = groups.find((group) => canBeDrawn(group) && isOnlyAdded(group, part, open));
    let result;
    if (added) {
      const slopes = added.map((each) => slopeOf(part, each));
      const total = this.dice.readSum(readingsOf(added), slopes);
      for (const variable of added) variable.known = 0;
      result = sum(total, this.oddsOf(part));
    } else if (!part.rollsDice && groups.every(canBeDrawn)) {
      result = this.#evaluate(part, groups);
    } else {
      const cases = this.#nextToTry(shared);
      // Cases that differ only in what the part does not itself read may be found again in memory.
      if (shared.every((each) => part.reads.includes(each))) casesSoFar *= cases.values.length;
      checkTime(costOf(casesSoFar * 10));
      result = flatMap(cases, (oneCase) => (cases.assign(oneCase), this.oddsOf(part, casesSoFar)));
    }
    for (const variable of open) variable.known = undefined;
    return result;
  }

  /** Where these groups are all that is left to chance, each case is plain arithmetic. */
  #evaluate(part: Part, groups: Variable[][]): Distribution {
    const steps = part.size / 4;
    const [group] = groups;
    if (groups.length === 1 && group!.length > 1) {
      return this.dice.read(readingsOf(group!), (values) => {
        charge(costOf(steps));
        assign(group!, values);
        return part.value();
      });
    }

    const levels = groups.map((group) => this.#casesOf(group));
    const denominator = levels.reduce((all, cases) => all * cases.denominator, 1n);
    const cost = costOf(steps) + costOf(1, bitsOf(denominator), bitsOf(denominator) / 2);
    const count = levels.reduce((all, { values }) => all * values.length, 1);
    checkTime(cost * count);
    // Most results lie between those of the first case and of the last.
    const ends = [0, -1].map((end) => {
      for (const { values, assign } of levels) assign(values.at(end)!);
      return part.value();
    });
    const histogram = histogramAround(count, ends);
    function tryFrom(level: number, ways: bigint): void {
      charge(cost);
      if (level === levels.length) return histogram.add(part.value(), ways);
      const { values, weights, assign } = levels[level]!;
      forEachCase(values.length, (at) => {
        assign(values[at]!);
        tryFrom(level + 1, ways * weights[at]!);
      });
    }
    tryFrom(0, 1n);
    return histogram.over(denominator);
  }

  /** A group whose needs are known, if there is one. */
  #nextToTry(unknown: Variable[]): Cases {
    const ready = unknown.find(({ group }) => group.every(isReady));
    if (ready) return this.#casesOf(ready.group);

    // In `@p=(@{p}kh1)`, one reading of a group needs another. That one is guessed: each of its values
    // counts as 1 for now, and the whole group, once it can be drawn, gives the true weights.
    const isNeeded = (variable: Variable) => unknown.some(({ needs }) => needs.includes(variable));
    const guessed = unknown.find((variable) => isReady(variable) && isNeeded(variable))!;
    const { values } = this.dice.read(readingsOf([guessed]), ([value]) => value!);
    const weights = values.map(() => 1n);
    return { values, weights, denominator: 1n, assign: (value) => (guessed.known = value) };
  }

  #casesOf(group: Variable[]): Cases {
    const first = group[0]!;
    if (group.length === 1)
      return { ...this.oddsOf(first), assign: (value) => (first.known = value) };

    const tuples = new Tuples();
    // A rehearsal that has skipped cases may have none left that agree with a guess.
    const guesses = group.map(({ known }) => (hasSkipped() ? undefined : known));
    const disagrees = -1;
    const { values, weights, denominator } = this.dice.read(readingsOf(group), (results) =>
      results.every((value, at) => value === (guesses[at] ?? value))
        ? tuples.appendAll(Tuples.EMPTY, results)
        : disagrees,
    );
    const start = values[0] === disagrees ? 1 : 0;
    const agreeing = { values: values.slice(start), weights: weights.slice(start), denominator };
    return { ...agreeing, assign: (tuple) => assign(group, tuples.listOf(tuple)) };
  }
}

/**
 * `@p + 1d4 - 2*(@p=1)` needs no joint odds of its two readings. It is their sum, at 1 and -2 times,
 * and what the part would be if both were 0.
 */
const isOnlyAdded = (group: Variable[], part: Part, open: Variable[]) =>
  group.length > 1 &&
  group.every(
    (variable) =>
      !Number.isNaN(slopeOf(part, variable)) &&
      isAdder(variable.reading!().reader) &&
      !open.some(({ needs }) => needs.includes(variable)),
  );

function assign(variables: Variable[], values: readonly Rational[]): void {
  for (let at = 0; at < variables.length; at++) variables[at]!.known = values[at];
}
