// Which rolls a page asks for, and where it lies in its list.
import { badInput } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import type { PageInfo, RollConnection } from '../../models/connections';
import type { LogEntry } from '../../models/log-entry';
import { Roll } from '../../models/roll';
import type { LogExtent } from '../../storage/repositories/roll.repository';

const MAX_CURSOR_LENGTH = 100;

export interface PageRequest {
  first?: number | null;
  after?: string | null;
  afterSequence?: number | null;
  last?: number | null;
  before?: string | null;
}

/** Up to `size` rolls whose numbers lie in a range, taken from its start or from its end. */
export interface PageBounds {
  /** The table, seat or thing that its cursors belong to. */
  listId: string;
  extent: LogExtent;
  lowest: number;
  highest: number;
  size: number;
  isFromEnd: boolean;
}

const cursorOf = (listId: string, number: number) =>
  Buffer.from(`${listId}:${number}`).toString('base64url');

function numberOfCursor(listId: string, cursor: string, argument: string): number {
  const text = Buffer.from(cursor.slice(0, MAX_CURSOR_LENGTH), 'base64url').toString();
  const number = Number(/:(\d{1,10})$/.exec(text)?.[1]);
  if (number > 0 && cursorOf(listId, number) === cursor) return number;
  throw badInput(`${argument} is not a cursor from this list of rolls`, { argument });
}

export function boundsOf(listId: string, extent: LogExtent, request: PageRequest): PageBounds {
  const { first, after, afterSequence, last, before } = request;
  const seen = after == null ? (afterSequence ?? 0) : numberOfCursor(listId, after, 'after');
  const limit = before == null ? Infinity : numberOfCursor(listId, before, 'before') - 1;
  return {
    listId,
    extent,
    lowest: seen + 1,
    highest: Math.min(limit, extent.last),
    size: first ?? last ?? LIMITS.defaultPageSize,
    // Whoever is catching up would skip rolls if given the newest.
    isFromEnd: first == null && (last != null || afterSequence == null),
  };
}

export class RollPage implements RollConnection {
  /** `numbers` are the entries' places in the list. */
  constructor(
    private readonly bounds: PageBounds,
    readonly entries: LogEntry[],
    private readonly numbers: number[],
  ) {}

  get totalCount(): number {
    return this.bounds.extent.count;
  }

  get nodes(): Roll[] {
    return this.entries.filter((entry) => entry instanceof Roll);
  }

  get edges() {
    return this.entries.flatMap((node, index) =>
      node instanceof Roll ? [{ cursor: this.#cursorAt(index)!, node }] : [],
    );
  }

  get pageInfo(): PageInfo {
    const { extent, lowest, highest, isFromEnd } = this.bounds;
    // An empty page lies at the end of the range that it would have been taken from.
    const start = this.numbers[0] ?? (isFromEnd ? Math.max(lowest, highest + 1) : lowest);
    const end = this.numbers.at(-1) ?? (isFromEnd ? highest : Math.min(highest, lowest - 1));
    return {
      hasPreviousPage: extent.count > 0 && start > extent.first,
      hasNextPage: end < extent.last,
      startCursor: this.#cursorAt(0),
      endCursor: this.#cursorAt(-1),
    };
  }

  #cursorAt(index: number): string | null {
    const number = this.numbers.at(index);
    return number === undefined ? null : cursorOf(this.bounds.listId, number);
  }
}
