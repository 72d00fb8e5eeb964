import { ArrayMaxSize, ArrayMinSize, IsArray, IsBoolean } from 'class-validator';
import { Field, ID, Int, ObjectType } from 'type-graphql';
import { BAG_LIMITS, countsOf, drawFromBag, type Item, sumOf } from '../core/bag';
import { badInput } from '../core/errors';
import { formatNumber } from '../core/limits';
import type { DieResult, RollResult } from '../core/notation';
import { checkedRandom, type RandomInput } from '../core/random/sources';
import { type RollSpec, specOfDraw } from '../core/roll-spec';
import { oncePerList } from './lists';
import { Node } from './node';
import { asLimit, assertValid, InOrder, Satisfies } from './validation';

/** A kind of item, or just its name. By default there is one, and its value is its number, from 1. */
export type NewBagItem = string | { name: string; count?: number | null; value?: number | null };

export interface Reshuffle {
  /** The draws whose items stay out, as `draw` gave them. */
  keepOut: readonly { dice: readonly Pick<DieResult, 'sides' | 'face' | 'faceName'>[] }[];
}

@ObjectType({ description: 'One kind of item in a bag.' })
export class BagItem implements Item {
  @Field(() => String, { description: 'What it is called.' })
  readonly name!: string;

  @Field(() => Int, { description: 'How many there are.' })
  readonly count!: number;

  @Field(() => Int, { description: "What each adds to a draw's total." })
  readonly value!: number;
}

/** A rule for each item. Its message names the first item that breaks it. */
const EachItem = (rule: string, isValid: (item: Item) => boolean, options = {}) =>
  Satisfies<Item[]>(rule, (items) => items.every(isValid), {
    ...options,
    message: ({ value }) =>
      `item ${(value as Item[]).findIndex((item) => !isValid(item)) + 1} ${rule}`,
  });

const AreItems = InOrder(
  IsArray({ message: 'items must be a list' }),
  ArrayMinSize(1, { message: 'a bag needs at least one kind of item' }),
  ArrayMaxSize(
    BAG_LIMITS.kinds,
    asLimit(`a bag may have at most ${formatNumber(BAG_LIMITS.kinds)} kinds of item`),
  ),
  EachItem('must have a name that is a string', ({ name }) => typeof name === 'string'),
  EachItem(
    'must have a count that is an integer of at least 0',
    ({ count }) => Number.isInteger(count) && count >= 0,
  ),
  EachItem('must have a value that is an integer', ({ value }) => Number.isInteger(value)),
  EachItem(
    `must have a value within ±${formatNumber(BAG_LIMITS.value)}`,
    ({ value }) => Math.abs(value) <= BAG_LIMITS.value,
    asLimit(''),
  ),
  Satisfies<Item[]>('isNotEmpty', (items) => items.some(({ count }) => count > 0), {
    message: 'the counts of the items must not all be 0',
  }),
  Satisfies<Item[]>(
    'fitsInBag',
    (items) => sumOf(countsOf(items)) <= BAG_LIMITS.items,
    asLimit(`a bag may hold at most ${formatNumber(BAG_LIMITS.items)} items`),
  ),
);

/** A copy with the defaults filled in. What is not a list comes back as it is, for the rules to refuse. */
function withDefaults(items: readonly NewBagItem[]): readonly BagItem[] {
  if (!Array.isArray(items)) return items as readonly BagItem[];
  return Array.from(items as readonly NewBagItem[], (given, index) => {
    const item = typeof given === 'string' ? { name: given } : given;
    return { name: item?.name, count: item?.count ?? 1, value: item?.value ?? index + 1 };
  });
}

export const cannotKeepOut = () =>
  badInput('nothing can be kept out of a bag that refills itself', { argument: 'keepOut' });

/** Draws are plain data, which may have been saved, so they are known by the items that they took. */
function countsWithout({ items, left, refillsWhenEmpty }: Bag, { keepOut }: Reshuffle): number[] {
  const refusal = (message: string) => badInput(message, { argument: 'keepOut' });
  const isDraw = (draw: Partial<RollResult>) => Array.isArray(draw?.dice);
  if (!Array.isArray(keepOut) || !keepOut.every(isDraw)) {
    throw refusal('keepOut must be a list of what draw() gave');
  }
  if (keepOut.length > 0 && refillsWhenEmpty) throw cannotKeepOut();

  const counts = countsOf(items);
  for (const { dice } of new Set<Reshuffle['keepOut'][number]>(keepOut)) {
    for (const { sides, face, faceName } of dice) {
      const isOfBag = sides === items.length && items[face - 1]?.name === faceName;
      if (!isOfBag || --counts[face - 1]! < left[face - 1]!) {
        throw refusal(`${JSON.stringify(faceName)} is not out of this bag`);
      }
    }
  }
  return counts;
}

const remainingOf = oncePerList(sumOf);

@ObjectType({
  implements: Node,
  description: 'Cards, tiles or dice that are drawn without being put back.',
})
export class Bag {
  /** Only a bag that a server has stored has one. */
  @Field(() => ID, { description: 'Outside a table, whoever holds this id may use the bag.' })
  readonly id?: string;

  @Field(() => [BagItem], { description: 'What it was last filled with.' })
  @AreItems
  items: readonly BagItem[];

  @Field(() => Boolean, { description: 'Whether it fills itself again as soon as it runs out.' })
  @IsBoolean({ message: 'refillsWhenEmpty must be true or false' })
  readonly refillsWhenEmpty: boolean;

  /** How many are left of each kind, in the order of `items`. */
  left: readonly number[];

  /** `new Bag(['ace', { name: 'joker', count: 2, value: 0 }])` holds three items. */
  constructor(items: readonly NewBagItem[], refillsWhenEmpty = false) {
    this.items = withDefaults(items);
    this.refillsWhenEmpty = refillsWhenEmpty;
    assertValid(this);
    this.left = countsOf(this.items);
  }

  @Field(() => Int, { description: 'How many items are left, which every seat may know.' })
  get remaining(): number {
    return remainingOf(this.left);
  }

  @Field(() => [BagItem], {
    nullable: true,
    description: 'Each kind with how many are left of it, which may be 0. Null if covered.',
  })
  get itemsLeft(): BagItem[] | null {
    return this.items.map(({ name, value }, index) => ({ name, count: this.left[index]!, value }));
  }

  /** Takes items out, each that is left being equally likely. The result has a die for each. */
  draw(count = 1, random?: RandomInput): RollResult {
    const { items, refillsWhenEmpty } = this;
    const drawn = drawFromBag(
      { items, refillsWhenEmpty, left: this.left, count },
      checkedRandom(random),
    );
    this.left = drawn.left;
    return drawn.result;
  }

  /** Describes the draw that `draw(count)` would make, for its odds. */
  nextDraw(count = 1): RollSpec {
    return specOfDraw(this, count);
  }

  /** Puts everything back, or all but the draws in `{ keepOut }`, or replaces the contents with new items. */
  refill(contents?: readonly NewBagItem[] | Reshuffle | null): void {
    if (typeof contents === 'object' && contents && 'keepOut' in contents) {
      this.left = countsWithout(this, contents);
      return;
    }
    if (contents != null) this.items = new Bag(contents).items;
    this.left = countsOf(this.items);
  }
}
