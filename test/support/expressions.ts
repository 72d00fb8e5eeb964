import fc from 'fast-check';
import { DiceError } from '../../src';
import { parseNotation, PLAIN_DIE } from '../../src/core/notation';
import { MODIFIERS } from '../../src/core/notation/syntax/modifiers';

const maybe = (arbitrary) => fc.oneof({ arbitrary: fc.constant(''), weight: 2 }, arbitrary);
const joined = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part)))
    .map((texts) => texts.join(''));
const oneOf = fc.constantFrom;

const small = fc.integer({ min: 0, max: 4 });
const condition = joined(oneOf('>=', '<=', '='), small);
const NUMBERS = {
  condition,
  amount: oneOf(0, 1, 2, 3, '(4/2)'),
  number: small,
  nothing: fc.constant(''),
};

/** Any one of some modifiers from the parser's own list, in any spelling. */
const anyOf = (modifiers) =>
  fc.oneof(
    ...modifiers.map(({ spellings, takes, isNumberOptional }) =>
      joined(oneOf(...spellings), isNumberOptional ? maybe(NUMBERS[takes]) : NUMBERS[takes]),
    ),
  );
const ofStage = (wanted) => MODIFIERS.filter(({ stage }) => stage === wanted);

const modelAfter = (modifier) => ({
  ...PLAIN_DIE,
  ...modifier.edit(PLAIN_DIE, { operator: '=', value: 1 }),
});
const explodes = (modifier) => modelAfter(modifier).explosion !== undefined;
const rerollsWithoutEnd = (modifier) => modelAfter(modifier).reroll?.limit === Infinity;
const isEndless = (modifier) =>
  rerollsWithoutEnd(modifier) || modelAfter(modifier).explosion?.chains;

const selection = anyOf(ofStage('keep'));
const selections = joined(maybe(selection), maybe(selection));
const count = joined(condition, maybe(joined('f', condition)));
const label = maybe(oneOf('[fire]', '[fire]', '[Ｃold ×2]'));

function isAccepted(text) {
  try {
    return Boolean(parseNotation(text));
  } catch (error) {
    if (error instanceof DiceError) return false;
    throw error;
  }
}

function diceOf(isWanted, { alwaysExplodes = false } = {}) {
  const draws = ofStage('draw').filter(isWanted);
  const explosion = anyOf(draws.filter(explodes));
  return joined(
    oneOf('', '0', '1', '2', '3', '3', '4', '(1d2)', '(1d3-1)', 'floor(5/2)'),
    'd',
    oneOf('2', '3', '4', '4', 'F', '{0,0,2}', '{-2,1,5}', '(1d2+1)'),
    maybe(anyOf(draws.filter((modifier) => !explodes(modifier)))),
    alwaysExplodes ? explosion : maybe(explosion),
    ...ofStage('value').map((modifier) => maybe(anyOf([modifier]))),
    selections,
    maybe(count),
    label,
  ).filter(isAccepted);
}

function expressionsOf(dice) {
  const { expression } = fc.letrec((tie) => {
    const inner = tie('expression');
    const operand = fc.oneof(inner, oneOf('0', '2', '3', '1.5', '-1'));
    const arm = joined(fc.oneof(condition, small), ':', operand, ',');
    return {
      expression: fc.oneof(
        { maxDepth: 2 },
        { arbitrary: dice, weight: 3 },
        joined(inner, oneOf('+', '-', '*', '/'), operand),
        joined('(', inner, ')', oneOf('+', '-', '*'), '(', operand, ')', label),
        joined('case(', inner, ',', arm, maybe(arm), operand, ')', label),
        joined('-(', inner, ')', label),
        joined(
          oneOf('floor', 'ceil', 'round', 'trunc', 'abs'),
          '(',
          inner,
          oneOf('', '/2', '-3'),
          ')',
        ),
        joined(oneOf('min', 'max'), '(', inner, ',', operand, ')'),
        joined(
          '{',
          inner,
          ',',
          operand,
          maybe(joined(',', operand)),
          '}',
          selections,
          maybe(count),
        ),
      ),
    };
  });
  return joined(oneOf('', '', '', '', '2#'), expression).filter(isAccepted);
}

/** Notation whose rolls can all be listed: nothing repeats without end. */
export const finiteNotation = expressionsOf(diceOf((modifier) => !isEndless(modifier)));
export const explodingDice = diceOf((modifier) => !rerollsWithoutEnd(modifier), {
  alwaysExplodes: true,
});
export const anyNotation = expressionsOf(diceOf(() => true));
