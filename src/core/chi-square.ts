/** Below this many of each face, the chi-square distribution is a poor fit. */
const MIN_EXPECTED = 5;

/**
 * Pearson's test of whether faces are equally likely: the chance that a fair die would give counts
 * at least as uneven as these. Null while there are too few to tell.
 */
export function pValueOfCounts(counts: readonly number[]): number | null {
  const expected = counts.reduce((sum, count) => sum + count, 0) / counts.length;
  if (expected < MIN_EXPECTED) return null;
  // A die with one side can only come up even.
  if (counts.length === 1) return 1;
  const statistic = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  return upperGamma((counts.length - 1) / 2, statistic / 2);
}

/** The regularised upper incomplete gamma function Q(a, x), where `a` is a multiple of a half. */
function upperGamma(a: number, x: number): number {
  const scale = Math.exp(a * Math.log(x) - x - logGamma(a));
  if (x < a + 1) {
    // The series for the lower part converges quickly here, and subtracting it loses nothing.
    let sum = 0;
    for (let term = 1 / a, n = 1; term > sum * Number.EPSILON; term *= x / (a + n++)) sum += term;
    return 1 - scale * sum;
  }
  // Legendre's continued fraction, from the inside out, keeps a tiny result accurate.
  let tail = 0;
  for (let n = 200; n >= 1; n--) tail = (n * (a - n)) / (x - a + 2 * n + 1 + tail);
  return scale / (x - a + 1 + tail);
}

/** Γ(a) is (a − 1) Γ(a − 1), down to Γ(1) = 1 or Γ(½) = √π. */
function logGamma(a: number): number {
  let sum = Number.isInteger(a) ? 0 : Math.log(Math.PI) / 2;
  for (let factor = a - 1; factor > 0; factor--) sum += Math.log(factor);
  return sum;
}
