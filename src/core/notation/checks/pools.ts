// Rules against a keep, a count or a function that would not reach the dice that it is meant for.
import { keptRangeOf } from '../analysis/range';
import { endsWithIdleKeep } from '../clarify';
import { keptCount } from '../effects';
import { print, printAddends, printModifiers, printName } from '../syntax/printer';
import type { Expression, Let, Modifiable, Name } from '../syntax/tree';
import { addendsOf, hasDice, isPool, nodesOf, withoutParentheses } from '../syntax/walk';
import type { Span, WrittenTerm } from '../syntax/written';
import {
  type Draft,
  forEachTerm,
  readsAttribute,
  refuse,
  refuseNamingNoDialect,
  rewrite,
  rootOf,
  type Rule,
  unusedName,
} from './rule';

const isOneValue = (node: Expression) =>
  node.kind === 'dice' && keptRangeOf(node, Infinity).size.high === 1;

/** Puts, in place of a span of a term's statement, a sum with `keeps` on all its dice together. */
function keepAmongAll(
  { source }: Draft,
  { statementStart }: WrittenTerm,
  { start, end }: Span,
  sum: Expression,
  keeps: string,
) {
  const addends = addendsOf(sum);
  const dice = addends.filter(({ node, sign }) => sign === '+' && isPool(node));
  const parts = dice.map(({ node }) => node);
  const others = addends.filter((addend) => !dice.includes(addend));
  if (others.some(({ node }) => hasDice(node))) return undefined;
  const rest = printAddends(others);

  let [definition, pool] = ['', parts.map(print).join()];
  if (parts.length > 1 && parts.every((part) => print(part).startsWith('1d'))) pool = `{${pool}}`;
  else if (parts.length > 1 || parts[0]?.kind !== 'dice') {
    pool = unusedName(source, 'pool');
    definition = `let ${pool} = ${parts.map(print).join('+')};`;
  }
  const isInProduct = source.matchAt(start, /(?<=[-*/] *)/y) ?? source.matchAt(end, / *[*/]/y);
  const kept = rest && isInProduct ? `(${pool}${keeps}${rest})` : pool + keeps + rest;
  const replacement = definition + source.typed(statementStart, start) + kept;
  return rewrite(statementStart, end, replacement, 'choose among all the dice');
}

/** `(2d6+2d8)k2` has only one total to choose from. */
export const refuseKeepOfOneTotal = forEachTerm((term, draft) => {
  const { node, base, end, modifiers } = term;
  if (node.kind !== 'group' || node.members.length > 1 || node.selections.length === 0) return;
  const keep = modifiers.find(({ definition }) => definition.stage === 'keep')!;
  const problem =
    `${draft.source.typed(keep.start, keep.end)} chooses among the members of a group, ` +
    'so it needs two or more, as in {3d6,3d4}kh1';
  refuse(draft.source, keep.start, problem, [
    keepAmongAll(draft, term, term, node.members[0]!, draft.source.typed(base.end, end)),
  ]);
});

/** `1d6+1d8+1d12k2` would keep two of the one d12. */
export const refuseIdleKeepAfterSum: Rule = (draft) => {
  for (const sum of nodesOf(rootOf(draft))) {
    if (!endsWithIdleKeep(sum)) continue;
    const term = draft.terms.find(({ node }) => node === sum.right)!;
    if (readsAttribute(draft, term)) continue;
    const { start, end, sumStart } = term;
    const right: Modifiable = { ...sum.right, selections: [] };
    const keeps = sum.right.selections.map(({ action, amount }) => action + amount).join('');
    const problem = `${keeps} acts only on ${print(right)}, where it has nothing to choose`;
    refuseNamingNoDialect(draft.source, start, problem, [
      keepAmongAll(draft, term, { start: sumStart, end }, { ...sum, right }, keeps),
      rewrite(start, end, `(${draft.source.typed(start, end)})`, 'apply it to that term alone'),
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

/** A name that is no pool holds only its total, though its `let` may show several dice. */
export const refuseNameThatIsNoPool = forEachTerm((term, draft) => {
  const { source, definitions, references } = draft;
  const { node } = term.base;
  const readsDice = node.kind === 'each' || node.kind === 'pattern';
  const name = readsDice ? withoutParentheses(node.pool, true) : node;
  if (name.kind !== 'name' || isPool(name.definition.inner)) return;
  const [origin, group] = [originOf(name), groupOf(name)];
  const keeps = name.selections.length > 0;
  if (!readsDice && !keeps && !(name.counting && group)) return;

  const { start, end } = definitions.find(({ node }) => node === origin)!;
  const shown = printName(name.definition.name, true);
  const redefine = (text: string, meaning: string, upTo = end) =>
    rewrite(start, upTo, `let ${printName(origin.name)} = ${text}`, meaning);
  const isReadOnce = references.filter(({ definition }) => definition === origin).length === 1;
  const problem =
    `${printName(name.definition.name)} is one number, so no keep, count or function can reach ` +
    'the dice in it (only a let of dice that are just added up names a pool)';
  refuse(source, term.start, problem, [
    group?.selections.length === 0 &&
      group.members.every(readsDice ? isPool : isOneValue) &&
      redefine(group.members.map(print).join('+'), 'make it a pool'),
    !readsDice &&
      isReadOnce &&
      origin === name.definition &&
      !name.label &&
      redefine(
        (group ? print(group) + printModifiers(name) : keptInSum(origin.inner, name)) +
          source.typed(end, term.start) +
          shown,
        'apply it in the let',
        term.end,
      ),
    !readsDice && !keeps && rewrite(term.start, term.base.end, `{${shown}}`, 'test the total'),
    node.kind === 'each' && !keeps && rewrite(term.start, term.start + 4, 'case', 'test the total'),
  ]);
});

/** `3d6+1` with the keeps of a name on its dice. With no such dice, it is a text that fails. */
function keptInSum(sum: Expression, name: Name): string {
  const [first, ...others] = addendsOf(sum);
  if (name.counting || first!.node.kind !== 'dice' || others.some(({ node }) => isPool(node)))
    return '';
  const selections = [...first!.node.selections, ...name.selections];
  return printAddends([{ node: { ...first!.node, selections }, sign: first!.sign }, ...others]);
}

/** As a number a pool is its sum, so `max(@p)` is not its highest die. */
export const refuseExtremeOfOnePool = forEachTerm(({ base: { node, start, end } }, { source }) => {
  if (node.kind !== 'extreme' || node.members.length > 1) return;
  const [name] = node.members;
  if (name?.kind !== 'name' || !(isPool(name) || groupOf(name))) return;
  const action = node.name === 'max' ? 'kh' : 'kl';
  const kept = print({ ...name, selections: [...name.selections, { action, amount: 1 }] });
  refuse(source, start, `${node.name}() chooses among totals, and here it has only one`, [
    rewrite(start, end, kept, 'choose among its dice'),
  ]);
});
