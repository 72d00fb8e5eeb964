import { ValidateBy, validateSync, type ValidationOptions } from 'class-validator';
import { DiceError, type ErrorCode } from '../core/errors';

/** Options for a rule that is a limit on size, and so gives `LIMIT_EXCEEDED`. */
export const asLimit = (message: string): ValidationOptions => ({
  message,
  context: { code: 'LIMIT_EXCEEDED' satisfies ErrorCode },
});

/** A rule for which class-validator has no decorator. It sees only what passed those before it. */
export const Satisfies = <Value, Owner = unknown>(
  name: string,
  isValid: (value: Value, owner: Owner) => boolean,
  options: ValidationOptions,
) =>
  ValidateBy(
    {
      name,
      validator: { validate: (value: Value, args) => isValid(value, args?.object as Owner) },
    },
    options,
  );

/** Rules that are checked in the order listed. Stacked decorators would run bottom-up. */
export const InOrder =
  (...rules: PropertyDecorator[]): PropertyDecorator =>
  (target, property) =>
    rules.forEach((rule) => rule(target, property));

const alreadyValid = new Set<unknown>();

/** For the class of a stored thing, which passed its rules when it was made and is read far more often. */
export const AlreadyValid: ClassDecorator = (target) => void alreadyValid.add(target);

/** Throws the first rule that `input` breaks, as a DiceError. */
export function assertValid(input: object): void {
  if (alreadyValid.has(input.constructor)) return;
  const [broken] = validateSync(input, { stopAtFirstError: true, forbidUnknownValues: false });
  if (!broken) return;
  const [rule = '', message = `${broken.property} is not valid`] =
    Object.entries(broken.constraints ?? {})[0] ?? [];
  const context = broken.contexts?.[rule] as { code?: ErrorCode } | undefined;
  throw new DiceError(context?.code ?? 'BAD_USER_INPUT', message, { argument: broken.property });
}

/** As `assertValid`, for an argument that is no field of a class. `others` are what its rules also read. */
export function checkerOf(argument: string, ...rules: PropertyDecorator[]) {
  class Arguments {}
  InOrder(...rules)(Arguments.prototype, argument);
  return (value: unknown, others?: object) =>
    assertValid(Object.assign(new Arguments(), { [argument]: value }, others));
}
