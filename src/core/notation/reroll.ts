import { badInput } from '../errors';
import { mostDiceInReroll } from './analysis/draw-bounds';
import { checkLimits } from './checks/limits';
import type { HeldDie } from './roll/faces';
import { type ResultNode, statementsIn } from './roll/roll-tree';
import { allHeld, type EarlierRoll, replay } from './stored-rolls';
import type { Dice, Expression, Let } from './syntax/tree';
import { diceTermsOf, nodesOf, resultsOf, targetsOf } from './syntax/walk';

/** Where one die of a roll came from, and what it decided about the dice after it, if anything. */
interface Origin {
  term: Dice;
  decision: string | undefined;
}

const refusal = (message: string) => badInput(message, { argument: 'dieNumbers' });

/** The dice that stay when `dieNumbers` are drawn afresh, each in place of the cascade it began. */
export function heldInReroll(roll: EarlierRoll, dieNumbers: readonly number[]): HeldDie[] {
  if (dieNumbers.length === 0) throw refusal('dieNumbers must name at least one die');
  const dice = allHeld(roll);
  const result = replay(roll);
  const origins = originsOf(result);

  const freshCascades = new Map<number, Dice>();
  for (const dieNumber of dieNumbers) {
    const [die, origin] = [dice[dieNumber - 1], origins[dieNumber - 1]];
    if (!die || !origin) {
      throw refusal(`there is no die ${dieNumber}: the roll has ${dice.length}, numbered from 1`);
    }
    if (dice[dieNumber - 2]?.cascade === die.cascade) {
      const first = dice.findIndex(({ cascade }) => cascade === die.cascade) + 1;
      throw refusal(
        `die ${dieNumber} came from a reroll or explosion: name die ${first}, which began it`,
      );
    }
    if (origin.decision) {
      throw refusal(`die ${dieNumber} cannot be rerolled, as it decided ${origin.decision}`);
    }
    freshCascades.set(die.cascade, origin.term);
  }

  // Holding the long cascades and rerolling the short ones, time after time, nears the limits.
  const held = dice.filter(({ cascade }) => !freshCascades.has(cascade));
  const explosions = held.filter(({ dieNumber }) => roll.dice[dieNumber - 1]!.isExploded).length;
  const fresh = [...freshCascades.values()];
  checkLimits(result.node, explosions, (bounds) => mostDiceInReroll(held.length, fresh, bounds));
  return held;
}

/** In the order drawn. */
function originsOf(root: ResultNode): Origin[] {
  // Later statements are visited first, since they say what each name has decided.
  const decisions = new Map<Let, string>();
  return statementsIn(root)
    .toReversed()
    .map((statement) => originsInStatement(statement, decisions))
    .reverse()
    .flat();
}

const THE_ARM = 'the arm of a case';

/** Adds to `decisions` what the names that the statement reads have decided in it. */
function originsInStatement(statement: ResultNode, decisions: Map<Let, string>): Origin[] {
  const origins: Origin[] = [];
  const isNamed = statement.node.kind === 'let';

  function noteNames(nodes: readonly Expression[], decision: string): void {
    for (const node of nodes.flatMap((each) => nodesOf(each))) {
      if (node.kind === 'name') decisions.set(node.definition, decision);
    }
  }

  // `decision` is set where a change would change which dice are drawn. `chosenArm` is set in the
  // subject of any case, where only named dice can be rerolled.
  function visit({ node, parts, dice }: ResultNode, decision?: string, chosenArm?: string): void {
    if (decision) noteNames(node.kind === 'name' ? [node] : targetsOf(node), decision);
    if (node.kind === 'case') {
      const choosesDice = resultsOf(node).some((result) => diceTermsOf(result).length > 0);
      if (choosesDice) noteNames(targetsOf(node), THE_ARM);
      visit(parts[0]!, choosesDice ? THE_ARM : decision, THE_ARM);
      visit(parts[1]!, decision, chosenArm);
    } else if (node.kind === 'dice') {
      parts.forEach((part, place) => visit(part, place === 0 ? 'a count' : 'a size'));
      const origin = { term: node, decision: decision ?? (isNamed ? undefined : chosenArm) };
      origins.push(...dice.map(() => origin));
    } else for (const part of parts) visit(part, decision, chosenArm);
  }

  const { node } = statement;
  visit(statement, node.kind === 'let' ? decisions.get(node) : undefined);
  if (node.kind === 'let') decisions.delete(node);
  return origins;
}
