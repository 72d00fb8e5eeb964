import { applyModifier, facesMeeting, type Problem } from '../../syntax/modifiers';
import { isPastSides } from '../../syntax/nodes';
import type { Condition, Dice, Expression, Group } from '../../syntax/tree';
import { failsASuccess, overlap, sizeOf } from '../nodes';
import type { DialectScanner } from '../scanner';

const OF_DICE = /![!p]?|[kd][hl]?|ro?(?!r)|c[sf]|s[ad]?|f|(?=[<>=])/y;
const OF_GROUPS = /[kd][hl]?|f|(?=[<>=])/y;

/** Reads the modifiers of a term. Roll20 runs them in our order, however they are written. */
export function readModifiers(
  scanner: DialectScanner,
  pool: Dice | Group,
  readValue: () => Expression | undefined,
): void {
  function readOperator(): string | undefined {
    const [, operator] = scanner.take(/([<>=]) */y) ?? [];
    if (operator && scanner.peek(/=/y)) {
      scanner.refuse(
        `${operator} includes its number in ROLL20, and takes no =: write ${operator} alone`,
      );
    }
    return operator;
  }

  function readCondition(): Condition | undefined {
    const operator = readOperator();
    const value = scanner.modifierNumber(readValue, operator ? -Infinity : 0);
    if (value === undefined) return operator ? scanner.expected('a whole number') : undefined;
    return { operator: operator === '>' ? '>=' : operator === '<' ? '<=' : '=', value };
  }

  function apply(name: string): Problem {
    if (name.startsWith('s')) return undefined;
    if (/^[kd]/.test(name)) {
      const amount = scanner.modifierNumber(readValue) ?? 1;
      if (name === 'd' && pool.counting && amount >= sizeOf(pool).most) {
        return 'would drop every die: to compare two rolls, write {[[a-b]]}>0';
      }
      if (pool.selections.length === 0) return applyModifier(pool, name, amount);
      return 'is a second keep or drop, which is supported only on a group, as in {3d20dl1}dh1';
    }
    if (name.startsWith('c')) {
      // `cs` and `cf` only colour the dice, so any number will do.
      const operator = readOperator();
      return readValue() || !operator ? undefined : 'needs a number';
    }
    const condition = readCondition();
    if (pool.kind === 'dice' && /^[r!]/.test(name)) return rerollOrExplode(pool, name, condition);
    if (!condition) return 'needs a target, as in f1';
    const problem = applyModifier(pool, name, condition);
    if (problem || !failsASuccess(pool.counting!)) return problem;
    return 'overlaps the count before it, which is not supported';
  }

  for (let match; (match = scanner.take(pool.kind === 'dice' ? OF_DICE : OF_GROUPS));) {
    // No die meets the 7 of `2d6>=7`, so it is left for the refusal that shows how to test a total.
    const isCount = !match[0] && pool.kind === 'dice' && !pool.model.explosion;
    if (isCount && isPastSides(pool, Number(scanner.peek(/[<>]= *(\d+)/y)?.[1]))) return;
    const start = scanner.offset - match[0].length;
    scanner.refuseIf(apply(match[0]), start);
  }
}

/** Applies a reroll or explosion, or says why it cannot. */
function rerollOrExplode(dice: Dice, name: string, condition?: Condition): Problem {
  const isReroll = name.startsWith('r');
  if (isReroll && !condition && 'faces' in dice.die)
    return 'needs the face to reroll on these dice';
  const problem = isReroll
    ? applyModifier(dice, name === 'ro' ? 'ro' : 'rr', condition ?? 1)
    : applyModifier(dice, name, condition);

  const { reroll, explosion } = dice.model;
  if (problem || !reroll || !explosion) return problem;
  const exploding = explosion.faces.onlyHighest
    ? facesMeeting(highestFaceOf(dice))
    : explosion.faces;
  return reroll.faces.some((each) => overlap(each, exploding))
    ? 'makes a face both reroll and explode, which is not supported'
    : undefined;
}

/** Where the size is rolled, any face may be the highest. */
function highestFaceOf({ die }: Dice): Condition {
  if ('faces' in die) return { operator: '=', value: Math.max(...die.faces) };
  if (die.sides.kind !== 'number') return { operator: '>=', value: 1 };
  return { operator: '=', value: Number(die.sides.text) };
}
