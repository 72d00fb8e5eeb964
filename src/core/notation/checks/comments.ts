// Rules against dice that a comment would swallow.
import { FUNCTION_NAMES } from '../syntax/parser';
import { print } from '../syntax/printer';
import { fold } from '../syntax/scanner';
import { hasDice, statementsOf, withoutParentheses } from '../syntax/walk';
import { type ModifierRule, rewrite, type Rule } from './rule';

/** Text that may be meant to change the roll, and so is never to be made a comment or a label. */
const PART_OF_A_ROLL = new RegExp(
  [
    String.raw`[-+*/] *[\d(@]|[<>=≤≥@[]|\d *[-+*/!]| !`,
    // Letters that touch a number, as in `d6`, `b3` or `2x`.
    String.raw`\p{L}\d|\d\p{L}`,
    String.raw`(?<!\p{L})(?:[b-hj-z]|[kdp][hl]|[dw][f%]|r[aor]|c[sf]|xo|s[ad]|m[iat]|min|max|dice|die|plus|minus|times|twice|half|double|best|worst|high(?:est)?|low(?:est)?|(?:dis)?adv(?:antage)?|dis|keep\w*|drop\w*|re-?roll\w*|explod\w*|[кдКД])(?!\p{L})`,
  ].join('|'),
  'u',
);

/** Whether some words are safe to make a comment or a label. */
export const isProse = (words: string) =>
  /^[ ("']*\p{L}/u.test(words) &&
  !PART_OF_A_ROLL.test(words.replace(/['’]|\d+(?:st|nd|rd|th)\b/g, ''));

export const refuseOverriddenDirection: Rule = ({ source }) => {
  const offset = source.text.search(/[\u202a-\u202e\u2066-\u2069]/);
  if (offset >= 0)
    source.refuse('a label or comment may not override the direction of text', offset);
};

/** One chat bot starts a comment with `!`, as in `8d6 ! fireball` and `1d20 ! +2 sword`. */
export const refuseCommentAfterBang: ModifierRule = ({ start }, { die }, draft) => {
  const { source, syntaxError } = draft;
  if (!syntaxError) return;
  const [, words] = source.matchAt(start, /(?<= )!(?: +(?:[+-]?\d+ )?|(?=\p{L}{3}))(.*)/uy) ?? [];
  if (!words || !isProse(words)) return;
  source.refuse('this ! could start a comment, or make dice explode', start, [
    rewrite(start, start + 1, '# ', 'make it a comment', 'comment'),
    die && rewrite(start - 1, start, '', 'explode'),
  ]);
};

/** Dice, as they would be written in a comment or among other words. */
const DICE = String.raw`(?<![a-z])\d*d(?:\d|%|f(?![a-z]))`;
const FUNCTION = String.raw`(?:${FUNCTION_NAMES}|case|each)\(`;
/** Notation up to its first die: `2*max(1d8`, `@{n}d6` or `let @p = 3d6`. */
const ROLL = [
  String.raw`(?:[-+*/(){ \d,.]|${FUNCTION}|let *(?=@)|@(?:\w+\b|\{[^}]*\})(?: *=)?)*?`,
  String.raw`(?:${DICE}|(?<=[\d)}])(?:[wкд]\d|d[({]))`,
].join('');

const HAS_DICE = new RegExp(DICE);
const STARTS_WITH_DICE = new RegExp(`#${ROLL}`, 'y');

/** `(1d4)#1d8` and `1d20; 2#1d6` are meant as repeats, which only a number at the start makes. */
export const refuseRepeatThatIsAComment: Rule = ({ source, formula, terms, end }) => {
  if (!formula?.comment) return;
  const last = statementsOf(formula.expression).at(-1)!;
  const hasWords = / \p{L}{2}/u.test(formula.comment);
  const isCaption = source.folded[end - 1] === ' ' && (last.kind !== 'parentheses' || hasWords);
  const looksLikeCount = hasDice(last)
    ? !isCaption && source.matchAt(end, STARTS_WITH_DICE)
    : HAS_DICE.test(source.folded.slice(end)) || source.matchAt(end, /# *@/y);
  if (!looksLikeCount) return;

  const { statementStart } = terms.at(-1)!;
  const [oneDie] = source.matchAt(end, /# *1?(?=d\d+ *$)/y) ?? [];
  const count = `(${print(withoutParentheses(last))})`;
  const problem =
    '# repeats a roll only after a plain whole number at the very start, and here it starts a comment';
  const suggestions = [
    !!oneDie && rewrite(statementStart, end + oneDie.length, count, 'roll that many dice'),
    rewrite(end, end + 1, ';', 'roll both'),
  ];
  source.refuse(problem, end, hasDice(last) ? suggestions : []);
};

/** Dice in a comment that stand where another tool would roll them, or have a comment of their own. */
export const SECOND_ROLL = new RegExp(
  [
    String.raw`(?<![;|])[;|]+ *(?:[/!]r(?:oll)? +|[a-z][a-z ]{0,30}: *)?(?=(?:\d+ *#)?${ROLL})`,
    String.raw`\[\[(?=[^\]]*${DICE})`,
    String.raw`[-+/,&] *(?=${DICE}[-+*/!\d dkhl]*#)`,
  ].join('|'),
);

/** The start of a statement that reads a name, as in `; matches(@p)`. */
const SECOND_READING = new RegExp(
  String.raw`(?<![;|])[;|]+ *(?=(?:[ ({]|${FUNCTION})*@\{?(\w+))`,
  'g',
);

export const refuseSecondRollInComment: Rule = ({ source, formula, definitions, end }) => {
  if (!formula?.comment) return;
  const comment = source.folded.slice(end);
  if (!/[-+/,&;|[]/.test(comment)) return;
  const isDefined = (name?: string) => definitions.some((each) => fold(each.name) === name);
  const match =
    SECOND_ROLL.exec(comment) ??
    [...comment.matchAll(SECOND_READING)].find(([, name]) => isDefined(name));
  if (!match) return;
  const start = end + match.index;
  const operator = /^[+-]/.exec(match[0])?.[0] ?? ';';
  source.refuse('a comment runs to the end of the text, so these dice would not be rolled', start, [
    rewrite(end, start + match[0].length, operator, 'roll them too'),
  ]);
};
