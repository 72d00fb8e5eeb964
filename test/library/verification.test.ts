import { readFileSync } from 'node:fs';
import { verifyLog } from '../../src/core';
import { MadeUpTable } from '../support/made-up-table';
import { fixtureOf } from '../support/release';
import { refusalOf } from '../support/scripted';

const CUP = { notation: '3d1000', sourceId: 'cup' };
const DIE = { notation: '1d1000', sourceId: 'die' };
const holdingFirstOf = ({ dice: [{ face }] }) => ({
  ...CUP,
  held: [{ dieNumber: 1, face, cascade: 0 }],
});

let table;
beforeEach(() => (table = new MadeUpTable()));

describe('an honest log', () => {
  test('has each roll counted once, and those from before the chain counted again', () => {
    table.roll({ isChained: false });
    table.roll();
    const hidden = table.roll({ visibility: 'BLIND' });
    table.replace('secret');
    table.roll({ visibility: 'HIDDEN' });
    const { logHash } = table.roll();
    expect(verifyLog(table.log({ withholding: [hidden] }))).toMatchObject({
      problems: [],
      verified: 2,
      awaitingSecret: 2,
      hidden: 1,
      beforeChain: 1,
      logHash,
      pinnedThrough: null,
      commitments: [
        { firstSequence: 1, lastSequence: 2, isRevealed: true, isForHiddenRolls: false },
        { firstSequence: 3, lastSequence: 4, isRevealed: false, isForHiddenRolls: true },
        { firstSequence: 5, lastSequence: 5, isRevealed: false, isForHiddenRolls: false },
      ],
    });
  });

  test('has dice that were held from a hidden roll wait for it', () => {
    const [thrown, rolled] = [CUP, {}].map((each) => table.roll({ ...each, visibility: 'HIDDEN' }));
    table.roll(holdingFirstOf(thrown));
    table.reroll(rolled, [1]);
    table.replace('secret');
    expect(verifyLog(table.log({ withholding: [thrown, rolled] }))).toMatchObject({
      problems: [],
      verified: 0,
      awaitingSecret: 2,
    });
    expect(verifyLog(table.log())).toMatchObject({ problems: [], verified: 2 });
  });

  test("may repeat a key in a group, at another seat, and on a host's reroll", () => {
    for (const sourceId of ['a', 'b', 'c'])
      table.roll({ ...DIE, sourceId, groupId: 'g', key: 'k' });
    table.reroll(table.roll({ seatId: 'bob', key: 'k' }), [1], { seatId: 'bob', key: 'k' });
    table.replace('secret');
    expect(verifyLog(table.log())).toMatchObject({ problems: [], verified: 5 });
  });

  test("gives a player who copies the key of a host's roll for them other dice", () => {
    const [dealt, copied] = ['host', null].map((rolledById) =>
      table.roll({ rolledById, key: 'k' }),
    );
    expect(copied.dice).not.toEqual(dealt.dice);
    table.replace('secret');
    expect(verifyLog(table.log()).verdict).toBe('verified');
  });

  test('may reroll chains that then change their length', () => {
    let roll = table.roll({ notation: '6d3ro1!+2d2!!' });
    const lengths = new Set();
    for (let turn = 0; turn < 30; turn++) {
      const starts = roll.dice.flatMap((_, at, { [at - 1]: before }) =>
        before?.isRerolled || before?.isExploded ? [] : [at + 1],
      );
      roll = table.reroll(roll, [starts[turn % 8], starts[(3 * turn + 1) % 8]]);
      lengths.add(roll.dice.length);
    }
    table.replace('secret');
    expect(lengths.size).toBeGreaterThan(3);
    expect(verifyLog(table.log())).toMatchObject({ problems: [], verified: 31 });
  });
});

describe('a log whose hashes are all right', () => {
  const grouped = (sourceId, groupId) => table.roll({ ...DIE, sourceId, groupId, key: 'k' });
  const otherFaces = (roll) => ({ ...roll, dice: roll.dice.map((die) => ({ ...die, face: 1 })) });

  // Each makes the wrong roll last, and returns the rolls to withhold, if any.
  test.each(
    Object.entries({
      'its secret gives': () => table.roll({ alter: ({ dice }) => dice[0].face++ }),
      'made open, but the log withholds': () => [table.roll()],
      'published, but the log withholds': () => [table.roll({ visibility: 'HIDDEN' })],
      'not in the chain, though': () => (table.roll(), table.roll({ isChained: false })),
      'hidden, grouped or a reroll': () => table.roll({ visibility: 'BLIND', isChained: false }),
      'both open and hidden': () => (
        table.roll(),
        table.roll({ visibility: 'HIDDEN', secret: table.secret })
      ),
      'already been replaced': () => {
        const { hiddenSecret: secret } = table;
        table.roll({ visibility: 'HIDDEN' });
        table.replace('hiddenSecret');
        table.roll({ visibility: 'HIDDEN' });
        return table.roll({ visibility: 'HIDDEN', secret });
      },
      'used its nonce': () => (grouped('a', 'g'), grouped('b', 'other group')),
      'already used': () => (grouped('a', 'g'), grouped('b', 'g'), grouped('b', 'g')),
      'had already used': () => (grouped('a', 'g'), grouped('b', null)),
      'seat had already': () => (
        table.roll({ seatId: 'host', key: 'k' }),
        table.roll({ rolledById: 'host', key: 'k' })
      ),
      'its own seat': () => table.roll({ rolledById: 'ann' }),
      'wrong version': () => (table.roll({ rolledById: 'host' }).proof.version = 1),
      'does not describe its dice': () => table.roll({ notation: '2d6+5', sourceId: 'cup' }),
      'a side for each': () => table.roll({ notation: '1d2', probabilities: [0, 1] }),
      'previous roll': () => table.roll(holdingFirstOf(otherFaces(table.roll(CUP)))),
      'already rerolled': () => {
        const roll = table.roll();
        table.reroll(roll, [1]);
        return table.reroll(roll, [2]);
      },
      'held dice do not match roll 1': () => table.reroll(otherFaces(table.roll()), [1]),
      'or notation is not that of': () =>
        table.reroll({ ...table.roll(), notation: '4d1000+9' }, [1]),
      'its seat or': () => table.reroll(table.roll(), [1], { seatId: 'bob' }),
      'not an earlier roll of notation': () => table.reroll(table.roll(CUP), [1]),
      'rerolls roll 1, which is not': () => table.roll({ rerollOf: 1 }),
      'also names a die or roller': () => table.reroll(table.roll(), [1], { sourceId: 'cup' }),
      'decided a count': () =>
        table.roll({ notation: table.roll({ notation: '(1d2)d6' }).notation, rerollOf: 1 }),
    }),
  )('still fails with "%s"', (named, cheat) => {
    const made = cheat();
    table.revealAll();
    const { problems } = verifyLog(table.log({ withholding: Array.isArray(made) ? made : [] }));
    expect(problems).toEqual([
      { sequence: table.rolls.length, message: expect.stringContaining(named) },
    ]);
  });
});

test('a hidden roll that is shown is checked against its seal before its secret is out', () => {
  table.roll({ visibility: 'HIDDEN' }).note = 'practice';
  expect(verifyLog(table.log()).problems).toEqual([
    { sequence: 1, message: 'its content does not match its seal' },
  ]);
});

test.each([
  ['1970-01-01T00:00:00.001+00:00', true],
  ['1970-01-01 05:30:00.0010000+0530', true],
  ['1970-01-01T00:00:00.001+01:00', false],
  ['1970-01-01T00:00:00.0011Z', false],
  ['1970-01-01T00:00:00.001', false],
  ['1970-13-01T00:00:00.001Z', false],
])('with its time respelled as %s, that a roll verifies is %s', (createdAt, isValid) => {
  table.roll().createdAt = createdAt;
  expect(verifyLog(table.log()).isValid).toBe(isValid);
});

test.each([null, { id: 'bob', name: 'bob' }])(
  'the chain catches a rolledBy changed to %j',
  (seat) => {
    const log = table.log({
      withholding: [table.roll({ rolledById: 'host', visibility: 'HIDDEN' })],
    });
    log.rolls[0].rolledBy = seat;
    expect(verifyLog(log).problems[0].message).toContain('logHash');
  },
);

test('a withheld roll may not show part of its content', () => {
  const log = table.log({ withholding: [table.roll({ visibility: 'HIDDEN' })] });
  log.rolls[0].total = 20;
  expect(verifyLog(log).problems[0].message).toContain('malformed');
});

describe('an expected hash', () => {
  let hashes;
  beforeEach(() => (hashes = ['a', 'b', 'c'].map((key) => table.roll({ key }).logHash)));

  test('pins the log up to its roll, however it was pasted', () => {
    const pasted = ` ${hashes[1].toUpperCase().replace(/.{8}/g, '$& ')}\r\n`;
    for (const given of [hashes[1], pasted, [hashes[1], hashes[0], pasted]]) {
      expect(verifyLog(table.log(), { expect: given })).toMatchObject({
        problems: [],
        pinnedThrough: 2,
      });
    }
  });

  test.each([
    ['drops a roll', ['a', 'c']],
    ['swaps two', ['b', 'a', 'c']],
    ['cuts off the end', ['a', 'b']],
  ])('catches a server that %s and writes the chain again', (_, keys) => {
    const forged = new MadeUpTable();
    for (const key of keys) forged.roll({ key });
    expect(verifyLog(forged.log()).isValid).toBe(true);
    expect(verifyLog(forged.log(), { expect: hashes[2] })).toMatchObject({
      isValid: false,
      problems: [{ sequence: null, message: expect.stringContaining(hashes[2]) }],
    });
  });

  test('catches a log that passes for one from before the chain', () => {
    const log = table.log();
    for (const roll of log.rolls) roll.seal = roll.logHash = null;
    expect(verifyLog(log, { expect: hashes[0] }).problems[0].message).toContain(
      'none of its rolls',
    );
  });

  test('is refused when it is no hash, or is passed where it would be ignored', () => {
    const [hash] = hashes;
    const mistakes = [
      { expect: hash.slice(1) },
      { expect: `seal=${hash}` },
      { expect: null },
      { expect: [''] },
      { expected: hash },
      hash,
      [hash],
    ];
    for (const options of mistakes) {
      expect(refusalOf(() => verifyLog(table.log(), options)).message).toContain('expect');
    }
  });
});

describe('format 1', () => {
  const read = () => JSON.parse(readFileSync(fixtureOf('0.1.0', 'log.json'), 'utf8'));

  test('verifies, with a secret that was published after its first rolls were exported', () => {
    const log = read();
    const honest = verifyLog(log);
    expect(honest).toMatchObject({ problems: [], beforeChain: 6, logHash: null });
    log.rolls[0].proof.secret = null;
    expect(verifyLog(log)).toEqual(honest);
  });

  test.each([
    [
      'hiding its secret on a changed roll',
      'total',
      ([roll]) => (roll.total++, (roll.proof.secret = null)),
    ],
    ['a wrong secret', 'commitment', ([roll]) => (roll.proof.secret = '0'.repeat(64))],
    ['weights of 0', 'are 0', ([roll]) => roll.probabilities.fill(0)],
    ['half of a surrogate pair', 'note: expected well-formed', ([roll]) => (roll.note = '\ud800')],
    ['a die that is not one', 'dice.0: expected an object', ([roll]) => (roll.dice[0] = null)],
  ])('fails on %s', (_, named, change) => {
    const log = read();
    change(log.rolls);
    expect(verifyLog(log).problems[0]).toEqual({
      sequence: 1,
      message: expect.stringContaining(named),
    });
  });
});

test.each([
  undefined,
  null,
  '{}',
  [],
  { format: 'graphql-dice-log', version: 2, rollCount: 0, rolls: [] },
])('%j is not a log', (json) =>
  expect(refusalOf(() => verifyLog(json)).message).toContain("not a table's log"),
);
