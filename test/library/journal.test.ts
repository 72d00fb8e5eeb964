// A cheating server for each finding, and journals as other programs would write them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSchema } from 'graphql';
import { Journal, verifyLog } from '../../src/core';
import { commitmentOf } from '../../src/core/random/derivation';
import { allHeld } from '../../src/core/notation';
import { ROOT } from '../support/command';
import { MadeUpTable } from '../support/made-up-table';

const CHOSEN = 'c'.repeat(64);
const DIE = { notation: '1d3', sourceId: 'die' };
const CUP = { notation: '4d6', sourceId: 'cup' };

let table, events;
const saw = (sighting) => events.push({ saw: { rollCount: table.rolls.length, ...sighting } });
const look = () => saw({ logHash: table.rolls.at(-1)?.logHash ?? null, ...table.commitments });
const sent = (mutation, given, expects) =>
  events.push({ sent: { mutation, arguments: { idempotencyKey: 'key', ...given }, expects } });
const sentNotation = (given) => sent('rollNotation', { notation: '4d1000', ...given });
const journalOf = (others) => ({
  format: 'graphql-dice-journal',
  version: 1,
  seatId: 'ann',
  events,
  ...others,
});

function verified(options) {
  table.revealAll();
  return verifyLog(table.log(options), { journal: journalOf() });
}
const PROVED = { verdict: 'verified', isTimingChecked: true, doubts: [], problems: [] };
const wrong = (sequence, words) => ({
  verdict: 'wrong',
  problems: [{ sequence, message: expect.stringContaining(words) }],
});
const unproved = (kind, ...sequences) => ({
  verdict: 'unproved',
  problems: [],
  doubts: [{ kind, sequences }],
});

beforeEach(() => {
  [table, events] = [new MadeUpTable(), []];
  look();
});

describe('the log is wrong when', () => {
  test('a roll that was seen has been made again', () => {
    table.roll({ seatId: 'bob' });
    look();
    table.rolls.pop();
    table.roll({ seatId: 'bob', key: 'luckier' });
    expect(verified()).toMatchObject(wrong(1, 'not the one that you saw'));
  });

  test("a hash that was seen is another roll's", () => {
    const [first] = [table.roll({ seatId: 'bob' }), table.roll({ seatId: 'bob' })];
    saw({ logHash: first.logHash });
    expect(verified()).toMatchObject(wrong(2, 'not the one that you saw'));
  });

  test('a hash was shown with a count of 0', () => {
    saw({ rollCount: 0, logHash: table.roll({ seatId: 'bob' }).logHash });
    expect(verified()).toMatchObject(wrong(null, 'had no rolls'));
  });

  test.each([look, saw])('it is shorter than was seen (%#)', (see) => {
    for (let count = 0; count < 3; count++) table.roll({ seatId: 'bob' });
    see();
    table.rolls.length = 1;
    expect(verified()).toMatchObject(wrong(2, 'though you saw roll 3'));
  });

  test.each([
    ['notation', { notation: '3d1000' }],
    ['note', { note: 'a lucky one' }],
    ['note', { note: '' }],
    ['visibility', { visibility: 'HIDDEN' }],
    ['seat', { seatId: 'bob', rolledById: 'ann' }],
    ['source', { sourceId: 'cup' }],
  ])('an own roll has another %s than was sent', (term, change) => {
    sentNotation();
    table.roll({ key: 'key', ...change });
    expect(verified()).toMatchObject(wrong(1, `not the ${term}`));
  });

  test('a draw has another count', () => {
    const bag = table.fill('abcd');
    sent('drawFromBag', { id: 'bag', count: 3 }, { fill: bag.hash });
    table.draw(bag, 2, { key: 'key' });
    expect(verified()).toMatchObject(wrong(1, 'not the count'));
  });

  test('a roller holds other dice', () => {
    const first = table.roll({ ...CUP, seatId: 'bob' });
    sent('rollDiceRoller', { id: 'cup', holdDieNumbers: [2] });
    table.roll({ ...CUP, key: 'key', held: allHeld(first).slice(0, 1) });
    expect(verified()).toMatchObject(wrong(2, 'not the holds'));
  });

  test.each([
    ['holds', [2], {}],
    ['visibility', [1], { visibility: 'HIDDEN' }],
  ])('a reroll has other %s', (term, dieNumbers, change) => {
    const first = table.roll({ rolledById: 'host' });
    sent('reroll', { sequence: 1, dieNumbers: [1] });
    table.reroll(first, dieNumbers, { key: 'key', ...change });
    expect(verified()).toMatchObject(wrong(2, `not the ${term}`));
  });

  test.each([
    ['does not have the dice', 'group'],
    ['not the count', null],
  ])('a die is left out of a group, so that it %s', (words, groupId) => {
    sent('rollDice', { ids: ['die', 'other'] });
    table.roll({ ...DIE, key: 'key', groupId });
    expect(verified()).toMatchObject(wrong(1, words));
  });

  test('a group takes the luckier of each die from two requests', () => {
    for (const idempotencyKey of ['a', 'b'])
      sent('rollDice', { ids: ['die', 'x'], idempotencyKey });
    table.roll({ ...DIE, key: 'a', groupId: 'group' });
    table.roll({ ...DIE, key: 'b', groupId: 'group', sourceId: 'x' });
    expect(verified()).toMatchObject(wrong(1, 'does not have the dice'));
  });

  test.each([
    ['source', () => sentNotation()],
    ['note', () => sent('reroll', { sequence: 1, dieNumbers: [1], note: 'mine' })],
  ])('a reroll of a withheld roll has another %s', (term, send) => {
    const first = table.roll({ visibility: 'HIDDEN', rolledById: 'host' });
    send();
    table.reroll(first, [1], { key: 'key' });
    const log = table.log({ withholding: [first] });
    expect(verifyLog(log, { journal: journalOf() })).toMatchObject(wrong(2, `not the ${term}`));
  });

  test('a request that had to be refused has a roll', () => {
    sentNotation({ notation: '4d' });
    table.roll({ key: 'key' });
    expect(verified()).toMatchObject({ ...wrong(1, 'not the notation'), remarks: [] });
  });

  test('the table rolls on under a secret that was seen published', () => {
    table.roll({ seatId: 'bob' });
    saw({ published: [table.commitments.commitment] });
    // This one may have been made before the secret was read.
    table.roll({ seatId: 'bob' });
    sentNotation({ hidden: true });
    table.roll({ key: 'key', visibility: 'HIDDEN' });
    table.roll({ seatId: 'bob' });
    expect(verified()).toMatchObject(wrong(4, 'saw its secret published'));
  });

  test('an own roll comes from a secret that was seen published', () => {
    saw({ published: [table.commitments.commitment] });
    sentNotation();
    table.roll({ key: 'key' });
    expect(verified()).toMatchObject(wrong(1, 'saw its secret published'));
  });

  test.each([
    ['OPEN', 'hiddenSecret', 'for hidden rolls'],
    ['HIDDEN', 'secret', 'for open rolls'],
  ])('a roll that is %s comes from the %s', (visibility, name, words) => {
    table.roll({ seatId: 'bob', visibility, secret: table[name] });
    expect(verified()).toMatchObject(wrong(1, words));
  });
});

describe('a roll is unproved when', () => {
  test('its secret was chosen after its key was seen', () => {
    sentNotation();
    table.secret = CHOSEN;
    look();
    // A retry counts from the first sending.
    sentNotation({ notation: '4D1000', note: null });
    table.roll({ key: 'key' });
    expect(verified()).toMatchObject({
      ...unproved('otherCommitment', 1),
      verified: 0,
      underOtherCommitment: 1,
    });
  });

  test('the server showed two commitments, and used the first', () => {
    saw({ commitment: commitmentOf(CHOSEN) });
    sentNotation();
    table.roll({ key: 'key' });
    expect(verified()).toMatchObject(unproved('otherCommitment', 1));
  });

  test.each([
    ['noKey', undefined],
    ['unsentKey', 'luckier'],
  ])('the server gave it %s, which also leaves a request without its roll', (kind, key) => {
    sentNotation();
    table.roll({ key });
    expect(verified()).toMatchObject({
      ...unproved(kind, 1),
      remarks: [{ kind: 'noRoll', message: expect.stringMatching(/the key key$/), sequences: [] }],
    });
  });

  test.each([
    [[1, 1, 9], { probabilities: [1, 1, 1] }],
    [[1, 1, 9], undefined],
    [null, { probabilities: [1, 1, 9] }],
  ])('it has the weights %j, and %j was expected', (probabilities, expects) => {
    sent('rollDie', { id: 'die' }, expects);
    table.roll({ ...DIE, key: 'key', probabilities });
    expect(verified()).toMatchObject(unproved('unexpectedChances', 1));
  });

  test.each([true, false])('it has a fill that was not expected (%#)', (isAnyExpected) => {
    const { hash } = table.fill('ab');
    sent('drawFromBag', { id: 'bag' }, isAnyExpected ? { fill: hash } : null);
    table.draw(table.fill('ab'), 1, { key: 'key' });
    expect(verified()).toMatchObject(unproved('unexpectedChances', 1));
  });

  test("it has the journal's key, and the journal's seatId can be no seat's", () => {
    table.roll({ seatId: 'bob' });
    sentNotation();
    table.roll({ key: 'key', notation: '1d4' });
    table.revealAll();
    const verifiedAs = (seatId) => verifyLog(table.log(), { journal: journalOf({ seatId }) });
    expect(verifiedAs('Ann')).toMatchObject({ ...unproved('otherSeat', 2), verified: 1 });
    // A real seat's request may have been lost, and its key used by another.
    const copied = verifiedAs('d4cf6691-d173-4984-9c2a-4d9a064c3a2a');
    expect(copied).toMatchObject({ ...PROVED, remarks: [{ kind: 'noRoll' }] });
  });

  test("it is another seat's, and its commitment was seen only afterwards", () => {
    table.replace('secret');
    table.roll({ seatId: 'bob' });
    table.roll({ seatId: 'bob' });
    saw();
    // The count in a sighting cannot make it earlier than it was.
    saw({ rollCount: 0, ...table.commitments });
    table.roll({ seatId: 'bob' });
    expect(verified()).toMatchObject({ ...unproved('unseenCommitment', 1, 2), verified: 1 });
  });
});

describe('every roll is proved', () => {
  test.each([
    [{ notation: ' 4 D1000', note: null, hidden: null, forSeatId: null, dialect: null }, {}],
    [{ hidden: false, forSeatId: 'ann', attributes: null }, {}],
    [{ notation: '(@n)d1000', attributes: { name: 'n', value: 4 } }, {}],
    [{ notation: '1d20+@a', attributes: [{ name: 'a', value: 4 }] }, { notation: '1d20+4' }],
    [{ notation: '/r 2d20k1', dialect: 'ROLL20' }, { notation: '2d20kh1' }],
    [
      { hidden: true, note: 'é' },
      { visibility: 'HIDDEN', note: 'é' },
    ],
    [{ forSeatId: 'bob' }, { seatId: 'bob', rolledById: 'ann' }],
  ])('with the arguments %j', (given, roll) => {
    sentNotation(given);
    table.roll({ key: 'key', ...roll });
    expect(verified()).toMatchObject(PROVED);
  });

  test('with holds in any order, one value for a list, and the weights of each die', () => {
    const first = table.roll({ ...CUP, seatId: 'bob' });
    sent('rollDiceRoller', { id: 'cup', holdDieNumbers: [2, 1, 2], idempotencyKey: 'a' });
    table.roll({ ...CUP, key: 'a', held: allHeld(first).slice(0, 2) });
    sent('reroll', { sequence: 3, dieNumbers: 2, idempotencyKey: 'b' });
    table.reroll(table.roll({ seatId: 'bob' }), [2], {
      key: 'b',
      seatId: 'bob',
      rolledById: 'ann',
    });
    sent('rollDice', { ids: ['fair', 'die'] }, { probabilities: [null, [1, 2, 3]] });
    table.roll({ ...DIE, key: 'key', groupId: 'group', sourceId: 'fair' });
    table.roll({ ...DIE, key: 'key', groupId: 'group', probabilities: [1, 2, 3] });
    expect(verified()).toMatchObject(PROVED);
  });

  test('when an open draw from a covered bag comes from the hidden secret', () => {
    const bag = table.fill('abc');
    table.draw(bag, 1, { seatId: 'bob', visibility: 'HIDDEN' });
    sent('drawFromBag', { id: 'bag', count: null }, { fill: bag.hash });
    table.draw(bag, 1, { key: 'key' });
    expect(verified()).toMatchObject({ ...PROVED, remarks: [] });
  });

  test('when a key was refused once, another seat copies it, and a commitment goes unused', () => {
    sentNotation({ notation: 7, note: ['\ud800'] });
    table.replace('secret', { isPublished: false });
    look();
    sentNotation();
    table.roll({ key: 'key', seatId: 'bob', note: 'mine' });
    table.roll({ key: 'key', rolledById: 'host', notation: '1d4' });
    table.roll({ key: 'key' });
    expect(verified()).toMatchObject({
      ...PROVED,
      remarks: [{ kind: 'rolledBy' }, { kind: 'noRoll' }],
    });
  });
});

test('a request whose roll is withheld, or has no key, is not said to have none', () => {
  sent('rollBlind', { notation: '4d1000' });
  const blind = table.roll({ key: 'key', visibility: 'BLIND' });
  sentNotation({ idempotencyKey: null });
  table.roll();
  const log = table.log({ withholding: [blind] });
  expect(verifyLog(log, { journal: journalOf() })).toMatchObject({ hidden: 1, remarks: [] });
});

test("a journal that shares only a published secret with the log is that table's", () => {
  table.replace('secret');
  events = [];
  saw({ commitment: table.commitments.commitment, published: [commitmentOf(table.published[0])] });
  table.replace('secret', { isPublished: false });
  table.roll({ seatId: 'bob' });
  expect(verified()).toMatchObject(unproved('unseenCommitment', 1));
});

test.each([1, 2])("another seat's export, withholding %i, has a reroll's request", (count) => {
  sentNotation({ hidden: true, idempotencyKey: 'first' });
  sent('reroll', { sequence: 1, dieNumbers: [2] });
  const first = table.roll({ key: 'first', visibility: 'HIDDEN' });
  table.reroll(first, [2], { key: 'key', visibility: 'HIDDEN' });
  const log = table.log({ withholding: table.rolls.slice(0, count) });
  const nothingFound = { problems: [], doubts: [], remarks: [] };
  expect(verifyLog(log, { journal: journalOf() })).toMatchObject(nothingFound);
});

test.each([null, 0, 'text', [null], [[]], {}, [{ toString: 0 }, { valueOf: 0 }]].map((v) => [v]))(
  'a request that was refused for having %j as its arguments does no harm',
  (value) => {
    const names = 'dialect attributes id ids count holdDieNumbers sequence dieNumbers note';
    const given = Object.fromEntries(names.split(' ').map((name) => [name, value]));
    for (const mutation of ['rollDice', 'rollDiceRoller', 'reroll']) sent(mutation, given);
    for (const name of ['notation', 'dialect', 'attributes']) sentNotation({ [name]: value });
    sentNotation();
    table.roll({ key: 'key' });
    expect(verified()).toMatchObject(PROVED);
  },
);

test('without a journal or a commitment, the result says that timing was not checked', () => {
  const { commitment } = table.commitments;
  const { logHash } = table.roll();
  table.revealAll();
  const isChecked = (expected) => verifyLog(table.log(), { expect: expected }).isTimingChecked;
  const given = [undefined, logHash, commitment, `commitment=${commitment}`];
  expect(given.map(isChecked)).toEqual([false, false, true, true]);
});

test.each([
  ['expected an object', () => 'text'],
  ['format: expected graphql-dice-journal', () => table.log()],
  ['newer', () => journalOf({ version: 2 })],
  ['seatId', () => journalOf({ seatId: undefined })],
  ['events.0: expected either', () => journalOf({ events: [{ seen: {} }] })],
  ['events.0.saw.rollCount', () => journalOf({ events: [{ saw: {} }] })],
  ['events.1.saw.logHash', () => (saw({ logHash: 'abc' }), journalOf())],
  ['events.1.sent.mutation', () => (sent('createDie'), journalOf())],
  ['another table: other', () => journalOf({ tableId: 'other' })],
  ['another table', () => journalOf({ events: [{ saw: { rollCount: 0, commitment: CHOSEN } }] })],
])('a journal is refused with "%s"', (words, make) => {
  table.roll({ seatId: 'bob' });
  expect(() => verifyLog(table.log(), { journal: make() })).toThrow(words);
});

describe('Journal', () => {
  let journal;
  const tableNow = () => ({
    id: 'table',
    ...table.commitments,
    logHash: table.rolls.at(-1)?.logHash ?? null,
    rolls: { totalCount: table.rolls.length },
    publishedSecrets: table.log().secrets,
  });
  const verdictOf = () => (table.revealAll(), verifyLog(table.log(), { journal }));
  beforeEach(() => {
    journal = new Journal('ann');
    journal.sawTable(tableNow());
  });

  test('gives a request a key, keeps it as it was sent, and goes to and from JSON', () => {
    const given = { ids: ['die'] };
    const { idempotencyKey } = journal.sending('rollDice', given, { id: 'x', probabilities: null });
    given.ids.pop();
    expect(journal.sending('rollDice', given).idempotencyKey).not.toBe(idempotencyKey);
    journal.sawRoll(table.roll({ ...DIE, key: idempotencyKey, groupId: 'group' }));

    const text = JSON.stringify(journal);
    journal = Journal.from(JSON.parse(text));
    expect(JSON.stringify(journal)).toBe(text);
    expect(verdictOf()).toMatchObject({ ...PROVED, pinnedThrough: 1 });
  });

  test('keeps one hash for a run of rolls that it sees follow from each other', () => {
    for (let count = 0; count < 50; count++) {
      const roll = table.roll({ seatId: 'bob' });
      for (const seen of [roll, roll, table.rolls[0]]) journal.sawRoll(seen);
      journal.sawTable(tableNow());
    }
    const { logHash } = table.rolls[49];
    expect(journal.toJSON().events.slice(1)).toEqual([{ saw: { rollCount: 50, logHash } }]);
  });

  test.each([
    ['whole', (roll) => roll],
    ['in part', ({ sequence, logHash }) => ({ sequence, logHash })],
  ])('keeps a hash that the next roll, seen %s, does not follow from', (_, shown) => {
    journal.sawRoll(shown(table.roll({ seatId: 'bob' })));
    table.rolls.pop();
    table.roll({ seatId: 'bob', key: 'luckier' });
    journal.sawRoll(shown(table.roll({ seatId: 'bob' })));
    expect(verdictOf()).toMatchObject(wrong(1, 'not the one that you saw'));
  });

  test('is not misled by a slow answer, and notes what was published', () => {
    const [slow, { secret }] = [tableNow(), table];
    table.replace('secret');
    journal.sawTable(tableNow());
    journal.sawTable(slow);
    const key = journal.sending('rollNotation', { notation: '4d1000' }).idempotencyKey;
    table.roll({ key });
    expect(verdictOf()).toMatchObject(PROVED);
    table.rolls.pop();
    table.roll({ key, secret });
    expect(verdictOf()).toMatchObject(wrong(1, 'saw its secret published'));
  });

  test('takes the newer commitment again after a slow answer that came as news', () => {
    table.replace('secret');
    const slow = tableNow();
    table.replace('secret');
    for (const seen of [tableNow(), slow, tableNow()]) journal.sawTable(seen);
    table.roll({ key: journal.sending('rollNotation', { notation: '4d1000' }).idempotencyKey });
    expect(verdictOf()).toMatchObject(PROVED);
  });

  test('takes every argument of each mutation that rolls, and the null of a refusal', () => {
    const schema = buildSchema(readFileSync(join(ROOT, 'schema.graphql'), 'utf8'));
    const mutations = Object.values(schema.getMutationType().getFields()).filter(({ name }) =>
      /^(roll|reroll|draw)/.test(name),
    );
    for (const { name, args } of mutations) {
      journal.sending(name, Object.fromEntries(args.map((each) => [each.name, null])));
      journal.sawRoll(null);
    }
    expect(journal.toJSON().events).toHaveLength(1 + 7);
  });

  test('refuses at once what would spoil it', () => {
    expect(() => new Journal()).toThrow("seat's id");
    expect(() => new Journal('seat_abc')).toThrow('not its token');
    expect(() => journal.sending('rollDiceRoller', { hold: [1] })).toThrow(
      'no argument hold: it takes id, holdDieNumbers',
    );
    expect(() => journal.sawTable(table.roll())).toThrow('totalCount');
    expect(() => journal.sawTable({ ...tableNow(), id: 'other' })).toThrow('another table');
    expect(() => journal.sawRoll({ sequence: 1 })).toThrow('logHash');
    expect(() => journal.sending('roll', {})).toThrow('rollNotation or');
    expect(() => verifyLog(table.log(), journal)).toThrow('{ journal, expect }');
  });
});
