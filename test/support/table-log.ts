import { fetchLog } from '../../src';
import { logHashOf, sealOf } from '../../src/core/verification/chain';

export const senderOf =
  (caller) =>
  ({ query, variables }) =>
    caller.send(query, variables);

/** The export that a seat would get now. */
export const logOf = (caller) => fetchLog(senderOf(caller));

/** Covers its tracks as a server could: it numbers the rolls and computes every hash again. */
export function rewriteChain(log) {
  let previous = null;
  log.rollCount = log.rolls.length;
  log.rolls.forEach((roll, at) => {
    roll.sequence = at + 1;
    // A forger's change may have left a value that cannot be hashed.
    if (!roll.logHash || (roll.draw && !roll.draw.fill)) return;
    if (roll.proof && Array.isArray(roll.probabilities ?? []))
      roll.seal = sealOf({ ...roll, ...roll.proof });
    previous = roll.logHash = logHashOf(previous, log.table.id, {
      ...roll,
      seatId: roll.seat.id,
      rolledById: roll.rolledBy?.id ?? null,
    });
  });
}
