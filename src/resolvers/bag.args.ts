import { ArgsType, Field, InputType, Int } from 'type-graphql';
import { BAG_LIMITS } from '../core/bag';
import { LIMITS } from '../core/limits';
import { assertValid } from '../models/validation';
import { IsText, OptionalName } from './argument-rules';

@InputType({ description: 'One kind of item to put in a bag.' })
export class BagItemInput {
  @Field(() => String, { description: 'What it is called, in up to 1,000 characters.' })
  name!: string;

  @Field(() => Int, { nullable: true, defaultValue: 1, description: 'How many, which may be 0.' })
  count?: number | null;

  @Field(() => Int, {
    nullable: true,
    description: "What each adds to a draw's total. By default, its number in the list, from 1.",
  })
  value?: number | null;
}

class ItemNames {
  @IsText("an item's name", LIMITS.faceNameLength)
  readonly items: string[];

  constructor(names: string[]) {
    this.items = names;
  }
}

/** The server's rules for names. `Bag` has the other rules, and refuses a list that is too long. */
export function withValidNames(items: BagItemInput[]): BagItemInput[] {
  if (items.length <= BAG_LIMITS.kinds) assertValid(new ItemNames(items.map(({ name }) => name)));
  return items;
}

@ArgsType()
export class CreateBagArgs {
  @Field(() => [BagItemInput], { description: 'Up to 1,000 kinds, and 100,000 items in all.' })
  items!: BagItemInput[];

  @OptionalName
  name?: string | null;

  @Field(() => Boolean, {
    nullable: true,
    defaultValue: false,
    description:
      'Whether it fills itself again as soon as it runs out, even in the middle of a draw.',
  })
  refillsWhenEmpty?: boolean | null;
}
