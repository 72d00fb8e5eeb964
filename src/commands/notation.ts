import { badInput } from '../core/errors';
import {
  DIALECTS,
  isResult,
  type NotationOptions,
  parseNotation,
  print,
  rollNotation,
  statementsOf,
} from '../core/notation';
import { odds, oddsOfEachResult } from '../core/odds/odds';

type Chartable = ReturnType<typeof oddsOfEachResult>[number];

const BAR_WIDTH = 40;
const MAX_ROWS = 100;
/** Tails rarer than this are summed up in one row, when there are too many rows to show. */
const RARE = 0.00005;

/** The flags of `roll` and `odds`, as they were typed. */
export interface NotationFlags {
  dialect?: string;
  set?: string[];
}

/** Unknown flags arrive among the words, since a leading minus belongs to the notation. */
function notationOf(words: string[]): string {
  const flag = words.find((word) => /^--[a-z][a-z-]{2,}(=|$)/i.test(word));
  if (flag) throw badInput(`unknown option ${flag}: there are --dialect and --set`);
  return words.join(' ');
}

export const optionsOf = ({ dialect, set }: NotationFlags): NotationOptions => ({
  dialect: dialect === undefined ? null : dialectOf(dialect),
  attributes: set?.map(attributeOf),
});

function dialectOf(text: string) {
  const dialect = DIALECTS.find((name) => name === text.trim().toUpperCase());
  if (dialect) return dialect;
  throw badInput(`--dialect must be one of ${DIALECTS.join(', ')}, but is "${text}"`);
}

/** Takes `str=3`, and also `@str = +3`, as a character sheet would have it. */
function attributeOf(text: string) {
  const [, name, value] = /^\s*@?(.*\S)\s*=\s*([+-]?\d+)\s*$/.exec(text) ?? [];
  if (name) return { name, value: Number(value) };
  throw badInput(`--set takes a name and a whole number, such as str=3, but was given "${text}"`);
}

export function roll(words: string[], flags: NotationFlags): void {
  console.log(rollNotation(notationOf(words), optionsOf(flags)).breakdown);
}

/** Charts the total, or where `;` gives several results, each of those. */
export function chartOdds(words: string[], flags: NotationFlags): void {
  const { expression, canonical } = parseNotation(notationOf(words), optionsOf(flags));
  const results = statementsOf(expression).filter(isResult);
  const options = { fractions: false };
  if (results.length === 1) return chart(canonical, odds(canonical, options));

  const oddsOfEach = oddsOfEachResult(canonical, options);
  console.log(canonical);
  results.forEach((result, place) =>
    chart(`\nresult ${place + 1}, ${print(result)}`, oddsOfEach[place]!),
  );
}

function chart(title: string, table: Chartable): void {
  const { mean, standardDeviation, minimum, maximum } = table;
  const rows = rowsOf(table);
  const width = Math.max(5, ...rows.map(({ label }) => label.length));
  const tallest = Math.max(...rows.map(({ chance }) => chance));
  const rounded = (value: number) => Number(value.toFixed(4));

  console.log(
    `${title}: mean ${rounded(mean)}, standard deviation ${rounded(standardDeviation)}, ` +
      `from ${minimum ?? '-∞'} to ${maximum ?? '∞'}\n`,
  );
  console.log(`${'total'.padStart(width)}   chance  at least`);
  for (const { label, chance, atLeast } of rows) {
    const bar = '█'.repeat(Math.round((BAR_WIDTH * chance) / tallest));
    console.log(
      `${label.padStart(width)}  ${percent(chance)}   ${percent(atLeast)}  ${bar}`.trimEnd(),
    );
  }
}

const percent = (chance: number) =>
  (chance < RARE ? '<0.01%' : `${(chance * 100).toFixed(2)}%`).padStart(7);

/** A row for each total, or where there are too many, for each run of totals. */
function rowsOf(table: Chartable) {
  const totals = table.outcomes.map(({ total }) => total);
  const foldsTails = table.cutOff > 0 || totals.length > MAX_ROWS;
  const start = foldsTails ? totals.findIndex((total) => table.atMost(total) >= RARE) : 0;
  const end = foldsTails
    ? totals.findLastIndex((total) => table.atLeast(total) >= RARE) + 1
    : totals.length;
  const step = end - start > MAX_ROWS ? Math.ceil((end - start) / (MAX_ROWS / 2)) : 1;

  const edges = new Set([0]);
  for (let at = start; at < end; at += step) edges.add(at);
  const sorted = [...edges.add(end).add(totals.length)];

  return sorted.slice(1).map((next, row) => {
    const first = sorted[row]!;
    return {
      label: next - first === 1 ? `${totals[first]}` : `${totals[first]} to ${totals[next - 1]}`,
      chance: table.outcomes
        .slice(first, next)
        .reduce((sum, { probability }) => sum + probability, 0),
      atLeast: table.atLeast(totals[first]!),
    };
  });
}
