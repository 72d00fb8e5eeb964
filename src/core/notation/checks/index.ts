// The rules, in the order that they are run. The first that a text breaks gives its error, so one
// that knows what the writer may have meant stands before a general one.
import * as comments from './comments';
import * as comparisons from './comparisons';
import { refuseCountInArithmetic } from './count-in-arithmetic';
import * as idle from './idle-parts';
import { checkLimits } from './limits';
import * as modifiers from './modifiers';
import * as names from './names';
import * as numbers from './numbers';
import * as pools from './pools';
import { checkPossible } from './possible';
import { type Draft, type Rule, rootOf } from './rule';
import { refuseSyntaxError } from './syntax-errors';

const refuseImpossible: Rule = (draft) => checkPossible(rootOf(draft), draft.budget, draft);
const refuseAssemblyError: Rule = ({ assemblyError }) => {
  if (assemblyError) throw assemblyError;
};
const refusePastLimits: Rule = (draft) => checkLimits(rootOf(draft));

/** Most texts have few features, and need not be taken through the rules for the others. */
const onlyIf =
  (applies: (draft: Draft) => unknown, ...rules: Rule[]): Rule =>
  (draft) => {
    if (applies(draft)) for (const rule of rules) rule(draft);
  };

const hasModifiers = ({ terms }: Draft) => terms.some(({ modifiers }) => modifiers.length > 0);

/** They refuse whatever is unclear, impossible or too large to roll. */
export const RULES_FOR_NEW_INPUT: readonly Rule[] = [
  comments.refuseOverriddenDirection,
  onlyIf(
    ({ formula }) => formula?.comment,
    comments.refuseRepeatThatIsAComment,
    comments.refuseSecondRollInComment,
  ),
  onlyIf(
    ({ references, definitions }) => references.length + definitions.length,
    names.refuseNameDefinedTwice,
    names.refuseNameReadEarly,
    names.refuseMissingAttribute,
    names.refuseLongWrittenOut(1),
    names.refuseUnreadName,
    pools.refuseExtremeOfOnePool,
  ),
  numbers.refuseSignedDie,
  numbers.refuseUnclearSize,
  numbers.refuseOneSidedDie,
  onlyIf(
    ({ source }) => /[,./]/.test(source.folded),
    numbers.refuseThousands,
    numbers.refuseDiceAfterSlash,
    numbers.refuseRoundList,
  ),
  onlyIf(({ syntaxError }) => syntaxError, comments.refuseCommentAfterBang),
  onlyIf(
    hasModifiers,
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
  comparisons.refuseStrictComparison,
  modifiers.refuseLateDraws,
  refuseSyntaxError,

  // From here on, the text has a whole tree.
  refuseCountInArithmetic,
  refuseImpossible,
  onlyIf(({ definitions }) => definitions.length, pools.refuseNameThatIsNoPool),
  onlyIf(
    hasModifiers,
    pools.refuseKeepOfOneTotal,
    pools.refuseIdleKeepAfterSum,
    idle.refuseIdleSecondKeep,
    idle.refuseCountOfAllOrNone,
  ),
  onlyIf(({ arms }) => arms.length, idle.refuseUnreachableArm),
  refusePastLimits,
];

/**
 * They refuse only what cannot be rolled at all, so that the rules for new input can tighten without
 * breaking old logs. Rolling still enforces the limits.
 */
export const RULES_FOR_STORED_TEXT: readonly Rule[] = [
  names.refuseNameDefinedTwice,
  names.refuseMissingAttribute,
  // Canonical text can be a little longer than the text that was checked.
  names.refuseLongWrittenOut(2),
  refuseAssemblyError,
  comparisons.refuseStrictComparison,
  refuseSyntaxError,
  refuseImpossible,
  pools.refuseKeepOfOneTotal,
];
