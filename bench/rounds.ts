const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1]!;

/** Two digits, since a machine's noise allows no more. */
export const figure = (value: number) =>
  value.toLocaleString('en-US', { minimumSignificantDigits: 2, maximumSignificantDigits: 2 });

/** The median of some measurements, with the least and the most. */
export const summary = (values: number[]) =>
  `${figure(median(values))} (${figure(Math.min(...values))}–${figure(Math.max(...values))})`;

type Measure = () => number | Promise<number>;

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Gives the first measure's figures, and for each other one its figures and the first's ratio to
 * them. A machine's speed drifts, so they take turns, and each round gives ratios of its own.
 */
export async function compare(rounds: number, ...measures: Measure[]): Promise<string[]> {
  const sides = measures.map((measure) => ({ measure, values: [] as number[] }));
  // To warm up.
  for (const measure of measures) await measure();
  for (let round = 0; round < rounds; round++) {
    for (const { measure, values } of round % 2 === 0 ? sides : sides.toReversed()) {
      values.push(await measure());
    }
  }
  const [firsts = [], ...others] = sides.map(({ values }) => values);
  const ratiosTo = (values: number[]) => firsts.map((first, round) => first / values[round]!);
  return [firsts, ...others.flatMap((values) => [values, ratiosTo(values)])].map(summary);
}

export async function repeat(rounds: number, measure: Measure): Promise<number[]> {
  const values = [];
  // To warm up.
  await measure();
  while (values.length < rounds) values.push(await measure());
  return values;
}

/** A row of a Markdown table. */
export const printRow = (...cells: string[]) => console.log(`| ${cells.join(' | ')} |`);

export function printHead(title: string, ...columns: string[]): void {
  console.log(`\n${title}\n`);
  printRow(...columns);
  printRow(...columns.map(() => '---'));
}
