import { pValueOfCounts } from '../../src/core/chi-square';
import { seededRandom } from '../../src';

/** Counts for a die with these sides whose statistic is 2 × gap² / 1,000. */
const unevenBy = (sides, gap) => [1_000 + gap, 1_000 - gap, ...Array(sides - 2).fill(1_000)];

/** The chi-square density's area beyond `statistic`, by Simpson's rule over the square root. */
function integrated(degrees, statistic) {
  function areaFrom(start) {
    const [steps, width] = [20_000, 30 / 20_000];
    let sum = 0;
    for (let step = 0; step <= steps; step++) {
      const root = start + step * width;
      const weight = step === 0 || step === steps ? 1 : 2 + 2 * (step % 2);
      sum += weight * root ** (degrees - 1) * Math.exp(-(root ** 2) / 2);
    }
    return sum;
  }
  return areaFrom(Math.sqrt(statistic)) / areaFrom(0);
}

test.each([2, 3, 4, 6, 20, 99, 100])('the p-values of a d%i agree with integration', (sides) => {
  for (const gap of [0, 10, 30, 39, 45, 60, 100, 220, 230, 300, 500]) {
    const expected = integrated(sides - 1, (2 * gap ** 2) / 1_000);
    expect(pValueOfCounts(unevenBy(sides, gap)) / expected).toBeCloseTo(1, 7);
  }
});

test('it is null until five of each face are expected', () => {
  expect([pValueOfCounts([9, 0]), pValueOfCounts([5, 5]), pValueOfCounts([5])]).toEqual([
    null,
    1,
    1,
  ]);
});

test('about one fair die in twenty is below 0.05', () => {
  const random = seededRandom('fair');
  const pValues = Array.from({ length: 2_000 }, () => {
    const counts = Array(6).fill(0);
    for (let roll = 0; roll < 120; roll++) counts[random.below(6)]++;
    return pValueOfCounts(counts);
  });
  expect(pValues.filter((pValue) => pValue < 0.05).length / pValues.length).toBeCloseTo(0.05, 1.5);
});
