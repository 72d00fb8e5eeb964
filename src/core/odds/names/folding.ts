// `@p + (@p>=8) - 2*(@p=1)` needs no joint odds of its three readings. Each adds up a score for every
// die, so together they are one reading, whose score is the sum of theirs.
import {
  type Dice,
  type Each,
  type Expression,
  type Name,
  type Rational,
  targetsOf,
} from '../../notation';
import { type Adder, numberNameOf, readerOf, sourcesOf, viewOf } from '../pools/readers';

/** A term of a sum, which is `factor` times what `node` reads. */
interface ScoredTerm {
  term: Expression;
  sign: number;
  node: Name | Each;
  factor: number;
}

/** Scores further apart than this would be slower to add up than their readings are to walk. */
const MAX_SCORE = 20;

/**
 * The terms of these sums, which are themselves added up, that score the same dice. With the adder of
 * its fold, the first such term stands for all, and the others for 0.
 */
export function foldsOf(sums: Expression[]) {
  const byView = new Map<string, ScoredTerm[]>();
  for (const scored of sums.flatMap((sum) => scoredTermsOf(sum, 1)).filter(canFold)) {
    const key = JSON.stringify(viewOf(scored.node), (name, value: Dice[]) =>
      name === 'sources' ? value.map(({ number }) => number) : value,
    );
    byView.set(key, [...(byView.get(key) ?? []), scored]);
  }
  return [...byView.values()].filter(({ length }) => length > 1).map(foldOf);
}

function foldOf(scored: ScoredTerm[]) {
  const adders = scored.map(({ node }) => readerOf(node) as Adder);
  const factors = scored.map(({ sign, factor }) => factor * sign * scored[0]!.sign);
  const score = (value: Rational) =>
    adders.reduce((sum, adder, at) => sum + (adder.score(value) as number) * factors[at]!, 0);
  return { terms: scored.map(({ term }) => term), node: scored[0]!.node, adder: { score } };
}

function canFold({ node, factor }: ScoredTerm): boolean {
  if (numberNameOf(node) || targetsOf(node).length > 0) return false;
  const listedFaces = sourcesOf(viewOf(node)).flatMap(({ die }) =>
    'faces' in die ? die.faces : 1,
  );
  const scores =
    node.kind === 'each'
      ? [node.otherwise, ...node.arms.map(({ result }) => result)]
      : node.counting
        ? [1]
        : listedFaces;
  return scores.every((score) => Math.abs(score * factor) <= MAX_SCORE);
}

function scoredTermsOf(term: Expression, sign: number): ScoredTerm[] {
  if (term.kind === 'name' || term.kind === 'each') return [{ term, sign, node: term, factor: 1 }];
  if (term.kind === 'parentheses') return scoredTermsOf(term.inner, sign);
  if (term.kind === 'negation') return scoredTermsOf(term.inner, -sign);
  if (term.kind !== 'binary' || term.operator === '/') return [];
  const { left, operator, right } = term;
  if (operator !== '*')
    return [...scoredTermsOf(left, sign), ...scoredTermsOf(right, operator === '+' ? sign : -sign)];

  const [constant, other] = left.kind === 'number' ? [left, right] : [right, left];
  const factor = constant.kind === 'number' && constant.value;
  const node = other.kind === 'parentheses' ? other.inner : other;
  const isScored = node.kind === 'name' || node.kind === 'each';
  return isScored && typeof factor === 'number' ? [{ term, sign, node, factor }] : [];
}
