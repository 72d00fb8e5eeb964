import fc from 'fast-check';
import { DiceError, odds, rollNotation } from '../../src';
import { DIALECTS, parseNotation } from '../../src/core/notation';
import { avrae } from '../support/dialects/avrae';
import { foundry } from '../support/dialects/foundry';
import { chancesOf } from '../support/dialects/reader';
import { roll20 } from '../support/dialects/roll20';
import { anyText, ATTRIBUTES as attributes, TEXTS } from '../support/dialects/texts';

const INTERPRETERS = { ROLL20: roll20, FOUNDRY: foundry, AVRAE: avrae };
const RUNS = 400;

function canonicalOrError(text, dialect) {
  try {
    return parseNotation(text, { dialect, attributes }).canonical;
  } catch (error) {
    if (error instanceof DiceError) return error;
    throw error;
  }
}

describe.each(DIALECTS)('%s', (dialect) => {
  test("a text has the odds that the tool's own rules give, or is refused", () => {
    let compared = 0;
    const property = fc.property(TEXTS[dialect], (text) => {
      const canonical = canonicalOrError(text, dialect);
      if (canonical instanceof DiceError) return;
      const expected = chancesOf((roll) => INTERPRETERS[dialect](text, attributes, roll));
      if (!expected || expected.unexplored > 0.01) return;

      const found = new Map(odds(canonical).outcomes.map((each) => [each.total, each.probability]));
      let difference = 0;
      for (const total of new Set([...found.keys(), ...expected.chances.keys()])) {
        difference += Math.abs((found.get(total) ?? 0) - (expected.chances.get(total) ?? 0));
      }
      expect(difference).toBeLessThan(expected.unexplored + 1e-8);
      compared++;
    });
    fc.assert(property, { seed: 11, numRuns: RUNS });
    expect(compared).toBeGreaterThan(RUNS / 4);
  });

  test('any text rolls, with a canonical text of our own, or gets an error that points into it', () => {
    let rolled = 0;
    const property = fc.property(anyText(dialect), (text) => {
      const canonical = canonicalOrError(text, dialect);
      if (canonical instanceof DiceError) {
        expect(['BAD_USER_INPUT', 'LIMIT_EXCEEDED']).toContain(canonical.code);
        expect(canonical.extensions.column ?? 1).toBeGreaterThanOrEqual(1);
        expect(canonical.extensions.column ?? 1).toBeLessThanOrEqual([...text].length + 1);
        return;
      }
      expect(parseNotation(canonical).canonical).toBe(canonical);
      expect(rollNotation(text, { dialect, attributes }).notation).toBe(canonical);
      rolled++;
    });
    fc.assert(property, { seed: 11, numRuns: 1500 });
    expect(rolled).toBeGreaterThan(30);
  });
});
