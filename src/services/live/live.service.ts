import { credentialOf, seatIsGone } from '../../auth/access';
import { type Audience, audienceOf } from '../../auth/view';
import { badInput, hasCode } from '../../core/errors';
import type { RollRecord } from '../../models/records';
import type { Seat } from '../../models/seat';
import type { Table } from '../../models/table';
import type { Feed } from './feeds';
import { type RequestScope, Service } from '../service';
import type { TableService } from '../table.service';

/** As the pacer counts, so that fifty subscribers look for an event in one turn. */
const EVENT_COST = 160;

/** Something for a subscriber to be told. It is the root value of the execution that tells it. */
export interface LiveEvent {
  /** Subscribers who ask the same thing of events with the same name get the same response. */
  name: string;
  audience: Audience;
  feed: Feed;
  /** The feed's version when the subscriber was last known to be seated. */
  version: number;
  table: Table;
  /** Absent when the event is a change of the table. */
  roll?: RollRecord;
}

type Found = Pick<LiveEvent, 'name' | 'roll'>;

/** Gives the next event, `skip` to be asked again at once, or undefined to wait for a change. */
type FindEvent = (table: Table, feed: Feed) => Promise<Found | 'skip' | undefined>;

export class LiveService extends Service {
  constructor(
    scope: RequestScope,
    private readonly tables: TableService,
  ) {
    super(scope);
  }

  /** Each roll at the caller's table after `afterSequence`, or from now, once and in order. */
  async followRolls(afterSequence: number | null | undefined, which: 'all' | 'visible') {
    const seat = this.access.permitSeat('follow a table');
    const { rollCount } = await this.tables.findOne(seat.tableId);
    let seen = afterSequence ?? rollCount;
    if (seen < 0 || seen > rollCount) {
      throw badInput(`afterSequence must be between 0 and ${rollCount}, where the log ends`, {
        argument: 'afterSequence',
      });
    }

    return this.#events(seat, async (table, feed) => {
      if (seen >= table.rollCount) return undefined;
      const roll = await feed.roll(table, seen + 1);
      if (!roll) throw seatIsGone();
      seen++;
      if (which === 'visible' && !this.view.maySee(roll)) return 'skip';
      return { name: `${roll.id} ${table.revealCount}`, roll };
    });
  }

  /** The caller's table at once, and again after changes to it. */
  followTable(): AsyncGenerator<LiveEvent> {
    let seen: number | undefined;
    return this.#events(this.access.permitSeat('follow a table'), ({ id, changeCount }) => {
      const isNew = changeCount !== seen;
      seen = changeCount;
      return Promise.resolve(isNew ? { name: `${id} ${changeCount}` } : undefined);
    });
  }

  // A wake-up only says "look again". The events come from storage, as fast as the subscriber takes
  // them, so none is missed or repeated however the wake-ups fall.
  async *#events(seat: Seat, find: FindEvent): AsyncGenerator<LiveEvent> {
    const { feeds } = this.dependencies;
    const { signal } = this.pacing;
    const feed = feeds.join(seat.tableId, signal);
    try {
      while (!signal.aborted) {
        const { version } = feed;
        const event = await nextEvent(seat, feed, find);
        if (!event) await feed.changeSince(version, signal);
        else if (event !== 'skip') yield event;
        // Those who were woken together go on in groups, and later groups find their response made.
        await feed.pacer.spend(EVENT_COST);
      }
    } finally {
      feeds.leave(seat.tableId);
    }
  }
}

async function nextEvent(seat: Seat, feed: Feed, find: FindEvent) {
  try {
    const { version } = feed;
    const table = await tableIfSeated(seat, feed);
    const found = await find(table, feed);
    if (found === undefined || found === 'skip') return found;
    const { name, roll } = found;
    return { name, roll, audience: audienceOf(seat, table), feed, version, table };
  } catch (error) {
    if (!hasCode(error, 'UNAVAILABLE')) throw error;
    feed.wakeSoon();
    return undefined;
  }
}

/** Throws once the seat's token has ended. */
export async function tableIfSeated(seat: Seat, feed: Feed): Promise<Table> {
  const { table, tokens } = await feed.state();
  if (!tokens.has(credentialOf(seat))) throw seatIsGone();
  return table;
}
