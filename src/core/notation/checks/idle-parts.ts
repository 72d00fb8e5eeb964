// Rules against parts that can never do anything. Where an attribute has a say, ../clarify.ts mends
// the text instead, since a formula must not be refused for only some values.
import { answerForEveryDie, usefulSelectionsOf } from '../clarify';
import { print, printCounting } from '../syntax/printer';
import { isCount, isModifiable } from '../syntax/walk';
import { forEachTerm, readsAttribute, refuse, rewrite, type Rule } from './rule';

/** Some tools join keeps, so that `3d6kh1kl1` keeps the highest and the lowest. */
export const refuseIdleSecondKeep = forEachTerm((term, draft) => {
  const { node, start } = term;
  if (!isModifiable(node)) return;
  const selections = usefulSelectionsOf(node);
  if (selections.length === node.selections.length || readsAttribute(draft, term)) return;
  const problem =
    'the second keep changes nothing, since it chooses only among what the first has kept';
  refuse(draft.source, start, problem);
});

/** `3d6<=12` is always 3, so its writer means to test the total. */
export const refuseCountOfAllOrNone = forEachTerm((term, draft) => {
  const { node, start, end } = term;
  if (!isCount(node) || readsAttribute(draft, term)) return;
  const answer = answerForEveryDie(node);
  if (answer === undefined) return;
  const [total, target] = [print({ ...node, counting: undefined }), printCounting(node.counting)];
  const problem = `${target} counts single dice, and ${answer ? 'every' : 'no'} face matches`;
  refuse(draft.source, start, problem, [
    rewrite(start, end, `{${total}}${target}`, 'test the total'),
  ]);
});

/** In `case(1d20, >=10: 1d8, 20: 2d8, 0)`, a 20 takes the first arm. */
export const refuseUnreachableArm: Rule = ({ source, arms }) => {
  for (const { node, conditions, results } of arms) {
    const place = node.arms.findIndex(({ shadowedBy }) => shadowedBy === 'literals');
    if (place < 0) continue;
    const [first, arm, { end }] = [conditions[0]!.start, conditions[place]!, results[place]!];
    const earlier = source.typed(first, results[place - 1]!.end);
    const condition = source.typed(arm.start, arm.end);
    const problem = `the arm for ${condition} is never taken, since the arms before it come first`;
    refuse(source, arm.start, problem, [
      rewrite(first, end, `${source.typed(arm.start, end)},${earlier}`, 'test it first'),
    ]);
  }
};
