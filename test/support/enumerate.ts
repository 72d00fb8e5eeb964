import { parseNotation, rollParsed } from '../../src/core/notation';

class Abandoned extends Error {}

/**
 * The chance of each total, found by walking the real roller through every sequence of draws.
 * Sequences rarer than `negligible` are left out and summed in `unexplored`. Gives undefined when
 * there are more than `mostRolls`.
 */
export function enumerate(text, { negligible = 0, mostRolls = 3000 } = {}) {
  const notation = parseNotation(text);
  const chances = new Map();
  const path = [];
  let unexplored = 0;

  for (let rolls = 0; rolls < mostRolls; rolls++) {
    let depth = 0;
    let chance = 1;
    const below = (bound) => {
      if (chance < negligible) throw new Abandoned();
      chance /= bound;
      return (path[depth++] ??= { index: 0, bound }).index;
    };
    try {
      const { total } = rollParsed(notation, { below });
      chances.set(total, (chances.get(total) ?? 0) + chance);
    } catch (error) {
      if (!(error instanceof Abandoned)) throw error;
      unexplored += chance;
    }
    while (path.length > 0 && ++path.at(-1).index === path.at(-1).bound) path.pop();
    if (path.length === 0) return { chances, unexplored };
  }
  return undefined;
}
