import { resolve } from 'node:path';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { beside: { type: 'string' }, rounds: { type: 'string' }, only: { type: 'string' } },
});

export const CHOSEN_SUITES = positionals;

/** The folder of another build of graphql-dice, to measure in turns with this one. */
export const OTHER_BUILD = values.beside && resolve(values.beside);

/** For the suites that load a server. */
export const ROUNDS = Number(values.rounds ?? 5);

/** `--only` keeps the rows whose titles match it. */
export const isChosen = (title: string) => new RegExp(values.only ?? '', 'i').test(title);
