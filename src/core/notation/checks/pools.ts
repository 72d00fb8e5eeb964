// Rules against a keep, a count or a function that would not reach the dice that it is meant for.
import { keptRangeOf } from '../analysis/range';
import { endsWithIdleKeep } from '../clarify';
import { keptCount } from '../effects';
import { print, printAddends, printCounting, printKeeps, printName } from '../syntax/printer';
import type { Source } from '../syntax/source';
import type { Expression, Let, Modifiable, Name } from '../syntax/tree';
import { addendsOf, hasDice, isPool, nodesOf, withoutParentheses } from '../syntax/walk';
import type { WrittenTerm } from '../syntax/written';
import {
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

interface KeptSum {
  text: string;
  /** The `let` that must come before it. */
  definition?: string;
}

/** A sum with `keeps` on all its dice together. */
function keptAmongAll(source: Source, sum: Expression, keeps: string): KeptSum | undefined {
  const addends = addendsOf(sum);
  const dice = addends.filter(({ node, sign }) => sign === '+' && isPool(node));
  const others = addends.filter((addend) => !dice.includes(addend));
  if (dice.length === 0 || others.some(({ node }) => hasDice(node))) return undefined;

  const parts = dice.map(({ node }) => print(node));
  const rest = keeps + printAddends(others);
  if (parts.length === 1 && dice[0]!.node.kind === 'dice') return { text: parts[0]! + rest };
  if (parts.every((part) => part.startsWith('1d'))) return { text: `{${parts.join()}}${rest}` };
  const name = unusedName(source, 'pool');
  return { text: name + rest, definition: `let ${name} = ${parts.join('+')};` };
}

/** Suggests that in place of a term, from `start` on. */
function chooseAmongAll(source: Source, term: WrittenTerm, start: number, kept?: KeptSum) {
  if (!kept) return undefined;
  const { statementStart, end } = term;
  const isInProduct = source.matchAt(start, /(?<=[-*/] *)/y) ?? source.matchAt(end, / *[*/]/y);
  const before = (kept.definition ?? '') + source.typed(statementStart, start);
  const text = isInProduct ? `(${kept.text})` : kept.text;
  return rewrite(statementStart, end, before + text, 'choose among all the dice');
}

/** `(2d6+2d8)k2` has only one total to choose from. */
export const refuseKeepOfOneTotal = forEachTerm((term, { source }) => {
  const { node, base, start, end, modifiers } = term;
  if (node.kind !== 'group' || node.members.length > 1 || node.selections.length === 0) return;
  const keep = modifiers.find(({ definition }) => definition.stage === 'keep')!;
  const problem =
    `${source.typed(keep.start, keep.end)} chooses among the members of a group, ` +
    'so it needs two or more, as in {3d6,3d4}kh1';
  const kept = keptAmongAll(source, node.members[0]!, source.typed(base.end, end));
  refuse(source, keep.start, problem, [chooseAmongAll(source, term, start, kept)]);
});

/** `1d6+1d8+1d12k2` would keep two of the one d12. */
export const refuseIdleKeepAfterSum: Rule = (draft) => {
  const { source, terms } = draft;
  if (terms.length < 2) return;
  for (const sum of nodesOf(rootOf(draft))) {
    if (!endsWithIdleKeep(sum)) continue;
    const term = terms.find(({ node }) => node === sum.right)!;
    if (readsAttribute(draft, term)) continue;
    const { start, end, sumStart } = term;
    const right: Modifiable = { ...sum.right, selections: [] };
    const keeps = printKeeps(sum.right);
    const problem = `${keeps} acts only on ${print(right)}, where it has nothing to choose`;
    refuseNamingNoDialect(source, start, problem, [
      chooseAmongAll(source, term, sumStart, keptAmongAll(source, { ...sum, right }, keeps)),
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

/** What a name stands for, with the name's own keeps and count put on its dice. */
function withModifiersOf(name: Name, source: Source): KeptSum | undefined {
  const [group, keeps] = [groupOf(name), printKeeps(name)];
  const count = name.counting ? printCounting(name.counting) : '';
  if (group) return { text: print(group) + keeps + count };
  return count ? undefined : keptAmongAll(source, name.definition.inner, keeps);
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
  const letAs = (text: string) => `let ${printName(origin.name)} = ${text}`;
  const reads = references.filter(({ definition }) => definition === origin);
  const canMove = !readsDice && reads.length === 1 && origin === name.definition && !name.label;
  const moved = canMove ? withModifiersOf(name, source) : undefined;
  const upToName = source.typed(end, term.start) + shown;
  const problem =
    `${printName(name.definition.name)} is one number, so no keep, count or function can reach ` +
    'the dice in it (only a let of dice that are just added up names a pool)';
  refuse(source, term.start, problem, [
    group?.selections.length === 0 &&
      group.members.every(readsDice ? isPool : isOneValue) &&
      rewrite(start, end, letAs(group.members.map(print).join('+')), 'make it a pool'),
    moved &&
      rewrite(
        start,
        term.end,
        (moved.definition ?? '') + letAs(moved.text) + upToName,
        'apply it in the let',
      ),
    !readsDice && !keeps && rewrite(term.start, term.base.end, `{${shown}}`, 'test the total'),
    node.kind === 'each' && !keeps && rewrite(term.start, term.start + 4, 'case', 'test the total'),
  ]);
});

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
