// Rolls one dice term, with a record of every draw. simulate-term.ts does the same without the record, for
// simulations, and a property test holds the two to the same totals.
import { clamp, droppedOf, explodes, isFailure, isSuccess, rerolls, scoreOf } from '../effects';
import type { Dice } from '../syntax/tree';
import type { Faces } from './faces';
import { type DieResult, plainDie } from './result';

/** A dice term whose count and size have been worked out. */
export interface Term {
  node: Dice;
  /** Its place among the notation's dice terms, from 1. */
  number: number;
  count: number;
  sides: number;
  label: string | null;
}

/** One value of a term's pool, with the draws behind it: several after `!!`, and otherwise one. */
export interface PoolEntry {
  value: number;
  dice: DieResult[];
}

export function rollTerm(term: Term, faces: Faces) {
  const { node } = term;
  const dice: DieResult[] = [];
  const pool: PoolEntry[] = [];
  const { compounds = false, penalty = 0 } = node.explosion ?? {};
  for (let left = term.count; left > 0; left--) {
    const standing = drawCascade(term, faces, dice);
    if (compounds || standing.length === 1) pool.push(poolEntry(node, standing, 0));
    else {
      for (const die of standing) {
        pool.push(poolEntry(node, [die], die === standing[0] ? 0 : penalty));
      }
    }
  }

  for (const dropped of droppedOf(pool, node.selections)) {
    for (const die of dropped.dice) die.isKept = false;
  }

  let value = 0;
  for (const entry of pool) {
    const first = entry.dice[0]!;
    if (!first.isKept) continue;
    first.isSuccess = isSuccess(node.counting, entry.value);
    first.isFailure = isFailure(node.counting, entry.value);
    value += scoreOf(node.counting, entry.value);
  }
  return { value, dice, pool };
}

/** Draws a die and the dice that it adds, onto `record`. Returns those that were not rerolled. */
function drawCascade(term: Term, faces: Faces, record: DieResult[]): DieResult[] {
  const { node, sides } = term;
  const listedFaces = 'faces' in node.die ? node.die.faces : undefined;
  const highest = listedFaces && node.explosion ? Math.max(...listedFaces) : sides;
  let standing: DieResult[] | undefined;
  let timesRerolled = 0;

  faces.startCascade();
  for (;;) {
    const die = plainDie(sides, faces.next(sides, listedFaces), term.number);
    die.label = term.label;
    die.isHeld = faces.isHeld;
    record.push(die);

    if (node.reroll && timesRerolled++ < node.reroll.limit && rerolls(node, die.face)) {
      die.isRerolled = true;
      die.isKept = false;
      continue;
    }

    timesRerolled = 0;
    const mayExplode = (standing?.length ?? 0) < (node.explosion?.limit ?? 0);
    die.isExploded = mayExplode && explodes(node, die.face, highest);
    if (standing) standing.push(die);
    else standing = [die];
    if (!die.isExploded) return standing;
  }
}

function poolEntry(node: Dice, dice: DieResult[], penalty: number): PoolEntry {
  const faces = dice.reduce((sum, die) => sum + die.face, 0);
  const value = clamp(node, faces - penalty);
  if (value !== faces) shareOut(value - faces, dice);
  return { value, dice };
}

/**
 * Makes the dice's values add up to their entry. The latest move towards 0, and the last takes any
 * rest, so that every value fits an Int. With `1d6!!max8`, the faces 6, 6, 3 count as 6, 2, 0.
 */
function shareOut(change: number, dice: DieResult[]): void {
  let rest = change;
  for (const die of dice.toReversed()) {
    if (die.face * rest >= 0) continue;
    const share = Math.sign(rest) * Math.min(Math.abs(rest), Math.abs(die.face));
    die.value += share;
    rest -= share;
  }
  dice.at(-1)!.value += rest;
}
