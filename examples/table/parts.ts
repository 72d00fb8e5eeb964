// A roll has one list of dice. Its breakdown says which of them belong to each result and name.

export interface Part<Die> {
  /** Its piece of the breakdown, such as `1d20 (14) + 5 = 19`. */
  text: string;
  dice: Die[];
  /** A result has a total, and a `let` has a name, such as `@p`. */
  total?: number;
  name?: string;
}

/** Labels and names in braces are the user's own text, which may look like anything. */
const FREE_TEXT = /\[[^\]]*\]|@\{[^}]*\}/g;
/** A bracket after a term holds its dice. Others follow an operator, or give a name's value. */
const DICE = /(?<![-+*/,:;=]) \(([^=()]+)\)/g;

export function partsOf<Die>(roll: { breakdown: string; totals: number[]; dice: Die[] }) {
  const { breakdown } = roll;
  const masked = breakdown.replace(FREE_TEXT, (text) => '_'.repeat(text.length));
  const [steps = ''] = masked.split(' # ');
  const [totals, dice] = [[...roll.totals], [...roll.dice]];
  if (!steps.includes(';')) {
    return { parts: [{ text: breakdown, dice, total: totals[0] }] as Part<Die>[], comment: '' };
  }

  const statements = [...steps.matchAll(/[^; ][^;]*/g)].filter(([it]) => !it.startsWith('sum = '));
  const parts = statements.map(({ 0: statement, index }): Part<Die> => {
    const text = breakdown.slice(index, index + statement.length);
    const shown = [...statement.matchAll(DICE)].flatMap(([, list]) => list!.split(','));
    const own = dice.splice(0, shown.length);
    return statement.startsWith('let ')
      ? { text, dice: own, name: text.slice('let '.length, statement.indexOf(' = ')) }
      : { text, dice: own, total: totals.shift() };
  });
  return { parts, comment: breakdown.slice(steps.length).trim() };
}
