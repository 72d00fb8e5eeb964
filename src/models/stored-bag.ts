import { Field, ID, Int, ObjectType } from 'type-graphql';
import { DiceError } from '../core/errors';
import type { DrawPlace } from '../core/random/derivation';
import type { RollSpec } from '../core/roll-spec';
import { Bag, BagItem } from './bag';
import type { BagRecord, FillRecord } from './records';
import { AlreadyValid } from './validation';

/** A bag as a server holds it. */
@AlreadyValid
export class StoredBag extends Bag {
  override readonly id: string;

  constructor(
    readonly record: BagRecord,
    readonly isCovered = false,
  ) {
    // Its items are whole already, and need no copy.
    super([], record.fill.refillsWhenEmpty);
    this.id = record.id;
    this.items = record.fill.items;
    this.left = record.left;
  }

  override get remaining(): number {
    return this.record.remaining;
  }

  override get itemsLeft(): BagItem[] | null {
    return this.isCovered ? null : super.itemsLeft;
  }

  override nextDraw(count?: number): RollSpec {
    if (!this.isCovered) return super.nextDraw(count);
    throw new DiceError(
      'FORBIDDEN',
      'some of this bag was drawn hidden, so only hosts see its odds',
    );
  }
}

@ObjectType({ description: 'What a bag held when it was made or refilled. It never changes.' })
export class Fill implements FillRecord {
  @Field(() => String, { description: 'SHA-256, in hex, of its other fields.' })
  hash!: string;

  @Field(() => ID, { description: "The bag's id, which outlives it." })
  bagId!: string;

  @Field(() => Int, { description: '1 for a new bag, and one more for each `refillBag`.' })
  number!: number;

  @Field(() => Boolean, { description: 'Whether the bag fills itself again when it runs out.' })
  refillsWhenEmpty!: boolean;

  @Field(() => [BagItem], { description: 'What was put in, counting what was kept out.' })
  items!: readonly BagItem[];

  @Field(() => [Int], { description: 'The sequences of the draws that stayed out, ascending.' })
  keptOut!: readonly number[];
}

@ObjectType({ description: 'What every seat may know of a draw from a bag, hidden or not.' })
export class Draw implements DrawPlace {
  @Field(() => String, { description: 'The hash of the fill that it came from.' })
  fill!: string;

  @Field(() => Int, {
    description:
      'How many items that fill had given before, counting on when the bag refills itself.',
  })
  drawnBefore!: number;

  @Field(() => Int, { description: 'How many items it took.' })
  count!: number;
}
