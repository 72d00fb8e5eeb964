import 'reflect-metadata';
import { GraphQLSchema } from 'graphql';
import { buildSchemaSync, getMetadataStorage } from 'type-graphql';
import { assertValid } from '../models/validation';
import { completeMutations } from './mutations';
import { readLongListsWhenNeeded } from './thing.resolver';
// The schema lists queries and mutations in the order in which their resolvers are imported.
import { DIE_RESOLVERS } from './die.resolver';
import { DICE_ROLLER_RESOLVERS } from './dice-roller.resolver';
import { FACTORY_RESOLVERS } from './factory.resolver';
import { LogEntryResolver, ProofResolver, RollResolver } from './roll.resolver';
import { OddsResolver } from './odds.resolver';
import { BAG_RESOLVERS } from './bag.resolver';
import { TableResolver } from './table.resolver';
import { SeatResolver } from './seat.resolver';
import { BackEndResolver } from './back-end.resolver';
import { NodeResolver } from './node.resolver';
import { LiveResolver } from './live.resolver';

const resolvers = [
  ...DIE_RESOLVERS,
  ...DICE_ROLLER_RESOLVERS,
  ...FACTORY_RESOLVERS,
  ...BAG_RESOLVERS,
  OddsResolver,
  LogEntryResolver,
  RollResolver,
  ProofResolver,
  SeatResolver,
  TableResolver,
  BackEndResolver,
  NodeResolver,
  LiveResolver,
] as const;

const FIRST_TYPES = ['Die', 'DiceRoller', 'Factory', 'Query', 'Mutation', 'Subscription'];

function unused(): never {
  throw new Error('subscriptions follow storage, and use no PubSub');
}

export function buildDiceSchema(): GraphQLSchema {
  // Decorators of parameters run from right to left, and the arguments would be listed so.
  getMetadataStorage().params.sort((a, b) => a.index - b.index);
  const schema = buildSchemaSync({
    resolvers,
    // `validate: true` would hide each rule's message behind a generic one.
    validateFn(args: unknown) {
      const isArgsClass = typeof args === 'object' && args !== null && !Array.isArray(args);
      // Arguments that were all left out break no rule, and most rolls come that way.
      if (isArgsClass && Object.values(args).some((value) => value != null)) assertValid(args);
    },
    // type-graphql insists on one.
    pubSub: { publish: unused, subscribe: unused },
  });
  completeMutations(schema);
  readLongListsWhenNeeded(schema);
  schema.getQueryType()!.description = 'Reading. Nothing here changes a die or its history.';
  schema.getMutationType()!.description =
    'A result is null only beside an error, so that one failing field does not hide what the others have committed.';
  schema.getSubscriptionType()!.description = 'Over a WebSocket (graphql-ws), at the same URL.';
  const config = schema.toConfig();
  const types = new Set([...FIRST_TYPES.map((name) => schema.getType(name)!), ...config.types]);
  return new GraphQLSchema({ ...config, types: [...types] });
}
