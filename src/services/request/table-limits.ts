// How much a table may hold. Hosts and players have room of their own, so neither can use up the other's.
import { limitExceeded } from '../../core/errors';
import { formatNumber, LIMITS } from '../../core/limits';
import type { ThingKind } from '../../models/records';
import type { Seat } from '../../models/seat';
import type { ThingRepositories } from '../../storage/repositories';
import { THING_KINDS, THINGS } from '../../storage/things';

export function assertRoomAtTable(present: number, what: string): void {
  if (present < LIMITS.ofEachAtTable) return;
  throw limitExceeded(`a table may have at most ${formatNumber(LIMITS.ofEachAtTable)} ${what}`);
}

export async function assertRoomForThing(
  repositories: ThingRepositories,
  kind: ThingKind,
  { id, role, tableId }: Seat,
): Promise<void> {
  const { several } = THINGS[kind];
  const counts = await repositories[kind].countByPlayer(tableId);
  if (role !== 'PLAYER') return assertRoomAtTable(counts.get(null) ?? 0, several);

  let madeByPlayers = 0;
  for (const [playerId, count] of counts) if (playerId !== null) madeByPlayers += count;
  assertRoomAtTable(madeByPlayers, `${several} that players made`);

  let madeBySeat = 0;
  for (const each of THING_KINDS) {
    const byPlayer = each === kind ? counts : await repositories[each].countByPlayer(tableId);
    madeBySeat += byPlayer.get(id) ?? 0;
  }
  if (madeBySeat < LIMITS.thingsOfPlayer) return;
  throw limitExceeded(
    `a player may have made at most ${LIMITS.thingsOfPlayer} of a table's dice, rollers and factories: a host can delete some`,
  );
}
