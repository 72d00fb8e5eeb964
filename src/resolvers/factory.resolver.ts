import { Args, ArgsType, Ctx, Field, ID, Int, Mutation, Query, Resolver } from 'type-graphql';
import { DiceFactory } from '../models/dice-factory';
import { Die } from '../models/die';
import { IdArg, IsServedSides, OptionalFaceNames, OptionalName } from './argument-rules';
import type { Context } from './context';

@ArgsType()
class CreateFactoryArgs {
  @Field(() => Int, { description: 'The number of faces on the dice that it makes, 2 or more.' })
  @IsServedSides
  sides!: number;

  @OptionalFaceNames
  faceNames?: string[] | null;
}

@ArgsType()
class MakeDieArgs {
  @Field(() => ID, { description: "The factory's id." })
  factoryId!: string;

  @OptionalName
  name?: string | null;
}

const FactoryId = IdArg("The factory's id.");

@Resolver(() => DiceFactory)
export class FactoryResolver {
  @Query(() => DiceFactory, {
    nullable: true,
    description: 'Null when there is none that the caller may see.',
  })
  factory(@FactoryId id: string, @Ctx() { services }: Context) {
    return services.factories.findOne(id);
  }

  @Mutation(() => DiceFactory, {
    nullable: true,
    description: 'Makes a factory for dice of one size.',
  })
  createFactory(
    @Args(() => CreateFactoryArgs) { sides, faceNames }: CreateFactoryArgs,
    @Ctx() { services }: Context,
  ) {
    return services.factories.create(new DiceFactory(sides, faceNames));
  }

  @Mutation(() => Die, { nullable: true, description: 'A new fair, unrolled die each time.' })
  makeDie(@Args(() => MakeDieArgs) { factoryId, name }: MakeDieArgs, @Ctx() { services }: Context) {
    return services.dice.createFromFactory(factoryId, name ?? null);
  }

  @Mutation(() => ID, {
    nullable: true,
    description: 'Deletes a factory, but not the dice that it made. Returns its id.',
  })
  deleteFactory(@FactoryId id: string, @Ctx() { services }: Context) {
    return services.factories.delete(id);
  }
}
