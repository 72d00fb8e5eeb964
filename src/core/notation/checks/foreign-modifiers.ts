// Letters that the parser stops at, and that each dice tool reads in its own way.
import { isPastSides } from '../syntax/nodes';
import type { Source } from '../syntax/source';
import type { WrittenTerm } from '../syntax/written';
import { type Draft, forEachTerm, type Readings, refuse, rewrite, type Rule } from './rule';

/** The term that the parser stopped straight after, if it stopped at a syntax error there. */
export function termBeforeError({
  source,
  terms,
  end,
  syntaxError,
}: Draft): WrittenTerm | undefined {
  const term = syntaxError && terms.at(-1);
  return term && source.afterSpaces(term.end) === end ? term : undefined;
}

const FOREIGN = /(?:c[sf]|[rx])(?=(?:[kdp][hl]?|min?|max?|r[or]?|c[sf]|[fx]){0,2}(?![a-z]))/y;

export const refuseForeignModifier: Rule = (draft) => {
  const { source, end: start } = draft;
  const term = termBeforeError(draft);
  const [name] = (term && source.matchAt(start, FOREIGN)) ?? [];
  if (!name) return;
  const readings =
    name === 'r'
      ? readingsOfR(source, start)
      : name === 'x'
        ? readingsOfX(source, start, term!)
        : readingsOfCount(source, start, name);
  refuse(source, start, `${name} means different things in different dice tools`, readings);
};

function readingsOfR(source: Source, start: number): Readings {
  const face = source.matchAt(start + 1, / *[\d<>=≤≥(@]/y) ? '' : '1';
  return [
    rewrite(start, start + 1, `ro${face}`, 'reroll once'),
    rewrite(start, start + 1, `rr${face}`, 'reroll until the face does not match'),
  ];
}

function readingsOfX(source: Source, start: number, { base, sumStart }: WrittenTerm): Readings {
  const end = start + 1;
  // Foundry's `x3=8` caps the explosions, which we cannot say.
  if (source.matchAt(end, /\d+=/y)) return [];
  const [last, times] = source.matchAt(end, / *(\d+) *(?=#|$)/y) ?? [];
  return [
    base.node.kind === 'number' &&
      base.end >= start - 1 &&
      source.typed(0, base.start).trim() === '' &&
      rewrite(start, end, '#', 'repeat the roll'),
    base.node.kind === 'dice' &&
      !source.matchAt(end, / *(?:\d+ *[<>=]|\d*d[\d%f])/y) &&
      !isPastSides(base.node, parseInt(source.folded.slice(end))) &&
      rewrite(start, end, '!', 'explode'),
    source.matchAt(end, / *[\d(@d]/y) !== null && rewrite(start, end, '*', 'multiply'),
    last !== undefined &&
      rewrite(
        sumStart,
        end + last.length,
        `${times}#${source.typed(sumStart, start)}`,
        'repeat the roll',
      ),
  ];
}

function readingsOfCount(source: Source, start: number, name: string): Readings {
  const end = start + name.length;
  const [condition = '', operator] = source.matchAt(end, / *(?:([<>=≤≥]+) *-?)?\d+/y) ?? [];
  // Straight after a bare `!`, a count would become the condition of the explosion.
  const canCount = condition !== '' && !source.matchAt(start, /(?<=![!po]? *)/y);
  return [
    name === 'cf' && rewrite(start, end, 'f', 'take failures off the count'),
    canCount && rewrite(start, end, operator ? '' : '=', 'count the dice that match'),
    rewrite(start, end + condition.length, ' ', 'leave out the mark of a critical'),
  ];
}

const ROUNDINGS = {
  r: ['round', 'round to the nearest'],
  c: ['ceil', 'round up'],
  u: ['ceil', 'round up'],
  f: ['floor', 'round down'],
} as const;

/** Japan's dice bots put a letter after a divisor, as in `1d10/3R`, to say how to round. */
export const refuseRoundingLetter = forEachTerm((term, { source, terms }) => {
  const { node, start, end } = term.base;
  const letter = source.folded[end] ?? '';
  if (node.kind !== 'number' || !(letter in ROUNDINGS)) return;
  if (!source.matchAt(start, /(?<=\/ *)/y) || source.matchAt(end + 1, /[a-z]| *[\d<>=≤≥(@]/y))
    return;
  const product = terms.findLast(
    (other) =>
      other.sumStart === term.sumStart &&
      other.start < start &&
      !source.matchAt(other.start, /(?<=[*/][ +-]*)/y),
  )!;
  const [name, meaning] = ROUNDINGS[letter as keyof typeof ROUNDINGS];
  const problem = 'a division is rounded by a function around it, and not by a letter';
  refuse(source, end, problem, [
    rewrite(product.start, end + 1, `${name}(${source.typed(product.start, end)})`, meaning),
  ]);
});
