import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    beside: { type: 'string' },
    rounds: { type: 'string' },
    seconds: { type: 'string' },
    only: { type: 'string' },
  },
});

export const CHOSEN_SUITES = positionals;

/** The folder of another build of graphql-dice, to measure in turns with this one. */
export const OTHER_BUILD = values.beside && resolve(values.beside);

export const ROUNDS = Number(values.rounds ?? 5);

/** How long one round of load lasts. */
export const SECONDS = Number(values.seconds ?? 1);

/** The folders of this build and, with `--beside`, of the other. */
export const BUILDS = OTHER_BUILD ? ['.', OTHER_BUILD] : ['.'];

/** The columns that `compare` adds for the other build. */
export const BESIDE = OTHER_BUILD ? ['The other build', 'Ratio'] : [];

/** `--only` keeps the rows whose titles match it. */
export const isChosen = (title: string) => new RegExp(values.only ?? '', 'i').test(title);
