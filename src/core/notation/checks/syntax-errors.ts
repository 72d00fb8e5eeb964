// Refuses a text that the parser could not finish, with hints for the ways of other dice tools.
import { NotationError, type Suggestions } from '../errors';
import { isPastSides } from '../syntax/nodes';
import { print } from '../syntax/printer';
import type { WrittenTerm } from '../syntax/written';
import { isProse } from './comments';
import { type Draft, rewrite, type Rule } from './rule';

const ADVICE: [found: RegExp, advice: string][] = [
  [/^ *(?:[/!][a-z]+ |\[\[)/, 'give the notation alone, without the chat command around it'],
  [/d *\{(?:[^{}]*,)? *[^ \d+(@,}-]/, 'for faces with names, make a die with faceNames'],
  [/\dx *\d+ *$/, 'a roll is repeated as in 6#4d6'],
  [/\d +[a-z]{3,} *[+-] *\d/, 'a label goes in square brackets, as in 2d6[fire]+3'],
  [/(?:^|;) *(?:let +)?[a-z_]+ *=/, 'a roll is named with let and an @, as in let @p = 4d6; @p'],
];

/** Each pattern starts where the last term ends. `$1` is its group. */
type Respelling = [found: RegExp, replacement: string, meaning: string];

const REROLL = / *r(?= *[\d<>=≤≥(@])/y;
const SEPARATOR = /(?<!^ *\d+)(?:[ ,|&]+(?:and|then))?[ ,|&]+(?=[({]*\d*d[\d%f]|@|let )/y;

// Straight after a bare `!`, a count would become the condition of the explosion.
const AFTER_DICE: Respelling[] = [
  [REROLL, 'ro', 'reroll once'],
  [REROLL, 'rr', 'reroll until the face does not match'],
  [/ *(?:x|i?e)(?![a-jl-z]| *\d+ *[<>=]| *\d+d[\d%f])/y, '!', 'explode'],
  [/ *xo(?![a-jl-z]|\d+[<>=])/y, '!o', 'explode once'],
  [/ *p(?![a-jl-z]| *[\d<>=≤≥(@])/y, '!p', 'explode and count each added die as 1 less'],
  [/ *(?:h|b(?=\d))(?![a-z])/y, 'kh', 'keep the highest'],
  [/ *(?:l|w(?=\d))(?![a-z])/y, 'kl', 'keep the lowest'],
  [/(?: *h(?![a-z])| *- *h(?![a-z\d]))/y, 'dh', 'drop the highest'],
  [/(?: *l(?![a-z])| *- *l(?![a-z\d]))/y, 'dl', 'drop the lowest'],
  [/ *keep +(?:the +)?(?=([hl]))(?:high|low)(?:est)?/y, 'k$1', 'keep those dice'],
  [/ *drop +(?:the +)?(?=([hl]))(?:high|low)(?:est)?/y, 'd$1', 'drop those dice'],
  [/(?<!![!po]?) *t(?=\d+(?!\d| *[-+*/]))/y, '>=', 'count the dice that reach the number'],
  [/(?= *@| +[1-9])/y, '+', 'add it'],
];

const AFTER_ANY_TERM: Respelling[] = [
  [/(?<!![!po]?) *c[sf](?= *[<>=≤≥])/y, '', 'count the dice that match'],
  [/(?<!![!po]?) *c[sf](?= *\d)/y, '=', 'count the dice that match'],
  [/ *c[sf](?![a-z])(?: *[<>=≤≥]* *\d+)?/y, ' ', 'leave out the mark of a critical'],
  [/(?<=^ *\d+)(?: *x(?= *[^ ])| +(?=\d+d))/y, '#', 'repeat the roll'],
  [/ *(?:x(?= *[\d(@d])(?!\d+=)|(?=\())/y, '*', 'multiply'],
  [/ *\/\/(?![ \d]*d)/y, '/', 'divide, and round only the total down'],
  [/,(?=\d{3}(?!\d))| (?=0\d\d(?!\d))/y, '', 'mean thousands'],
  [SEPARATOR, ';', 'make separate rolls'],
  [SEPARATOR, '+', 'add it'],
  // Swedish writes a die as T, and Polish as K.
  [/(^ *| *[-+*/] *|(?<=(?:^|[-+*/(]) *\d+))[kt](?=\d)/y, '$1d', 'roll dice'],
];

export const refuseSyntaxError: Rule = (draft) => {
  const { source, syntaxError, terms, end: stop } = draft;
  if (!syntaxError) return;
  const term = terms.at(-1);
  const start = term?.end ?? 0;
  const nextNumber = Number(source.matchAt(start, / *[a-z]+(\d+)/y)?.[1]);
  const respellings = term?.node.kind === 'dice' ? AFTER_DICE : [];

  const suggestions: Suggestions = [...respellings, ...AFTER_ANY_TERM].map(
    ([found, text, meaning]) => {
      const [match, group] = source.matchAt(start, found) ?? [];
      // No d6 explodes on the 10 of `3d6x10`.
      if (match === undefined || (text[0] === '!' && isPastSides(term!.node, nextNumber)))
        return false;
      return rewrite(start, start + match.length, text.replace('$1', group ?? ''), meaning);
    },
  );
  if (term && source.afterSpaces(start) === stop) suggestions.push(...largerRewrites(draft, term));

  const [, advice] = ADVICE.find(([found]) => found.test(source.folded)) ?? [];
  const message = syntaxError.message + (advice ? `: ${advice}` : '');
  throw new NotationError(message, syntaxError.extensions.column, suggestions, true);
};

const ADVANTAGE = /(?:with )?(adv|dis)(?:adv)?(?:antage)?(?![\p{L}\d])/uy;
const ROUNDINGS = { r: 'round', c: 'ceil', u: 'ceil' };

/** The hints that change more than what follows the last term. */
function largerRewrites({ source, terms, end }: Draft, term: WrittenTerm): Suggestions {
  const { node, statementStart } = term;
  const sumStart = term.sum.start;
  const sum = source.typed(sumStart, end);
  // Japan's dice bots put a letter after a divisor, as in `1d10/3R`, to say how to round.
  const [letter] = source.matchAt(end, /(?<=\/ *\d+)[rcu](?![a-z\d])/y) ?? [];
  const rounding = !/[+-]/.test(sum) && ROUNDINGS[letter as 'r'];
  const [word, advantage] = source.matchAt(end, ADVANTAGE) ?? [];
  const [d20, another] = terms.filter(
    (each) => each.start >= statementStart && /^1d20(\[|$)/.test(print(each.node)),
  );
  const twoD20 = `2d20k${advantage === 'adv' ? 'h' : 'l'}1${source.typed(d20?.base.end ?? 0, end)}`;

  return [
    !!rounding && rewrite(sumStart, end + 1, `${rounding}(${sum})`, 'round the division'),
    !!word && !another && d20 && rewrite(d20.start, end + word.length, twoD20, 'use two dice'),
    // A stat block gives the average first: `5 (2d4)`.
    node.kind === 'number' &&
      !!source.matchAt(term.end, / +\(/y) &&
      rewrite(term.start, end, '', 'roll what is in the brackets'),
    end > term.end &&
      isProse(source.folded.slice(end)) &&
      rewrite(end, end, '# ', 'make it a comment', 'comment'),
  ];
}
