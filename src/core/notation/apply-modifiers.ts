import { checkPossible } from './check';
import { keptCount } from './modifiers';
import type { Parser, WrittenTerm } from './parser';
import { print } from './print';
import { rangeOf } from './range';
import { toInteger } from './rational';
import type { WrittenModifier } from './read-modifiers';
import { type Dice, explosionOf, type Expression, type Group, rerollOf } from './tree';

type Kind = WrittenModifier['kind'];
type Written<Some extends Kind> = WrittenModifier & { kind: Some };

const ONCE_ONLY: Partial<Record<Kind, string>> = {
  label: 'a label',
  explosion: 'an explosion',
  min: 'min',
  max: 'max',
  success: 'a count',
  failure: 'f',
};

/** Puts the modifiers, in whatever order they were written, into their places on the term. */
export function applyModifiers(
  parser: Parser,
  base: WrittenTerm,
  modifiers: WrittenModifier[],
): Expression {
  if (modifiers.length === 0) return base.node;
  if (modifiers.length > 1) refuseRepeats(parser, modifiers);
  if (base.node.kind === 'number') refuseAfterNumber(parser, modifiers[0]!);
  const find = <Some extends Kind>(kind: Some) =>
    modifiers.find((modifier): modifier is Written<Some> => modifier.kind === kind);

  const label = find('label');
  if (label && modifiers.length === 1) return labelled(base.node, label.text);

  const term = asPool(base.node);
  term.label = label?.text;
  for (const modifier of modifiers) {
    if (modifier.kind === 'bareDrop') refuseUnclearDrop(parser, term, modifier);
    if (modifier.kind === 'selection' || modifier.kind === 'bareDrop')
      select(parser, term, modifier);
    else if (['reroll', 'explosion', 'min', 'max'].includes(modifier.kind)) {
      modifyDice(parser, term, modifier);
    }
  }

  const [success, failure] = [find('success'), find('failure')];
  if (success) term.counting = { success: success.condition, failure: failure?.condition };
  else if (failure) {
    parser.scanner.refuse(
      'f takes failures off a count, so it needs one, as in 8d10>=6f1',
      failure.start,
    );
  }

  if (modifiers.length > 1 && term.kind === 'dice')
    refuseLateDraws(parser, base.start, term, modifiers);
  return term;
}

/** A negative attribute is a negation, whose label goes on its number. */
const labelled = (node: Expression, label?: string): Expression =>
  node.kind === 'negation' ? { ...node, inner: labelled(node.inner, label) } : { ...node, label };

function refuseRepeats({ scanner }: Parser, modifiers: WrittenModifier[]): void {
  const seen = new Set<string>();
  for (const { kind, start } of modifiers) {
    if (seen.has(kind) && ONCE_ONLY[kind]) {
      scanner.refuse(`found ${ONCE_ONLY[kind]} twice on one term, which takes only one`, start);
    }
    seen.add(kind);
  }
}

/** `2d` lacks its size, `3k6` is Polish and Czech for 3d6, and `2d20+5kh1` has its keep too late. */
function refuseAfterNumber({ scanner, terms }: Parser, { kind, start }: WrittenModifier): void {
  if (kind === 'bareDrop') scanner.refuse('expected a number of sides after d, as in 2d6', start);
  if (kind === 'label' || kind === 'success' || kind === 'failure') return;
  const dice = terms.findLast(({ node }) => node.kind === 'dice');
  const moved = scanner.typed(start) + scanner.typed(dice?.end ?? start, start);
  scanner.unclear('this modifier goes straight after dice, and not after a number', start, [
    dice && scanner.rewrite(dice.end, scanner.offset, moved, 'apply it to the dice'),
    /^k *\d/.test(scanner.since(start)) && scanner.rewrite(start, start + 1, 'd', 'roll dice'),
  ]);
}

function asPool(base: Expression): Dice | Group {
  if (base.kind === 'dice' || base.kind === 'group') return base;
  const member = base.kind === 'parentheses' ? base.inner : base;
  return { kind: 'group', at: base.at, members: [member], selections: [] };
}

function refuseUnclearDrop(parser: Parser, term: Dice | Group, drop: Written<'bareDrop'>): void {
  const { scanner } = parser;
  const { start, isApart, amount } = drop;
  const leavesSome = keptCount(term.selections, smallestPool(parser, term)) > (amount ?? 1);
  if (leavesSome && !isApart && amount !== undefined) return;
  scanner.unclear('this d needs a + before it to add dice, or to be dl to drop some', start, [
    scanner.rewrite(start, start, '+', 'add dice'),
    leavesSome && scanner.rewrite(start, start + 1, 'dl', 'drop the lowest'),
  ]);
}

function smallestPool({ budget }: Parser, term: Dice | Group): number {
  if (term.kind === 'group') return term.members.length;
  checkPossible(term.count, budget);
  return toInteger(rangeOf(term.count, Infinity).low);
}

function select(
  { scanner }: Parser,
  term: Dice | Group,
  modifier: Written<'selection' | 'bareDrop'>,
): void {
  const { start, amount = 0 } = modifier;
  if (term.kind === 'group' && term.members.length < 2) {
    scanner.refuse(
      'keep and drop choose among the members of a group, so they need two or more, ' +
        'as in {3d6,3d4}kh1',
      start,
    );
  }
  term.selections.push({ action: modifier.kind === 'selection' ? modifier.action : 'dl', amount });
}

/** The modifiers that act on single dice. */
function modifyDice({ scanner }: Parser, term: Dice | Group, modifier: WrittenModifier): void {
  const refuse = (message: string) => scanner.refuse(message, modifier.start);
  if (term.kind !== 'dice') {
    refuse(
      `reroll, explode, min and max go straight after dice, but found one after ${print(term)}`,
    );
  } else if (modifier.kind === 'reroll') {
    term.reroll ??= rerollOf(modifier.style);
    if (term.reroll.style !== modifier.style) {
      refuse('ro rerolls once and rr without end: use only one of them');
    }
    term.reroll.conditions.push(modifier.condition);
  } else if (modifier.kind === 'explosion') {
    term.explosion = explosionOf(modifier.style, modifier.condition);
  } else if (modifier.kind === 'min' || modifier.kind === 'max') {
    term[modifier.kind] = modifier.value;
    if ((term.min ?? -Infinity) > (term.max ?? Infinity))
      refuse(`min${term.min} is above max${term.max}`);
  }
}

/** We always reroll and explode first, while other tools follow the order written. */
function refuseLateDraws(
  { scanner }: Parser,
  start: number,
  dice: Dice,
  modifiers: WrittenModifier[],
): void {
  const last = modifiers.findLastIndex(({ kind }) => kind === 'reroll' || kind === 'explosion');
  const earlier = modifiers.slice(0, Math.max(0, last)).map(({ kind }) => kind);
  const isAfterKeep = earlier.includes('selection') || earlier.includes('bareDrop');
  if (!isAfterKeep && !earlier.includes('min') && !earlier.includes('max')) return;

  const { explosion } = dice;
  const spelt = (node: Dice, meaning: string) =>
    scanner.rewrite(start, scanner.offset, print(node), meaning);
  scanner.doubt(
    'dice tools disagree on which comes first when a reroll or explosion is written after ' +
      (isAfterKeep ? 'a keep or drop' : 'min or max'),
    modifiers[last]!.start,
    [
      spelt(dice, 'reroll and explode first'),
      isAfterKeep &&
        explosion?.style === '!' &&
        spelt(
          { ...dice, explosion: { ...explosion, style: '!!' } },
          'add up each exploding die first',
        ),
    ],
  );
}
