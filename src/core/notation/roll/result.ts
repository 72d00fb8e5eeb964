/** One draw, or one held die. */
export interface DieResult {
  term: number;
  sides: number;
  face: number;
  value: number;
  faceName: string | null;
  label: string | null;
  isKept: boolean;
  isRerolled: boolean;
  isExploded: boolean;
  isHeld: boolean;
  isSuccess: boolean;
  isFailure: boolean;
}

/** How much of a total one label gave. */
export interface Subtotal {
  /** Null for what has no label. */
  label: string | null;
  total: number;
}

export interface Totals {
  /** Each result of `1d20+5; 1d8+3`, and each repeat of `6#4d6kh3`. Otherwise just the total. */
  totals: number[];
  /** By label, in the order that the labels first appear. They add up to the total. */
  subtotals: Subtotal[];
}

export interface RollResult extends Totals {
  /** What was rolled, in canonical notation. */
  notation: string;
  total: number;
  /** Every die, in the order drawn. */
  dice: DieResult[];
  /** One line for a chat log. */
  breakdown: string;
}

/** A die that is kept and counts for its face. */
export const plainDie = (sides: number, face: number, term = 1): DieResult => ({
  term,
  sides,
  face,
  value: face,
  faceName: null,
  label: null,
  isKept: true,
  isRerolled: false,
  isExploded: false,
  isHeld: false,
  isSuccess: false,
  isFailure: false,
});

function printDie(die: DieResult): string {
  const text =
    die.face +
    (die.isExploded ? '!' : '') +
    (die.value === die.face ? '' : `->${die.value}`) +
    (die.isSuccess ? '*' : '') +
    (die.isFailure ? 'f' : '');
  const shown = die.isHeld ? `[${text}]` : text;
  return die.isKept ? shown : `~${shown}~`;
}

export function printDice(dice: readonly DieResult[]): string {
  let text = '';
  for (const die of dice) text += text === '' ? printDie(die) : `, ${printDie(die)}`;
  return `(${text})`;
}

export const unlabelledSubtotals = (total: number): Subtotal[] =>
  total === 0 ? [] : [{ label: null, total }];

/** For a single roll with no labels. */
export const unlabelledTotals = (total: number): Totals => ({
  totals: [total],
  subtotals: unlabelledSubtotals(total),
});

/** The result of dice that are simply added up. */
export function sumResult(notation: string, dice: DieResult[]): RollResult {
  const total = dice.reduce((sum, die) => sum + die.value, 0);
  const breakdown = `${notation} ${printDice(dice)} = ${total}`;
  return { notation, total, ...unlabelledTotals(total), dice, breakdown };
}
