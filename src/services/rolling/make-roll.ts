import { randomBytes, randomUUID } from 'node:crypto';
import type { RollResult } from '../../core/notation';
import { derivedRandom, versionOf } from '../../core/random/derivation';
import type { RandomSource } from '../../core/random/sampler';
import { logHashOf, sealOf } from '../../core/verification/chain';
import { answerBytesOfRoll } from '../../metering/roll-prices';
import { nonceOf } from '../../models/proof';
import type { Visibility, WholeRollRecord } from '../../models/records';
import type { TableWithSecrets } from '../../storage/repositories/secret.repository';
import type { RollPlan } from './targets/target';

/** All that a decision takes from outside itself. */
export interface RollEnvironment {
  now: number;
  /** For rolls outside a table. At one, they follow from its secret. */
  random: RandomSource;
  newId: () => string;
  /** 32 random bytes, in hex. */
  newSalt: () => string;
}

export const environmentOf = ({
  clock,
  random,
}: {
  clock: () => number;
  random: RandomSource;
}): RollEnvironment => ({
  now: clock(),
  random,
  newId: randomUUID,
  newSalt: () => randomBytes(32).toString('hex'),
});

/** A plan, with what the request adds to it. */
export interface RollDraft {
  plan: RollPlan;
  seatId: string | null;
  rolledById: string | null;
  visibility: Visibility;
  note: string | null;
  idempotencyKey: string | null;
}

export function makeRollOutsideTable(draft: RollDraft, environment: RollEnvironment) {
  return recordOf(draft, draft.plan.draw(environment.random), environment);
}

/** Draws the roll from the table's secret, seals it, and links it to the end of the table's log. */
export function makeRollAtTable(
  draft: RollDraft,
  table: TableWithSecrets,
  environment: RollEnvironment,
): { roll: WholeRollRecord; table: TableWithSecrets } {
  const { plan, rolledById, visibility, note } = draft;
  const rerollOf = plan.replaces?.sequence ?? null;
  const isHidden = visibility !== 'OPEN';
  const seatId = draft.seatId!;
  const sequence = table.rollCount + 1;
  const usesHiddenSecret = isHidden || plan.needsHiddenSecret;
  const lastHiddenSequence = usesHiddenSecret ? sequence : table.lastHiddenSequence;
  const [secret, commitment] = usesHiddenSecret
    ? [table.hiddenSecret, table.hiddenCommitment]
    : [table.secret, table.commitment];
  const draw = plan.place ?? null;
  const { nonceKind, nonce } = nonceOf(draft.idempotencyKey, sequence);
  const { notation, probabilities = null, held } = plan.spec;

  const result = plan.draw(
    derivedRandom(secret, {
      notation,
      probabilities,
      held,
      commitment,
      seatId,
      rolledById,
      draw,
      nonceKind,
      nonce,
      note,
      sourceId: rerollOf === null ? (plan.source?.record.id ?? null) : `reroll:${rerollOf}`,
    }),
  );

  const { total, breakdown, dice } = result;
  const salt = isHidden ? environment.newSalt() : null;
  const seal = sealOf({
    notation,
    probabilities,
    note,
    total,
    breakdown,
    dice,
    rerollOf,
    nonceKind,
    nonce,
    salt,
  });

  const roll = recordOf(draft, result, environment);
  const { id, sourceId, groupId } = roll;
  const logHash = logHashOf(table.logHash, table.id, {
    id,
    createdAt: new Date(roll.createdAt).toISOString(),
    sequence,
    seatId,
    rolledById,
    draw,
    sourceId,
    groupId,
    visibility,
    commitment,
    seal,
  });

  const content = { ...roll.content, derivation: versionOf(roll), salt };
  return {
    roll: { ...roll, tableId: table.id, sequence, isHidden, commitment, seal, logHash, content },
    table: {
      ...table,
      rollCount: sequence,
      lastHiddenSequence,
      logHash,
      changeCount: table.changeCount + 1,
    },
  };
}

function recordOf(
  draft: RollDraft,
  result: RollResult,
  environment: RollEnvironment,
): WholeRollRecord {
  const { plan, note } = draft;
  const source = plan.source?.record;
  return {
    id: environment.newId(),
    createdAt: environment.now,
    tableId: null,
    sequence: null,
    seatId: draft.seatId,
    rolledById: draft.rolledById,
    draw: plan.place ?? null,
    sourceId: source?.id ?? null,
    sourceSequence: source ? source.rollCount + 1 : null,
    groupId: plan.groupId ?? null,
    visibility: draft.visibility,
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
      idempotencyKey: draft.idempotencyKey,
      derivation: null,
      salt: null,
      readDice: () => result.dice,
      parts: result,
      bytes: 0,
    },
  };
}
