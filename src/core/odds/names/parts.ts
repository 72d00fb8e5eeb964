// A text, compiled into parts that know what they depend on. Parts that read no dice in common are
// independent, and so stay quick.
import type { Dice, Rational } from '../../notation';
import type { Distribution } from '../math/distribution';
import type { Alike } from '../math/sums';
import type { Reading } from '../pools/readers';

export interface Part {
  inputs: Part[];
  /** The variables in its own text. */
  reads: Variable[];
  /** The variables that must be known before `odds`, since a target has to be one number. */
  fixes: Variable[];
  /** Whether its own text has dice, other than those of its variables. */
  rollsDice: boolean;
  /** About how many operations `value` takes. */
  size: number;
  /** For each input, what the part gains as that rises by 1. NaN or absent where that varies. */
  slopes?: number[];
  /** For a part that rolls no dice, once its variables are known. */
  value: () => Rational;
  /** For a part whose inputs are independent. */
  odds: () => Distribution;
  /** On the same terms: values that add up to it. Many dice are quicker to add all at once. */
  addends?: () => Alike[];
  /** Its `sharedBy`, which is known only once the whole text is compiled. */
  shared?: Variable[];
}

/** One value that a name leaves to chance: a named number, or one reading of a pool, such as `@p>=5`. */
export interface Variable extends Part {
  id: number;
  /** What it is in the case that is being tried. */
  known: Rational | undefined;
  /** What must be known before it can be worked out: the names in its counts, sizes and targets. */
  needs: Variable[];
  /** Itself, and all that read any of the same dice. They are drawn together. */
  group: Variable[];
  /** Whether it follows from what it needs, as a named number with no dice of its own does. */
  isDerived: boolean;
  reading: (() => Reading<Dice>) | undefined;
}

export const readsOf = (parts: Part[]) => [...new Set(parts.flatMap(({ reads }) => reads))];

export function makePart(inputs: Part[], own: Pick<Part, 'value' | 'odds'> & Partial<Part>): Part {
  const { value, odds, addends, slopes, fixes = [] } = own;
  const rollsDice = own.rollsDice ?? inputs.some((input) => input.rollsDice);
  const size = own.size ?? inputs.reduce((all, input) => all + input.size, 1);
  return { inputs, reads: readsOf(inputs), fixes, rollsDice, size, slopes, value, odds, addends };
}

/** What several of a part's inputs depend on. Once these are known, the inputs are independent. */
export function sharedBy({ inputs, fixes }: Part): Variable[] {
  const [shared, seen] = [reachedFrom(fixes), new Set<Variable>()];
  for (const variable of inputs.flatMap(({ reads }) => [...reachedFrom(reads)])) {
    (seen.has(variable) ? shared : seen).add(variable);
  }
  return [...shared];
}

/** Slopes below this add up exactly. */
const MAX_SLOPE = 2 ** 50;

/** What a part gains as a whole variable rises by 1, where no other needs it. NaN where that varies. */
export function slopeOf(part: Part, variable: Variable): number {
  if (part === variable) return 1;
  if (!part.reads.includes(variable)) return 0;
  return part.inputs.reduce((all, input, at) => {
    if (!input.reads.includes(variable)) return all;
    const gain = slopeOf(input, variable) * (part.slopes?.[at] ?? NaN);
    return Math.abs(gain) < MAX_SLOPE ? all + gain : NaN;
  }, 0);
}

/** These variables, their groups, and all that those need. It does not look past one that `stops`. */
export function reachedFrom(variables: Variable[], stops?: (variable: Variable) => boolean) {
  const reached = new Set(variables);
  // A loop over a set also visits what is added to it meanwhile.
  for (const variable of reached) {
    if (stops?.(variable)) continue;
    for (const other of [...variable.group, ...variable.needs]) reached.add(other);
  }
  return reached;
}
