// Named rolls make the parts of a text depend on each other. At the lowest node that holds all the
// readers of some dice, the scope tries each set of values that those readers can have together. Below
// that node the values are constants, and the ordinary methods apply.
import { type Expression, keyOf, type Rational, toInteger } from '../../notation';
import { charge, checkTotalCost, costOf } from '../budget';
import { type Distribution, flatMap } from '../math/distribution';
import { Tuples } from '../math/tuples';
import type { ValueOfResults } from '../pools/walk';
import { NameGraph, type Uses, type Variable } from './graph';

/** Works out some variables of one group, all of whose needs are known. */
type Draw = (variables: Variable[], valueOf?: ValueOfResults) => Distribution;

/** Some variables, and each set of values that they can have together. */
interface Cases {
  variables: Variable[];
  cases: Distribution;
  valuesOf: (oneCase: Rational) => Rational[];
}

const NANOSECONDS_PER_CASE = 2_000;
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
    return this.#over(this.graph.usesOf(node), purpose, compute, 1);
  }

  /** `casesSoFar` is about how often this node comes to this point, over all that it is trying. */
  #over(
    uses: Uses,
    purpose: string,
    compute: () => Distribution,
    casesSoFar: number,
  ): Distribution {
    if (!uses.rollsDice && uses.reads.every(this.#isKnown)) return compute();
    const { values, open } = this.#dependenciesOf(uses.reads);
    const key = purpose + values;
    const remembered = this.#remembered.get(uses)?.get(key);
    if (remembered) return remembered;
    const unknown = uses.shared.filter((variable) => open.has(variable));
    if (unknown.length === 0) return this.#remember(uses, key, compute());

    const { variables, cases, valuesOf } = this.#nextToTry(unknown);
    // Cases that differ only in what the node does not itself read may be found again in memory.
    const isRead = variables.every((variable) => uses.reads.includes(variable));
    const allCases = casesSoFar * (isRead ? cases.values.length : 1);
    checkTotalCost(allCases * NANOSECONDS_PER_CASE);

    const added = variables.filter((variable) => !this.known.has(variable));
    const result = flatMap(cases, (value) => {
      valuesOf(value).forEach((each, at) => this.known.set(variables[at]!, each));
      return this.#over(uses, purpose, compute, allCases);
    });
    for (const variable of added) this.known.delete(variable);
    return this.#remember(uses, key, result);
  }

  #remember(uses: Uses, key: string, result: Distribution): Distribution {
    if ((this.#rememberedValues += result.values.length + 4) > MAX_REMEMBERED) {
      this.#remembered.clear();
      this.#rememberedValues = 0;
    }
    if (!this.#remembered.has(uses)) this.#remembered.set(uses, new Map());
    this.#remembered.get(uses)!.set(key, result);
    return result;
  }

  readonly #isKnown = (variable: Variable) => this.known.has(variable);

  /**
   * What these variables depend on: the known `values`, as text, and the variables that are still `open`.
   * It stops at a known one. That may be a guess, whose group is left for the node that guessed it.
   */
  #dependenciesOf(reads: Variable[]) {
    const [reached, open] = [new Set(reads), new Set<Variable>()];
    let values = '';
    for (const variable of reached) {
      const value = this.known.get(variable);
      if (value !== undefined) values += ` ${variable.id}:${keyOf(value)}`;
      else {
        open.add(variable);
        for (const other of [...variable.group, ...variable.needs]) reached.add(other);
      }
    }
    charge(costOf(10 + reached.size * 4));
    return { values, open };
  }

  /** What can be tried next: a group whose needs are known, with each set of values that it can have. */
  #nextToTry(unknown: Variable[]): Cases {
    const isReady = ({ needs }: Variable) => needs.every(this.#isKnown);
    const group = unknown.find((variable) => variable.group.every(isReady))?.group;
    if (group?.length === 1)
      return { variables: group, cases: this.draw(group), valuesOf: (value) => [value] };
    if (group) return this.#casesOfGroup(group);

    // In `@p=(@{p}kh1)`, one reading of a group needs another. That one is guessed: each of its values
    // counts as 1 for now, and the whole group, once it can be drawn, gives the true weights.
    const isNeeded = (variable: Variable) => unknown.some(({ needs }) => needs.includes(variable));
    const variables = [unknown.find((variable) => isReady(variable) && isNeeded(variable))!];
    const { values } = this.draw(variables, ([value]) => value!);
    const cases = { values, weights: values.map(() => 1n), denominator: 1n };
    return { variables, cases, valuesOf: (value) => [value] };
  }

  #casesOfGroup(variables: Variable[]): Cases {
    const tuples = new Tuples();
    const { values, weights, denominator } = this.draw(variables, (results) =>
      tuples.numberOf(results.map(toInteger)),
    );
    const guesses = variables.map((variable) => this.known.get(variable));
    const agrees = values.map((tuple) =>
      tuples.listOf(tuple).every((value, at) => value === (guesses[at] ?? value)),
    );
    const agreeing = <T>(list: T[]) => list.filter((_, row) => agrees[row]);
    const cases = { values: agreeing(values), weights: agreeing(weights), denominator };
    return { variables, cases, valuesOf: (tuple) => tuples.listOf(tuple) };
  }
}
