// Whether a roll is allowed, and what comes of it. Nothing here reads or writes storage, or changes
// the state that it is given.
import { Access, forbidden, stillSeated } from '../../auth/access';
import { View } from '../../auth/view';
import { limitExceeded } from '../../core/errors';
import type { Seat } from '../../models/seat';
import type { TableWithSecrets } from '../../storage/repositories/secret.repository';
import { THINGS } from '../../storage/things';
import { earlierUseOf } from '../request/idempotency';
import { makeRollAtTable, makeRollOutsideTable, type RollEnvironment } from './make-roll';
import type { RollOutcome, RollRequest } from './roll-request';
import { assertReadable, assertSmallEnoughToBeBlind, storedBytesOf } from './roll-size';
import {
  earlierRollOf,
  MAX_LIST_BYTES,
  type Rollable,
  type RollState,
  thingOf,
  withoutLists,
} from './roll-state';
import type { RollContext, RollPlan } from './targets/target';

/** The rolls, and the new state of all that they changed. */
export interface RollDecision extends RollOutcome {
  table?: TableWithSecrets;
  /** The seat that the rolls belong to. */
  seat?: Seat;
  things: Rollable[];
}

/** Throws a DiceError when the request is refused. */
export function decideRoll(
  state: RollState,
  request: RollRequest,
  environment: RollEnvironment,
): RollDecision {
  const { seat: caller, target, key } = request;
  // The seat may have changed while the request waited.
  if (caller) stillSeated(caller, state.seats.get(caller.id));
  let table = caller ? state.tables.get(caller.tableId) : undefined;
  if (caller && !table) throw new Error("one of the table's secrets is missing");
  const access = new Access(caller);
  const context: RollContext = {
    access,
    view: new View(caller),
    table,
    thing: (kind, id) => access.found(THINGS[kind].one, thingOf(state, kind, id)),
    earlierRoll: earlierRollOf(state, request),
  };

  // Outside a table, the keys of a thing go with it. At one, a retry gets its rolls even if the
  // thing has since been given away or deleted.
  if (!caller) target.things?.ids.forEach((id) => context.thing(target.things!.kind, id));
  const retried = earlierUseOf(key, state.keyUses)?.rolls;
  if (retried) return { rolls: retried, isRetry: true, things: [] };

  const plans = target.plan(context);
  const replaces = plans[0]?.replaces;
  const seat = replaces ? state.seats.get(replaces.seatId) : seatOfRolls(state, request, context);
  if (seat?.role === 'SPECTATOR') throw forbidden('no one may roll for a spectator');
  admit(state, request, context, plans);

  const options = replaces
    ? { ...request.options, visibility: replaces.visibility }
    : request.options;
  const decision: RollDecision = { rolls: [], isRetry: false, things: [] };
  for (const plan of plans) {
    let roll;
    if (table) {
      const seats = { seatId: seat!.id, rolledById: caller!.id === seat!.id ? null : caller!.id };
      ({ roll, table } = makeRollAtTable(plan, options, seats, table, environment));
    } else roll = makeRollOutsideTable(plan, options, environment);
    decision.rolls.push(roll);

    if (plan.source) {
      const { kind, record } = plan.source;
      const hiddenBy = roll.isHidden ? roll.seatId : null;
      const rollCount = record.rollCount + 1;
      const changes = plan.source.changes(roll);
      decision.things.push({ kind, record: { ...record, ...changes, rollCount, hiddenBy } });
    }
  }
  const isPlayerSecret = seat?.role !== 'HOST' && options.visibility === 'HIDDEN';
  decision.table = table && isPlayerSecret ? { ...table, hasPlayerSecrets: true } : table;
  decision.seat = seat && { ...seat, rollCount: seat.rollCount + plans.length };
  return decision;
}

function seatOfRolls(
  { seats }: RollState,
  { seat: caller, options: { forSeatId } }: RollRequest,
  { access }: RollContext,
): Seat | undefined {
  if (forSeatId === null) return caller ? seats.get(caller.id) : undefined;
  access.permit('roll for another seat');
  const named = seats.get(forSeatId);
  return access.found('seat', named?.isRemoved ? undefined : named);
}

/** The checks that every kind of roll must pass, before anything is drawn. */
function admit(
  state: RollState,
  request: RollRequest,
  { access, table }: RollContext,
  plans: RollPlan[],
): void {
  const { visibility, note, countStored } = request.options;
  if (visibility !== 'OPEN') access.permitByRule('hide a roll', table?.playersMayHide ?? false);
  if (withoutLists(state, request).length > 0) {
    throw limitExceeded(
      `dice rolled together may have at most ${MAX_LIST_BYTES / 1e6} MB of face names and weights`,
      { argument: 'ids' },
    );
  }
  let storedBytes = 0;
  for (const { size } of plans) {
    assertReadable(size);
    if (visibility === 'BLIND' && access.isPlayer) assertSmallEnoughToBeBlind(size);
    storedBytes += storedBytesOf(size, note);
  }
  countStored(storedBytes);
}
