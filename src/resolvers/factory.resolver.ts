import { Args, ArgsType, Ctx, Field, ID, Int, Mutation, Resolver } from 'type-graphql';
import { DiceFactory } from '../models/dice-factory';
import { Die } from '../models/die';
import { IsServedSides, OptionalFaceNames, OptionalName } from './argument-rules';
import type { Context } from './context';
import { thingResolverOf } from './thing.resolver';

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

@Resolver(() => DiceFactory)
class FactoryResolver {
  @Mutation(() => DiceFactory, { description: 'Makes a factory for dice of one size.' })
  createFactory(
    @Args(() => CreateFactoryArgs) { sides, faceNames }: CreateFactoryArgs,
    @Ctx() { services }: Context,
  ) {
    return services.factories.create(new DiceFactory(sides, faceNames));
  }

  @Mutation(() => Die, { description: 'A new fair, unrolled die each time.' })
  makeDie(@Args(() => MakeDieArgs) { factoryId, name }: MakeDieArgs, @Ctx() { services }: Context) {
    return services.dice.createFromFactory(factoryId, name ?? null);
  }
}

export const FACTORY_RESOLVERS = [
  FactoryResolver,
  thingResolverOf('factories', 'Deletes a factory, but not the dice that it made. Returns its id.'),
] as const;
