import { badInput } from '../core/errors';
import { DIALECTS, type NotationOptions } from '../core/notation';

/** The flags of `roll` and `odds`, as they were typed. */
export interface NotationFlags {
  dialect?: string;
  set?: string[];
}

/** Unknown flags arrive among the words, since a leading minus belongs to the notation. */
export function notationOf(words: string[]): string {
  const flag = words.find((word) => /^--[a-z][a-z-]{2,}(=|$)/i.test(word));
  if (flag) throw badInput(`unknown option ${flag}: there are --dialect and --set`);
  return words.join(' ');
}

export const optionsOf = ({ dialect, set }: NotationFlags): NotationOptions => ({
  dialect: dialect === undefined ? null : dialectOf(dialect),
  attributes: set?.map(attributeOf),
});

function dialectOf(text: string) {
  const dialect = DIALECTS.find((name) => name === text.trim().toUpperCase());
  if (dialect) return dialect;
  throw badInput(`--dialect must be one of ${DIALECTS.join(', ')}, but is "${text}"`);
}

/** Takes `str=3`, and also `@str = +3`, as a character sheet would have it. */
function attributeOf(text: string) {
  const [, name, value] = /^\s*@?(.*\S)\s*=\s*([+-]?\d+)\s*$/.exec(text) ?? [];
  if (name) return { name, value: Number(value) };
  throw badInput(`--set takes a name and a whole number, such as str=3, but was given "${text}"`);
}
