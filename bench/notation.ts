import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { odds, rollNotation, simulation } from '../dist';
import { parseAfresh, rollParsed } from '../dist/core/notation';
import { secureRandom } from '../dist/core/random/sources';
import { OTHER_BUILD, ROUNDS } from './options';
import { compare, printHead, printRow } from './rounds';

const NOTATIONS = ['1d20+5', '4d6kh3', '8d6!'];

/** Rolls a second. Their mean must be the exact one, within six standard errors. */
function rate(notation: string, rolls: number, meanOfRolls: (rolls: number) => number): number {
  const start = performance.now();
  const mean = meanOfRolls(rolls);
  const elapsed = performance.now() - start;
  const exact = odds(notation);
  assert(Math.abs(mean - exact.mean) < (6 * exact.standardDeviation) / Math.sqrt(rolls));
  return (rolls * 1000) / elapsed;
}

const rateOfEach = (notation: string, roll: () => { total: number }) => () =>
  rate(notation, 10_000, (rolls) => {
    let sum = 0;
    for (let done = 0; done < rolls; done++) sum += roll().total;
    return sum / rolls;
  });

const FORMULAS = [
  ...NOTATIONS,
  '(2d8+3)[slashing]+2d6ro<=2[fire]',
  'case(1d20,20:2d8+3,>=10:1d8+3,0)',
  '6#4d6kh3',
];

async function benchBeside(folder: string): Promise<void> {
  const entry = pathToFileURL(join(folder, 'dist/index.js')).href;
  const other = (await import(entry)) as typeof import('../dist');
  const builds = [{ rollNotation, simulation }, other];
  const columns = ['Notation', 'This build', 'The other', 'Ratio'];

  // A comment makes each text new, so that no cache has it.
  let texts = 0;
  printHead('Parsing and rolling new notation, in rolls a second', ...columns);
  for (const notation of FORMULAS) {
    const rates = builds.map((build) =>
      rateOfEach(notation, () => build.rollNotation(`${notation} # ${texts++}`)),
    );
    printRow(`\`${notation}\``, ...(await compare(ROUNDS, ...rates)));
  }

  printHead('Simulation, in rolls a second', ...columns);
  for (const notation of FORMULAS) {
    const rates = builds.map(
      (build) => () =>
        rate(notation, 500_000, (trials) => build.simulation(notation, { trials }).mean),
    );
    printRow(`\`${notation}\``, ...(await compare(ROUNDS, ...rates)));
  }
}

export async function benchNotation(): Promise<void> {
  if (OTHER_BUILD) await benchBeside(OTHER_BUILD);
  const { DiceRoll } = await import('@dice-roller/rpg-dice-roller');
  const columns = ['Notation', 'graphql-dice', 'rpg-dice-roller', 'Ratio'];

  printHead('Simulation, in rolls a second', ...columns);
  for (const notation of NOTATIONS) {
    const parsedOnce = new DiceRoll(notation);
    const cells = await compare(
      ROUNDS,
      () => rate(notation, 1_000_000, (trials) => simulation(notation, { trials }).mean),
      rateOfEach(notation, () => (parsedOnce.roll(), parsedOnce)),
    );
    printRow(`\`${notation}\``, ...cells);
  }

  const withoutCache = (notation: string) => rollParsed(parseAfresh(notation), secureRandom);
  const totalOnly = (notation: string) => new DiceRoll(notation);
  // We always write the line of text. It writes its own only when asked.
  function withText(notation: string) {
    const { total, output } = totalOnly(notation);
    return { total, output };
  }
  const ways = [
    ['as users call it', rollNotation, totalOnly],
    ['without our cache, both writing text', withoutCache, withText],
    ['without our cache, and only we write text', withoutCache, totalOnly],
  ] as const;
  for (const [way, ours, theirs] of ways) {
    printHead(`Parsing and rolling once, ${way}, in rolls a second`, ...columns);
    for (const notation of NOTATIONS) {
      const cells = await compare(
        ROUNDS,
        rateOfEach(notation, () => ours(notation)),
        rateOfEach(notation, () => theirs(notation)),
      );
      printRow(`\`${notation}\``, ...cells);
    }
  }
}
