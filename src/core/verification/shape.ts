// Checks parsed JSON against a shape. A schema library would outweigh the rest of the verifier in a
// browser's bundle, since a bundler cannot trim one that CommonJS requires.
import { badInput, DiceError } from '../errors';

/** Returns the value with its type, or throws a DiceError. */
export type Shape<Value> = (json: unknown) => Value;

/** What a writer must give for a shape whose nullable keys are all `optional`. */
export type Written<Read extends Shape<object>, Value = ReturnType<Read>> = Partial<Value> & {
  [Key in keyof Value as null extends Value[Key] ? never : Key]: Value[Key];
};

/** Gives what `work` gives, or the DiceError that it throws. */
export function attempt<Value>(work: () => Value): Value | DiceError {
  try {
    return work();
  } catch (error) {
    if (error instanceof DiceError) return error;
    throw error;
  }
}

/** Reads a whole input, and says in an error `what` it was meant to be. */
export function readAs<Value>(what: string, shape: Shape<Value>, json: unknown): Value {
  const value = attempt(() => shape(json));
  if (value instanceof DiceError) throw badInput(`this is not ${what} (${value.message})`);
  return value;
}

const matching =
  <Value>(isValue: (json: unknown) => boolean, message: string): Shape<Value> =>
  (json) => {
    if (isValue(json)) return json as Value;
    throw badInput(message);
  };

const textLike = (pattern: RegExp, message: string) =>
  matching<string>((json) => typeof json === 'string' && pattern.test(json), message);

// Half of a surrogate pair would hash like U+FFFD, so two texts could pass for one.
export const text = textLike(/^\P{Cs}*$/u, 'expected well-formed text');
export const hex = textLike(/^[0-9a-f]{64}$/, 'expected 64 lower-case hex digits');
export const integer = matching<number>(Number.isSafeInteger, 'expected an integer');
export const integerFrom = (least: number, most = Number.MAX_SAFE_INTEGER) =>
  matching<number>(
    (json) => integer(json) >= least && integer(json) <= most,
    `expected an integer from ${least} to ${most}`,
  );
export const boolean = matching<boolean>(
  (json) => typeof json === 'boolean',
  'expected true or false',
);
export const anyList = matching<unknown[]>(Array.isArray, 'expected a list');
export const anyObject = matching<Record<string, unknown>>(
  (json) => typeof json === 'object' && json !== null,
  'expected an object',
);

const timeText = textLike(
  /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d{1,3}0*)?(Z|[+-]\d\d:?\d\d)$/,
  'expected a time with its zone, such as 2026-01-02T03:04:05.678Z',
);

/** Gives it as `Date.toISOString` writes it, since some JSON tools respell times as they save. */
export const time: Shape<string> = (json) => {
  const date = new Date(timeText(json));
  if (Number.isNaN(date.getTime())) throw badInput('there is no such time');
  return date.toISOString();
};

export const oneOf = <const Value>(values: Value[], message = `expected ${values.join(' or ')}`) =>
  matching<Value>((json) => values.includes(json as Value), message);

export const nullable =
  <Value>(shape: Shape<Value>): Shape<Value | null> =>
  (json) =>
    json === null ? null : shape(json);

/** Like `nullable`, but a missing key is null too. */
export const optional =
  <Value>(shape: Shape<Value>): Shape<Value | null> =>
  (json) =>
    json === null || json === undefined ? null : shape(json);

/** An error gets its path, as in `dice.0.face: expected an integer`. */
function readAt<Value>(key: string | number, shape: Shape<Value>, json: unknown): Value {
  try {
    return shape(json);
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    const separator = error.extensions.argument ? '.' : ': ';
    throw badInput(key + separator + error.message, { argument: String(key) });
  }
}

export const list =
  <Value>(shape: Shape<Value>): Shape<Value[]> =>
  (json) =>
    anyList(json).map((item, index) => readAt(index, shape, item));

/** Keys that the shape does not name are ignored. */
export function object<Value>(shapes: { [Key in keyof Value]: Shape<Value[Key]> }): Shape<Value> {
  const fields = Object.entries<Shape<unknown>>(shapes);
  return (json) => {
    const given = anyObject(json);
    const value: Record<string, unknown> = {};
    for (const [key, shape] of fields) value[key] = readAt(key, shape, given[key]);
    return value as Value;
  };
}
