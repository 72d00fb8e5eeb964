import { badInput, limitExceeded } from '../errors';
import { formatNumber, LIMITS, MAX_INT } from '../limits';
import { fitsInt } from './errors';

/** Attributes as a caller gives them: an object, or a list as in the GraphQL API. */
export type AttributesInput =
  Readonly<Record<string, number>> | readonly { name: string; value: number }[];

const ARGUMENT = { argument: 'attributes' };

/** The whole numbers that a formula may refer to by name, such as `@str`. */
export class Attributes {
  // A Map, so that names such as `constructor` find nothing unless they were given.
  readonly #values = new Map<string, number>();

  constructor(input?: AttributesInput | null) {
    if (input == null) return;
    for (const [name, value] of entriesOf(input)) {
      if (typeof name !== 'string') throw badInput('every attribute needs a name', ARGUMENT);
      if (this.#values.has(name)) {
        throw badInput(`the attribute ${JSON.stringify(name)} is given twice`, ARGUMENT);
      }
      if (typeof value !== 'number' || !Number.isInteger(value) || !fitsInt(value)) {
        throw badInput(
          `the attribute ${JSON.stringify(name)} must be a whole number ` +
            `within ±${formatNumber(MAX_INT)}`,
          ARGUMENT,
        );
      }
      // Adding 0 turns -0 into 0.
      this.#values.set(name, value + 0);
    }
  }

  /** The value with exactly this name, if one was given. */
  find(name: string): number | undefined {
    return this.#values.get(name);
  }

  /** The same, for a name that must be given. `column` is where the notation asks for it. */
  get(name: string, column: number): number {
    const value = this.find(name);
    if (value === undefined) throw missingAttribute(name, column);
    return value;
  }
}

export const missingAttribute = (name: string, column: number) =>
  badInput(`the notation uses the attribute "${name}", which was not given`, {
    ...ARGUMENT,
    column,
  });

function entriesOf(input: unknown): [name: unknown, value: unknown][] {
  const isList = Array.isArray(input);
  if (!isList && (typeof input !== 'object' || Symbol.iterator in input!)) {
    throw badInput('attributes must be a plain object, or a list of { name, value }', ARGUMENT);
  }
  if ((isList ? input : Object.keys(input!)).length > LIMITS.attributes) {
    const most = formatNumber(LIMITS.attributes);
    throw limitExceeded(`a roll may have at most ${most} attributes`, ARGUMENT);
  }
  if (!isList) return Object.entries(input!);
  return Array.from(input, (item?: Record<string, unknown> | null) => [item?.name, item?.value]);
}
