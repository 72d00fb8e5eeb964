// Each modifier, once: how it is spelled, and what it does to the model of a die or to its term.
// Our parser, the printer, the dialects and the tests' generator all go through this list.
import type { DieModel, Explosion, FaceRange } from '../die-model';
import type { Condition, Modifiable, Selection } from './tree';

/** Why a modifier cannot go on a term, in words that follow the modifier. Undefined when it can. */
export type Problem = string | undefined;

interface Syntax {
  /** The first is the canonical one. */
  spellings: string[];
  /** A condition is a number with or without a comparison. Only a `number` may have a sign. */
  takes: 'condition' | 'amount' | 'number' | 'nothing';
  isNumberOptional?: boolean;
}

/** It changes which dice are drawn, or what they count for. A plain number arrives as `=`. */
interface DieModifier extends Syntax {
  stage: 'draw' | 'value';
  /** Gives the parts of the model that change, or a problem. */
  edit(model: DieModel, condition: Condition | undefined): Partial<DieModel> | string;
}

/** It chooses among values or counts them, so a group or a name takes it too. */
interface TermModifier extends Syntax {
  stage: 'keep' | 'count' | 'failure';
  apply(term: Modifiable, condition: Condition | undefined): Problem;
}

export type Modifier = DieModifier | TermModifier;

export const isForCount = ({ stage }: Modifier) => stage === 'count' || stage === 'failure';

const twice = (noun: string) => `puts ${noun} on its term twice, and a term takes only one`;

/** The faces that meet a condition. With none, it is the highest face. */
export const facesMeeting = (condition?: Condition): FaceRange => ({
  low: !condition || condition.operator === '<=' ? -Infinity : condition.value,
  high: !condition || condition.operator === '>=' ? Infinity : condition.value,
  onlyHighest: !condition,
});

const reroll = (spelling: string, limit: number): Modifier => ({
  spellings: [spelling],
  takes: 'condition',
  stage: 'draw',
  edit: ({ reroll }, condition) =>
    reroll && reroll.limit !== limit
      ? 'mixes two kinds of reroll, such as once (ro) and without end (rr): use only one of them'
      : { reroll: { faces: [...(reroll?.faces ?? []), facesMeeting(condition)], limit } },
});

const explosion = (
  spelling: string,
  { chains = true, compounds = false, penalty = 0 }: Partial<Explosion> = {},
): Modifier => ({
  spellings: [spelling],
  takes: 'condition',
  isNumberOptional: true,
  stage: 'draw',
  edit: ({ explosion }, condition) =>
    explosion
      ? twice('an explosion')
      : { explosion: { faces: facesMeeting(condition), chains, compounds, penalty } },
});

const clamp = (end: 'min' | 'max', shortSpelling: string): Modifier => ({
  spellings: [end, shortSpelling],
  takes: 'number',
  stage: 'value',
  edit(model, condition) {
    if (model[end] !== undefined) return twice(end);
    const clamped = { ...model, [end]: condition!.value };
    const { min = -Infinity, max = Infinity } = clamped;
    return min > max ? `puts min${min} above max${max}` : clamped;
  },
});

const selection = (action: Selection['action'], ...otherSpellings: string[]): Modifier => ({
  spellings: [action, ...otherSpellings],
  takes: 'amount',
  isNumberOptional: true,
  stage: 'keep',
  apply({ selections }, condition) {
    const amount = condition?.value ?? 1;
    if (amount < 0) return `cannot keep or drop ${amount} dice`;
    selections.push({ action, amount });
    return undefined;
  },
});

/** It has no letters: the comparison alone is the modifier. */
const count: Modifier = {
  spellings: [''],
  takes: 'condition',
  stage: 'count',
  apply(term, condition) {
    if (term.counting) return twice('a count');
    term.counting = { success: condition!, failure: undefined };
    return undefined;
  },
};

const failure: Modifier = {
  spellings: ['f'],
  takes: 'condition',
  stage: 'failure',
  apply({ counting }, condition) {
    if (!counting) return 'takes failures off a count, so it needs one before it, such as >=6';
    if (counting.failure) return twice('f');
    counting.failure = condition;
    return undefined;
  },
};

/** In the order that they act and are printed, whatever the order in which they were written. */
export const MODIFIERS: readonly Modifier[] = [
  reroll('ro', 1),
  reroll('rr', Infinity),
  explosion('!'),
  explosion('!!', { compounds: true }),
  explosion('!p', { penalty: 1 }),
  explosion('!o', { chains: false }),
  clamp('min', 'mi'),
  clamp('max', 'ma'),
  selection('kh', 'k'),
  selection('kl'),
  selection('dl', 'd', 'pl'),
  selection('dh', 'ph'),
  count,
  failure,
];

export const MODIFIER_BY_SPELLING = new Map(
  MODIFIERS.flatMap((modifier) => modifier.spellings.map((each) => [each, modifier] as const)),
);

const rankOf = (spelling: string) => MODIFIERS.indexOf(MODIFIER_BY_SPELLING.get(spelling)!);

/** Puts a modifier on a term, or says why it cannot go there. */
export function applyModifier(
  term: Modifiable,
  spelling: string,
  argument?: Condition | number,
): Problem {
  const modifier = MODIFIER_BY_SPELLING.get(spelling)!;
  const condition: Condition | undefined =
    typeof argument === 'number' ? { operator: '=', value: argument } : argument;
  if ('apply' in modifier) return modifier.apply(term, condition);
  if (term.kind !== 'dice') {
    const other = term.kind === 'name' ? `@${term.definition.name}` : 'a bracket';
    return `goes straight after dice, and not after ${other}`;
  }

  const changes = modifier.edit(term.model, condition);
  if (typeof changes === 'string') return changes;
  term.model = { ...term.model, ...changes };
  const place = term.modifiers.findLastIndex((each) => rankOf(each.spelling) <= rankOf(spelling));
  term.modifiers = term.modifiers.toSpliced(place + 1, 0, {
    spelling: modifier.spellings[0]!,
    condition,
  });
  return undefined;
}
