import { badInput, limitExceeded } from '../errors';
import { formatNumber, LIMITS, MAX_INT } from '../limits';
import { fitsInt } from './errors';

/** Attributes as a caller gives them: an object, or a list as in the GraphQL API. */
export type AttributesInput =
  Readonly<Record<string, number>> | readonly { name: string; value: number }[];

const ARGUMENT = { argument: 'attributes' };

/**
 * The whole numbers that a formula may refer to by name, such as `@str`. It is a Map, so that names
 * such as `constructor` find nothing unless they were given.
 */
export type Attributes = ReadonlyMap<string, number>;

export function checkedAttributes(input: AttributesInput): Attributes {
  const values = new Map<string, number>();
  for (const [name, value] of entriesOf(input)) {
    if (typeof name !== 'string') throw badInput('every attribute needs a name', ARGUMENT);
    const refusal = (problem: string) =>
      badInput(`the attribute ${JSON.stringify(name)} ${problem}`, ARGUMENT);
    if (values.has(name)) throw refusal('is given twice');
    if (typeof value !== 'number' || !Number.isInteger(value) || !fitsInt(value))
      throw refusal(`must be a whole number within ±${formatNumber(MAX_INT)}`);
    // Adding 0 turns -0 into 0.
    values.set(name, value + 0);
  }
  return values;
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
