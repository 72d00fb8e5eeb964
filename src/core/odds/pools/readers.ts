// Every way to read a pool of dice is a Reader. walk.ts gives the exact odds of any number of them,
// on the same dice, so a new function of a pool needs only its reader here.
import {
  type Dice,
  type Each,
  type Group,
  isPool,
  type Name,
  type Pattern,
  poolPartsOf,
  type Rational,
  readablePartsOf,
  scoreInEach,
  scoreOf,
} from '../../notation';

/** Adds up a score for each die. Faces that score alike are then counted as one. */
export interface Adder {
  score(value: Rational): Rational;
}

/** Is shown each value in turn, ascending or descending, and remembers one number, at first 0. */
export interface Tracker {
  /** `count` dice show this value, and it may be 0. `isAdjacent` says that the last was 1 away. */
  next(memory: number, count: number, isAdjacent: boolean): number;
  result(memory: number): number;
}

export type Reader = Adder | Tracker;

export const isAdder = (reader: Reader): reader is Adder => 'score' in reader;

export const SUM: Adder = { score: (value) => value };

/** A run's memory is the square of the longest so far, plus the length of the present one. */
const longestOf = (memory: number) => Math.floor(Math.sqrt(memory));

export const TRACKERS = {
  matches: {
    next: (most, count) => Math.max(most, count),
    result: (most) => most,
  },
  run: {
    next(memory, count, isAdjacent) {
      const longest = longestOf(memory);
      const present = count === 0 ? 0 : 1 + (isAdjacent ? memory - longest ** 2 : 0);
      return Math.max(longest, present) ** 2 + present;
    },
    result: longestOf,
  },
} satisfies Record<Pattern['name'], Tracker>;

export type ReaderNode = Dice | Name | Each | Pattern;

export function readerOf(node: ReaderNode | Group): Reader {
  if (node.kind === 'pattern') return TRACKERS[node.name];
  if (node.kind === 'each') return { score: (value) => scoreInEach(node, value) };
  return node.counting ? { score: (value) => scoreOf(node.counting, value) } : SUM;
}

/** The dice that a reader is shown: all those of some sources and inner views, after keeps and drops. */
export interface PoolView<Source = unknown> {
  sources: Source[];
  inner: PoolView<Source>[];
  selections: Group['selections'];
}

export interface Reading<Source = unknown> {
  view: PoolView<Source>;
  reader: Reader;
}

/** Makes one value of the results of all the readings. */
export type ValueOfResults = (results: readonly Rational[]) => Rational;

/** The dice terms and names that a node reads. */
export const poolOf = (node: ReaderNode) =>
  node.kind === 'dice' || node.kind === 'name' ? [node] : readablePartsOf(node.pool)!;

/** The name of the number that a node reads, or undefined if it reads dice. */
export function numberNameOf(node: ReaderNode): Name | undefined {
  const part = poolOf(node)[0]!;
  return part.kind === 'name' && !isPool(part.definition.inner) ? part : undefined;
}

export const viewOf = (node: ReaderNode) => viewOfPool(poolOf(node));

/** It is as flat as it can be, since the quick methods take only views with no inner ones. */
function viewOfPool(pool: (Dice | Name)[]): PoolView<Dice> {
  const parts = pool.map((part): PoolView<Dice> => {
    if (part.kind === 'dice') return { sources: [part], inner: [], selections: part.selections };
    const view = viewOfPool(poolPartsOf(part.definition.inner)!);
    return { ...view, selections: [...view.selections, ...part.selections] };
  });
  if (parts.length === 1) return parts[0]!;
  const whole = parts.filter(({ selections }) => selections.length === 0);
  return {
    sources: whole.flatMap(({ sources }) => sources),
    inner: parts.flatMap((part) => (whole.includes(part) ? part.inner : part)),
    selections: [],
  };
}

/** A source comes as often as the view shows its dice. */
export const sourcesOf = <Source>({ sources, inner }: PoolView<Source>): Source[] =>
  sources.concat(...inner.map(sourcesOf));
