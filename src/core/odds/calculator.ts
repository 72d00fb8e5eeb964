import { LIMITS } from '../limits';
import {
  armFor,
  type Case,
  clamp,
  type Dice,
  diceTermsOf,
  explodes,
  type Expression,
  floor,
  isClamped,
  negate,
  OPERATORS,
  type Pool,
  print,
  type Rational,
  rerolls,
  resultsOf,
  toInteger,
  tooManyDice,
  tooManySides,
  UNARY_FUNCTIONS,
} from '../notation';
import {
  certain,
  combine,
  type Distribution,
  mapValues,
  mixture,
  repeatedSum,
  sum,
} from './distribution';
import { bitsOf, type CostBudget } from './cost-budget';
import { type ExplodingDie, explodingDistribution, explodingOnce } from './explosions';
import type { Kind } from './keep-any';
import { poolDistribution } from './pool';

/** Explosions are followed until less than one roll in this many is left out. */
const RARITY = 1e9;

/** Works out the distribution of an expression's total. */
export class Calculator {
  /** Every prime in a denominator divides one of these, which makes fractions quick to reduce. */
  readonly dieWeights = new Set<bigint>();
  readonly #rarityPerTerm: bigint;

  constructor(
    private readonly root: Expression,
    private readonly budget: CostBudget,
  ) {
    const exploding = diceTermsOf(root).filter(({ explosion }) => explosion);
    this.#rarityPerTerm = BigInt(
      RARITY * exploding.length * (root.kind === 'repeat' ? root.times : 1),
    );
  }

  totals(): Distribution {
    const exact = this.#of(this.root);
    const isWhole = exact.values.every((value) => typeof value === 'number');
    return isWhole ? exact : mapValues(exact, toInteger, this.budget);
  }

  #of(node: Expression): Distribution {
    const { budget } = this;
    switch (node.kind) {
      case 'number':
        return certain(node.value);
      case 'dice':
        return this.#mixed(node.count, (count) =>
          'sides' in node.die
            ? this.#mixed(node.die.sides, (sides) => this.#ofDice(node, count, sides))
            : this.#ofDice(node, count, node.die.faces.length),
        );
      case 'group':
        return this.#ofMembers(node.members, node);
      case 'extreme': {
        const action = node.name === 'max' ? 'kh' : 'kl';
        return this.#ofMembers(node.members, { selections: [{ action, amount: 1 }] });
      }
      case 'case':
        return this.#ofCase(node);
      case 'repeat':
        return repeatedSum(mapValues(this.#of(node.inner), floor, budget), node.times, budget);
      case 'parentheses':
        return this.#of(node.inner);
      case 'negation':
        return mapValues(this.#of(node.inner), negate, budget);
      case 'function':
        return mapValues(this.#of(node.inner), UNARY_FUNCTIONS[node.name], budget);
      case 'binary': {
        const [left, right] = [this.#of(node.left), this.#of(node.right)];
        if (node.operator === '+') return sum(left, right, budget);
        if (node.operator === '-') return sum(left, mapValues(right, negate, budget), budget);
        return combine(left, right, OPERATORS[node.operator], budget);
      }
      default:
        throw new Error('odds do not know this kind of expression');
    }
  }

  /** Over every value that a computed count or size can take. */
  #mixed(node: Expression, given: (value: number) => Distribution): Distribution {
    if (node.kind === 'number') return given(toInteger(node.value));
    const { values, weights, denominator } = this.#of(node);
    // Largest first, so that what is too large is refused soonest.
    function* cases(): Generator<[bigint, Distribution]> {
      for (let at = values.length - 1; at >= 0; at--)
        yield [weights[at]!, given(toInteger(values[at]!))];
    }
    return mixture(cases(), denominator, this.budget);
  }

  #ofCase(node: Case): Distribution {
    const { values, weights, denominator } = this.#of(node.subject);
    const results = resultsOf(node);
    this.budget.arithmetic(values.length * results.length, bitsOf(denominator));
    const armWeights = results.map(() => 0n);
    values.forEach((value, index) => (armWeights[armFor(node, value)]! += weights[index]!));
    const taken = results.flatMap((result, arm): [bigint, Distribution][] =>
      armWeights[arm]! > 0n ? [[armWeights[arm]!, this.#of(result)]] : [],
    );
    return mixture(taken, denominator, this.budget);
  }

  #ofMembers(members: Expression[], pool: Pool): Distribution {
    const kinds = new Map<string, Kind>();
    let entries = 0;
    for (const member of members) {
      const text = print(member);
      const kind = kinds.get(text) ?? { die: this.#of(member), count: 0 };
      if (kind.count++ === 0) this.budget.checkSize((entries += kind.die.values.length), 0);
      kinds.set(text, kind);
    }
    return poolDistribution([...kinds.values()], pool, this.budget);
  }

  #ofDice(dice: Dice, count: number, sides: number): Distribution {
    if (count > LIMITS.diceInRoll) throw tooManyDice();
    if (sides > LIMITS.sides) throw tooManySides();
    if (count === 0) return certain(0);

    const die = this.#facesOf(dice, sides);
    if (die.exploding.values.length > 0) {
      if (dice.explosion?.style === '!o') return explodingOnce(dice, die, count, this.budget);
      return explodingDistribution(dice, die, count, this.#rarityPerTerm, this.budget);
    }
    const clamped = (face: Rational) => clamp(dice, toInteger(face));
    const values = isClamped(dice) ? mapValues(die.ending, clamped, this.budget) : die.ending;
    return poolDistribution([{ die: values, count }], dice, this.budget);
  }

  #facesOf(dice: Dice, sides: number): ExplodingDie {
    this.budget.arithmetic(sides * (3 + (dice.reroll?.conditions.length ?? 0)), 0);
    const faces =
      'faces' in dice.die
        ? dice.die.faces.toSorted((a, b) => a - b)
        : Array.from({ length: sides }, (_, index) => index + 1);
    const highest = faces.at(-1)!;
    const rerolled = BigInt(faces.filter((face) => rerolls(dice, face)).length);

    // After one reroll, any face may follow a rerolled one; after endless ones, none of those stands.
    const isOnce = dice.reroll?.style === 'ro';
    const size = isOnce ? BigInt(sides) : BigInt(sides) - rerolled;
    const [ifRerolled, ifNot] = isOnce ? [rerolled, rerolled + size] : [0n, 1n];
    this.dieWeights.add(size);

    const denominator = isOnce ? size * size : size;
    const ending: Distribution = { values: [], weights: [], denominator };
    const exploding: Distribution = { values: [], weights: [], denominator };
    for (const face of faces) {
      const { values, weights } = explodes(dice, face, highest) ? exploding : ending;
      const weight = rerolls(dice, face) ? ifRerolled : ifNot;
      if (values.at(-1) === face) weights[weights.length - 1]! += weight;
      else if (weight > 0n) {
        values.push(face);
        weights.push(weight);
      }
    }
    return { ending, exploding };
  }
}
