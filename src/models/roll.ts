import { Field, Int, ObjectType } from 'type-graphql';
import { type DieResult, ordinaryTermsOf, totalsOfRoll } from '../core/notation';
import { PlainData } from './decorators';
import { LogEntry } from './log-entry';
import { nonceOf, Proof } from './proof';
import type { RollContent, WholeRollRecord } from './records';

@ObjectType({ description: 'One draw, or one held die.' })
@PlainData
export class RolledDie implements DieResult {
  @Field(() => Int, { description: 'Which dice term of the notation it belongs to, from 1.' })
  term!: number;

  @Field(() => Int, { description: 'The number of faces on the die.' })
  sides!: number;

  @Field(() => Int, { description: 'The face that came up.' })
  face!: number;

  @Field(() => Int, { description: 'What it counts for, after `min`, `max` and `!p`.' })
  value!: number;

  @Field(() => String, {
    nullable: true,
    description: 'The name of the face, on a die that has names.',
  })
  faceName!: string | null;

  @Field(() => String, {
    nullable: true,
    description: 'The `[label]` of the term that it belongs to.',
  })
  label!: string | null;

  @Field(() => Boolean, { description: 'False when dropped, or replaced by a reroll.' })
  isKept!: boolean;

  @Field(() => Boolean, { description: 'True when the next draw replaced it.' })
  isRerolled!: boolean;

  @Field(() => Boolean, { description: 'True when it added another draw.' })
  isExploded!: boolean;

  @Field(() => Boolean, {
    description:
      'True when it kept its face from an earlier roll: of its roller, or the one rerolled.',
  })
  isHeld!: boolean;

  @Field(() => Boolean, { description: 'True when a count such as `>=8` counted it.' })
  isSuccess!: boolean;

  @Field(() => Boolean, { description: 'True when it matched the `f` of a count.' })
  isFailure!: boolean;

  @Field(() => Boolean, {
    description:
      "True for a fair die numbered from 1 to `sides`. False for unequal weights, listed faces, Fate dice and a bag's items.",
  })
  isOrdinary!: boolean;
}

/** What a history usually shows. Storage can give these from a brief row, with half of the columns. */
export const BRIEF_FIELDS = new Set(
  '__typename id createdAt sequence seat visibility isHidden total totals subtotals notation breakdown note dice'.split(
    ' ',
  ),
);

@ObjectType({ simpleResolvers: true, description: "One label's share of a total." })
export class Subtotal {
  @Field(() => String, { nullable: true, description: 'Null for all that has no label.' })
  label!: string | null;

  @Field(() => Int, { description: 'How much it gave.' })
  total!: number;
}

@ObjectType({
  simpleResolvers: true,
  implements: LogEntry,
  description: 'One roll, whose result never changes.',
})
export class Roll extends LogEntry {
  @Field(() => Int, { description: 'The result.' })
  readonly total: number;

  @Field(() => String, {
    description:
      'What was rolled, in canonical notation. A weighted d6 is `1d6` with `probabilities`.',
  })
  readonly notation: string;

  @Field(() => String, {
    description:
      'One line of plain text for a chat log, such as `4d6kh3 (6, 5, 3, ~1~) + 2 = 16`. It always shows the numbers.',
  })
  readonly breakdown: string;

  @Field(() => String, { nullable: true, description: 'The note that came with the roll.' })
  readonly note: string | null;

  @Field(() => Int, {
    nullable: true,
    description: 'The sequence of the roll that this one rerolled.',
  })
  readonly rerollOf: number | null;

  readonly weightsId: string | null;

  readonly #content: RollContent;
  #dice: RolledDie[] | undefined;
  #parts: { totals: number[]; subtotals: Subtotal[] } | undefined;

  constructor(record: WholeRollRecord) {
    super(record);
    const { content } = record;
    this.#content = content;
    this.total = content.total;
    this.notation = content.notation;
    this.breakdown = content.breakdown;
    this.note = content.note;
    this.rerollOf = content.rerollOf;
    this.weightsId = content.weightsId;
    this.#parts = content.parts;
  }

  @Field(() => [RolledDie], { description: 'Every die, in the order drawn.' })
  get dice(): RolledDie[] {
    if (this.#dice) return this.#dice;
    const isOrdinary = this.#content.hasUnequalChances
      ? () => false
      : ordinaryTermsOf(this.notation);
    const dice = this.#content.readDice() as RolledDie[];
    for (const die of dice) die.isOrdinary = isOrdinary(die.term);
    return (this.#dice = dice);
  }

  get totals(): number[] {
    return (this.#parts ??= totalsOfRoll(this)).totals;
  }

  get subtotals(): Subtotal[] {
    return (this.#parts ??= totalsOfRoll(this)).subtotals;
  }

  @Field(() => Proof, {
    nullable: true,
    description: 'At a table: what is needed to check the roll.',
  })
  get proof(): Proof | null {
    const { derivation, idempotencyKey, salt } = this.#content;
    if (this.commitment === null || derivation === null) return null;
    return {
      version: derivation,
      commitment: this.commitment,
      ...nonceOf(idempotencyKey, this.sequence!),
      salt,
    };
  }
}
