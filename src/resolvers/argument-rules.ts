// The server's limits on size, and the rules that only its arguments need.
import { ArrayMaxSize, IsOptional, Matches, Max, Min } from 'class-validator';
import { Arg, Field, type FieldOptions, ID } from 'type-graphql';
import { formatNumber, isLongerThan, LIMITS, MAX_INT } from '../core/limits';
import { AreProbabilities, IsSides } from '../models/rules';
import { asLimit, InOrder, Satisfies } from '../models/validation';

/** An argument that may be left out or null, when none of its rules apply. */
export const OptionalField = (type: Parameters<typeof Field>[0], options: FieldOptions) =>
  InOrder(Field(type, { ...options, nullable: true }), IsOptional());

export const AtMost = (most: number, message: (most: string) => string) =>
  Max(most, asLimit(message(formatNumber(most))));

/** It goes before the rules that look at each item. */
export const AtMostItems = (most: number, message: (most: string) => string) =>
  ArrayMaxSize(most, asLimit(message(formatNumber(most))));

export const IsNotBlank = (what: string) => Matches(/\S/, { message: `${what} must not be blank` });

/** Text, or a list of texts, that every database stores unchanged. */
export const IsText = (what: string, characters: number) =>
  InOrder(
    // MaxLength would read all of a text, however far past the limit.
    Satisfies<string>('isShort', (text) => !isLongerThan(text, characters), {
      ...asLimit(`${what} may have at most ${formatNumber(characters)} characters`),
      each: true,
    }),
    Matches(/^[^\0\p{Cs}]*$/u, {
      each: true,
      message: `${what} must not contain U+0000 or half of a surrogate pair`,
    }),
  );

export const IsServedSides = InOrder(
  IsSides,
  AtMost(LIMITS.sides, (most) => `a die may have at most ${most} sides`),
);

export const AreServedProbabilities = InOrder(
  AtMostItems(LIMITS.listedFaces, (most) => `a die may have at most ${most} probabilities`),
  AreProbabilities,
  Max(MAX_INT, { ...asLimit(`a probability may be at most ${formatNumber(MAX_INT)}`), each: true }),
);

export const NamesFewEnoughDice = AtMostItems(
  LIMITS.diceInRoll,
  (most) => `a list may have at most ${most} die numbers`,
);

const IsName = IsText('a name', LIMITS.nameLength);

/** Of a seat or a table, which people tell apart by it. */
export const IsShownName = InOrder(IsNotBlank('a name'), IsName);

export const IsExternalId = InOrder(
  IsNotBlank('an external id'),
  IsText('an external id', LIMITS.externalIdLength),
);

export const IsPageSize = (items: string) =>
  InOrder(
    Min(0, { message: 'a page size must not be negative' }),
    AtMost(LIMITS.pageSize, (most) => `a page may hold at most ${most} ${items}`),
  );

export const OptionalName = InOrder(
  OptionalField(() => String, { description: 'A name for people to know it by.' }),
  IsName,
);

export const OptionalFaceNames = InOrder(
  OptionalField(() => [String], {
    description: 'A name for each face, such as `["heads", "tails"]`.',
  }),
  AtMostItems(LIMITS.listedFaces, (most) => `a die may have at most ${most} face names`),
  IsText('a face name', LIMITS.faceNameLength),
);

export const IdArg = (description: string, name = 'id') => Arg(name, () => ID, { description });
