import { seatIsGone } from '../../auth/access';
import { badInput } from '../../core/errors';
import { type RequestScope, Service } from '../request/service';
import type { Feeds } from './feeds';
import { Subscription, type Topic } from './subscription';

export class LiveService extends Service {
  constructor(
    scope: RequestScope,
    private readonly feeds: Feeds,
  ) {
    super(scope);
  }

  /** A log is followed from after `afterSequence`, or from now. */
  async follow(topic: Topic, afterSequence?: number | null): Promise<Subscription> {
    const seat = this.access.permitSeat('follow a table');
    const table = await this.storage.load(({ tables }) => tables, seat.tableId);
    if (!table) throw seatIsGone();
    const { rollCount } = table;
    const start = afterSequence ?? rollCount;
    if (start < 0 || start > rollCount) {
      throw badInput(`afterSequence must be between 0 and ${rollCount}, where the log ends`, {
        argument: 'afterSequence',
      });
    }
    return new Subscription(this.feeds, seat, topic, table, start);
  }
}
