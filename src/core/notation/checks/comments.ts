// Rules against dice that a comment would swallow.
import { print } from '../syntax/printer';
import { fold, type Source } from '../syntax/source';
import { hasDice, statementsOf } from '../syntax/walk';
import {
  DICE,
  forEachModifier,
  type Reading,
  refuse,
  refuseBotSpelling,
  rewrite,
  type Rule,
} from './rule';

/** Text that may be meant to change the roll, and so is never to be made a comment or a label. */
export const PART_OF_A_ROLL = new RegExp(
  [
    String.raw`[-+*/] *[\d(@]|[<>=≤≥@[]|\d *[-+*/!]| !`,
    // Letters that touch a number, as in `d6`, `b3` or `2x`.
    String.raw`\p{L}\d|\d\p{L}`,
    String.raw`(?<!\p{L})(?:[b-hj-z]|[kdp][hl]|[dw][f%]|r[aor]|c[sf]|xo|s[ad]|m[iat]|min|max|dice|die|plus|minus|times|twice|half|double|best|worst|high(?:est)?|low(?:est)?|(?:dis)?adv(?:antage)?|dis|keep\w*|drop\w*|re-?roll\w*|explod\w*|[кдКД])(?!\p{L})`,
  ].join('|'),
  'u',
);

const commentAt = (start: number, end: number): Reading => ({
  ...rewrite(start, end, ' # ', 'make it a comment'),
  showsComment: true,
});

/** The reading in which `#` replaces a span, if the words after it are safe to make a comment. */
export function asComment({ folded }: Source, start: number, end: number): Reading | undefined {
  const [words = ''] = folded.slice(end).split('#');
  const isProse = /^[ ("']*\p{L}/u.test(words) && !PART_OF_A_ROLL.test(words.replace(/['’]/g, ''));
  return isProse ? commentAt(start, end) : undefined;
}

export const refuseOverriddenDirection: Rule = ({ source }) => {
  const offset = source.text.search(/[\u202a-\u202e\u2066-\u2069]/);
  if (offset >= 0)
    refuse(source, offset, 'a label or comment may not override the direction of text');
};

/** They may start with a number, as in `! +2 sword`. Letters that touch the `!` may be a modifier. */
const WORDS_AFTER_BANG = /(?: +(?:[+-]?\d+ )?|(?=[("']*\p{L}{3}))([ ("']*\p{L}[^#]*)/uy;

/** One chat bot starts a comment with `!`, as in `8d6 ! fireball`. */
export const refuseCommentAfterBang = forEachModifier((modifier, term, { source }) => {
  const { spelling, start } = modifier;
  if (!spelling.startsWith('!') || source.folded[start - 1] !== ' ') return;
  const [, words] = source.matchAt(start + 1, WORDS_AFTER_BANG) ?? [];
  if (!words) return;
  const isProse = !PART_OF_A_ROLL.test(words.replace(/['’]|(?<=\d)(?:st|nd|rd|th)\b/g, ''));
  const comment = isProse && commentAt(start, start + 1);
  const before = source.typed(0, start).trimEnd().length;
  const problem = 'this ! could start a comment, or make dice explode';
  refuse(source, start, problem, [
    comment,
    term.node.kind === 'dice' && rewrite(before, start, '', 'explode'),
  ]);
});

const FUNCTION = String.raw`(?:floor|ceil|round|trunc|abs|min|max|matches|run|case|each)\(`;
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
  const statements = statementsOf(formula.expression);
  const last = statements.at(-1)!;
  const hasWords = / \p{L}{2}/u.test(formula.comment);
  const isCaption = source.folded[end - 1] === ' ' && (last.kind !== 'parentheses' || hasWords);
  const looksLikeCount = hasDice(last)
    ? !isCaption && source.matchAt(end, STARTS_WITH_DICE)
    : HAS_DICE.test(source.folded.slice(end)) || source.matchAt(end, /# *@/y);
  if (!looksLikeCount) return;

  const { statementStart } = terms.at(-1)!;
  const count = source.typed(statementStart, end).trim();
  const [rest = ''] = source.matchAt(end + 1, /[^;#]*/y) ?? [];
  const restEnd = end + 1 + rest.length;
  const times = /^\d\d?$/.test(print(last)) ? Number(print(last)) : 0;
  const [plainDice, each = ''] = source.matchAt(end, /# *(\d*)(?=d\d+ *$)/y) ?? [];
  const bracketed = last.kind === 'parentheses' ? count : `(${count})`;
  const problem =
    '# repeats a roll only after a plain whole number at the very start, and here it starts a comment';
  refuseBotSpelling(source, end, problem, [
    times > 0 &&
      statementStart > 0 &&
      rewrite(
        statementStart,
        restEnd,
        Array(times)
          .fill(source.typed(end + 1, restEnd))
          .join(';'),
        'repeat only that part',
      ),
    times > 0 &&
      rewrite(0, end + 1, `${times}#${source.typed(0, statementStart)}`, 'repeat the whole text'),
    times === 0 &&
      plainDice !== undefined &&
      rewrite(
        statementStart,
        end + plainDice.length,
        Number(each) > 1 ? `(${each}*${bracketed})` : bracketed,
        'roll that many dice',
      ),
    hasDice(last) && rewrite(end, end + 1, ';', 'roll both'),
  ]);
};

/** Dice in a comment that stand where another tool would roll them, or have a comment of their own. */
export const SECOND_ROLL = new RegExp(
  [
    String.raw`(?<![;|])[;|]+ *(?:[/!]r(?:oll)? +|[a-z][a-z ]{0,30}: *)?(?=(?:\d+ *#)?${ROLL})`,
    String.raw`\[\[(?=(?<inline>[^\]]*${DICE}[^\]]*))`,
    String.raw`(?<joiner>[-+/,&]) *(?=${DICE}[-+*/!\d dkhl]*#)`,
  ].join('|'),
);

/** The start of a statement that reads a name, as in `; matches(@p)`. */
const SECOND_READING = new RegExp(
  String.raw`(?<![;|])[;|]+ *(?=(?:[ ({]|${FUNCTION})*@\{?(\w+))`,
  'g',
);

export const refuseSecondRollInComment: Rule = ({ source, definitions, end }) => {
  const comment = source.folded.slice(end);
  const isDefined = (name?: string) => definitions.some((each) => fold(each.name) === name);
  const match =
    SECOND_ROLL.exec(comment) ??
    [...comment.matchAll(SECOND_READING)].find(([, name]) => isDefined(name));
  if (!match) return;
  const start = end + match.index;
  const rollStart = start + match[0].length;
  const { inline, joiner } = match.groups ?? {};
  const rollEnd = rollStart + (inline?.length ?? 0);
  const operator = joiner === '+' || joiner === '-' ? joiner : ';';
  const problem = 'a comment runs to the end of the text, so these dice would not be rolled';
  refuse(source, start, problem, [
    inline === undefined
      ? rewrite(end, rollStart, operator, 'roll them too')
      : !HAS_DICE.test(source.folded.slice(rollEnd)) &&
        rewrite(end, Infinity, `;${source.typed(rollStart, rollEnd)}`, 'roll them too'),
  ]);
};
