import { Min } from 'class-validator';
import { Args, ArgsType, Field, InputType, Int, registerEnumType } from 'type-graphql';
import { LIMITS } from '../core/limits';
import type { Dialect as DialectName } from '../core/notation';
import { InOrder } from '../models/validation';
import { AtMost, IsText, OptionalField } from './argument-rules';

const Dialect: { [Name in DialectName]: Name } = {
  ROLL20: 'ROLL20',
  FOUNDRY: 'FOUNDRY',
  AVRAE: 'AVRAE',
};

registerEnumType(Dialect, {
  name: 'Dialect',
  description:
    "Another tool's way of writing dice. Text gives the total that the tool would give, or is refused.",
  valuesConfig: {
    ROLL20: { description: 'Roll20.' },
    FOUNDRY: { description: 'Foundry Virtual Tabletop, from version 12.' },
    AVRAE: { description: 'Avrae, and its library d20.' },
  },
});

@InputType({ description: 'A whole number that notation refers to by name, as in `1d20+@str`.' })
class AttributeInput {
  @Field(() => String, { description: 'Its exact name, without the `@`.' })
  name!: string;

  @Field(() => Int, { description: 'Its value.' })
  value!: number;
}

@ArgsType()
export class NotationArgs {
  @Field(() => String, { description: 'Dice notation, such as `4d6kh3+2`.' })
  notation!: string;

  @OptionalField(() => Dialect, {
    description: "Left out, the text is read as this server's own notation.",
  })
  dialect?: DialectName | null;

  @OptionalField(() => [AttributeInput], {
    description: 'The values of the names in the text. Those that it does not use do no harm.',
  })
  attributes?: AttributeInput[] | null;
}

/** The parser checks these, as it does for the library, so class-validator has nothing to do. */
export const Notation = Args(() => NotationArgs, { validateFn: () => {} });

@ArgsType()
export class SimulationArgs {
  @Field(() => Int, { description: 'How many times to roll, up to 10,000,000.' })
  @InOrder(
    Min(1, { message: 'trials must be an integer of at least 1' }),
    AtMost(LIMITS.trials, (most) => `a simulation may have at most ${most} trials`),
  )
  trials!: number;

  @OptionalField(() => String, { description: 'Any text. Without one, a seed is chosen.' })
  @IsText('a seed', LIMITS.noteLength)
  seed?: string | null;
}
