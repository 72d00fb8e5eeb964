// Refuses a text that the parser could not finish, and says what its writer may have meant.
import { print } from '../syntax/printer';
import type { Source } from '../syntax/source';
import type { WrittenTerm } from '../syntax/written';
import { asComment, PART_OF_A_ROLL } from './comments';
import { termBeforeError } from './foreign-modifiers';
import {
  DICE,
  type Draft,
  type Reading,
  type Readings,
  refuse,
  rewrite,
  type Rule,
  UnclearNotation,
} from './rule';

const CHAT_COMMAND = /^\s*(?:[/!][a-z]+\s|\[\[)/i;

export const refuseSyntaxError: Rule = (draft) => {
  const { source, syntaxError, end } = draft;
  if (!syntaxError) return;
  const term = termBeforeError(draft);
  const readings = term ? readingsAfterTerm(draft, term) : readingsOfMissingValue(draft);

  let { message } = syntaxError;
  if (CHAT_COMMAND.test(source.text)) {
    message += ': give the notation alone, without the chat command around it';
  } else if (source.matchAt(end, /(?<=d *\{(?:[^{}]*,)? *)[^\d+(@,}-]/y)) {
    message += ': for faces with names, make a die with faceNames';
  }
  throw new UnclearNotation(message, syntaxError.extensions.column, readings);
};

/** For the text where a number or dice should start. */
function readingsOfMissingValue({ source, terms, end: offset }: Draft): Readings {
  const previous = terms.at(-1)?.end ?? offset;
  const operator = source.folded.slice(previous, offset).trim();
  if (operator === '/' && source.folded[offset] === '/') {
    refuse(source, offset - 1, '// means different things in different dice tools', [
      rewrite(offset, offset + 1, '', 'divide, and round only the total down'),
      asComment(source, previous, offset + 1),
    ]);
  }

  const [end] = operator === '-' ? (source.matchAt(offset, /[lh](?![a-z\d])/y) ?? []) : [];
  return [
    end !== undefined &&
      rewrite(
        previous,
        offset + 1,
        `d${end}1`,
        `drop the ${end === 'l' ? 'lowest' : 'highest'} die`,
      ),
    source.matchAt(offset, /[kt]\d/y) !== null && rewrite(offset, offset + 1, 'd', 'roll dice'),
    ...readingsOfBareName(source, offset),
  ];
}

/** `let p = 4d6; p` lacks the `@` of its name. */
function readingsOfBareName(source: Source, offset: number): Readings {
  const [head, word] =
    source.matchAt(offset, /(?<=(?:^|[;#]) *)(?:let +)?([a-z_]\w*)(?= *=)/y) ?? [];
  if (!head || !word) return [];
  const restStart = offset + head.length;
  const name = source.typed(restStart - word.length, restStart);
  const uses = new RegExp(String.raw`(?<![\w@[]|@\{)${name}(?=(?:[kd][hl]\d*)*(?!\w))`, 'g');
  const rest = source.text.slice(restStart).replace(uses, `@{${name}}`);
  refuse(source, offset, `a roll is named with let and an @, as in let @${name} = 4d6; @${name}`, [
    rewrite(offset, Infinity, `let @${name}${rest}`, 'name the roll'),
  ]);
}

/** What parts two rolls in other tools, and in plain English. */
const SEPARATOR = new RegExp(
  String.raw`(?:(?:[,|&]+ *)?(?:and|then) +|[,|&]+ *|(?<= ))(?=[({]*${DICE}|@|let )`,
  'y',
);

function readingsAfterTerm(draft: Draft, term: WrittenTerm): Readings {
  const { source, end: offset } = draft;
  const next = source.folded[offset];
  const isApart = offset > term.end;
  const isNumber = term.node.kind === 'number';
  const isAt = (pattern: RegExp) => source.matchAt(offset, pattern) !== null;
  const insert = (text: string, meaning: string) => rewrite(offset, offset, text, meaning);
  const [explosion] = source.matchAt(offset, /(?:xo|i?e)(?!\p{L}|\d+[<>=])/uy) ?? [];
  const [separator] = source.matchAt(offset, SEPARATOR) ?? [];
  const [thousands] = source.matchAt(offset, /,?(?=0\d\d(?!\d))|,(?=\d{3}(?!\d))/y) ?? [];

  return [
    withAdvantage(draft, term),
    explosion !== undefined &&
      rewrite(offset, offset + explosion.length, explosion === 'xo' ? '!o' : '!', 'explode'),
    // One chat bot, which puts spaces before its modifiers, explodes once for e and without end for ie.
    explosion === 'e' && isApart && rewrite(offset, offset + 1, '!o', 'explode once'),
    // A stat block gives the average first: `5 (2d4)`.
    next === '(' &&
      isNumber &&
      isApart &&
      rewrite(term.start, offset, '', 'roll what is in the brackets'),
    next === '(' && insert('*', 'multiply'),
    (next === '@' || (isApart && !isNumber && isAt(/[1-9]|[wкдКД]\d/y))) && insert('+', 'add it'),
    // One chat bot repeats with `6 4d6`.
    separator !== undefined &&
      (separator === '' && isNumber && source.typed(0, term.start).trim() === ''
        ? insert('#', 'repeat the roll')
        : rewrite(offset, offset + separator.length, ';', 'make separate rolls')),
    !!separator && !isNumber && rewrite(offset, offset + separator.length, '+', 'add it'),
    thousands !== undefined && rewrite(term.end, offset + thousands.length, '', 'mean thousands'),
    // Swedish writes a die as T.
    isNumber && !isApart && isAt(/t\d/y) && rewrite(offset, offset + 1, 'd', 'roll dice'),
    ...(isNumber && isApart ? readingsOfTargetAfterBonus(draft, term) : []),
    ...(term.node.kind === 'dice' ? readingsOfLetter(source, offset, term) : []),
    ...(isApart ? readingsOfWords(source, offset, term) : []),
  ];
}

/** The count goes before any `!`, which would take it for its condition. */
const countOf = (source: Source, { start, base, end }: WrittenTerm, target: string) =>
  `${source.typed(start, base.end)}>=${target}${source.typed(base.end, end)}`;

const meaningOfCount = (target: string) => `count the dice that show ${target} or more`;

/** In `4d10+2 t8` the target is for the dice, and in `1d20+5 t15` for the total. */
function readingsOfTargetAfterBonus(
  { source, terms, end }: Draft,
  { sumStart }: WrittenTerm,
): Readings {
  const [written, target] = source.matchAt(end, /t(\d+)/y) ?? [];
  if (!written || !target) return [];
  const [dice, another] = terms.filter(
    ({ node, start }) => start >= sumStart && node.kind === 'dice',
  );
  if (!dice) return [rewrite(end, end + 1, 'd', 'roll dice')];
  const targetEnd = end + written.length;
  const counted = `(${countOf(source, dice, target)})${source.typed(dice.end, end)}`;
  return [
    !another &&
      !print(dice.node).startsWith('1d') &&
      rewrite(dice.start, targetEnd, counted, meaningOfCount(target)),
    rewrite(sumStart, targetEnd, `{${source.typed(sumStart, end)}}>=${target}`, 'test the total'),
  ];
}

/** Other tools' letters: h and l for highest and lowest, b and w for best and worst, t for a target. */
function readingsOfLetter(source: Source, offset: number, term: WrittenTerm): Readings {
  const [written = '', letter, number] =
    source.matchAt(offset, /([hl]|[bwt](?=\d))(\d*)(?![a-z])/y) ?? [];
  if (!letter) return [];
  const end = offset + written.length;
  if (letter === 't') {
    const isInSum =
      source.afterSpaces(term.sumStart) < term.start || source.matchAt(end, / *[-+*/]/y);
    const counted = countOf(source, term, number!);
    return [rewrite(term.start, end, isInSum ? `(${counted})` : counted, meaningOfCount(number!))];
  }
  const [side, word] = letter === 'h' || letter === 'b' ? ['h', 'highest'] : ['l', 'lowest'];
  return [
    rewrite(offset, end, `k${side}${number || 1}`, `keep the ${word}`),
    letter === side && rewrite(offset, end, `d${side}${number || 1}`, `drop the ${word}`),
  ];
}

const ADVANTAGE = /(?:with )?(?:(adv)|dis(?:adv)?)(?:antage)?(?![\p{L}\d])/uy;

/** `1d20+5 adv` is `2d20kh1+5`, where there is just one plain d20 that it could mean. */
function withAdvantage({ source, terms, end }: Draft, last: WrittenTerm): Reading | undefined {
  const [word, isAdvantage] = source.matchAt(end, ADVANTAGE) ?? [];
  if (!word) return undefined;
  const [d20, another] = terms.filter(
    ({ node, start }) =>
      start >= last.statementStart && node.kind === 'dice' && /^1d20(\[|$)/.test(print(node)),
  );
  if (!d20 || another) return undefined;
  const dice = `2d20${isAdvantage ? 'kh1' : 'kl1'}${source.typed(d20.base.end, end)}`;
  return rewrite(
    d20.start,
    end + word.length,
    dice,
    `roll with ${isAdvantage ? 'advantage' : 'disadvantage'}`,
  );
}

/** Words at the end may be a comment, and words before more of the roll may be a label. */
function readingsOfWords(source: Source, offset: number, term: WrittenTerm): Readings {
  const { depth, node, start, statementStart } = term;
  const comment = depth === 0 && asComment(source, offset, offset);
  const [words] = source.matchAt(offset, /\p{L}[\p{L} ']*(?=[-+*/,;)}]|$)/uy) ?? [];
  // Where other terms have labels, the last may have one too.
  const isOnlyComment = comment && !source.folded.slice(0, offset).includes('[');
  if (isOnlyComment || !words || PART_OF_A_ROLL.test(words)) return [comment];
  const end = offset + words.length;
  const label = `[${source.typed(offset, end)}]`;
  // In `1d20+5 attack; 1d8+3 damage` a word is for its whole result, and not for the bonus.
  const result = source.typed(statementStart, offset);
  const isForResult =
    node.kind === 'number' &&
    depth === 0 &&
    start > statementStart &&
    source.folded.includes(';') &&
    !/\[|^let/i.test(result) &&
    source.matchAt(end, /;|$/y);
  return [
    comment,
    isForResult
      ? rewrite(statementStart, end, `(${result})${label}`, 'make it a label')
      : rewrite(offset, end, label, 'make it a label'),
  ];
}
