// A roll's dice as compact JSON: [[term, sides, label], [face, flags, value?, faceName?], …] for
// each term. A face's name is written only the first time that it comes up. Stored rolls depend on
// this form.
import { type DieResult, plainDie } from '../../core/notation';

/** Bit 0, bit 1 and so on of `flags`. */
const FLAGS = ['isKept', 'isRerolled', 'isExploded', 'isHeld', 'isSuccess', 'isFailure'] as const;

type EncodedDie = [face: number, flags: number, value?: number, faceName?: string];
type EncodedTerm = [[term: number, sides: number, label: string | null], ...EncodedDie[]];

export function encodeDice(dice: DieResult[]): string {
  const terms: EncodedTerm[] = [];
  const namedFaces = new Set<number>();
  for (const die of dice) {
    if (terms.at(-1)?.[0][0] !== die.term) terms.push([[die.term, die.sides, die.label]]);
    const flags = FLAGS.reduce((all, flag, bit) => (die[flag] ? all | (1 << bit) : all), 0);
    const encoded: EncodedDie = [die.face, flags];
    if (die.faceName !== null && !namedFaces.has(die.face)) {
      namedFaces.add(die.face);
      encoded.push(die.value, die.faceName);
    } else if (die.value !== die.face) encoded.push(die.value);
    terms.at(-1)!.push(encoded);
  }
  return JSON.stringify(terms);
}

export function decodeDice(json: string): DieResult[] {
  const dice: DieResult[] = [];
  const names = new Map<number, string>();
  for (const [[term, sides, label], ...encoded] of JSON.parse(json) as EncodedTerm[]) {
    for (const [face, flags, value = face, faceName] of encoded) {
      if (faceName !== undefined) names.set(face, faceName);
      const die = plainDie(sides, face, term);
      die.value = value;
      die.label = label;
      die.faceName = names.get(face) ?? null;
      FLAGS.forEach((flag, bit) => (die[flag] = (flags & (1 << bit)) !== 0));
      dice.push(die);
    }
  }
  return dice;
}
