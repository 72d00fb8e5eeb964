// Each modifier, once: how it is spelled, what it puts on its term, and how that is printed. Our
// parser and the dialects all go through this table. What modifiers do to dice is in ../effects.ts.
import { isPlain } from '../effects';
import type { Condition, Dice, Explosion, PoolNode, Selection } from './tree';

/** Why a modifier cannot go on a term, in words that follow the modifier. Undefined when it can. */
export type Problem = string | undefined;

/** Prints a condition. Where `mayBeBare`, a plain number stands for `=`. */
export type PrintCondition = (condition: Condition, mayBeBare: boolean) => string;

export interface Modifier {
  /** Each spelling, with the canonical one. */
  spellings: Record<string, string>;
  /** A condition is a number with or without a comparison. Only a `number` may have a sign. */
  takes: 'condition' | 'amount' | 'number';
  isNumberOptional?: boolean;
  /** Whether it acts on single dice, and so goes on no group or name. */
  needsDice?: boolean;
  /** Whether its number may be a named roll. */
  readsNames?: boolean;
  /** A plain number arrives as a condition with `=`. */
  apply(term: Dice, spelling: string, condition: Condition | undefined): Problem;
  print(term: Partial<Omit<Dice, 'kind'>>, printCondition: PrintCondition): string;
}

const twice = (noun: string) => `puts ${noun} on its term twice, and a term takes only one`;

const reroll: Modifier = {
  spellings: { ro: 'ro', rr: 'rr' },
  takes: 'condition',
  needsDice: true,
  apply(dice, spelling, condition) {
    const limit = spelling === 'ro' ? 1 : Infinity;
    (dice.reroll ??= { conditions: [], limit }).conditions.push(condition!);
    if (dice.reroll.limit === limit) return undefined;
    return 'mixes rerolling once (ro) with rerolling without end (rr): use only one of them';
  },
  print: ({ reroll }, printCondition) =>
    reroll?.conditions
      .map((condition) => (reroll.limit === 1 ? 'ro' : 'rr') + printCondition(condition, true))
      .join('') ?? '',
};

const EXPLOSIONS: Record<string, Omit<Explosion, 'condition'>> = {
  '!': { limit: Infinity, compounds: false, penalty: 0 },
  '!!': { limit: Infinity, compounds: true, penalty: 0 },
  '!p': { limit: Infinity, compounds: false, penalty: 1 },
  '!o': { limit: 1, compounds: false, penalty: 0 },
};
const EXPLOSION_SPELLINGS = Object.keys(EXPLOSIONS);

const explosion: Modifier = {
  spellings: Object.fromEntries(EXPLOSION_SPELLINGS.map((spelling) => [spelling, spelling])),
  takes: 'condition',
  isNumberOptional: true,
  needsDice: true,
  apply(dice, spelling, condition) {
    if (dice.explosion) return twice('an explosion');
    const { limit, compounds, penalty } = EXPLOSIONS[spelling]!;
    dice.explosion = { condition, limit, compounds, penalty };
    return undefined;
  },
  print({ explosion }, printCondition) {
    if (!explosion) return '';
    const spelling = EXPLOSION_SPELLINGS.find((each) => {
      const { limit, compounds, penalty } = EXPLOSIONS[each]!;
      return (
        limit === explosion.limit &&
        compounds === explosion.compounds &&
        penalty === explosion.penalty
      );
    });
    return spelling! + (explosion.condition ? printCondition(explosion.condition, true) : '');
  },
};

const clamp = (end: 'min' | 'max'): Modifier => ({
  spellings: { [end]: end, [end.slice(0, 2)]: end },
  takes: 'number',
  needsDice: true,
  apply(dice, _, condition) {
    if (dice[end] !== undefined) return twice(end);
    dice[end] = condition!.value;
    const { min = -Infinity, max = Infinity } = dice;
    return min > max ? `puts min${min} above max${max}` : undefined;
  },
  print: (dice) => (dice[end] === undefined ? '' : end + dice[end]),
});

const selection: Modifier = {
  spellings: { kh: 'kh', k: 'kh', kl: 'kl', dl: 'dl', d: 'dl', pl: 'dl', dh: 'dh', ph: 'dh' },
  takes: 'amount',
  isNumberOptional: true,
  apply(term: PoolNode, spelling, condition) {
    const amount = condition?.value ?? 1;
    if (amount < 0) return `cannot keep or drop ${amount} dice`;
    term.selections.push({ action: spelling as Selection['action'], amount });
    return undefined;
  },
  print: ({ selections }) =>
    selections!.reduce((text, { action, amount }) => text + action + amount, ''),
};

/** It has no letters: the comparison alone is the modifier. */
const count: Modifier = {
  spellings: { '': '' },
  takes: 'condition',
  readsNames: true,
  apply(term: PoolNode, _, condition) {
    if (term.counting) return twice('a count');
    term.counting = { success: condition!, failure: undefined };
    return undefined;
  },
  print: ({ counting }, printCondition) =>
    counting ? printCondition(counting.success, false) : '',
};

const failure: Modifier = {
  spellings: { f: 'f' },
  takes: 'condition',
  readsNames: true,
  apply({ counting }: PoolNode, _, condition) {
    if (!counting) return 'takes failures off a count, so it needs one before it, such as >=6';
    if (counting.failure) return twice('f');
    counting.failure = condition;
    return undefined;
  },
  print: ({ counting }, printCondition) =>
    counting?.failure ? `f${printCondition(counting.failure, true)}` : '',
};

/** In the order that they act, whatever the order in which they were written. */
export const MODIFIERS = {
  reroll,
  explosion,
  min: clamp('min'),
  max: clamp('max'),
  selection,
  count,
  failure,
};

export const MODIFIER_BY_SPELLING = new Map(
  Object.values(MODIFIERS).flatMap((modifier) =>
    Object.keys(modifier.spellings).map((spelling) => [spelling, modifier] as const),
  ),
);

/** Puts a modifier on a term, or says why it cannot go there. */
export function applyModifier(
  term: PoolNode,
  spelling: string,
  argument?: Condition | number,
): Problem {
  const modifier = MODIFIER_BY_SPELLING.get(spelling)!;
  if (modifier.needsDice && term.kind !== 'dice') {
    const other = term.kind === 'name' ? `@${term.definition.name}` : 'a bracket';
    return `goes straight after dice, and not after ${other}`;
  }
  const condition: Condition | undefined =
    typeof argument === 'number' ? { operator: '=', value: argument } : argument;
  return modifier.apply(term as Dice, modifier.spellings[spelling]!, condition);
}

const IN_ORDER = Object.values(MODIFIERS);
const EXPLOSION_LAST = [...IN_ORDER.filter((each) => each !== explosion), explosion];

export function printModifiers(term: PoolNode, printCondition: PrintCondition): string {
  if (term.kind === 'dice' && isPlain(term)) return selection.print(term, printCondition);
  // Straight after a bare `!`, a count would read as the explosion's condition.
  const explodesLast =
    term.kind === 'dice' &&
    term.explosion &&
    !term.explosion.condition &&
    term.selections.length === 0 &&
    (term.min ?? term.max) === undefined;
  let text = '';
  for (const modifier of explodesLast ? EXPLOSION_LAST : IN_ORDER) {
    text += modifier.print(term, printCondition);
  }
  return text;
}
