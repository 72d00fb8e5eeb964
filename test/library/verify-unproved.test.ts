// What the verifier makes of rolls that it cannot recompute, and of the hashes that a player saw.
import fc from 'fast-check';
import { rollNotation, verifyLog } from '../../src/core';
import { commitmentOf } from '../../src/core/random/derivation';
import { anyNotation } from '../support/expressions';
import { MadeUpTable } from '../support/made-up-table';

const COIN = { notation: '1d2', sourceId: 'coin', probabilities: [0, 1] };
const CHOSEN = 'c'.repeat(64);

let table;
beforeEach(() => (table = new MadeUpTable()));

const verdictOf = (options) => verifyLog(table.log(), options).verdict;

test('the verdict is verified only when there are rolls, and each was recomputed', () => {
  expect(verdictOf()).toBe('unproved');
  table.roll();
  expect(verifyLog(table.log())).toMatchObject({ verdict: 'unproved', isValid: true });
  table.replace('secret');
  expect(verdictOf()).toBe('verified');
  const hidden = table.roll({ visibility: 'HIDDEN' });
  expect(verifyLog(table.log({ withholding: [hidden] })).verdict).toBe('unproved');
  table.revealAll();
  expect(verdictOf()).toBe('verified');
  hidden.total++;
  expect(verifyLog(table.log())).toMatchObject({ verdict: 'wrong', isValid: false });
});

describe('with its secret withheld', () => {
  test.each([
    '4d6kh3+2',
    '3#2d{1,1,-4,9}ro1[fire]+4dF',
    '6d3ro1!+2d2!!+3d4!pmin2',
    '(1d3)d(1d4+1)+case(1d2,1:1d{7,8},1d6)',
    '{2d6,1d12}kh1+8d10>=8f1 # why',
    'let @p = 2d8!+1d{3,5}; @{p}kh2; @p=1; 1d6',
  ])('an honest %s is unproved', (notation) => {
    for (let times = 0; times < 20; times++) table.roll({ notation });
    expect(verifyLog(table.log())).toMatchObject({ problems: [], awaitingSecret: 20 });
  });

  test('no honest roll of any notation is wrong', () => {
    for (const text of fc.sample(anyNotation, { seed: 15, numRuns: 200 })) {
      table.roll({ notation: rollNotation(text).notation });
    }
    expect(verifyLog(table.log())).toMatchObject({ problems: [], awaitingSecret: 200 });
  });

  const showing =
    (face) =>
    ({ dice }) =>
      Object.assign(dice[0], { face, value: face });
  const forged = (result) => {
    showing(37)(result);
    Object.assign(result, { total: 99, breakdown: '1d20 (37) + 5 = 99' });
  };

  test.each([
    ['a face that the die lacks', 'do not fit', { notation: '1d20+5', alter: forged }],
    ['a face that is not listed', 'do not fit', { notation: '1d{2,4,6}', alter: showing(3) }],
    ['a face of no weight', 'no weight', { ...COIN, alter: showing(1) }],
    ['a wrong total', 'its total', { alter: (result) => result.total++ }],
    ['a wrong breakdown', 'breakdown', { alter: (result) => (result.breakdown += '0') }],
    ['a wrong value', 'value', { alter: ({ dice }) => dice[0].value++ }],
    ['a die of another size', 'sides', { alter: ({ dice }) => dice[0].sides++ }],
    ['a die too few', 'do not fit', { alter: ({ dice }) => dice.pop() }],
    ['a die too many', 'dice', { alter: ({ dice }) => dice.push(dice[0]) }],
    ['a dropped die', 'isKept', { alter: ({ dice }) => (dice[0].isKept = false) }],
    ['a die held from nowhere', 'cannot be', { alter: ({ dice }) => (dice[0].isHeld = true) }],
    ['a named face', 'named face', { alter: ({ dice }) => (dice[0].faceName = 'crown') }],
    ['another spelling', 'canonical', { notation: '4D1000' }],
    ['no salt, though hidden', 'salt', { visibility: 'HIDDEN', salt: null }],
  ])('a sealed roll with %s is wrong', (_, named, request) => {
    const { logHash } = table.roll(request);
    expect(verifyLog(table.log(), { expect: logHash }).problems).toEqual([
      { sequence: 1, message: expect.stringContaining(named) },
    ]);
  });

  test('a reroll of a withheld roll must still add up', () => {
    const hidden = table.roll({ notation: '4d3!', visibility: 'HIDDEN' });
    table.reroll(hidden, [1], { alter: (result) => result.total++ });
    expect(verifyLog(table.log({ withholding: [hidden] })).problems).toEqual([
      { sequence: 2, message: expect.stringContaining('its total') },
    ]);
  });

  test.each([
    ['names a seat "Bob", which was "ann"', () => (table.roll().seat.name = 'Bob')],
    [
      'names a seat "Bob"',
      () => (table.roll({ seatId: 'cy', rolledById: 'ann' }).rolledBy.name = 'Bob'),
    ],
    ['changed its name', () => table.roll({ ...COIN, faceNames: ['tails', 'heads'] })],
    ['has its id', () => table.roll({ id: 'roll-1' })],
  ])('a roll that contradicts an earlier one fails with "%s"', (named, cheat) => {
    table.roll({ ...COIN, faceNames: ['heads', 'tails'] });
    cheat();
    expect(verifyLog(table.log()).problems).toEqual([
      { sequence: 2, message: expect.stringContaining(named) },
    ]);
  });
});

describe.each([
  ['OPEN', 'secret'],
  ['HIDDEN', 'hiddenSecret'],
])('a replaced secret of %s rolls', (visibility, name) => {
  let replaced;
  beforeEach(() => {
    table.roll({ visibility });
    replaced = table[name];
    table.replace(name, { isPublished: false });
    table.roll({ visibility });
  });

  test('may stay unpublished, as after a restore', () => {
    expect(verifyLog(table.log())).toMatchObject({ verdict: 'unproved', awaitingSecret: 2 });
  });

  test('must be published once a later one is', () => {
    table.replace(name);
    expect(verifyLog(table.log()).problems).toEqual([
      { sequence: 1, message: 'the log withholds its secret, though a later one is published' },
    ]);
    table.published.push(replaced);
    expect(verdictOf()).toBe('verified');
  });
});

describe('an expected commitment', () => {
  let seen, logHash;
  beforeEach(() => {
    seen = table.commitments;
    ({ logHash } = table.roll());
  });

  test('proves its rolls, with or without a label, and beside one that no roll has used', () => {
    table.replace('secret');
    const { commitment, hiddenCommitment } = seen;
    for (const given of [
      commitment,
      [commitment, hiddenCommitment, logHash, table.commitments.commitment],
      [`commitment=${commitment}`, `"hiddenCommitment": "${hiddenCommitment}",`],
      [commitment, `commitment=${CHOSEN}`, `LOGHASH: ${logHash}`],
    ]) {
      expect(verifyLog(table.log(), { expect: given })).toMatchObject({
        verdict: 'verified',
        commitments: [{ commitment, isExpected: true }],
      });
    }
  });

  test('leaves unproved a roll from a secret that was chosen after its key was seen', () => {
    table.replace('secret');
    const last = table.roll({ key: 'seen first', secret: CHOSEN });
    table.published.push(CHOSEN);
    expect(verifyLog(table.log(), { expect: [seen.commitment, last.logHash] })).toMatchObject({
      verdict: 'unproved',
      verified: 1,
      underOtherCommitment: 1,
    });
    expect(verdictOf({ expect: [seen.commitment, commitmentOf(CHOSEN)] })).toBe('verified');
  });

  test('leaves every roll unproved when none is under it', () => {
    table.revealAll();
    for (const given of [seen.hiddenCommitment, `commitment=${CHOSEN}`]) {
      expect(verifyLog(table.log(), { expect: given })).toMatchObject({
        verdict: 'unproved',
        underOtherCommitment: 1,
      });
    }
  });

  test('catches an open roll from the secret that was shown for hidden ones', () => {
    table.roll({ secret: table.hiddenSecret });
    table.revealAll();
    const labelled = Object.entries(seen).map((pair) => pair.join('='));
    expect(verifyLog(table.log(), { expect: labelled }).problems).toEqual([
      { sequence: 2, message: 'it came from the secret that you saw for hidden rolls' },
    ]);
  });

  test('cannot be made of a logHash, to hide that the end was cut off', () => {
    table.replace('secret');
    const log = table.log();
    const dropped = table.roll().logHash;
    log.table.hiddenCommitment = dropped;
    expect(verifyLog(log, { expect: `logHash=${dropped}` }).verdict).toBe('wrong');
    expect(verifyLog(log, { expect: dropped })).toMatchObject({
      verdict: 'unproved',
      assumedCommitments: [dropped],
    });
  });
});

test('weights, listed faces and rolls for a seat are remarked on, and are not wrong', () => {
  const die = { notation: '1d3', sourceId: 'die' };
  table.roll(die);
  table.roll({ ...die, probabilities: [1, 1, 9] });
  table.roll({ ...die, probabilities: [2, 2, 2] });
  table.roll({ notation: '1d4+5d{6,6,6,6,6,6}' });
  table.roll({ notation: '4dF # no d{1,2}' });
  table.roll({ ...die, probabilities: [0, 0, 1], rolledById: 'host' });
  const hidden = table.roll({ rolledById: 'host', visibility: 'HIDDEN' });
  expect(verifyLog(table.log({ withholding: [hidden] }))).toMatchObject({
    problems: [],
    remarks: [
      { kind: 'weights', sequences: [2, 6] },
      { kind: 'listedFaces', sequences: [4] },
      { kind: 'rolledBy', message: 'Made by host for ann', sequences: [6, 7] },
    ],
  });
});
