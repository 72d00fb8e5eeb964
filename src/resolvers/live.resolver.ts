import {
  Arg,
  Ctx,
  Int,
  Resolver,
  Root,
  type SubscribeResolverData,
  Subscription,
} from 'type-graphql';
import { badInput } from '../core/errors';
import { LogEntry } from '../models/log-entry';
import { Roll } from '../models/roll';
import { Table } from '../models/table';
import type { LiveEvent } from '../services/live/subscriber';
import type { Context } from './context';

type Subscribing = SubscribeResolverData<unknown, { afterSequence?: number | null }, Context>;

const AfterSequence = Arg('afterSequence', () => Int, {
  nullable: true,
  description:
    'The last sequence seen: the missed rolls come first. Past the end of the log it is an error.',
});

/** There is no event when a subscription is sent over HTTP. */
function assertOnSocket(event: LiveEvent | undefined): asserts event is LiveEvent {
  if (!event)
    throw badInput(
      'subscriptions need a WebSocket at this same URL, with the subprotocol graphql-transport-ws',
    );
}

function entryOf(event: LiveEvent | undefined, { services }: Context): Promise<LogEntry> {
  assertOnSocket(event);
  return services.history.entryOf(event.table, event.roll!);
}

@Resolver()
export class LiveResolver {
  @Subscription(() => Roll, {
    description: "The rolls at the caller's table that it may see, each once and in order.",
    subscribe: ({ args, context }: Subscribing) =>
      context.services.live.follow('rolls', args.afterSequence),
  })
  rolled(
    @Root() event: LiveEvent | undefined,
    @Ctx() context: Context,
    @AfterSequence _afterSequence: unknown,
  ) {
    return entryOf(event, context);
  }

  @Subscription(() => LogEntry, {
    description: 'As `rolled`, with a HiddenRoll for each roll that the caller may not see.',
    subscribe: ({ args, context }: Subscribing) =>
      context.services.live.follow('entries', args.afterSequence),
  })
  logged(
    @Root() event: LiveEvent | undefined,
    @Ctx() context: Context,
    @AfterSequence _afterSequence: unknown,
  ) {
    return entryOf(event, context);
  }

  @Subscription(() => Table, {
    description:
      "The caller's table at once, and again after anything at it changes. Changes may be merged, and the last state always arrives.",
    subscribe: ({ context }: Subscribing) => context.services.live.follow('table'),
  })
  tableChanged(@Root() event: LiveEvent | undefined) {
    assertOnSocket(event);
    return event.table;
  }
}
