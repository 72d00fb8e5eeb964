//   arms = { "," condition ":" sum } "," sum ")"
import { readCondition, type ReadValue, startsCondition } from './read-modifiers';
import type { Scanner } from './scanner';
import type { WrittenCondition, WrittenValue } from './written';

const EXAMPLES = { case: 'case(1d20,20:2d8,>=10:1d8,0)', each: 'each(5d10,10:2,>=7:1,0)' };

export function readArms(
  scanner: Scanner,
  kind: 'case' | 'each',
  readSum: ReadValue,
  readValue: ReadValue,
) {
  const example = `as in ${EXAMPLES[kind]}`;
  const conditions: WrittenCondition[] = [];
  const results: WrittenValue[] = [];
  const sum = () => ({ start: scanner.skipSpaces(), node: readSum(), end: scanner.offset });

  for (;;) {
    if (scanner.next === ')')
      scanner.refuse(`${kind} must end with an arm that has no condition, ${example}`);
    if (!scanner.eat(',')) scanner.expected('a modifier, an operator, or ","');
    scanner.skipSpaces();
    if (startsCondition(scanner)) conditions.push(readCondition(scanner, readValue));
    else {
      // Only a colon after it tells the condition `20` from a last arm.
      const number = sum();
      if (scanner.next !== ':' && conditions.length > 0) {
        if (scanner.eat(')')) return { conditions, results: [...results, number] };
        scanner.expected('a modifier, an operator, or the ")" after the last arm');
      }
      const { start, end } = number;
      conditions.push({ start, end, operator: undefined, operatorEnd: start, number });
    }
    if (!scanner.eat(':')) scanner.expected('":" after a condition', `write it ${example}`);
    results.push(sum());
  }
}
