// Checks parsed JSON against a shape. A schema library would outweigh the rest of the verifier in a
// browser's bundle, since a bundler cannot trim one that CommonJS requires.
import { badInput } from '../errors';

/** Returns the value with its type, or throws a ShapeError. */
export type Shape<Value> = (json: unknown) => Value;

/** What a writer must give for a shape whose nullable keys are all `optional`. */
export type Written<Read extends Shape<object>, Value = ReturnType<Read>> = Partial<Value> & {
  [Key in keyof Value as null extends Value[Key] ? never : Key]: Value[Key];
};

export class ShapeError extends Error {
  readonly path: (string | number)[] = [];

  /** For example, `dice.0.face: expected a number`. */
  describe(): string {
    return this.path.length > 0 ? `${this.path.join('.')}: ${this.message}` : this.message;
  }
}

/** Gives what `read` gives, or the ShapeError that it throws. */
export function attempt<Value>(read: () => Value): Value | ShapeError {
  try {
    return read();
  } catch (error) {
    if (error instanceof ShapeError) return error;
    throw error;
  }
}

/** Turns a ShapeError into a DiceError that says what was expected. */
export function readAs<Value>(what: string, read: () => Value): Value {
  const value = attempt(read);
  if (value instanceof ShapeError) throw badInput(`this is not ${what} (${value.describe()})`);
  return value;
}

const matching =
  <Value>(isValue: (json: unknown) => boolean, message: string): Shape<Value> =>
  (json) => {
    if (isValue(json)) return json as Value;
    throw new ShapeError(message);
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
  if (Number.isNaN(date.getTime())) throw new ShapeError('there is no such time');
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

function readAt<Value>(key: string | number, shape: Shape<Value>, json: unknown): Value {
  try {
    return shape(json);
  } catch (error) {
    if (error instanceof ShapeError) error.path.unshift(key);
    throw error;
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
