// The rules, in the order that they are run. The first that a text breaks gives its error, so one
// that knows what the writer may have meant stands before a general one.
import * as comments from './comments';
import * as comparisons from './comparisons';
import { checkLimits } from './limits';
import * as modifiers from './modifiers';
import * as names from './names';
import * as numbers from './numbers';
import * as pools from './pools';
import { checkPossible } from './possible';
import { type ModifierRule, rootOf, type Rule, type TermRule } from './rule';
import { refuseSyntaxError } from './syntax-errors';

const refuseImpossible: Rule = (draft) => checkPossible(rootOf(draft), draft.budget, draft);
const refuseAssemblyError: Rule = ({ assemblyError }) => {
  if (assemblyError) throw assemblyError;
};
const refusePastLimits: Rule = (draft) => checkLimits(rootOf(draft));

const forEachTerm =
  (...rules: TermRule[]): Rule =>
  (draft) => {
    for (const term of draft.terms) for (const rule of rules) rule(term, draft);
  };

const forEachModifier =
  (...rules: ModifierRule[]): Rule =>
  (draft) => {
    for (const term of draft.terms)
      for (const modifier of term.modifiers) for (const rule of rules) rule(modifier, term, draft);
  };

/** They refuse whatever is unclear, impossible or too large to roll. */
export const RULES_FOR_NEW_INPUT: readonly Rule[] = [
  comments.refuseOverriddenDirection,
  comments.refuseRepeatThatIsAComment,
  comments.refuseSecondRollInComment,
  names.refuseNameDefinedTwice,
  names.refuseUnknownName,
  names.refuseLongWrittenOut(1),
  names.refuseUnreadName,
  numbers.refuseThousands,
  forEachTerm(
    pools.refuseExtremeOfOnePool,
    numbers.refuseSignedDie,
    numbers.refuseUnclearSize,
    numbers.refuseOneSidedDie,
    numbers.refuseDiceAfterSlash,
    numbers.refuseRoundList,
  ),
  forEachModifier(
    comments.refuseCommentAfterBang,
    comparisons.refuseRolledTarget,
    comparisons.refuseSecondCount,
    comparisons.refuseNotEqual,
    modifiers.refuseSignAfterClamp,
    modifiers.refuseKeepWithoutNumber,
    modifiers.refuseModifierAfterNumber,
    modifiers.refuseUnclearDrop,
    modifiers.refuseKeepAfterNamedNumber,
  ),
  refuseAssemblyError,
  forEachTerm(comparisons.refuseStrictComparison, modifiers.refuseLateDraws),
  refuseSyntaxError,

  // From here on, the text has a whole tree.
  comparisons.refuseCountInArithmetic,
  refuseImpossible,
  forEachTerm(
    pools.refuseNameThatIsNoPool,
    pools.refuseKeepOfOneTotal,
    modifiers.refuseIdleSecondKeep,
    comparisons.refuseCountOfAllOrNone,
    comparisons.refuseUnreachableArm,
  ),
  pools.refuseIdleKeepAfterSum,
  refusePastLimits,
];

/**
 * They refuse only what cannot be rolled at all, so that the rules for new input can tighten without
 * breaking old logs. Rolling still enforces the limits.
 */
export const RULES_FOR_STORED_TEXT: readonly Rule[] = [
  names.refuseNameDefinedTwice,
  names.refuseUnknownName,
  // Canonical text can be a little longer than the text that was checked.
  names.refuseLongWrittenOut(2),
  refuseAssemblyError,
  refuseSyntaxError,
  refuseImpossible,
  forEachTerm(comparisons.refuseStrictComparison, pools.refuseKeepOfOneTotal),
];
