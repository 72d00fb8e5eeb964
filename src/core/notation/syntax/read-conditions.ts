// The parts of our grammar that have conditions.
//
//   modifier  = letters [ condition ]       as the table in modifiers.ts spells them
//   condition = [ comparison [ sign ] ] number
//   number    = digits | name | "(" sum ")"
import { MODIFIER_BY_SPELLING, type Modifier } from './modifiers';
import { numberNode } from './nodes';
import type { Scanner } from './scanner';
import type { Expression } from './tree';
import type { WrittenArms, WrittenCondition, WrittenModifier, WrittenValue } from './written';

/** Has the parser read the part that comes next. */
type ReadValue = () => Expression;

const COMPARISON = / *(?:(>=|=>|≥)|(<=|=<|≤)|([<>=]))/y;
const DIGITS = /\d+(?![.\d])/y;

// The longest come first, and the count, which has no letters, last.
const spellings = [...MODIFIER_BY_SPELLING.keys()].sort((a, b) => b.length - a.length);
const LETTERS = spellings.filter((each) => /^[a-z]/.test(each)).join('|');

// Letters are modifiers only when all of them are: `kill` is a word, not `k` and a slip, and the p of
// `!ph1` belongs to the drop. The lookahead and \2 stop backtracking, which would take exponential
// time on `dddd…`.
const SPELLING = new RegExp(
  ` *(${spellings.join('|')}(?=[<>=≤≥]))(?:(?<![a-z])|(?=(?:(?=(${LETTERS}))\\2)*(?![a-z])))`,
  'y',
);

/** The modifier that comes next, if one does. */
export function readModifier(scanner: Scanner, readValue: ReadValue): WrittenModifier | undefined {
  const spelling = scanner.take(SPELLING)?.[1];
  if (spelling === undefined) return undefined;
  const start = scanner.offset - spelling.length;
  const definition = MODIFIER_BY_SPELLING.get(spelling)!;
  const condition = readCondition(scanner, readValue, definition.takes);
  const { operator, operatorEnd, number, end } = condition;
  return { definition, spelling, start, end, operator, operatorEnd, number };
}

const EXAMPLES = { case: 'case(1d20,20:2d8,>=10:1d8,0)', each: 'each(5d10,10:2,>=7:1,0)' };

/** The `case` or `each` that comes next, if one does. Assembly gives its node the arms. */
export function readArms(
  scanner: Scanner,
  readSum: ReadValue,
  readValue: ReadValue,
): WrittenArms | undefined {
  const { next, column: at } = scanner;
  if (next !== 'c' && next !== 'e') return undefined;
  const kind = scanner.take(/(case|each) *\(/y)?.[1] as 'case' | 'each' | undefined;
  if (!kind) return undefined;
  const example = `write it as in ${EXAMPLES[kind]}`;
  const conditions: WrittenCondition[] = [];
  const results: WrittenValue[] = [];
  const sum = () => ({
    start: scanner.skipSpaces(),
    node: scanner.nested(readSum),
    end: scanner.offset,
  });

  const subject = sum().node;
  for (;;) {
    if (!scanner.eat(','))
      scanner.expected('"," and an arm, of which the last has no condition,', example);
    scanner.skipSpaces();
    if (scanner.peek(COMPARISON))
      conditions.push(scanner.nested(() => readCondition(scanner, readValue)));
    else {
      // Only a colon after it tells the condition `20` from a last arm.
      const number = sum();
      if (scanner.next !== ':' && conditions.length > 0) {
        results.push(number);
        break;
      }
      const { start, end } = number;
      conditions.push({ start, end, operator: undefined, operatorEnd: start, number });
    }
    if (!scanner.eat(':')) scanner.expected('":" after a condition', example);
    results.push(sum());
  }
  if (!scanner.eat(')')) scanner.expected('a modifier, an operator, or the ")" after the last arm');
  const node: WrittenArms['node'] =
    kind === 'case'
      ? { kind, at, subject, arms: [], otherwise: results.at(-1)!.node }
      : { kind, at, pool: subject, arms: [], otherwise: 0 };
  return { node, conditions, results };
}

function readCondition(
  scanner: Scanner,
  readValue: ReadValue,
  takes: Modifier['takes'] = 'condition',
): WrittenCondition {
  const start = scanner.offset;
  const match = takes === 'condition' ? scanner.take(COMPARISON) : null;
  const operator = match?.[1] ? '>=' : match?.[2] ? '<=' : (match?.[3] as '=' | undefined);
  const operatorEnd = scanner.offset;
  const read = match || takes === 'number' ? readSignedNumber : readNumber;
  const number = takes === 'nothing' ? undefined : read(scanner, readValue);
  return { start, end: scanner.offset, operator, operatorEnd, number };
}

export function readSignedNumber(scanner: Scanner, readValue: ReadValue): WrittenValue | undefined {
  const start = scanner.afterSpaces(scanner.offset);
  const isNegative = !scanner.eat('+') && scanner.eat('-');
  const number = readNumber(scanner, readValue);
  if (!number || !isNegative) return number;
  const at = scanner.columnAt(start);
  return { node: { kind: 'negation', at, inner: number.node }, start, end: number.end };
}

function readNumber(scanner: Scanner, readValue: ReadValue): WrittenValue | undefined {
  const start = scanner.afterSpaces(scanner.offset);
  const digits = scanner.matchAt(start, DIGITS)?.[0];
  if (digits === undefined && scanner.next !== '(' && scanner.next !== '@') return undefined;
  scanner.offset = start + (digits?.length ?? 0);
  const node = digits === undefined ? readValue() : numberNode(digits, scanner.columnAt(start));
  return { node, start, end: scanner.offset };
}
