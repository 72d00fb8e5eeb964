import { Min } from 'class-validator';
import { ArgsType, Field, ID, Int } from 'type-graphql';
import { LIMITS } from '../core/limits';
import { InOrder, Satisfies } from '../models/validation';
import type { PageRequest } from '../services/request/pages';
import type { RollArguments } from '../services/roll.service';
import { IsPageSize, IsText, NamesFewEnoughDice, OptionalField } from './argument-rules';

@ArgsType()
export class RollArgs implements RollArguments {
  @OptionalField(() => String, {
    description: 'Text to keep with the roll, such as what it is for.',
  })
  @IsText('a note', LIMITS.noteLength)
  note?: string | null;
}

@ArgsType()
export class HideableRollArgs extends RollArgs {
  @Field(() => Boolean, {
    nullable: true,
    description: 'At a table: only its own seat and hosts see the roll, until it is revealed.',
  })
  hidden?: boolean | null;

  @Field(() => ID, {
    nullable: true,
    description: 'For hosts: the roll belongs to this seat, which sees it even if it is hidden.',
  })
  forSeatId?: string | null;
}

@ArgsType()
export class RerollArgs {
  @Field(() => Int, { description: 'The roll to reroll, which must be of notation.' })
  sequence!: number;

  @Field(() => [Int], { description: "The places in that roll's `dice` to draw again, from 1." })
  @NamesFewEnoughDice
  dieNumbers!: number[];
}

@ArgsType()
export class PageArgs implements PageRequest {
  @OptionalField(() => Int, { description: 'Take this many of the oldest, up to 100.' })
  @IsPageSize('rolls')
  first?: number | null;

  @OptionalField(() => String, { description: 'Only rolls newer than this cursor.' })
  after?: string | null;

  @OptionalField(() => Int, {
    description:
      'In place of `after`: only rolls with a higher sequence. A die, roller or bag numbers its own rolls from 1.',
  })
  @InOrder(
    Satisfies<number, PageArgs>('isAlone', (_, { after }) => after == null, {
      message: 'give after or afterSequence, not both',
    }),
    Min(0, { message: 'afterSequence must not be negative' }),
  )
  afterSequence?: number | null;

  @OptionalField(() => Int, {
    description:
      'Take this many of the newest, up to 100. Without `first` or `afterSequence`, it defaults to 20.',
  })
  @InOrder(
    Satisfies<number, PageArgs>('isAlone', (_, { first }) => first == null, {
      message: 'give first or last, not both',
    }),
    IsPageSize('rolls'),
  )
  last?: number | null;

  @OptionalField(() => String, { description: 'Only rolls older than this cursor.' })
  before?: string | null;
}
