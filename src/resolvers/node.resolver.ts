import { Ctx, Query, Resolver } from 'type-graphql';
import { Node } from '../models/node';
import { IdArg } from './argument-rules';
import { type Context, OWN_QUERY } from './context';

@Resolver()
export class NodeResolver {
  @Query(() => Node, {
    nullable: true,
    complexity: OWN_QUERY,
    description: 'Fetches anything by its id. Null when there is nothing that the caller may see.',
  })
  node(@IdArg('The id.') id: string, @Ctx() { services }: Context) {
    return services.nodes.findOne(id);
  }
}
