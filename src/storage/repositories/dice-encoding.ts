// A roll's dice as compact JSON: [[term, sides, label], [face, flags, value?, faceName?], …] for
// each term. A face's name is written only the first time that it comes up. Stored rolls depend on
// this form.
import type { DieResult } from '../../core/notation';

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

/** Every page decodes its rolls, so this makes no garbage that it can avoid. */
export function decodeDice(json: string): DieResult[] {
  const dice: DieResult[] = [];
  let names: Map<number, string> | undefined;
  for (const encodedTerm of JSON.parse(json) as EncodedTerm[]) {
    const [term, sides, label] = encodedTerm[0];
    for (let at = 1; at < encodedTerm.length; at++) {
      const { 0: face, 1: flags, 2: value = face, 3: faceName } = encodedTerm[at] as EncodedDie;
      if (faceName !== undefined) (names ??= new Map()).set(face, faceName);
      dice.push({
        term,
        sides,
        face,
        value,
        faceName: names?.get(face) ?? null,
        label,
        isKept: (flags & 1) !== 0,
        isRerolled: (flags & 2) !== 0,
        isExploded: (flags & 4) !== 0,
        isHeld: (flags & 8) !== 0,
        isSuccess: (flags & 16) !== 0,
        isFailure: (flags & 32) !== 0,
      });
    }
  }
  return dice;
}
