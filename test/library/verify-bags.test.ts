import { verifyLog } from '../../src/core';
import { MadeUpTable } from '../support/made-up-table';

const HIDDEN = { visibility: 'HIDDEN' };
const DECK = 'abcdefghijklmnopqrstuvwxyz';

let table;
beforeEach(() => (table = new MadeUpTable()));

describe('an honest log', () => {
  test('has each of its bags replayed, across refills of both kinds', () => {
    const tiles = table.fill('abc', { bagId: 'tiles', refillsWhenEmpty: true });
    for (const names of ['abcd', 'xyz']) {
      const deck = table.fill(names);
      for (const count of [1, names.length - 1]) {
        table.draw(deck, count);
        table.draw(tiles, count + 4);
      }
    }
    table.replace('secret');
    expect(verifyLog(table.log())).toMatchObject({ verdict: 'verified', remarks: [] });
  });

  test('has the open draws from a covered bag wait for the hidden secret', () => {
    const bag = table.fill('abcd', { refillsWhenEmpty: true });
    table.draw(bag, 3);
    const acrossRefill = table.draw(bag, 2, HIDDEN);
    table.draw(bag, 2);
    table.draw(bag, 2);
    table.draw(bag, 2);
    table.replace('secret');
    expect(verifyLog(table.log({ withholding: [acrossRefill] }))).toMatchObject({
      problems: [],
      verified: 2,
      hidden: 1,
      awaitingSecret: 2,
      commitments: [
        { firstSequence: 1, lastSequence: 5, isForHiddenRolls: false },
        { firstSequence: 2, lastSequence: 4, isForHiddenRolls: true },
      ],
    });
    table.revealAll();
    expect(verifyLog(table.log()).verdict).toBe('verified');
  });

  test('has each refill of a bag that was not empty remarked on', () => {
    table.fill('never drawn from');
    table.draw(table.fill('ab'), 2);
    table.draw(table.fill('ab'));
    table.draw(table.fill('ab'));
    table.fill('ab');
    const selfFilling = { bagId: 'tiles', refillsWhenEmpty: true };
    table.draw(table.fill('ab', selfFilling), 2);
    table.draw(table.fill('ab', selfFilling));
    expect(verifyLog(table.log())).toMatchObject({
      problems: [],
      remarks: [
        { kind: 'earlyRefill', message: expect.stringContaining('Followed'), sequences: [1, 3, 5] },
        { kind: 'earlyRefill', message: expect.stringContaining('last before'), sequences: [3] },
      ],
    });
  });
});

describe('a reshuffle', () => {
  let hand, discard;
  beforeEach(() => {
    const deck = table.fill('abcdef');
    [hand, discard] = [table.draw(deck, 2, HIDDEN), table.draw(deck, 4)];
  });

  test('is reported, and later draws wait for one that stays out and is withheld', () => {
    const top = table.draw(table.fill('abcdef', { keepOut: [hand] }), 4);
    table.draw(table.fill('abcdef', { keepOut: [top] }), 2);
    table.replace('secret');
    expect(verifyLog(table.log({ withholding: [hand] }))).toMatchObject({
      problems: [],
      verified: 1,
      awaitingSecret: 2,
      remarks: [
        { kind: 'reshuffle', message: expect.stringContaining('fill 2'), sequences: [1] },
        { kind: 'reshuffle', message: expect.stringContaining('fill 3'), sequences: [3] },
      ],
    });
    table.revealAll();
    expect(verifyLog(table.log()).verdict).toBe('verified');
  });

  test('during the export may name later draws, and lack the fill before it', () => {
    table.fill('abcdef', { keepOut: [hand, { sequence: 3 }] });
    table.fill('abcdef', { keepOut: [hand, { sequence: 4 }], number: 4 });
    table.revealAll();
    expect(verifyLog(table.log()).verdict).toBe('verified');
  });

  test('must not deal what it keeps out', () => {
    const { left, ...deck } = table.fill('abcdef', { keepOut: [discard] });
    table.draw({ ...deck, left: left.map((count) => 1 - count) });
    expect(verifyLog(table.log()).problems).toEqual([
      { sequence: 3, message: expect.stringContaining('none was left') },
    ]);
  });

  test.each([
    ['roll 3, which was not out', () => ({ keepOut: [table.roll({ notation: '1d6' })] })],
    [
      'roll 3, which was not out',
      () => ({ keepOut: [table.draw(table.fill('a', { bagId: 'b' }))] }),
    ],
    ['roll 3, which was not out', () => ({ keepOut: [{ sequence: 3 }] })],
    ['roll 9, which was not out', () => ({ keepOut: [{ sequence: 9 }] })],
    ['roll 2, which was not out', () => (table.fill('abcdef'), { keepOut: [discard] })],
    ['in order', () => ({ keepOut: [discard, { sequence: 1 }] })],
    ['follows no fill', () => ({ keepOut: [discard], number: 3 })],
    ['refills itself', () => ({ keepOut: [discard], refillsWhenEmpty: true })],
    ['other items', () => ({ keepOut: [discard], names: 'abcdefg' })],
  ])('fails with "%s" (%#)', (named, cheat) => {
    const { names = 'abcdef', ...options } = cheat();
    table.draw(table.fill(names, options));
    expect(verifyLog(table.log()).problems).toContainEqual({
      sequence: null,
      message: expect.stringContaining(named),
    });
  });
});

// Each makes the wrong draw last, with every hash right.
const CHEATS = Object.entries({
  'of which none was left'() {
    const bag = table.fill('abc');
    const { left } = bag;
    table.draw(bag, 2);
    table.draw({ ...bag, left: left.map((all, index) => all - bag.left[index]) });
  },
  'more than was left'() {
    const bag = table.fill('ab');
    table.draw(bag, 2);
    table.draw({ ...bag, left: [1, 1] }, 1, HIDDEN);
  },
  'follows 0 items from its fill, but the log has 1'() {
    const bag = table.fill(DECK);
    table.draw({ ...bag });
    table.draw(bag);
  },
  'both open and hidden'() {
    const bag = table.fill(DECK);
    table.roll();
    table.draw(bag, 1, HIDDEN);
    table.draw(bag, 1, { secret: table.secret });
  },
  'serves both'() {
    table.roll(HIDDEN);
    table.draw(table.fill(DECK), 1, { secret: table.hiddenSecret });
  },
  'already been replaced'() {
    const [first, second] = [table.fill(DECK), table.fill(DECK)];
    table.draw(second);
    table.draw(first);
  },
  'lacks the fill'() {
    table.draw(table.fill(DECK));
    table.fills.pop();
  },
  "another bag's fill": () => table.draw(table.fill(DECK), 1, { sourceId: 'other' }),
  'but is not a draw': () => table.roll({ notation: '1d26', sourceId: table.fill(DECK).bagId }),
  faceName: () =>
    table.draw(table.fill(DECK), 1, { alter: ({ dice }) => (dice[0].faceName = 'A') }),
  'has value': () => table.draw(table.fill(DECK), 1, { alter: ({ dice }) => dice[0].value++ }),
  'draws 2, but has 1': () => table.draw(table.fill(DECK), 2, { alter: ({ dice }) => dice.pop() }),
  'draws item 27': () =>
    table.draw(table.fill(DECK), 1, { alter: ({ dice }) => (dice[0].face = 27) }),
  'not its draw': () => table.draw(table.fill(DECK), 1, { notation: '1d26' }),
  'not in the chain': () => table.draw(table.fill(DECK), 1, { isChained: false }),
});

describe.each([
  ['withheld', () => {}],
  ['published', () => table.revealAll()],
])('with the secrets %s', (_, reveal) => {
  test.each(CHEATS)('a forged draw fails with "%s"', (named, cheat) => {
    cheat();
    reveal();
    expect(verifyLog(table.log()).problems).toEqual([
      { sequence: table.rolls.length, message: expect.stringContaining(named) },
    ]);
  });
});

test('an item drawn twice in the open is caught though a draw between them is withheld', () => {
  const bag = table.fill('abcd');
  const [{ face }] = table.draw(bag).dice;
  const hidden = table.draw(bag, 1, HIDDEN);
  table.draw({ ...bag, left: bag.left.map((_, index) => Number(index === face - 1)) });
  expect(verifyLog(table.log({ withholding: [hidden] })).problems).toEqual([
    { sequence: 3, message: `it draws item ${face}, of which none was left` },
  ]);
});

test('a draw that could have been, but is not what the secret gives, is caught', () => {
  const bag = table.fill(DECK);
  table.draw({ ...bag, left: bag.left.map((_, index) => Number(index < 3)) }, 3);
  expect(verifyLog(table.log()).verdict).toBe('unproved');
  table.revealAll();
  expect(verifyLog(table.log()).problems[0].message).toContain('its secret gives');
});

test.each([
  ['does not match its hash', ({ fills }) => fills[0].items.reverse()],
  ['does not match its hash', ({ fills }) => (fills[0].refillsWhenEmpty = true)],
  ['does not match its hash', ({ fills }) => (fills[0].keptOut = [1])],
  ['twice', ({ fills }) => fills.push(table.fill('other', { number: 1 }))],
  ['too many kinds', ({ fills }) => fills.push(table.fill('x'.repeat(1001)))],
])('a changed list of fills fails with "%s"', (named, change) => {
  table.draw(table.fill(DECK));
  const log = table.log();
  change(log);
  expect(verifyLog(log).problems[0]).toEqual({
    sequence: null,
    message: expect.stringContaining(named),
  });
});
