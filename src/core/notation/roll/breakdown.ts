import { armFor } from '../effects';
import { keyOf, toInteger } from '../rational';
import { printCondition, printNode, withLabel } from '../syntax/printer';
import type { Case } from '../syntax/tree';
import { isResult } from '../syntax/walk';
import { printDice } from './result';
import { type ResultNode, statementsIn } from './roll-tree';

/** A name's value is left out when it is a longer fraction than this. */
const LONGEST_VALUE_SHOWN = 24;

/** One line for a chat log, such as `4d6kh3 (6, 5, 3, ~1~) + 2 = 16`. */
export function breakdownOf(root: ResultNode): string {
  let text = '';
  let results = 0;
  for (const statement of statementsIn(root)) {
    if (text !== '') text += '; ';
    text += stepsOf(statement, true);
    if (!isResult(statement.node)) continue;
    text += ` = ${toInteger(statement.value)}`;
    results++;
  }
  return results > 1 ? `${text}; sum = ${toInteger(root.value)}` : text;
}

function stepsOf(result: ResultNode, hidesValue = false): string {
  let text = stepsOfNode(result);
  const { kind } = result.node;
  // Named dice are shown once, by their `let`. What reads them shows what it came to.
  if (!hidesValue && (kind === 'name' || kind === 'each' || kind === 'pattern')) {
    const value = String(keyOf(result.value));
    if (value.length <= LONGEST_VALUE_SHOWN) text += ` (=${value})`;
  }
  return result.isDropped ? `~${text}~` : text;
}

function stepsOfNode({ rolled: node, parts, dice }: ResultNode): string {
  if (node.kind === 'number') return withLabel(node.text, node.label);
  if (node.kind === 'case') return stepsOfCase(node, parts);
  // The sum of a pool says nothing of its matches, runs or scores.
  const readsPool = node.kind === 'each' || node.kind === 'pattern';
  let place = 0;
  const text = printNode(node, () => stepsOf(parts[place++]!, readsPool), ' ');
  return node.kind === 'dice' ? `${text} ${printDice(dice)}` : text;
}

/** Shows only the arm that was taken: `case(1d20 (12), >=10: 1d8 (5) + 3)`. */
function stepsOfCase(node: Case, [subject, taken]: readonly ResultNode[]): string {
  const arm = node.arms[armFor(node, subject!.value)];
  const condition = arm ? printCondition(arm.condition, true) : 'otherwise';
  return withLabel(`case(${stepsOf(subject!)}, ${condition}: ${stepsOf(taken!)})`, node.label);
}
