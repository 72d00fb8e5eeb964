import {
  armFor,
  type Binary,
  diceTermsOf,
  type Expression,
  isResult,
  negate,
  nodesOf,
  OPERATORS,
  type KeepsAndCount,
  print,
  repeatsOf,
  resultsOf,
  statementsOf,
  toInteger,
  UNARY_FUNCTIONS,
  withTargets,
} from '../notation';
import { charge, checkMemory, costOf } from './budget';
import { DiceReader, readingOfDice } from './dice-reader';
import { certain, combine, type Distribution, flatMap, mapValues } from './math/distribution';
import { product } from './math/product';
import { round, type Rounding, roundedQuotient } from './math/rounding';
import { type Alike, sum, sumOfAll } from './math/sums';
import { isReaderNode, numberNameOf, type ReaderNode, type Variable } from './names/graph';
import { Scope } from './names/scope';
import { readPool } from './pools/pool';
import { type Reader, readerOf, SUM, sumOrCount } from './pools/readers';
import type { Kind } from './pools/steps';
import type { ValueOfResults } from './pools/walk';

/** Explosions are followed until less than one roll in this many is left out. */
const RARITY = 1e9;

/** Works out the distributions of a text and its parts. */
export class Calculator {
  readonly mayCutOff: boolean;
  /** The results of one repeat, as nested pairs, so that the earlier ones can be worked out apart. */
  readonly results: Expression;
  readonly #dice: DiceReader;
  /** Most texts have no names, and need none. */
  readonly #scope: Scope | undefined;

  /** By default it takes all the results of the text. */
  constructor(root: Expression, results = statementsOf(root).filter(isResult)) {
    const shares =
      diceTermsOf(root).filter(({ model }) => model.explosion).length * repeatsOf(root);
    this.mayCutOff = shares > 0;
    this.results = results.reduce((earlier, last) => ({
      kind: 'sequence',
      at: 1,
      statements: [earlier, last],
    }));
    this.#dice = new DiceReader((node) => this.#of(node), BigInt(RARITY * shares));
    if (nodesOf(root).some(isReaderNode)) {
      this.#scope = new Scope(this.results, (variables, valueOf) => this.#draw(variables, valueOf));
    }
  }

  /** Every prime in a denominator so far divides one of these. */
  get bases(): bigint[] {
    return [...this.#dice.denominators];
  }

  /** A quotient is rounded as it is taken, since exact fractions are many times slower. */
  rounded(node: Expression, rounding: Rounding = 'floor'): Distribution {
    if (node.kind === 'parentheses') return this.rounded(node.inner, rounding);
    if (node.kind !== 'binary' || node.operator !== '/') return round(this.#of(node), rounding);
    return this.overCases(node, rounding, () =>
      roundedQuotient(this.#of(node.left), this.#of(node.right), rounding),
    );
  }

  /** Within `compute`, the parts of the node are independent. */
  overCases(node: Expression, purpose: string, compute: () => Distribution): Distribution {
    return this.#scope ? this.#scope.overCases(node, purpose, compute) : compute();
  }

  #of(node: Expression): Distribution {
    charge(costOf(8));
    return this.overCases(node, '', () => this.#ofIndependentParts(node));
  }

  #ofIndependentParts(node: Expression): Distribution {
    switch (node.kind) {
      case 'number':
        return certain(node.value);
      case 'dice':
        return sumOfAll([this.#dice.addends(readingOfDice(this.#withTargets(node)))]);
      case 'name':
      case 'each':
      case 'pattern':
        return this.#ofReader(node);
      case 'group':
        return this.#ofMembers(node.members, this.#withTargets(node));
      case 'extreme': {
        const action = node.name === 'max' ? 'kh' : 'kl';
        return this.#ofMembers(node.members, { selections: [{ action, amount: 1 }] });
      }
      case 'case': {
        const fixed = this.#withTargets(node);
        const arms = mapValues(this.#of(node.subject), (value) => armFor(fixed, value));
        return flatMap(arms, (arm) => this.#of(resultsOf(node)[toInteger(arm)]!));
      }
      case 'sequence':
        return node.statements.map((result) => this.rounded(result)).reduce(sum);
      case 'let':
      case 'repeat':
        throw new Error(`a ${node.kind} is never part of a result`);
      case 'parentheses':
        return this.#of(node.inner);
      case 'negation':
        return mapValues(this.#of(node.inner), negate);
      case 'function':
        return node.name === 'abs'
          ? mapValues(this.#of(node.inner), UNARY_FUNCTIONS.abs)
          : this.rounded(node.inner, node.name);
      case 'binary':
        if (isSum(node)) return sumOfAll(this.#addendsOf(node));
        return node.operator === '*'
          ? product(this.#of(node.left), this.#of(node.right))
          : combine(this.#of(node.left), this.#of(node.right), OPERATORS['/']);
    }
  }

  /** A condition whose number reads a name gets the value that the name has in the present case. */
  #withTargets<Node extends Expression>(node: Node): Node {
    return withTargets(node, (target) => toInteger(this.#of(target).values[0]!));
  }

  /** Several sizes of dice are quicker to add all at once. With names, each part is remembered apart. */
  #addendsOf({ left, operator, right }: Binary): Alike[] {
    const [before, after] = [left, right].map((node): Alike[] => {
      if (!this.#scope && node.kind === 'dice') return [this.#dice.addends(readingOfDice(node))];
      return !this.#scope && isSum(node)
        ? this.#addendsOf(node)
        : [{ die: this.#of(node), count: 1 }];
    });
    const negated = ({ die, count }: Alike) => ({ die: mapValues(die, negate), count });
    return [...before!, ...(operator === '-' ? after!.map(negated) : after!)];
  }

  #ofMembers(members: Expression[], { selections, counting }: KeepsAndCount): Distribution {
    const kinds = new Map<unknown, Alike>();
    let entries = 0;
    for (const member of members) {
      // A lone member, as in `{@p=1}>=5`, may be met in thousands of cases, and need not be printed.
      const key = members.length > 1 && print(member);
      const kind = kinds.get(key) ?? { die: this.#of(member), count: 0 };
      if (kind.count++ === 0) checkMemory((entries += kind.die.values.length));
      kinds.set(key, kind);
    }
    return readValues([...kinds.values()], selections, sumOrCount(counting));
  }

  #ofReader(node: ReaderNode): Distribution {
    const { graph, known } = this.#scope!;
    const variable = graph.usesOf(node).own!;
    const value = known.get(variable);
    const die = value === undefined ? this.#draw([variable]) : certain(value);
    if (variable.view) return die;

    const [reader, { selections }] = [readerOf(this.#withTargets(node)), numberNameOf(node)!];
    return reader === SUM && selections.length === 0
      ? die
      : readValues([{ die, count: 1 }], selections, reader);
  }

  #draw(variables: Variable[], valueOf?: ValueOfResults): Distribution {
    const { node } = variables[0]!;
    if (node.kind === 'let') return this.#of(node.inner);
    const readings = variables.map(({ node, view }) => ({
      view: view!,
      reader: readerOf(this.#withTargets(node as ReaderNode)),
    }));
    return valueOf
      ? this.#dice.read(readings, valueOf)
      : sumOfAll([this.#dice.addends(readings[0]!)]);
  }
}

const isSum = (node: Expression): node is Binary & { operator: '+' | '-' } =>
  node.kind === 'binary' && (node.operator === '+' || node.operator === '-');

/** Reads a pool whose values are totals, and not dice. */
function readValues(
  values: Alike[],
  selections: KeepsAndCount['selections'],
  reader: Reader,
): Distribution {
  const kinds = values.map(({ die, count }): Kind => ({ die, count, source: values }));
  return readPool(kinds, [{ view: { sources: [values], inner: [], selections }, reader }]);
}
