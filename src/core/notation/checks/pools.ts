// Rules against a keep, a count or a function that would not reach the dice that it is meant for.
import { keptRangeOf } from '../analysis/range';
import { choosesAmongOne, endsWithIdleKeep } from '../clarify';
import { keptCount } from '../effects';
import { print, printKeeps, printName } from '../syntax/printer';
import type { Source } from '../syntax/scanner';
import type { Expression, Let, Name } from '../syntax/tree';
import {
  addendsOf,
  hasDice,
  isModifiable,
  isPool,
  nodesOf,
  withoutParentheses,
} from '../syntax/walk';
import type { WrittenTerm } from '../syntax/written';
import { readsAttribute, rewrite, rootOf, type Rule, type TermRule } from './rule';

/** Suggests `keeps` on all the dice of a sum together, in place of the text from `start` on. */
function keepAmongAll(
  source: Source,
  term: WrittenTerm,
  start: number,
  sum: Expression,
  keeps: string,
) {
  const addends = addendsOf(sum);
  const dice = addends.filter(({ node, sign }) => sign === '+' && isPool(node));
  const others = addends.filter((addend) => !dice.includes(addend));
  if (!dice[0] || others.some(({ node }) => hasDice(node))) return undefined;

  const parts = dice.map(({ node }) => print(node));
  const areSingle = parts.length > 1 && parts.every((part) => part.startsWith('1d'));
  const needsName = parts.length > 1 && !areSingle;
  if (needsName && source.text.includes('pool')) return undefined;
  const pool = needsName ? '@{pool}' : areSingle ? `{${parts.join()}}` : parts.join();
  const definition = needsName ? `let ${pool} = ${parts.join('+')};` : '';
  const text = `${pool} ${keeps}` + others.map(({ node, sign }) => sign + print(node)).join('');
  const { statementStart, end } = term;
  const isInProduct = source.matchAt(start, /(?<=[-*/] *)/y) ?? source.matchAt(end, / *[*/]/y);
  const statement = source.typed(statementStart, start) + (isInProduct ? `(${text})` : text);
  return rewrite(statementStart, end, definition + statement, 'choose among all the dice');
}

/** `(2d6+2d8)k2` has only one total to choose from. */
export const refuseKeepOfOneTotal: TermRule = (term, { source }) => {
  const { node, base, start, end, modifiers } = term;
  if (node.kind !== 'group' || node.members.length > 1 || node.selections.length === 0) return;
  const keep = modifiers.find(({ definition }) => definition.stage === 'keep')!;
  const problem =
    'after a bracket, a keep or drop chooses among two or more totals, as in {3d6,3d4}kh1';
  const keeps = source.typed(base.end, end);
  source.refuse(problem, keep.start, [keepAmongAll(source, term, start, node.members[0]!, keeps)]);
};

/** `1d6+1d8+1d12k2` would keep two of the one d12. */
export const refuseIdleKeepAfterSum: Rule = (draft) => {
  const { source, terms } = draft;
  if (!terms.some(({ modifiers }, place) => place > 0 && modifiers[0])) return;
  for (const sum of nodesOf(rootOf(draft)).filter(endsWithIdleKeep)) {
    const term = terms.find(({ node }) => node === sum.right)!;
    if (readsAttribute(draft, term)) continue;
    const { start, end } = term;
    const [right, keeps] = [{ ...sum.right, selections: [] }, printKeeps(sum.right)];
    source.refuse(`${keeps} acts only on ${print(right)}, where it has nothing to choose`, start, [
      keepAmongAll(source, term, term.sum.start, { ...sum, right }, keeps),
      rewrite(start, end, `(${source.typed(start, end)})`, 'apply it to that term alone'),
    ]);
  }
};

/** The `let` that gives a name its value, through any that only rename it. */
function originOf({ definition }: Name): Let {
  const inner = withoutParentheses(definition.inner, true);
  return inner.kind === 'name' && !inner.counting ? originOf(inner) : definition;
}

/** The group that a name stands for, if that keeps several members and adds them up. */
export function groupOf(name: Name) {
  const inner = withoutParentheses(originOf(name).inner, true);
  if (inner.kind !== 'group' || inner.counting) return undefined;
  return keptCount(inner.selections, inner.members.length) > 1 ? inner : undefined;
}

const isOneValue = (node: Expression) =>
  node.kind === 'dice' && keptRangeOf(node, Infinity).size.high === 1;

/** A name that is no pool holds only its total, though its `let` may show several dice. */
export const refuseNameThatIsNoPool: TermRule = ({ base }, { source, definitions }) => {
  const { node, start, end } = base;
  const readsDice = node.kind === 'each' || node.kind === 'pattern';
  const name = readsDice ? withoutParentheses(node.pool, true) : node;
  if (name.kind !== 'name' || isPool(name.definition.inner)) return;
  const [origin, group] = [originOf(name), groupOf(name)];
  const onlyCounts = !readsDice && name.selections.length === 0;
  if (onlyCounts && !(name.counting && group)) return;

  const written = definitions.find(({ node }) => node === origin)!;
  const pool = `let ${printName(origin.name)} = ${group?.members.map(print).join('+')}`;
  const problem =
    `${printName(name.definition.name)} is one number, with no dice to keep, count or read ` +
    '(put a keep or count in its let, or name only dice that are added up, as in let @p = 3d6; @{p}kh2+1)';
  source.refuse(problem, start, [
    group?.selections.length === 0 &&
      group.members.every(readsDice ? isPool : isOneValue) &&
      rewrite(written.start, written.end, pool, 'make it a pool'),
    onlyCounts && rewrite(start, end, `{${source.typed(start, end)}}`, 'test the total'),
  ]);
};

/** As a number a pool is its sum, so neither `max(2d20)` nor `max(@p)` is its highest die. */
export const refuseExtremeOfOnePool: TermRule = ({ base: { node, start, end } }, { source }) => {
  if (!choosesAmongOne(node)) return;
  const [pool] = node.members;
  const kept = `${print(pool)} ${node.name === 'max' ? 'kh1' : 'kl1'}`;
  const hasSeveral = isModifiable(pool) && !pool.counting && !kept.startsWith('1d');
  source.refuse(`${node.name}() chooses among totals, and here it has only one`, start, [
    hasSeveral && rewrite(start, end, kept, 'choose among its dice'),
  ]);
};
