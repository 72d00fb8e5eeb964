// What depends on what, in a text with named rolls. Parts that read no dice in common stay
// independent, and so stay quick.
import {
  childrenOf,
  type Dice,
  type Each,
  type Expression,
  isPool,
  type Let,
  type Name,
  type Pattern,
  poolPartsOf,
  print,
  readablePartsOf,
  targetsOf,
} from '../../notation';
import { sourcesOf, type View } from '../pools/readers';

export type ReaderNode = Name | Each | Pattern;

/** One value that is left to chance: a named number, or one reading of a pool, such as `@p>=5`. */
export interface Variable {
  id: number;
  node: Let | ReaderNode;
  /** The dice that it reads. A named number has none. */
  view?: View<Dice>;
  /** What must be known before it can be worked out: the names in its counts, sizes and targets. */
  needs: Variable[];
  /** Itself, and all that read any of the same dice. They are drawn together. */
  group: Variable[];
}

export interface Uses {
  /** The variable that the node is, or that it reads as a pool of one. */
  own?: Variable;
  /** The variables in the node's own text. */
  reads: Variable[];
  /** Whether its own text has dice, other than those of its variables. */
  rollsDice: boolean;
  /** What several of its parts depend on. Once these are known, the parts are independent. */
  shared: Variable[];
}

export const isReaderNode = (node: Expression): node is ReaderNode =>
  node.kind === 'name' || node.kind === 'each' || node.kind === 'pattern';

/** The name of the number that a node reads, or undefined if it reads dice. */
export function numberNameOf(node: ReaderNode): Name | undefined {
  const part = node.kind === 'name' ? node : readablePartsOf(node.pool)![0]!;
  return part.kind === 'name' && !isPool(part.definition.inner) ? part : undefined;
}

export class NameGraph {
  readonly #variables = new Map<unknown, Variable>();
  readonly #groupOfDice = new Map<Dice, Variable[]>();
  readonly #reads = new Map<Expression, Variable[]>();
  readonly #uses = new Map<Expression, Uses>();

  constructor(root: Expression) {
    // This finds every variable, so that the groups are whole before anything is asked.
    this.#readsOf(root);
  }

  usesOf(node: Expression): Uses {
    let uses = this.#uses.get(node);
    if (!uses) this.#uses.set(node, (uses = this.#findUses(node)));
    return uses;
  }

  #findUses(node: Expression): Uses {
    const own = isReaderNode(node) ? this.#variableOf(node) : undefined;
    const children = own ? [] : childrenOf(node);
    const parts = own ? [[own]] : children.map((child) => this.#readsOf(child));
    // A target has to be one number, and so have the counts and sizes of a pool that is read.
    const fixed = targetsOf(node).flatMap((target) => this.#readsOf(target));
    const shared = reachedFrom(own?.view ? own.needs : fixed);

    const seen = new Set<Variable>();
    for (const variable of parts.flatMap((part) => [...reachedFrom(part)])) {
      (seen.has(variable) ? shared : seen).add(variable);
    }
    return {
      own,
      reads: this.#readsOf(node),
      rollsDice: node.kind === 'dice' || children.some((child) => this.usesOf(child).rollsDice),
      shared: [...shared],
    };
  }

  #readsOf(node: Expression): Variable[] {
    let reads = this.#reads.get(node);
    if (reads) return reads;
    const own = isReaderNode(node) ? [this.#variableOf(node)] : [];
    const parts = own.length > 0 ? targetsOf(node) : childrenOf(node);
    reads = [...new Set([...own, ...parts.flatMap((part) => this.#readsOf(part))])];
    this.#reads.set(node, reads);
    return reads;
  }

  #variableOf(node: ReaderNode): Variable {
    const number = numberNameOf(node)?.definition;
    // Readings that are written alike are one variable, unless they roll dice of their own.
    const rollsInPlace =
      !number &&
      node.kind !== 'name' &&
      poolPartsOf(node.pool)!.some(({ kind }) => kind === 'dice');
    const key = number ?? (rollsInPlace ? node : print({ ...node, label: undefined }));
    const found = this.#variables.get(key);
    if (found) return found;

    const view = number
      ? undefined
      : node.kind === 'name'
        ? viewOfPart(node)
        : viewOfPool(node.pool);
    const dice = view ? sourcesOf(view) : [];
    const inputs = number ? [number.inner] : [...dice.flatMap(childrenOf), ...targetsOf(node)];
    const needs = inputs.flatMap((input) => this.#readsOf(input));
    const variable: Variable = {
      id: this.#variables.size,
      node: number ?? node,
      view,
      needs,
      group: [],
    };
    this.#variables.set(key, variable);

    const group = [...new Set(dice.flatMap((term) => this.#groupOfDice.get(term) ?? [])), variable];
    for (const member of group) {
      member.group = group;
      for (const term of member.view ? sourcesOf(member.view) : [])
        this.#groupOfDice.set(term, group);
    }
    return variable;
  }
}

/** These variables, their groups, and all that those need. */
function reachedFrom(variables: Variable[]): Set<Variable> {
  const reached = new Set(variables);
  // A loop over a set also visits what is added to it meanwhile.
  for (const { group, needs } of reached)
    for (const other of [...group, ...needs]) reached.add(other);
  return reached;
}

function viewOfPart(part: Dice | Name): View<Dice> {
  if (part.kind === 'dice') return { sources: [part], inner: [], selections: part.selections };
  const view = viewOfPool(part.definition.inner);
  return { ...view, selections: [...view.selections, ...part.selections] };
}

/** It is as flat as it can be, since the quick methods take only views with no inner ones. */
function viewOfPool(pool: Expression): View<Dice> {
  const parts = poolPartsOf(pool)!.map(viewOfPart);
  if (parts.length === 1) return parts[0]!;
  const whole = parts.filter(({ selections }) => selections.length === 0);
  return {
    sources: whole.flatMap(({ sources }) => sources),
    inner: parts.flatMap((part) => (whole.includes(part) ? part.inner : part)),
    selections: [],
  };
}
