// Whether a roll is allowed, and what comes of it. Nothing here reads, writes or changes its input.
import { Access, seatIsGone } from '../../auth/access';
import { View } from '../../auth/view';
import { DiceError, limitExceeded } from '../../core/errors';
import {
  NOUNS,
  type RollableKind,
  type RollableRecord,
  type WholeRollRecord,
} from '../../models/records';
import type { TableWithSecrets } from '../../storage/repositories/table.repository';
import { keyOfAddress } from '../loaders';
import { makeRollAtTable, makeRollOutsideTable, type RollEnvironment } from './make-roll';
import type { RollOutcome, RollRequest } from './roll-request';
import { MAX_LIST_BYTES, nameOfKey, type RollState } from './roll-state';
import type { RollContext } from './targets/target';

/** The rolls, and the new state of all that they changed. */
export interface RollDecision extends RollOutcome {
  table?: TableWithSecrets;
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
    thing: (kind, id) => access.found(NOUNS[kind].one, state.things.get(kind, id)),
    earlierRoll: earlier && { roll: earlier, isRerolled: state.rerolled.has(address) },
  };
}

/** Throws a DiceError when the request is refused. */
export function decideRoll(
  state: RollState,
  request: RollRequest,
  environment: RollEnvironment,
): RollDecision {
  const { seat, target, options } = request;
  const context = contextOf(state, request, environment);
  // The token may have ended while the request waited.
  if (seat && !state.tokens.has(seat.tokenHash)) throw seatIsGone();
  if (seat && !context.table) throw new Error("one of the table's secrets is missing");

  const retried = rollsOfRetry(state, request, context);
  if (retried) return { rolls: retried, isRetry: true, things: [] };

  const plans = target.plan(context);
  if (options.visibility !== 'OPEN') {
    context.access.permitByRule('hide a roll', context.table?.playersMayHide ?? false);
  }
  if (state.things.withoutLists(request).length > 0) {
    throw limitExceeded(
      `dice rolled together may have at most ${MAX_LIST_BYTES / 1e6} MB of face names and weights`,
      { argument: 'ids' },
    );
  }

  let { table } = context;
  const decision: RollDecision = { rolls: [], isRetry: false, things: [] };
  for (const plan of plans) {
    const draft = {
      plan,
      seatId: plan.replaces?.seatId ?? seat?.id ?? null,
      visibility: plan.replaces?.visibility ?? options.visibility,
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
      const changes = plan.source.changes();
      decision.things.push({ kind, record: { ...record, ...changes, rollCount, hiddenBy } });
    }
  }
  const isPlayerSecret = seat?.role === 'PLAYER' && options.visibility === 'HIDDEN';
  decision.table = table && isPlayerSecret ? { ...table, hasPlayerSecrets: true } : table;
  return decision;
}

/** At a table, a retry gets its rolls even if the die has since been given away or deleted. */
function rollsOfRetry(
  state: RollState,
  { key, seat, target: { things } }: RollRequest,
  context: RollContext,
): WholeRollRecord[] | undefined {
  const earlier = key && state.keyed.get(nameOfKey(key));
  if (!earlier) return undefined;
  // Outside a table, the keys of a die or roller go with it.
  if (!seat) things?.ids.forEach((id) => context.thing(things.kind, id));
  if (earlier.fingerprint === key.fingerprint) return earlier.rolls;
  throw new DiceError(
    'IDEMPOTENCY_CONFLICT',
    'this idempotency key was used for a different request: use a new key for each roll',
    { argument: 'idempotencyKey' },
  );
}
