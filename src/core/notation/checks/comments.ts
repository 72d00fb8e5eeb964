// Rules against dice that a comment would swallow.
import { MODIFIERS } from '../syntax/modifiers';
import type { Source } from '../syntax/source';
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

/** The reading in which `#` replaces a span, if the words after it are safe to make a comment. */
export function asComment({ folded }: Source, start: number, end: number): Reading | undefined {
  const [words = ''] = folded.slice(end).split('#');
  const isProse = /^[ ("']*\p{L}/u.test(words) && !PART_OF_A_ROLL.test(words.replace(/['’]/g, ''));
  return isProse
    ? { ...rewrite(start, end, '#', 'make it a comment'), showsComment: true }
    : undefined;
}

export const refuseOverriddenDirection: Rule = ({ source }) => {
  const offset = source.text.search(/[\u202a-\u202e\u2066-\u2069]/);
  if (offset >= 0)
    refuse(source, offset, 'a label or comment may not override the direction of text');
};

/** One chat bot starts a comment with `!`, as in `8d6 ! fireball`. */
export const refuseCommentAfterBang = forEachModifier((modifier, term, { source }) => {
  const { definition, start } = modifier;
  if (definition !== MODIFIERS.explosion || source.folded[start - 1] !== ' ') return;
  if (term.end > start + 1 || !source.matchAt(start + 1, /[ ("']*\p{L}{3}/uy)) return;
  const comment = asComment(source, start, start + 1);
  const before = source.typed(0, start).trimEnd().length;
  const problem = 'this ! could start a comment, or make dice explode';
  refuse(source, start, problem, [
    comment,
    term.node.kind === 'dice' && rewrite(before, start, '', 'explode'),
  ]);
});

const HAS_DICE = new RegExp(DICE);
const STARTS_WITH_DICE = new RegExp(String.raw`#( *)[({]*${DICE}`, 'y');

/** `(1d4)#1d8` and `1d20; 2#1d6` are meant as repeats, which only a number at the start makes. */
export const refuseRepeatThatIsAComment: Rule = ({ source, formula, terms, end }) => {
  if (!formula?.comment) return;
  const statements = statementsOf(formula.expression);
  const last = statements.at(-1)!;
  const [startsWithDice, spaces] = source.matchAt(end, STARTS_WITH_DICE) ?? [];
  const touches = spaces === '' || source.folded[end - 1] !== ' ';
  const looksLikeCount = hasDice(last)
    ? startsWithDice && (touches || last.kind === 'parentheses')
    : HAS_DICE.test(source.folded.slice(end)) || source.matchAt(end, /# *@/y);
  if (!looksLikeCount) return;

  const { statementStart } = terms.at(-1)!;
  const count = source.typed(statementStart, end).trim();
  const [rest = ''] = source.matchAt(end + 1, /[^;#]*/y) ?? [];
  const restEnd = end + 1 + rest.length;
  const times = /^\d\d?$/.test(count) ? Number(count) : 0;
  const [oneDie] = source.matchAt(end, /# *1?(?=d\d+ *$)/y) ?? [];
  const problem =
    '# repeats a roll only after a plain whole number at the very start, and here it starts a comment';
  refuseBotSpelling(source, end, problem, [
    times > 0 &&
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
      oneDie !== undefined &&
      rewrite(
        statementStart,
        end + oneDie.length,
        last.kind === 'parentheses' ? count : `(${count})`,
        'roll that many dice',
      ),
    hasDice(last) && rewrite(end, end + 1, ';', 'roll both'),
  ]);
};

/** Dice in a comment that stand where another tool would roll them. */
export const SECOND_ROLL = new RegExp(
  String.raw`[;|]+ *(?:[/!]r(?:oll)? +)?(?=(?:\d+ *#)?[-+*/({ \d]*${DICE})|\[\[(?=([^\]]*${DICE}[^\]]*))`,
);

export const refuseSecondRollInComment: Rule = ({ source, formula, end }) => {
  const match = formula?.comment && SECOND_ROLL.exec(source.folded.slice(end));
  if (!match) return;
  const start = end + match.index;
  const rollStart = start + match[0].length;
  const inline = match[1] && source.typed(rollStart, rollStart + match[1].length);
  const hasMoreDice = inline && HAS_DICE.test(source.folded.slice(rollStart + inline.length));
  const problem = 'a comment runs to the end of the text, so these dice would not be rolled';
  refuse(source, start, problem, [
    !hasMoreDice &&
      rewrite(end, inline ? Infinity : rollStart, `;${inline ?? ''}`, 'roll them too'),
  ]);
};
