// Rolls one dice term, with a record of every draw. simulate-term.ts does the same without the record, for
// simulations, and a property test holds the two to the same totals.
import { clamped, type DieModel, effectOfFace, isPlainDie } from '../die-model';
import { droppedOf, isFailure, isSuccess, scoreOf } from '../effects';
import type { Dice } from '../syntax/tree';
import type { FaceSupply } from './faces';
import { type DieResult, plainDie } from './result';

/** A dice term whose count and size have been worked out. */
interface Term {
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

export function rollTerm(term: Term, faces: FaceSupply) {
  const { node } = term;
  const dice: DieResult[] = [];
  const pool: PoolEntry[] = [];
  const { compounds = false, penalty = 0 } = node.model.explosion ?? {};
  for (let left = term.count; left > 0; left--) {
    const standing = drawCascade(term, faces, dice);
    if (compounds || standing.length === 1) pool.push(poolEntry(node.model, standing, 0));
    else
      for (const die of standing)
        pool.push(poolEntry(node.model, [die], die === standing[0] ? 0 : penalty));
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
function drawCascade(term: Term, faces: FaceSupply, record: DieResult[]): DieResult[] {
  const { node, sides } = term;
  const listedFaces = 'faces' in node.die ? node.die.faces : undefined;
  const { model } = node;
  const highest = listedFaces && !isPlainDie(model) ? Math.max(...listedFaces) : sides;
  let standing: DieResult[] | undefined;
  let timesRerolled = 0;

  faces.startCascade();
  for (;;) {
    const die = plainDie(sides, faces.next(sides, listedFaces), term.number);
    die.label = term.label;
    die.isHeld = faces.isHeld;
    record.push(die);
    if (isPlainDie(model)) return [die];

    const { isRerolled, addedDice, worth } = effectOfFace(model, die.face, die.face === highest);
    if (isRerolled && timesRerolled++ < model.reroll!.limit) {
      die.isRerolled = true;
      die.isKept = false;
      continue;
    }

    timesRerolled = 0;
    die.value = worth;
    die.isExploded = addedDice > 0 && (!standing || model.explosion!.chains);
    if (standing) standing.push(die);
    else standing = [die];
    if (!die.isExploded) return standing;
  }
}

function poolEntry(model: DieModel, dice: DieResult[], penalty: number): PoolEntry {
  const worth = dice.reduce((sum, die) => sum + die.value, 0);
  const value = clamped(model, worth - penalty);
  if (value !== worth) shareOut(value - worth, dice);
  return { value, dice };
}

/**
 * Makes the dice's values add up to their entry. The latest move towards 0, and the last takes any
 * rest, so that every value fits an Int. With `1d6!!max8`, the faces 6, 6, 3 count as 6, 2, 0.
 */
function shareOut(change: number, dice: DieResult[]): void {
  let rest = change;
  for (const die of dice.toReversed()) {
    if (die.value * rest >= 0) continue;
    const share = Math.sign(rest) * Math.min(Math.abs(rest), Math.abs(die.value));
    die.value += share;
    rest -= share;
  }
  dice.at(-1)!.value += rest;
}
