// Advice for a modifier that is typed in another tool's way.

const CONSTRUCTS = {
  explodeOnce: [/^(!o|xo)/, 'explode once'],
  explode: [/^(!(?![!p])|[xe](?![a-z]))/, 'explode'],
  rerollOnce: [/^ro(?![a-z])/, 'reroll once'],
  reroll: [/^rr(?![a-z])/, 'reroll until it stops matching'],
  bareReroll: [/^r(?![a-z])/, 'reroll once (rr rerolls until it stops matching)'],
  dropLowest: [/^(pl|dl?)(?![a-z])/, 'drop the lowest'],
  dropHighest: [/^[pd]h(?![a-z])/, 'drop the highest'],
  keepHighest: [/^kh(?![a-z])/, 'keep the highest'],
  keepLowest: [/^kl(?![a-z])/, 'keep the lowest'],
  min: [/^min?(?=\d)/, 'raise low dice'],
  max: [/^max?(?=\d)/, 'lower high dice'],
  count: [/^(?=[<>=])/, 'count dice'],
} as const;

/** How one tool writes things. */
export interface Spellings {
  name: string;
  /** The character that its chat commands start with. */
  commandPrefix: '/' | '!';
  /** Whether `[[ ]]{words}` gives a roll a caption. */
  hasCaptions?: boolean;
  /** Its letters for the modifiers that others write differently. A count by `>` alone has none: ''. */
  letters: Partial<Record<keyof typeof CONSTRUCTS, string>>;
  /** Whether a modifier needs its number, when this text comes after it. */
  needsNumberBefore(rest: string): boolean;
  /** A comparison in which `>` and `<` are as the writer typed them. */
  condition(operator: string, value: number): string;
  testOfTotal(sum: string, operator: string, target: number): string;
}

/** Constructs that some dialect has no spelling for, or that our notation cannot say. */
const UNSUPPORTED: [pattern: RegExp, construct: string][] = [
  [/^!!/, 'compounding (!!)'],
  [/^!p/, 'penetrating (!p)'],
  [/^(!o|xo)/, 'exploding once'],
  [/^m(in?|ax?)\d/, 'clamping dice'],
  [/^mt?(?![a-z])/, 'matching dice'],
  [/^t\[/, 'rolling on a table'],
  [/^c[sf]/, 'counting dice with cs or cf'],
];

/** A comparison with the whole of its target, where that has only numbers and plain dice. */
const COMPARISON = /^(cs)?([<>]=?|=) *((?:\d*d)?\d+(?: *[-+*/] *(?:\d*d)?\d+)*)(?![\d.d]| *[-+*/])/;

/** How a tool writes the modifier that `rest` starts with, after `term`, which ends `sum`. */
export function otherSpelling(tool: Spellings, rest: string, term: string, sum: string) {
  const [dice, sides] = /^\d*d(\d+)/.exec(term) ?? [];
  const [, counts, comparison, target = ''] = COMPARISON.exec(rest) ?? [];
  const isFixed = /^\d+$/.test(target);
  // Only a term that stands alone, with a target that one die can meet, is likely a count of dice.
  const isCount = isFixed && Number(target) <= Number(sides) && sum.length === term.length;
  if (
    comparison &&
    (counts ? tool.letters.count === counts : !isCount || tool.letters.count === undefined)
  ) {
    const tested = isFixed ? sum : `${sum}-(${target})`;
    return `to test a total, write ${tool.testOfTotal(tested, comparison, isFixed ? Number(target) : 0)}`;
  }
  const [, factor] = /^x(\d+)/.exec(rest) ?? [];
  if (Number(factor) > Number(sides)) return `to multiply, write *, as in ${term}*${factor}`;

  for (const [construct, [pattern, purpose]] of Object.entries(CONSTRUCTS)) {
    const letters = tool.letters[construct as keyof typeof CONSTRUCTS];
    if (!dice || !letters || !pattern.test(rest)) continue;
    const after = rest.replace(pattern, '');
    const [, operator = '', value] = /^([<>]=?|=)? *(\d+)/.exec(after) ?? [];
    const number = /^[ex]/.test(letters) ? sides : '1';
    const usual =
      construct === 'count' ? `>=${sides}` : tool.needsNumberBefore(after) ? number : '';
    const takesComparison = !/^[dkpm]/.test(letters);
    const fits = value && (takesComparison || !operator);
    const condition = !fits ? usual : operator ? tool.condition(operator, Number(value)) : value;
    return `to ${purpose}, write ${letters}, as in ${dice}${letters}${condition}`;
  }
  const [, construct] = UNSUPPORTED.find(([pattern]) => pattern.test(rest)) ?? [];
  return construct && `${construct} is not supported here`;
}
