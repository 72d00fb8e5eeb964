import { keptOf, type Pool, type Rational, scoreOf, toInteger } from '../notation';
import { certain, type Distribution, gridOf, mapValues, repeatedSum, sum } from './distribution';
import type { CostBudget } from './cost-budget';
import { keepAny, type Kind } from './keep-any';
import { keepEnd } from './keep-end';
import { sumOf } from './polynomial';

/** The value of a pool after its keeps, drops and count, by the quickest method that applies. */
export function poolDistribution(
  given: Kind[],
  { selections, counting }: Pool,
  budget: CostBudget,
): Distribution {
  const kinds = given.filter(({ count }) => count > 0);
  const size = kinds.reduce((all, { count }) => all + count, 0);
  const { start, end } = keptOf(selections, size);
  const score = (value: Rational) => scoreOf(counting, value);

  if (start === end || end - start === size) {
    // All the dice are kept or none is, so their order does not matter.
    const [first = certain(0), ...others] = kinds.map(({ die, count }) => {
      const nothing = { ...certain(0, sumOf(die.weights)), denominator: die.denominator };
      const scores = start === end ? nothing : counting ? mapValues(die, score, budget) : die;
      return repeatedSum(scores, count, budget);
    });
    return others.reduce((total, part) => sum(total, part, budget), first);
  }

  const [only] = kinds;
  if (only && kinds.length === 1 && (start === 0 || end === size)) {
    const { values, weights, denominator } = only.die;
    const scores = values.map(score);
    const grid = gridOf(scores);
    if (grid && grid.span <= scores.length * 4) {
      const places = scores.map((each) => (toInteger(each) - grid.first) / grid.step);
      const ranked =
        start === 0
          ? { places, weights }
          : { places: places.toReversed(), weights: weights.toReversed() };
      return keepEnd({ ...ranked, denominator, grid }, size, end - start, budget);
    }
  }
  return keepAny(kinds, { start, end }, score, budget);
}
