// The order in which walk.ts visits the faces of a pool.
import { keptOf } from '../../notation';
import { compare, keyOf, type Rational, toInteger } from '../../notation/rational';
import { charge, checkMemory, costOf } from '../budget';
import { sumOf } from '../math/polynomial';
import type { Alike } from '../math/sums';
import { isAdder, type PoolView, type Reading, SUM } from './readers';

/** Those of a source's dice that are alike. */
export interface Kind extends Alike {
  source: unknown;
}

/** The faces of one kind of die that no reader tells apart. */
export interface Step {
  kind: number;
  /** For each reading, what those faces score: 0 for a tracker. */
  scores: Rational[];
  weight: bigint;
  /** For each kind, the weight of the faces that later steps visit. */
  laterWeights: bigint[];
  /** Whether the next step, if any, has another value. */
  endsValue: boolean;
  /** Whether the value before this one was 1 away. */
  isAdjacent: boolean;
}

type Face = Pick<Step, 'kind' | 'scores' | 'weight'> & { value: Rational };

/** How far a view has got, as dice are given their values in order. */
export interface Progress {
  size: number;
  /** How many dice its keeps must see before they are filled. */
  keepsNeed: number;
  /** How many of its dice have a value, when so many of each kind have. */
  seen(placed: number[]): number;
}

function progressOf(view: PoolView, kinds: Kind[], ascends: boolean): Progress {
  const own = view.sources.flatMap((source) =>
    kinds.flatMap((kind, at) => (kind.source === source ? at : [])),
  );
  const inner = view.inner.map((each) => progressOf(each, kinds, ascends));
  let [all, keepsNeed] = [0, 0];
  for (const kind of own) all += kinds[kind]!.count;
  for (const each of inner) [all, keepsNeed] = [all + each.size, keepsNeed + each.keepsNeed];

  const { start, end } = keptOf(view.selections, all);
  const [skipped, size] = [ascends ? start : all - end, end - start];
  return {
    size,
    keepsNeed: keepsNeed + (size < all ? skipped + size + 1 : 0),
    seen(placed) {
      let before = -skipped;
      for (const kind of own) before += placed[kind]!;
      for (const each of inner) before += each.seen(placed);
      return Math.max(0, Math.min(before, size));
    },
  };
}

/** Begins from whichever end fills the keeps sooner. */
export function planWalk(kinds: Kind[], readings: Reading[]) {
  const [upward, downward] = [true, false].map((ascends) => {
    const views = readings.map(({ view }) => progressOf(view, kinds, ascends));
    return { ascends, views, need: views.reduce((all, view) => all + view.keepsNeed, 0) };
  });
  const { ascends, views, need } = upward!.need < downward!.need ? upward! : downward!;
  const isOrdered = need > 0 || !readings.every(({ reader }) => isAdder(reader));
  return { views, steps: stepsOf(kinds, readings, isOrdered ? (ascends ? 1 : -1) : 0) };
}

/** With a `direction` of 0 the order does not matter, and the kinds are taken one after another. */
function stepsOf(kinds: Kind[], readings: Reading[], direction: number): Step[] {
  const faceCount = kinds.reduce((all, { die }) => all + die.values.length, 0);
  checkMemory(faceCount * (3 + kinds.length / 8));
  charge(costOf(faceCount * (12 + readings.length * 3 + kinds.length)));

  const readers = readings.map(({ reader }) => reader);
  const faces = kinds.flatMap(({ die }, kind) =>
    die.values.map((value, at) => {
      const scores = readers.map((reader) => (isAdder(reader) ? reader.score(value) : 0));
      return { kind, value, scores, weight: die.weights[at]! };
    }),
  );
  if (direction !== 0) faces.sort((a, b) => compare(a.value, b.value) * direction);
  const canMerge = readers.every(isAdder) && !readers.includes(SUM);
  const merged = canMerge ? mergeAlike(faces, direction !== 0) : faces;

  let laterWeights = kinds.map(({ die }) => sumOf(die.weights));
  let isAdjacent = false;
  return merged.map(({ kind, value, scores, weight }, at) => {
    const gapTo = (other: number) =>
      Math.abs(toInteger(merged[other]?.value ?? Infinity) - toInteger(value));
    if (gapTo(at - 1) > 0) isAdjacent = gapTo(at - 1) === 1;
    laterWeights = laterWeights.with(kind, laterWeights[kind]! - weight);
    return { kind, scores, weight, laterWeights, endsValue: gapTo(at + 1) > 0, isAdjacent };
  });
}

/** Makes one face of those of a kind that score alike. Where order matters, they must be neighbours. */
function mergeAlike(faces: Face[], isOrdered: boolean): Face[] {
  const merged: Face[] = [];
  const open = new Map<string, Face>();
  let lastScores = '';
  for (const face of faces) {
    const scores = face.scores.map(keyOf).join();
    if (isOrdered && scores !== lastScores) open.clear();
    lastScores = scores;
    const earlier = open.get(`${face.kind} ${scores}`);
    if (earlier) earlier.weight += face.weight;
    else {
      open.set(`${face.kind} ${scores}`, face);
      merged.push(face);
    }
  }
  return merged;
}
