import { badInput } from '../errors';
import { diceTermsOf, drawsOnce, readNotation } from '../notation';
import { commitmentOf } from '../random/derivation';
import { type SealedContent, sealOf } from './chain';
import { Findings } from './findings';
import { readLoneRoll, type VisibleRoll } from './log-format';
import { problemWithContent, problemWithRequest } from './recompute';
import { readAs } from './shape';
import type { Remark, Verdict } from './verification';

export interface RollVerification {
  verdict: Verdict;
  /** Why it is wrong or unproved. Null when it is verified. */
  reason: string | null;
  remarks: Remark[];
}

/**
 * Recomputes one roll, given as an export or the API has it. `secret` is by default its
 * `proof.secret`. Dice that it holds are taken as they are: only `verifyLog` sees where they came
 * from. Throws a DiceError when `json` lacks a field that is needed.
 */
export function verifyRoll(json: unknown, secret?: string | null): RollVerification {
  const roll = readAs('a whole roll of a table', readLoneRoll, json);
  const { problem, doubt = null } = check(roll, secret == null ? roll.secret : readSecret(secret));
  if (problem) return { verdict: 'wrong', reason: problem + adviceOn(json as object), remarks: [] };

  const findings = new Findings();
  findings.remarkOn(roll);
  const remarks = [...findings.remarks.values()];
  return { verdict: doubt ? 'unproved' : 'verified', reason: doubt, remarks };
}

/** An older export has none of these, so they cannot be required. But a query may have missed them. */
function adviceOn(json: object): string {
  const missing = ['rerollOf', 'rolledBy', 'draw'].filter((field) => !(field in json));
  return missing.length > 0 ? ` (if it came from the API, ask for ${missing.join(', ')} too)` : '';
}

function readSecret(given: unknown): string {
  const secret = typeof given === 'string' ? given.replace(/\s/g, '').toLowerCase() : '';
  if (/^[0-9a-f]{64}$/.test(secret)) return secret;
  throw badInput('secret must be 64 hex digits', { argument: 'secret' });
}

function check(roll: VisibleRoll, secret: string | null): { problem?: string; doubt?: string } {
  const { content, sourceId, seal } = roll;
  if (secret && commitmentOf(secret) !== roll.commitment) {
    return { problem: 'the secret does not match its commitment' };
  }
  if (seal && sealOf(content) !== seal) return { problem: 'its content does not match its seal' };
  if (roll.draw) {
    const doubt = 'a draw depends on the draws before it: use verifyLog';
    return { problem: problemWithRequest(roll), doubt };
  }

  const background = sourceId !== null || content.rerollOf !== null ? {} : { held: [] };
  const problem = problemWithContent(roll, background);
  if (problem || !secret) return { problem, doubt: 'its secret is not published yet' };

  const difference = problemWithContent(roll, background, secret);
  if (!difference || !mayBeRenumbered(content)) return { problem: difference };
  return { doubt: 'its held dice had other numbers in the roll that it rerolls: use verifyLog' };
}

/** Whether a reroll's held dice may have had other places, as after a die that can explode. */
function mayBeRenumbered({ rerollOf, notation, dice }: SealedContent): boolean {
  const firstFresh = dice.findIndex(({ isHeld }) => !isHeld);
  if (rerollOf === null || !dice.slice(firstFresh).some(({ isHeld }) => isHeld)) return false;
  return diceTermsOf(readNotation(notation).expression).some(({ model }) => !drawsOnce(model));
}
