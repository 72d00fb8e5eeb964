import { Arg, Args, Ctx, FieldResolver, Int, Mutation, Resolver, Root } from 'type-graphql';
import { parseNotation } from '../core/notation';
import { Bag } from '../models/bag';
import { DiceRoller } from '../models/dice-roller';
import { Die } from '../models/die';
import { HiddenRoll, LogEntry } from '../models/log-entry';
import { Proof } from '../models/proof';
import { Roll, Subtotal } from '../models/roll';
import { Seat } from '../models/seat';
import type { Context } from './context';
import { Notation, NotationArgs } from './notation.args';
import { HideableRollArgs, RerollArgs, RollArgs } from './roll.args';

@Resolver(() => Roll)
export class RollResolver {
  @Mutation(() => Roll, {
    description:
      'Rolls dice notation. Outside a table the roll is stored only if it has a key, and for 24 hours.',
  })
  rollNotation(
    @Notation input: NotationArgs,
    @Args(() => HideableRollArgs) options: HideableRollArgs,
    @Ctx() { services }: Context,
  ) {
    return services.rolls.rollNotation(parseNotation(input.notation, input), options);
  }

  @Mutation(() => HiddenRoll, {
    description: 'At a table: rolls dice notation so that only hosts see the result.',
  })
  rollBlind(
    @Notation input: NotationArgs,
    @Args(() => RollArgs) options: RollArgs,
    @Ctx() { services }: Context,
  ) {
    return services.rolls.rollBlind(parseNotation(input.notation, input), options);
  }

  @Mutation(() => Roll, {
    description:
      'At a table: a new roll, in which some dice of an earlier one are drawn again and the others held. Each roll can be rerolled once.',
  })
  reroll(
    @Args(() => RerollArgs) args: RerollArgs,
    @Args(() => RollArgs) options: RollArgs,
    @Ctx() { services }: Context,
  ) {
    return services.rolls.reroll(args.sequence, args.dieNumbers, options);
  }

  @Mutation(() => Roll, {
    description:
      'Opens a hidden roll, or its whole group, to the table for good. For hosts, and unless it was blind, the seat that rolled.',
  })
  revealRoll(
    @Arg('sequence', () => Int, { description: "The roll's sequence." }) sequence: number,
    @Ctx() { services }: Context,
  ) {
    return services.rolls.reveal(sequence);
  }

  @FieldResolver(() => [Int], {
    nullable: true,
    description: 'The weights in force, for a roll of a weighted die.',
  })
  probabilities(@Root() roll: Roll, @Ctx() { services }: Context) {
    return services.history.findWeights(roll);
  }

  @FieldResolver(() => [Int], {
    description: 'Each result, as in `1d20+5; 1d8+3` or `6#4d6kh3`. With only one, just `total`.',
  })
  totals(@Root() roll: Roll, @Ctx() { services }: Context) {
    return services.history.withTotals(roll, () => roll.totals);
  }

  @FieldResolver(() => [Subtotal], {
    description:
      'How much of the total each `[label]` gave, in the order written, and then the rest. They add up to `total`.',
  })
  subtotals(@Root() roll: Roll, @Ctx() { services }: Context) {
    return services.history.withTotals(roll, () => roll.subtotals);
  }

  @FieldResolver(() => Die, {
    nullable: true,
    description: 'The die that was rolled, as it is now; null for other rolls, or once deleted.',
  })
  die(@Root() { sourceId }: Roll, @Ctx() { services }: Context) {
    return sourceId && services.dice.findReferenced(sourceId);
  }

  @FieldResolver(() => DiceRoller, {
    nullable: true,
    description: 'The roller that was rolled, as it is now; null for other rolls, or once deleted.',
  })
  diceRoller(@Root() { sourceId }: Roll, @Ctx() { services }: Context) {
    return sourceId && services.diceRollers.findReferenced(sourceId);
  }

  @FieldResolver(() => Bag, {
    nullable: true,
    description:
      'The bag that was drawn from, as it is now; null for other rolls, or once deleted.',
  })
  bag(@Root() { sourceId, draw }: Roll, @Ctx() { services }: Context) {
    return draw && services.bags.findReferenced(sourceId!);
  }
}

@Resolver(() => LogEntry)
export class LogEntryResolver {
  @FieldResolver(() => Seat, { nullable: true, description: 'At a table: whose roll it is.' })
  seat(@Root() entry: LogEntry, @Ctx() { services }: Context) {
    return entry.loadedSeat ?? services.seats.findReferenced(entry.seatId);
  }

  @FieldResolver(() => Seat, {
    nullable: true,
    description:
      'The host who asked for the roll, if it was made for another seat; otherwise null.',
  })
  rolledBy(@Root() { rolledById }: LogEntry, @Ctx() { services }: Context) {
    return services.seats.findReferenced(rolledById);
  }
}

@Resolver(() => Proof)
export class ProofResolver {
  @FieldResolver(() => String, {
    nullable: true,
    description: 'The secret, in hex; null until published.',
  })
  secret(@Root() proof: Proof, @Ctx() { services }: Context) {
    return services.tables.findPublishedSecret(proof.commitment);
  }
}
