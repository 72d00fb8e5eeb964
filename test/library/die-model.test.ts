// The model can say more than today's modifiers do, and all that reads it must agree there too.
import { seededRandom } from '../../src';
import { evaluatorOf, parseAfresh, rangeOf, rollParsed } from '../../src/core/notation';
import { showing } from '../support/scripted';

const HIGHEST = { low: 0, high: 0, onlyHighest: true };
const doubled = () => ({ worths: [{ faces: HIGHEST, worthOf: (face) => 2 * face }] });
const rerolledTwice = ({ reroll }) => ({ reroll: { ...reroll, limit: 2 } });

function edited(text, edit) {
  const parsed = parseAfresh(text);
  const { model } = parsed.expression;
  parsed.expression.model = { ...model, ...edit(model) };
  return parsed;
}

describe.each([
  ['2d6', doubled, [6, 5], 17, [2, 24]],
  ['1d3000', doubled, [3000], 6000, [1, 6000]],
  ['1d4!!max12', doubled, [4, 3], 11, [1, 12]],
  ['2d6>=6', doubled, [6, 5], 1, [0, 2]],
  ['2d4ro1', rerolledTwice, [1, 1, 1, 1, 3], 4, [2, 8]],
])('%s with the edit %p', (text, edit, faces, total, [low, high]) => {
  const parsed = edited(text, edit);

  test('is rolled and simulated by it', () => {
    const simulate = evaluatorOf(parsed.expression);
    expect(rollParsed(parsed, showing(...faces)).total).toBe(total);
    expect(simulate({ random: showing(...faces), diceDrawn: 0 })).toBe(total);
    const [random, trial] = [seededRandom(1), { random: seededRandom(1), diceDrawn: 0 }];
    for (let left = 50; left > 0; left--)
      expect(simulate(trial)).toBe(rollParsed(parsed, random).total);
  });

  test('has its range', () => {
    expect(rangeOf(parsed.expression, Infinity)).toEqual({ low, high });
  });
});
