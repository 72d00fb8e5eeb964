import { badInput } from '../errors';
import { commitmentOf } from '../random/derivation';
import { sealOf } from './chain';
import { Findings } from './findings';
import { heldAsLogged, mayBeRenumbered } from './held-dice';
import { readLoneRoll, type VisibleRoll } from './log-format';
import { differenceFromRecomputed, problemWithRequest, unlessImpossible } from './recompute';
import type { Remark, Verdict } from './verification';

export interface RollVerification {
  verdict: Verdict;
  /** Why it is wrong or unproved. Null when it is verified. */
  reason: string | null;
  remarks: Remark[];
}

type Finding = { problem: string } | { unproved: string | null };

/**
 * Recomputes one roll, given as an export or the API has it. `secret` is by default its
 * `proof.secret`. Dice that it holds are taken as they are: only `verifyLog` sees where they came
 * from. Throws a DiceError when `json` lacks a field that is needed.
 */
export function verifyRoll(json: unknown, secret?: string | null): RollVerification {
  const { roll, seal } = readLoneRoll(json);
  const given = secret == null ? roll.secret : readSecret(secret);
  const finding = unlessImpossible(() => check(roll, seal, given ?? undefined));
  if ('problem' in finding) {
    return { verdict: 'wrong', reason: finding.problem + adviceOn(json as object), remarks: [] };
  }

  const findings = new Findings();
  findings.remarkOn(roll);
  const reason = finding.unproved;
  return {
    verdict: reason ? 'unproved' : 'verified',
    reason,
    remarks: [...findings.remarks.values()],
  };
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

function check(roll: VisibleRoll, seal: string | null, secret: string | undefined): Finding {
  const { content, sourceId } = roll;
  if (secret && commitmentOf(secret) !== roll.commitment) {
    return { problem: 'the secret does not match its commitment' };
  }
  if (seal !== null && sealOf(content) !== seal) {
    return { problem: 'its content does not match its seal' };
  }
  const requestProblem = problemWithRequest(roll);
  if (requestProblem) return { problem: requestProblem };
  if (roll.draw) return { unproved: 'a draw depends on the draws before it: use verifyLog' };

  const mayHold = sourceId !== null || content.rerollOf !== null;
  const background = { held: mayHold ? heldAsLogged(content) : [] };
  const problem = differenceFromRecomputed(roll, background, undefined);
  if (problem) return { problem };
  if (!secret) return { unproved: 'its secret is not published yet' };

  const difference = differenceFromRecomputed(roll, background, secret);
  if (!difference) return { unproved: null };
  if (!mayBeRenumbered(content)) return { problem: difference };
  return { unproved: 'its held dice had other numbers in the roll that it rerolls: use verifyLog' };
}
