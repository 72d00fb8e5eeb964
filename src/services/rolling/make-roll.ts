import { randomBytes, randomUUID } from 'node:crypto';
import type { RollResult } from '../../core/notation';
import { derivedRandom, versionOf } from '../../core/random/derivation';
import type { RandomSource } from '../../core/random/sampler';
import { logHashOf, sealOf } from '../../core/verification/chain';
import { answerBytesOfRoll } from '../../metering/roll-prices';
import { nonceOf } from '../../models/proof';
import type { WholeRollRecord } from '../../models/records';
import type { TableWithSecrets } from '../../storage/repositories/secret.repository';
import type { RollOptions } from './roll-request';
import type { RollPlan } from './targets/target';

export interface RollEnvironment {
  now: number;
  /** For rolls outside a table. At one, they follow from its secret. */
  random: RandomSource;
}

export function environmentOf(given: { clock: () => number; random: RandomSource }) {
  return { now: given.clock(), random: given.random };
}

export function makeRollOutsideTable(
  plan: RollPlan,
  options: RollOptions,
  { now, random }: RollEnvironment,
) {
  return recordOf(plan, options, plan.draw(random), now);
}

/** Draws the roll from the table's secret, seals it, and links it to the end of the table's log. */
export function makeRollAtTable(
  plan: RollPlan,
  options: RollOptions,
  { seatId, rolledById }: { seatId: string; rolledById: string | null },
  table: TableWithSecrets,
  { now }: RollEnvironment,
): { roll: WholeRollRecord; table: TableWithSecrets } {
  const { visibility, note, idempotencyKey } = options;
  const rerollOf = plan.replaces?.sequence ?? null;
  const isHidden = visibility !== 'OPEN';
  const sequence = table.rollCount + 1;
  const usesHiddenSecret = isHidden || plan.needsHiddenSecret;
  const lastHiddenSequence = usesHiddenSecret ? sequence : table.lastHiddenSequence;
  const [secret, commitment] = usesHiddenSecret
    ? [table.hiddenSecret, table.hiddenCommitment]
    : [table.secret, table.commitment];
  const { notation, probabilities = null, held } = plan.spec;
  const sourceId = rerollOf === null ? (plan.source?.record.id ?? null) : `reroll:${rerollOf}`;

  // The seal hides the first of these, and the log shows the second. The dice follow from both.
  const asked = { notation, probabilities, note, ...nonceOf(idempotencyKey, sequence) };
  const shown = { commitment, seatId, rolledById, draw: plan.place ?? null };
  const result = plan.draw(derivedRandom(secret, { held, sourceId, ...asked, ...shown }));

  const { total, breakdown, dice } = result;
  const salt = isHidden ? randomBytes(32).toString('hex') : null;
  const seal = sealOf({ total, breakdown, dice, rerollOf, salt, ...asked });

  const place = { tableId: table.id, sequence, isHidden, seal };
  const roll = Object.assign(recordOf(plan, options, result, now), shown, place);
  Object.assign(roll.content, { derivation: versionOf(roll), salt });
  const createdAt = new Date(now).toISOString();
  const logHash = logHashOf(table.logHash, table.id, { ...roll, createdAt });
  roll.logHash = logHash;

  const changeCount = table.changeCount + 1;
  return {
    roll,
    table: { ...table, rollCount: sequence, lastHiddenSequence, logHash, changeCount },
  };
}

/** The roll as it is outside a table. */
function recordOf(
  plan: RollPlan,
  { visibility, note, idempotencyKey }: RollOptions,
  result: RollResult,
  now: number,
): WholeRollRecord {
  const source = plan.source?.record;
  return {
    id: randomUUID(),
    createdAt: now,
    tableId: null,
    sequence: null,
    seatId: null,
    rolledById: null,
    draw: plan.place ?? null,
    sourceId: source?.id ?? null,
    sourceSequence: source ? source.rollCount + 1 : null,
    groupId: plan.groupId ?? null,
    visibility,
    isHidden: false,
    commitment: null,
    seal: null,
    logHash: null,
    size: answerBytesOfRoll(result, note, plan.spec.probabilities?.length ?? 0),
    content: {
      notation: result.notation,
      total: result.total,
      breakdown: result.breakdown,
      note,
      weightsId: plan.weightsId ?? null,
      rerollOf: plan.replaces?.sequence ?? null,
      playerRerolls: plan.replaces?.playerRerolls ?? 0,
      hasUnequalChances: plan.hasUnequalChances ?? false,
      idempotencyKey,
      derivation: null,
      salt: null,
      readDice: () => result.dice,
      parts: result,
      bytes: 0,
    },
  };
}
