import {
  add,
  armFor,
  type Binary,
  type Case,
  childrenOf,
  compare,
  diceTermsOf,
  type Expression,
  EXTREMES,
  type Group,
  keptOf,
  negate,
  OPERATORS,
  print,
  type Rational,
  repeatsOf,
  resultsOf,
  targetsOf,
  toInteger,
  UNARY_FUNCTIONS,
  withTargets,
} from '../notation';
import { checkMemory } from './budget';
import { DiceReader } from './dice-reader';
import { certain, combine, type Distribution, flatMap, mapValues } from './math/distribution';
import { product } from './math/product';
import { type Alike, sum, sumOfAll } from './math/sums';
import { makePart, type Part, readsOf } from './names/parts';
import { Scope } from './names/scope';
import { readPool } from './pools/pool';
import {
  isAdder,
  numberNameOf,
  poolOf,
  type ReaderNode,
  readerOf,
  sourcesOf,
  SUM,
  viewOf,
} from './pools/readers';
import type { Kind } from './pools/steps';

type Operation = (left: Rational, right: Rational) => Rational;
type Rounding = Exclude<keyof typeof UNARY_FUNCTIONS, 'abs'>;

/** Explosions are followed until less than one roll in this many is left out. */
const RARITY = 1e9;
/** Below this, a quotient of doubles is on the same side of every half as the exact one. */
const MAX_EXACT_DIVIDEND = 2 ** 50;
/** A fraction takes as long as this many operations on whole numbers. */
const SIZE_OF_FRACTION = 40;

export function constantPart(value: Rational): Part {
  const size = typeof value === 'number' ? 1 : SIZE_OF_FRACTION;
  return makePart([], { size, value: () => value, odds: () => certain(value) });
}

/** A product has a slope only by a whole number. */
const factorOf = (node: Expression) =>
  node.kind === 'number' && typeof node.value === 'number' ? node.value : NaN;

/** Compiles a text into parts, and works out their odds. Ask for odds only once all is compiled. */
export class Calculator {
  readonly mayCutOff: boolean;
  readonly #dice: DiceReader;
  readonly #scope: Scope;
  readonly #parts = new Map<Expression, Part>();

  constructor(root: Expression) {
    const exploding = diceTermsOf(root).filter(({ model }) => model.explosion).length;
    this.mayCutOff = exploding > 0;
    const rarity = BigInt(RARITY * exploding * repeatsOf(root));
    this.#dice = new DiceReader((node) => this.oddsOf(this.#partOf(node)), rarity);
    this.#scope = new Scope(this.#dice);
  }

  oddsOf(part: Part): Distribution {
    return this.#scope.oddsOf(part);
  }

  /** The sum of these results, each rounded down. */
  totalOf(results: Expression[]): Part {
    const parts = results.map((result) => this.rounded(result));
    return parts.reduce((a, b) => ({ ...this.pair(a, b, add, sum), slopes: [1, 1] }));
  }

  /** A quotient is rounded as it is taken, since exact fractions are many times slower. */
  rounded(node: Expression, rounding: Rounding = 'floor'): Part {
    if (node.kind === 'parentheses') return this.rounded(node.inner, rounding);
    const round = UNARY_FUNCTIONS[rounding];
    if (node.kind !== 'binary' || node.operator !== '/')
      return this.#map(node, round, rounding === 'trunc' ? NaN : 1);
    // Adding 0 turns -0 into 0.
    return this.pair(this.#partOf(node.left), this.#partOf(node.right), (a, b) =>
      typeof a === 'number' && typeof b === 'number' && Math.abs(a) < MAX_EXACT_DIVIDEND
        ? Math[rounding](a / b) + 0
        : round(OPERATORS['/'](a, b)),
    );
  }

  /** `ofIndependent` is for an operation that has a quicker way than pair by pair. */
  pair(
    left: Part,
    right: Part,
    operation: Operation,
    ofIndependent = (a: Distribution, b: Distribution) => combine(a, b, operation),
  ): Part {
    return makePart([left, right], {
      value: () => operation(left.value(), right.value()),
      odds: () => ofIndependent(this.oddsOf(left), this.oddsOf(right)),
    });
  }

  #map(node: Expression, change: (value: Rational) => Rational, slope: number): Part {
    const inner = this.#partOf(node);
    const odds = () => mapValues(this.oddsOf(inner), change);
    return makePart([inner], { slopes: [slope], value: () => change(inner.value()), odds });
  }

  #partOf(node: Expression): Part {
    if (!this.#parts.has(node)) this.#parts.set(node, this.#compile(node));
    return this.#parts.get(node)!;
  }

  #compile(node: Expression): Part {
    switch (node.kind) {
      case 'number':
        return constantPart(node.value);
      case 'dice':
      case 'name':
      case 'each':
      case 'pattern': {
        const { definition, selections = [] } = numberNameOf(node) ?? {};
        if (!definition) return this.#ofPool(node);
        if (readerOf(node) === SUM && selections.length === 0) return this.#partOf(definition);
        return this.#ofValues(node, [definition], selections);
      }
      case 'let':
        return this.#scope.variableFor(node, this.#partOf(node.inner));
      case 'group':
        return this.#ofValues(node, node.members, node.selections);
      case 'extreme': {
        const selections = [{ action: node.name === 'max' ? 'kh' : 'kl', amount: 1 } as const];
        const group = this.#compile({ ...node, kind: 'group', selections });
        const [pick, members] = [EXTREMES[node.name], group.inputs];
        // It is a group that keeps one, but needs no sorting.
        function value(): Rational {
          let best = members[0]!.value();
          for (let at = 1; at < members.length; at++) best = pick(best, members[at]!.value());
          return best;
        }
        return makePart(group.inputs, { value, odds: group.odds });
      }
      case 'case':
        return this.#ofCase(node);
      case 'parentheses':
        return this.#partOf(node.inner);
      case 'negation':
        return this.#map(node.inner, negate, -1);
      case 'function':
        if (node.name !== 'abs') return this.rounded(node.inner, node.name);
        return this.#map(node.inner, UNARY_FUNCTIONS.abs, NaN);
      case 'binary':
        return this.#ofOperation(node);
      case 'sequence':
      case 'repeat':
        throw new Error(`a ${node.kind} is never part of a result`);
    }
  }

  /** The parts of a node's targets, and the node with the values that they have in the present case. */
  #targetsOf<Node extends Expression>(node: Node) {
    const targets = targetsOf(node).map((target) => this.#partOf(target));
    const valueOf = (target: Expression) => toInteger(this.#partOf(target).value());
    return { targets, fixed: () => (targets.length > 0 ? withTargets(node, valueOf) : node) };
  }

  #ofOperation(node: Binary): Part {
    const [left, right] = [this.#partOf(node.left), this.#partOf(node.right)];
    const operation = OPERATORS[node.operator];
    const part = this.pair(left, right, operation, node.operator === '*' ? product : undefined);
    if (node.operator === '/') return { ...part, size: part.size + SIZE_OF_FRACTION };
    if (node.operator === '*') return { ...part, slopes: [node.right, node.left].map(factorOf) };

    const sign = node.operator === '-' ? -1 : 1;
    // With names, each input is remembered apart.
    const addendsOf = (part: Part) =>
      part.addends && this.#scope.variables.size === 0
        ? part.addends()
        : [{ die: this.oddsOf(part), count: 1 }];
    const signed = ({ die, count }: Alike) => ({
      die: sign < 0 ? mapValues(die, negate) : die,
      count,
    });
    const addends = () => [...addendsOf(left), ...addendsOf(right).map(signed)];
    return { ...part, slopes: [1, sign], addends, odds: () => sumOfAll(addends()) };
  }

  #ofCase(node: Case): Part {
    const { targets, fixed } = this.#targetsOf(node);
    const subject = this.#partOf(node.subject);
    const results = resultsOf(node).map((result) => this.#partOf(result));
    return makePart([subject, ...results, ...targets], {
      fixes: readsOf(targets),
      value: () => results[armFor(fixed(), subject.value())]!.value(),
      odds: () => {
        const withValues = fixed();
        const arms = mapValues(this.oddsOf(subject), (value) => armFor(withValues, value));
        return flatMap(arms, (arm) => this.oddsOf(results[toInteger(arm)]!));
      },
    });
  }

  /** Reads a pool whose values are totals: the members of a group, or one named number. */
  #ofValues(node: ReaderNode | Group, values: Expression[], selections: Group['selections']): Part {
    const { targets, fixed } = this.#targetsOf(node);
    const members = values.map((member) => this.#partOf(member));
    const texts = values.map((member) => print(member));
    const { start, end } = keptOf(selections, members.length);

    const value = () => {
      const reader = readerOf(fixed());
      // Only a lone value has a tracker, and it matches itself and is a run.
      if (!isAdder(reader)) return end - start;
      const totals = members.map((member) => member.value()).sort(compare);
      return totals.slice(start, end).reduce((all, total) => add(all, reader.score(total)), 0);
    };
    const odds = () => {
      const kinds = new Map<string, Kind>();
      let entries = 0;
      members.forEach((member, at) => {
        const kind = kinds.get(texts[at]!) ?? { die: this.oddsOf(member), count: 0, source: node };
        if (kind.count++ === 0) checkMemory((entries += kind.die.values.length));
        kinds.set(texts[at]!, kind);
      });
      const view = { sources: [node], inner: [], selections };
      return readPool([...kinds.values()], [{ view, reader: readerOf(fixed()) }]);
    };
    const size = members.reduce((all, member) => all + member.size + 4, 8);
    return makePart([...members, ...targets], { fixes: readsOf(targets), size, value, odds });
  }

  #ofPool(node: ReaderNode): Part {
    const view = viewOf(node);
    const { targets, fixed } = this.#targetsOf(node);
    const sources = [...new Set(sourcesOf(view))];
    const inputs = targets.slice();
    for (const dice of sources)
      inputs.push(...childrenOf(dice).map((child) => this.#partOf(child)));
    const reading = () => ({ view, reader: readerOf(fixed()) });
    const addends = () => this.#dice.addends(reading());
    const part = makePart(inputs, {
      fixes: readsOf(targets),
      rollsDice: true,
      value: () => NaN,
      odds: () => sumOfAll(addends()),
      addends,
    });
    // Dice that have a name may be read elsewhere too, so a reading of them is a variable. Readings
    // that are written alike are one, unless they roll dice of their own.
    const hasA = (kind: string) => poolOf(node).some((each) => each.kind === kind);
    if (!hasA('name')) return part;
    const key = hasA('dice') ? node : print({ ...node, label: undefined });
    return this.#scope.variableFor(key, part, reading, sources);
  }
}
