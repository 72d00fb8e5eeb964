import { mostDiceOf } from './check-limits';
import { labelsOf } from './subtotals';
import { nodesOf, type Notation } from './tree';

/** The most that one roll of a notation can take, known before anything is drawn. */
export interface Bounds {
  dice: number;
  breakdownBytes: number;
  /** Of the labels of all its dice together. */
  labelBytes: number;
  nanoseconds: number;
}

const bytesOf = (text: string) => new TextEncoder().encode(text).length;
const known = new WeakMap<Notation, Bounds>();

export function boundsOf(notation: Notation): Bounds {
  let bounds = known.get(notation);
  if (bounds) return bounds;
  const { expression, canonical } = notation;
  const dice = mostDiceOf(expression);
  const times = expression.kind === 'repeat' ? expression.times : 1;
  const nodes = times * nodesOf(expression).length;
  bounds = {
    dice,
    breakdownBytes: times * (bytesOf(canonical) + 40) + 12 * nodes + 33 * dice,
    labelBytes: dice * Math.max(0, ...labelsOf(expression).map(bytesOf)),
    nanoseconds: 1000 * nodes + 300 * dice,
  };
  known.set(notation, bounds);
  return bounds;
}
