// Whether a roll is allowed, and what comes of it. Nothing here reads or writes storage, or changes
// the state that it is given.
import { Access, forbidden, stillSeated } from '../../auth/access';
import { View } from '../../auth/view';
import { limitExceeded } from '../../core/errors';
import type { RollableKind, RollableRecord, WholeRollRecord } from '../../models/records';
import type { Seat } from '../../models/seat';
import type { TableWithSecrets } from '../../storage/repositories/secret.repository';
import { THINGS } from '../../storage/things';
import { earlierUseOf } from '../request/idempotency';
import { keyOfAddress } from '../request/loaders';
import { makeRollAtTable, makeRollOutsideTable, type RollEnvironment } from './make-roll';
import type { RollOutcome, RollRequest } from './roll-request';
import { assertReadable, assertSmallEnoughToBeBlind, storedBytesOf } from './roll-size';
import { MAX_LIST_BYTES, type RollState } from './roll-state';
import type { RollContext, RollPlan } from './targets/target';

/** The rolls, and the new state of all that they changed. */
export interface RollDecision extends RollOutcome {
  table?: TableWithSecrets;
  /** The seat that the rolls belong to. */
  seat?: Seat;
  things: { kind: RollableKind; record: RollableRecord }[];
}

export function contextOf(
  state: RollState,
  { seat, target }: RollRequest,
  environment: RollEnvironment,
): RollContext & { table: TableWithSecrets | undefined } {
  const access = new Access(seat);
  const address = keyOfAddress([seat?.tableId ?? '', target.earlierRoll ?? 0]);
  const earlier = state.earlierRolls.get(address);
  return {
    access,
    view: new View(seat),
    table: seat ? state.tables.get(seat.tableId) : undefined,
    newId: environment.newId,
    thing: (kind, id) => access.found(THINGS[kind].one, state.things.get(kind, id)),
    earlierRoll: earlier && { roll: earlier, isRerolled: state.rerolled.has(address) },
  };
}

/** Throws a DiceError when the request is refused. */
export function decideRoll(
  state: RollState,
  request: RollRequest,
  environment: RollEnvironment,
): RollDecision {
  const { seat: caller, target, options } = request;
  const context = contextOf(state, request, environment);
  // The seat may have changed while the request waited.
  if (caller) stillSeated(caller, state.seats.get(caller.id));
  if (caller && !context.table) throw new Error("one of the table's secrets is missing");

  const retried = rollsOfRetry(state, request, context);
  if (retried) return { rolls: retried, isRetry: true, things: [] };

  const plans = target.plan(context);
  const replaces = plans[0]?.replaces;
  const seat = replaces ? state.seats.get(replaces.seatId) : seatOfRolls(state, request, context);
  if (seat?.role === 'SPECTATOR') throw forbidden('no one may roll for a spectator');
  const visibility = replaces?.visibility ?? options.visibility;
  admit(state, request, context, plans);

  let { table } = context;
  const decision: RollDecision = { rolls: [], isRetry: false, things: [] };
  for (const plan of plans) {
    const draft = {
      plan,
      seatId: seat?.id ?? null,
      rolledById: caller && caller.id !== seat?.id ? caller.id : null,
      visibility,
      note: options.note,
      idempotencyKey: options.idempotencyKey,
    };
    let roll;
    if (table) ({ roll, table } = makeRollAtTable(draft, table, environment));
    else roll = makeRollOutsideTable(draft, environment);
    decision.rolls.push(roll);

    if (plan.source) {
      const { kind, record } = plan.source;
      const hiddenBy = roll.isHidden ? roll.seatId : null;
      const rollCount = record.rollCount + 1;
      const changes = plan.source.changes(roll);
      decision.things.push({ kind, record: { ...record, ...changes, rollCount, hiddenBy } });
    }
  }
  const isPlayerSecret = seat?.role !== 'HOST' && visibility === 'HIDDEN';
  decision.table = table && isPlayerSecret ? { ...table, hasPlayerSecrets: true } : table;
  decision.seat = seat && { ...seat, rollCount: seat.rollCount + plans.length };
  return decision;
}

/** At a table, a retry gets its rolls even if the die has since been given away or deleted. */
function rollsOfRetry(
  state: RollState,
  { key, seat, target: { things } }: RollRequest,
  context: RollContext,
): WholeRollRecord[] | undefined {
  // Outside a table, the keys of a thing go with it.
  if (!seat) things?.ids.forEach((id) => context.thing(things.kind, id));
  return earlierUseOf(key, state.keyUses)?.rolls;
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
  if (state.things.withoutLists(request).length > 0) {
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
