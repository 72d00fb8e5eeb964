// The product of two independent values. `combine` could do it all, but it keeps a running sum for each
// result, and with tens of thousands of those most of its time goes on collecting the old ones.
import { multiply } from '../../notation/rational';
import { bitsOf, charge, checkMemory, costOf, hasTimeFor } from '../budget';
import { combine, type Distribution } from './distribution';

/** The most pairs, and the most places for their products, that the arrays here may have. */
const MAX_LENGTH = 5_000_000;

export function product(a: Distribution, b: Distribution): Distribution {
  const [lefts, rights] = [a.values, b.values];
  const pairs = lefts.length * rights.length;
  // Of the products in a table of multiplication, at least one in five is new.
  if (countsUp(lefts) && countsUp(rights)) checkMemory(pairs / 5);
  if (pairs < 1_000 || pairs > MAX_LENGTH || !areWhole(lefts) || !areWhole(rights))
    return combine(a, b, multiply);
  const [first, last] = [rights[0]!, rights.at(-1)!];
  const corners = [lefts[0]!, lefts.at(-1)!].flatMap((left) => [left * first, left * last]);
  const [low, high] = [Math.min(...corners), Math.max(...corners)];
  const isDense =
    corners.every(Number.isSafeInteger) && high - low < Math.min(pairs * 8, MAX_LENGTH);
  const denominator = a.denominator * b.denominator;
  const bits = bitsOf(denominator);
  const cost = costOf(pairs * 1.5, bits, bits / 2);
  // Only `combine` can be rehearsed.
  if (!isDense || !hasTimeFor(cost)) return combine(a, b, multiply);

  checkMemory(Math.min(pairs, high - low) / 3, bits);
  charge(cost);
  // The pairs that give each product are listed first, so that each sum is made in one go.
  const lastPair = new Int32Array(high - low + 1).fill(-1);
  const pairBefore = new Int32Array(pairs);
  for (let pair = 0, j = 0; j < rights.length; j++) {
    for (let i = 0; i < lefts.length; i++, pair++) {
      const place = lefts[i]! * rights[j]! - low;
      pairBefore[pair] = lastPair[place]!;
      lastPair[place] = pair;
    }
  }
  const waysOf = (pair: number) =>
    a.weights[pair % lefts.length]! * b.weights[Math.floor(pair / lefts.length)]!;
  const [values, weights]: [number[], bigint[]] = [[], []];
  for (let place = 0; place < lastPair.length; place++) {
    let pair = lastPair[place]!;
    if (pair < 0) continue;
    let weight = waysOf(pair);
    while ((pair = pairBefore[pair]!) >= 0) weight += waysOf(pair);
    values.push(low + place);
    weights.push(weight);
  }
  return { values, weights, denominator };
}

const countsUp = (values: unknown[]) =>
  areWhole(values) && values[0]! >= 0 && values.at(-1)! - values[0]! < values.length;

const areWhole = (values: unknown[]): values is number[] =>
  values.every((value) => typeof value === 'number');
