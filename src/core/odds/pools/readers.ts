// Every way to read a pool of dice is a Reader. walk.ts gives the exact odds of any number of them,
// on the same dice, so a new function of a pool needs only its reader here.
import {
  type Each,
  type Name,
  type Pattern,
  type KeepsAndCount,
  type Rational,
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

export const sumOrCount = (counting: KeepsAndCount['counting']): Adder =>
  counting ? { score: (value) => scoreOf(counting, value) } : SUM;

/** A run's memory holds two lengths: the longest so far times this, plus the present one. */
const LONGEST = 2 ** 15;

export const TRACKERS = {
  matches: {
    next: (most, count) => Math.max(most, count),
    result: (most) => most,
  },
  run: {
    next(memory, count, isAdjacent) {
      const present = count === 0 ? 0 : 1 + (isAdjacent ? memory % LONGEST : 0);
      return Math.max(Math.floor(memory / LONGEST), present) * LONGEST + present;
    },
    result: (memory) => Math.floor(memory / LONGEST),
  },
} satisfies Record<Pattern['name'], Tracker>;

export function readerOf(node: Name | Each | Pattern): Reader {
  if (node.kind === 'name') return sumOrCount(node.counting);
  return node.kind === 'each'
    ? { score: (value) => scoreInEach(node, value) }
    : TRACKERS[node.name];
}

/** The dice that a reader is shown: all those of some sources and inner views, after keeps and drops. */
export interface View<Source = unknown> {
  sources: Source[];
  inner: View<Source>[];
  selections: KeepsAndCount['selections'];
}

export interface Reading<Source = unknown> {
  view: View<Source>;
  reader: Reader;
}

/** A source comes as often as the view shows its dice. */
export const sourcesOf = <Source>({ sources, inner }: View<Source>): Source[] =>
  sources.concat(inner.flatMap(sourcesOf));

export function repeatsNoSource(view: View): boolean {
  const sources = sourcesOf(view);
  return new Set(sources).size === sources.length;
}
