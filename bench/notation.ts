import assert from 'node:assert/strict';
import { odds, rollNotation, simulation } from '../dist';
import { parseAfresh, rollParsed } from '../dist/core/notation';
import { secureRandom } from '../dist/core/random/sources';
import { compare, printHead, printRow } from './rounds';

const ROUNDS = 7;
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
  rate(notation, 20_000, (rolls) => {
    let sum = 0;
    for (let done = 0; done < rolls; done++) sum += roll().total;
    return sum / rolls;
  });

export async function benchNotation(): Promise<void> {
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
