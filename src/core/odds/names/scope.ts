// Named rolls make the parts of a text depend on each other. At the lowest node that holds all the
// readers of some dice, the scope tries each set of values that those readers can have together. Below
// that node the values are constants, and the ordinary methods apply.
import { type Expression, keyOf, type Rational, toInteger } from '../../notation';
import { charge, costOf } from '../budget';
import { type Distribution, flatMap } from '../math/distribution';
import { Tuples } from '../math/tuples';
import type { ValueOfResults } from '../pools/walk';
import { NameGraph, type Uses, type Variable } from './graph';

/** Works out some variables of one group, all of whose needs are known. */
type Draw = (variables: Variable[], valueOf?: ValueOfResults) => Distribution;

/** The most values that are remembered, in all distributions together. */
const MAX_REMEMBERED = 200_000;

export class Scope {
  readonly graph: NameGraph;
  readonly known = new Map<Variable, Rational>();
  readonly #remembered = new Map<Uses, Map<string, Distribution>>();
  #rememberedValues = 0;

  constructor(
    root: Expression,
    private readonly draw: Draw,
  ) {
    this.graph = new NameGraph(root);
  }

  /**
   * Calls `compute` for each case of what the node's parts share, and mixes the results. `purpose`
   * tells apart the different things that are computed for one node.
   */
  overCases(node: Expression, purpose: string, compute: () => Distribution): Distribution {
    const uses = this.graph.usesOf(node);
    if (!uses.rollsDice && uses.reads.every(this.#isKnown)) return compute();

    const key = purpose + this.#knownFor(uses.reads);
    let result = this.#remembered.get(uses)?.get(key);
    if (result) return result;
    const unknown = uses.shared.filter((variable) => !this.known.has(variable));
    result =
      unknown.length > 0
        ? this.#trySome(unknown, () => this.overCases(node, purpose, compute))
        : compute();

    if ((this.#rememberedValues += result.values.length + 4) > MAX_REMEMBERED) {
      this.#remembered.clear();
      this.#rememberedValues = 0;
    }
    if (!this.#remembered.has(uses)) this.#remembered.set(uses, new Map());
    this.#remembered.get(uses)!.set(key, result);
    return result;
  }

  readonly #isKnown = (variable: Variable) => this.known.has(variable);

  /** The known values that these variables depend on. The same values give the same distribution. */
  #knownFor(reads: Variable[]): string {
    const reached = new Set(reads);
    let key = '';
    for (const variable of reached) {
      const value = this.known.get(variable);
      if (value !== undefined) key += ` ${variable.id}:${keyOf(value)}`;
      else for (const other of [...variable.group, ...variable.needs]) reached.add(other);
    }
    charge(costOf(10 + reached.size * 4));
    return key;
  }

  #trySome(unknown: Variable[], then: () => Distribution): Distribution {
    const isReady = ({ needs }: Variable) => needs.every(this.#isKnown);
    const group = unknown.find((variable) => variable.group.every(isReady))?.group;
    if (group) return this.#tryGroup(group, then);

    // In `@p=(@{p}kh1)`, one reading of a group needs another. That one is guessed: each of its values
    // counts as 1 for now, and the whole group, once it can be drawn, gives the true weights.
    const isNeeded = (variable: Variable) => unknown.some(({ needs }) => needs.includes(variable));
    const guessed = unknown.find((variable) => isReady(variable) && isNeeded(variable))!;
    const { values } = this.draw([guessed], ([value]) => value!);
    const guesses = { values, weights: values.map(() => 1n), denominator: 1n };
    return flatMap(guesses, (value) => this.#assuming([guessed], [value], then));
  }

  #tryGroup(group: Variable[], then: () => Distribution): Distribution {
    if (group.length === 1)
      return flatMap(this.draw(group), (value) => this.#assuming(group, [value], then));

    const tuples = new Tuples();
    const { values, weights, denominator } = this.draw(group, (results) =>
      tuples.numberOf(results.map(toInteger)),
    );
    const guesses = group.map((variable) => this.known.get(variable));
    const agrees = values.map((tuple) =>
      tuples.listOf(tuple).every((value, at) => value === (guesses[at] ?? value)),
    );
    const agreeing = <T>(list: T[]) => list.filter((_, row) => agrees[row]);
    return flatMap({ values: agreeing(values), weights: agreeing(weights), denominator }, (tuple) =>
      this.#assuming(group, tuples.listOf(tuple), then),
    );
  }

  #assuming(variables: Variable[], values: Rational[], then: () => Distribution): Distribution {
    const added = variables.filter((variable) => !this.known.has(variable));
    variables.forEach((variable, at) => this.known.set(variable, values[at]!));
    const result = then();
    for (const variable of added) this.known.delete(variable);
    return result;
  }
}
