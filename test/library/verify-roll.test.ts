import { readFileSync } from 'node:fs';
import { verifyRoll } from '../../src/core';
import { MadeUpTable, withheld } from '../support/made-up-table';
import { fixtureOf, RELEASES } from '../support/release';
import { refusalOf } from '../support/scripted';

let table;
beforeEach(() => (table = new MadeUpTable()));

test('a roll is verified with its secret, however that was pasted, and unproved without', () => {
  const roll = table.roll({ key: 'k', note: 'é', rolledById: 'host' });
  expect(verifyRoll(roll, ` ${table.secret.toUpperCase()}\n`)).toEqual({
    verdict: 'verified',
    reason: null,
    remarks: [{ kind: 'rolledBy', message: 'Made by host for ann', sequences: [1] }],
  });
  expect(verifyRoll(roll)).toMatchObject({
    verdict: 'unproved',
    reason: expect.stringContaining('not published'),
  });
});

test.each(RELEASES)('each roll that release %s exported verifies by itself', (release) => {
  const { rolls, secrets = [] } = JSON.parse(readFileSync(fixtureOf(release, 'log.json'), 'utf8'));
  for (const roll of rolls.filter(({ proof }) => proof)) {
    const secret = secrets.find(({ commitment }) => commitment === roll.commitment)?.secret;
    // A draw depends on those before it, so it takes the whole log.
    const verdict = (secret ?? roll.proof.secret) && !roll.draw ? 'verified' : 'unproved';
    expect(verifyRoll(roll, secret).verdict).toBe(verdict);
  }
});

test('a reroll and a roller that holds dice verify by themselves', () => {
  const held = [{ dieNumber: 2, face: 6, cascade: 1 }];
  for (const roll of [
    table.reroll(table.roll(), [2]),
    table.roll({ notation: '3d1000', sourceId: 'cup', held }),
  ]) {
    expect(verifyRoll(roll, table.secret).verdict).toBe('verified');
  }
});

test('a roll that depends on more than it shows is unproved, and never wrong', () => {
  const verdicts = new Set();
  for (let times = 0; times < 20; times++) {
    const reroll = table.reroll(table.roll({ notation: '1d2!+3d1000' }), [1]);
    verdicts.add(verifyRoll(reroll, table.secret).verdict);
  }
  expect(verdicts).toEqual(new Set(['verified', 'unproved']));
  expect(verifyRoll(table.draw(table.fill('ab')), table.secret).verdict).toBe('unproved');
});

test.each([
  ['not match its commitment', () => table.roll({ visibility: 'HIDDEN' })],
  ['not match its seal', () => ({ ...table.roll(), note: 'practice' })],
  ['its secret gives', () => ({ ...table.roll(), note: 'practice', seal: null })],
  ['its secret gives', () => ({ ...table.roll(), seat: { id: 'bob', name: 'Bob' } })],
  ['its total', () => table.roll({ alter: (result) => result.total++ })],
  ['cannot be rolled', () => ({ ...table.roll(), notation: 'dice', seal: null })],
  ['cannot be rolled', () => table.roll({ held: [{ dieNumber: 1, face: 6, cascade: 0 }] })],
])('a forged roll is wrong: %s', (named, forge) => {
  expect(verifyRoll(forge(), table.secret)).toMatchObject({
    verdict: 'wrong',
    reason: expect.stringContaining(named),
  });
});

test('a roll that fails for want of a field is told which to ask for', () => {
  const roll = table.roll({ rolledById: 'host' });
  delete roll.rolledBy;
  expect(verifyRoll(roll, table.secret).reason).toContain('ask for rolledBy too');
});

test.each([
  ['expected an object', () => verifyRoll(null)],
  ['notation: expected', () => verifyRoll(withheld(table.roll()))],
  ['no commitment', () => verifyRoll({ ...table.roll(), commitment: undefined })],
  ['64 hex digits', () => verifyRoll(table.roll(), 'abc')],
])('what is not a whole roll and a secret is refused with "%s"', (named, attempt) => {
  expect(refusalOf(attempt).message).toContain(named);
});
