import {
  armFor,
  diceTermsOf,
  type Expression,
  negate,
  OPERATORS,
  type Pool,
  print,
  type Rational,
  resultsOf,
  UNARY_FUNCTIONS,
} from '../notation';
import { charge, checkMemory, costOf } from './budget';
import { DiceReader, readingOfDice } from './dice-reader';
import { certain, combine, type Distribution, flatMap, mapValues } from './math/distribution';
import { type Alike, repeatedSum, sumOfAll } from './math/sums';
import { readPool } from './pools/pool';
import { sumOrCount } from './pools/readers';
import type { Kind } from './pools/steps';

/** Explosions are followed until less than one roll in this many is left out. */
const RARITY = 1e9;

type Binary = Extract<Expression, { kind: 'binary' }>;
type Rounding = Exclude<keyof typeof UNARY_FUNCTIONS, 'abs'>;

/** Works out the distributions of an expression and its parts. */
export class Calculator {
  readonly mayCutOff: boolean;
  readonly #dice: DiceReader;

  constructor(private readonly root: Expression) {
    const exploding = diceTermsOf(root).filter(({ explosion }) => explosion);
    const shares = exploding.length * (root.kind === 'repeat' ? root.times : 1);
    this.mayCutOff = shares > 0;
    this.#dice = new DiceReader((node) => this.#of(node), BigInt(RARITY * shares));
  }

  /** Every prime in a denominator so far divides one of these. */
  get bases(): bigint[] {
    return [...this.#dice.denominators];
  }

  totals(): Distribution {
    return this.#rounded(this.root, 'floor');
  }

  #of(node: Expression): Distribution {
    charge(costOf(10));
    switch (node.kind) {
      case 'number':
        return certain(node.value);
      case 'dice':
        return sumOfAll([this.#dice.addends(readingOfDice(node))]);
      case 'group':
        return this.#ofMembers(node.members, node);
      case 'extreme': {
        const action = node.name === 'max' ? 'kh' : 'kl';
        return this.#ofMembers(node.members, { selections: [{ action, amount: 1 }] });
      }
      case 'case': {
        const arms = mapValues(this.#of(node.subject), (value) => armFor(node, value));
        return flatMap(arms, (arm) => this.#of(resultsOf(node)[arm as number]!));
      }
      case 'repeat':
        return repeatedSum(this.#rounded(node.inner, 'floor'), node.times);
      case 'parentheses':
        return this.#of(node.inner);
      case 'negation':
        return mapValues(this.#of(node.inner), negate);
      case 'function':
        return node.name === 'abs'
          ? mapValues(this.#of(node.inner), UNARY_FUNCTIONS.abs)
          : this.#rounded(node.inner, node.name);
      case 'binary':
        return isSum(node)
          ? sumOfAll([...this.#addendsOf(node)])
          : combine(this.#of(node.left), this.#of(node.right), OPERATORS[node.operator]);
      default:
        throw new Error('odds do not know this kind of expression');
    }
  }

  /** Several sizes of dice are quicker to add all at once. */
  #addendsOf({ left, operator, right }: Binary): Alike[] {
    const [before, after] = [left, right].map((node): Alike[] => {
      if (node.kind === 'dice') return [this.#dice.addends(readingOfDice(node))];
      return isSum(node) ? this.#addendsOf(node) : [{ die: this.#of(node), count: 1 }];
    });
    const negated = ({ die, count }: Alike) => ({ die: mapValues(die, negate), count });
    return [...before!, ...(operator === '-' ? after!.map(negated) : after!)];
  }

  /** A quotient is rounded as it is taken, since exact fractions are many times slower. */
  #rounded(node: Expression, rounding: Rounding): Distribution {
    if (node.kind === 'parentheses') return this.#rounded(node.inner, rounding);
    if (node.kind === 'binary' && node.operator === '/') {
      return combine(this.#of(node.left), this.#of(node.right), roundedQuotient(rounding));
    }
    const exact = this.#of(node);
    const isWhole = exact.values.every((value) => typeof value === 'number');
    return isWhole ? exact : mapValues(exact, UNARY_FUNCTIONS[rounding]);
  }

  #ofMembers(members: Expression[], { selections, counting }: Pool): Distribution {
    const kinds = new Map<string, Kind>();
    let entries = 0;
    for (const member of members) {
      const text = print(member);
      const kind = kinds.get(text) ?? { die: this.#of(member), count: 0, source: members };
      if (kind.count++ === 0) checkMemory((entries += kind.die.values.length));
      kinds.set(text, kind);
    }
    const view = { sources: [members], inner: [], selections };
    return readPool([...kinds.values()], [{ view, reader: sumOrCount(counting) }]);
  }
}

const isSum = (node: Expression): node is Binary & { operator: '+' | '-' } =>
  node.kind === 'binary' && (node.operator === '+' || node.operator === '-');

/** Below this, a quotient of doubles is on the same side of every half as the exact one. */
const MAX_EXACT_DIVIDEND = 2 ** 50;

function roundedQuotient(rounding: Rounding) {
  const [roundDouble, roundExact] = [Math[rounding], UNARY_FUNCTIONS[rounding]];
  return (a: Rational, b: Rational) =>
    typeof a === 'number' && typeof b === 'number' && Math.abs(a) < MAX_EXACT_DIVIDEND
      ? roundDouble(a / b) + 0
      : roundExact(OPERATORS['/'](a, b));
}
