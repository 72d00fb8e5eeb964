import { DiceRoller, Die, odds, simulation } from '../../src';
import { refusalOf } from '../support/scripted';

const refusal = (argument, cause, code = 'BAD_USER_INPUT') => ({
  message: expect.stringContaining(cause),
  extensions: { code, argument },
});

describe.each([
  ['odds', (subject) => odds(subject)],
  ['simulation', (subject) => simulation(subject, { trials: 100, seed: 'a' })],
])('%s', (_, compute) => {
  test.each([
    ['1d2', [-1, 3], 'negative'],
    ['1d2', [0, 0], 'greater than 0'],
    ['1d2', [1], 'expected 2 probabilities, one for each side, but 1 given'],
    ['1d2', [1, 2, 3], 'but 3 given'],
    ['1d2', [0.5, 0.5], 'integer'],
    ['1d2', [1, NaN], 'integer'],
    ['1d2', [1, Infinity], 'integer'],
    ['1d2', ['1', '3'], 'integer'],
    ['1d2', Array(2), 'integer'],
    ['1d2', '13', 'integer'],
    ['1d2', 0, 'integer'],
    ['2d2', [1, 3], 'one die'],
    ['1d2+1', [1, 3], 'one die'],
    ['1d2+1d2', [1, 3], 'one die'],
    ['1dF', [1, 1, 3], 'one die'],
  ])('of %s with the weights %j is refused', (notation, probabilities, cause) => {
    expect(refusalOf(() => compute({ notation, probabilities }))).toMatchObject(
      refusal('probabilities', cause),
    );
  });

  test('refuses weights too large to add exactly', () => {
    expect(
      refusalOf(() => compute({ notation: '1d2', probabilities: [2 ** 53, 1] })),
    ).toMatchObject(refusal('probabilities', 'at most', 'LIMIT_EXCEEDED'));
  });

  test('checks weights that were changed after the die was made', () => {
    const die = Object.assign(new Die(2), { probabilities: [0, 0] });
    expect(refusalOf(() => compute(die))).toMatchObject(refusal('probabilities', 'greater'));
  });

  test.each([
    ['2d2', ['a'], 'expected 2 face names'],
    ['2d2', ['a', 2], 'strings'],
    ['2d2', 'ab', 'list'],
    ['2d2kh1', ['a', 'b'], 'dice of one size'],
  ])('of %s with the face names %j is refused', (notation, faceNames, cause) => {
    expect(refusalOf(() => compute({ notation, faceNames }))).toMatchObject(
      refusal('faceNames', cause),
    );
  });

  test.each([[undefined], [null], [6], [{}], [['1d6']], [{ notation: 6 }], [Die]])(
    'of %p is refused',
    (subject) => {
      expect(refusalOf(() => compute(subject))).toMatchObject(refusal('notation', 'a Die'));
    },
  );

  test('reads through the proxies of a reactive store', () => {
    const reactive = (value) =>
      typeof value === 'object' && value !== null
        ? new Proxy(value, { get: (...read) => reactive(Reflect.get(...read)) })
        : value;
    const die = new Die(2, [1, 3], ['no', 'yes']);
    expect(compute(reactive(die))).toEqual(compute(die));
  });
});

test('odds stay as they were when the subject changes', () => {
  const subject = { notation: 'd2', probabilities: [1, 3] };
  const result = odds(subject);
  subject.probabilities[0] = 5;
  expect(result.combinations[0].fraction).toBe('1/4');
});

test('an outcome has a name only where the total is a face', () => {
  const namesOf = (subject) => odds(subject).outcomes.map(({ faceName }) => faceName);
  expect(namesOf(new Die(2, null, ['no', 'yes']))).toEqual(['no', 'yes']);
  expect(namesOf(new Die(3, [0, 1, 0], ['a', 'b', 'c']))).toEqual(['b']);
  expect(namesOf({ notation: '2d2', faceNames: ['no', 'yes'] })).toEqual([null, null, null]);
  expect(namesOf({ notation: '0d2', faceNames: ['no', 'yes'] })).toEqual([null]);
  expect(namesOf(new DiceRoller(1, 2))).toEqual([null, null]);
});

test.each([undefined, null, {}, { fractions: undefined }, { fractions: null }])(
  'odds with the options %j have fractions',
  (options) => expect(odds('1d2', options).outcomes[0].fraction).toBe('1/2'),
);

test.each([
  [false, 'options', 'object'],
  ['ROLL20', 'options', 'object'],
  [{ fractions: 'false' }, 'fractions', 'true or false'],
])('odds with the options %j are refused', (options, argument, cause) => {
  expect(refusalOf(() => odds('1d2', options))).toMatchObject(refusal(argument, cause));
});

test.each(
  [
    [undefined, 'trials', 'at least 1'],
    [null, 'trials', 'at least 1'],
    [1000, 'options', '{ trials: 1000 }'],
    [{ trials: '10' }, 'trials', 'integer'],
    [{ trials: NaN }, 'trials', 'integer'],
    [{ trials: 1, seed: {} }, 'seed', 'text or a number'],
    [{ trials: 1, seed: '\ud800' }, 'seed', 'surrogate'],
    [{ trials: 1, seed: 'a'.repeat(1001) }, 'seed', '1,000 characters', 'LIMIT_EXCEEDED'],
  ].map(([options, ...rest]) => [options, refusal(...rest)]),
)('a simulation with bad options is refused (%#)', (options, expected) => {
  expect(refusalOf(() => simulation('1d2', options))).toMatchObject(expected);
});

test.each([NaN, undefined, null, '7'])('%p is neither a total nor a percent', (value) => {
  const result = odds('2d6');
  expect(refusalOf(() => result.atLeast(value))).toMatchObject(refusal('total', 'number'));
  expect(refusalOf(() => result.atMost(value))).toMatchObject(refusal('total', 'number'));
  expect(refusalOf(() => result.percentile(value))).toMatchObject(refusal('percent', '0 to 100'));
});

test.each([-0.1, 100.1, Infinity])('%d is not a percent', (percent) => {
  expect(refusalOf(() => odds('2d6').percentile(percent))).toMatchObject(
    refusal('percent', '0 to 100'),
  );
});

test('a total may be a fraction, or infinite', () => {
  const result = odds('1d4');
  expect([-Infinity, 2.5, Infinity].map((total) => result.atLeast(total))).toEqual([1, 0.5, 0]);
  expect([-Infinity, 2.5, Infinity].map((total) => result.atMost(total))).toEqual([0, 0.5, 1]);
});

test('attributes reach odds, combinations and simulations', () => {
  const attributes = { level: 3, size: 6 };
  const run = { trials: 50, seed: 'a' };
  const result = odds('(@level)d@size', { attributes });
  expect(result).toEqual(odds('3d6'));
  expect(result.combinations).toEqual(odds('3d6').combinations);
  expect(simulation('(@level)d@size', { ...run, attributes })).toEqual(simulation('3d6', run));
});

test.each([
  [{ dialect: 'GURPS' }, 'dialect', 'one of'],
  [{ attributes: { str: 1.5 } }, 'attributes', 'whole number'],
  [{ attributes: { dex: 1 } }, 'attributes', '"str"'],
])('notation with the options %j is refused', (options, argument, cause) => {
  for (const compute of [odds, simulation]) {
    expect(refusalOf(() => compute('1d6+@str', { trials: 1, ...options }))).toMatchObject(
      refusal(argument, cause),
    );
  }
});
