import { createHash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { verifyLog } from '../../src';
import * as op from '../generated/graphql';
import { run } from '../support/command';
import { scratchDirectory, times } from '../support/scratch';
import { serve } from '../support/server';

let api, host, honest;
const directory = scratchDirectory();
const file = join(directory, 'log.json');
const exportAs = (token) => run(['export', '--url', api.url, file], { DICE_TOKEN: token });

// Every die is large, so that no change can give the same faces by luck.
const [WEIGHTED, FIRST, HELD, EXPLODING, FAIR, LATER, AWAITING] = [1, 2, 3, 4, 5, 6, 126];

beforeAll(async () => {
  api = await serve();
  host = await api.startTable();
  const player = await host.invite();
  const die = await host.ok(op.CreateDieDocument, {
    sides: 10_000,
    probabilities: Array(10_000).fill(2e9),
  });
  const roller = await player.ok(op.CreateRollerDocument, { numberOfDice: 3, sides: 1e6 });

  await host.ok(op.RollDieDocument, { id: die.id, key: randomUUID() });
  await player.ok(op.RollRollerDocument, { id: roller.id });
  await player.ok(op.RollRollerDocument, { id: roller.id, hold: [2], key: randomUUID() });
  await player.ok(op.RollNotationDocument, {
    notation: '9d1000!>=500kh3[🔥]',
    note: 'attack',
    key: randomUUID(),
  });
  await player.ok(
    op.RollDieDocument,
    await player.ok(op.MakeDieDocument, await host.ok(op.CreateFactoryDocument, { sides: 1e6 })),
  );
  await host.ok(op.RevealSecretDocument);
  await times(120, () => player.ok(op.RollNotationDocument, { notation: '4d1000' }));
  await host.ok(op.RevealSecretDocument);
  await host.ok(op.RollNotationDocument, { notation: '1d1000000' });

  expect((await exportAs((await host.invite('SPECTATOR')).token)).stdout).toContain('126 rolls');
  honest = JSON.parse(readFileSync(file, 'utf8'));
});

test('an honest export verifies, and lists the commitments that players saw', async () => {
  const { commitment: live } = (await host.ok(op.ViewerDocument)).table;
  expect(verifyLog(honest)).toMatchObject({
    isValid: true,
    verified: 125,
    awaitingSecret: 1,
    commitments: [
      {
        commitment: host.seat.table.commitment,
        firstSequence: 1,
        lastSequence: FAIR,
        isRevealed: true,
      },
      { firstSequence: LATER, lastSequence: 125, isRevealed: true },
      { commitment: live, firstSequence: AWAITING, isRevealed: false },
    ],
  });
  const { status, stdout } = await run(['verify', file]);
  expect([status, stdout]).toEqual([2, expect.stringContaining('125 rolls verified, 1 awaiting')]);
  expect(stdout).toContain(live);
  expect(stdout).toContain('revealSecret');
});

function tampered(sequence, change) {
  const log = structuredClone(honest);
  change(log.rolls[sequence - 1], log);
  return log;
}
const shift = (roll, at) => {
  for (const field of ['face', 'value']) roll.dice[at][field]++;
  roll.total++;
};

test.each([
  ['face', FAIR, (roll) => shift(roll, 0), 'face'],
  ['total', EXPLODING, (roll) => roll.total++, 'total'],
  ['breakdown', FAIR, (roll) => (roll.breakdown += '0'), 'breakdown'],
  ['kept die', EXPLODING, (roll) => (roll.dice[0].isKept = !roll.dice[0].isKept), 'isKept'],
  ['number of dice', LATER, (roll) => roll.dice.pop(), 'dice'],
  ['weight', WEIGHTED, (roll) => roll.probabilities[0]++, 'secret gives'],
  ['weight, to an impossible one', WEIGHTED, (roll) => (roll.probabilities[0] = -1), 'negative'],
  ['roll, to have weights', LATER, (roll) => (roll.probabilities = [1, 2]), 'weights'],
  ['held die', HELD, (roll) => shift(roll, 1), 'previous roll'],
  ['die, to be held', FIRST, (roll) => (roll.dice[0].isHeld = true), 'previous roll'],
  ['held die, to be drawn', HELD, (roll) => (roll.dice[1].isHeld = false), 'secret gives'],
  ['notation', LATER, (roll) => (roll.notation += '+0'), 'secret gives'],
  ['spelling', LATER, (roll) => (roll.notation = '4D1000'), 'canonical'],
  ['note', EXPLODING, (roll) => (roll.note = 'practice'), 'secret gives'],
  ['note, from none to empty', LATER, (roll) => (roll.note = ''), 'secret gives'],
  ['seat', EXPLODING, (roll) => (roll.seat.id = host.seat.id), 'secret gives'],
  ['source', FAIR, (roll) => (roll.sourceId = randomUUID()), 'secret gives'],
  [
    'list of secrets, to lack one',
    FAIR,
    (roll, log) =>
      (log.secrets = log.secrets.filter(({ commitment }) => commitment !== roll.commitment)),
    'withholds',
  ],
  ['secret', null, (_, log) => (log.secrets[0].secret = '0'.repeat(64)), 'commitment'],
  ['face that awaits its secret', AWAITING, (roll) => shift(roll, 0), 'breakdown'],
  ['note that awaits its secret', AWAITING, (roll) => (roll.note = 'practice'), 'seal'],
  ['face name', WEIGHTED, (roll) => (roll.dice[0].faceName = 'crown'), 'seal'],
  ['time', LATER, (roll) => (roll.createdAt = new Date(0).toISOString()), 'logHash'],
  ['table', WEIGHTED, (_, log) => (log.table.id = randomUUID()), 'logHash'],
  [
    'nonce, to a used one',
    EXPLODING,
    (roll, log) => (roll.proof.nonce = log.rolls[HELD - 1].proof.nonce),
    'already used',
  ],
  ['sequence nonce', AWAITING, (roll) => (roll.proof.nonce = '7'), 'sequence'],
  [
    'commitment, to a retired one',
    AWAITING,
    (roll, log) => (roll.commitment = log.rolls[0].commitment),
    'replaced',
  ],
  ['log, to have a gap', EXPLODING, (_, log) => log.rolls.splice(EXPLODING - 1, 1), 'missing'],
  ['log, to end early', AWAITING, (_, log) => log.rolls.pop(), 'claims 126'],
  ['total, to text', FAIR, (roll) => (roll.total = String(roll.total)), 'malformed'],
])('a changed %s does not verify', (_, sequence, change, named) => {
  const { isValid, problems } = verifyLog(tampered(sequence, change));
  expect(isValid).toBe(false);
  expect(problems[0]).toEqual({ sequence, message: expect.stringContaining(named) });
});

test('reveals that race with rolls never expose the live secret', async () => {
  const racer = await api.startTable();
  // No secret that a reveal shows may serve the roll that follows it, or any later one.
  const reveal = `mutation {
    rollNotation(notation: "1d6") { sequence }
    revealSecret { rolls(last: 100) { nodes { sequence proof { commitment secret } } } }
    next: rollNotation(notation: "1d6") { sequence }
  }`;
  const [reveals] = await Promise.all([
    times(20, async () => (await racer.send(reveal)).data),
    times(8, async () => {
      for (let turn = 0; turn < 20; turn++) await racer.ok(op.RollNotationDocument);
    }),
  ]);

  const log = await racer.wholeLog();
  let revealedCount = 0;
  for (const { revealSecret, next } of reveals) {
    const usedLater = new Set(log.slice(next.sequence - 1).map(({ proof }) => proof.commitment));
    for (const { proof } of revealSecret.rolls.nodes.filter((roll) => roll.proof.secret)) {
      revealedCount++;
      expect(createHash('sha256').update(proof.secret, 'hex').digest('hex')).toBe(proof.commitment);
      expect(usedLater).not.toContain(proof.commitment);
    }
  }
  expect(revealedCount).toBeGreaterThan(0);
  const { commitment } = (await racer.ok(op.ViewerDocument)).table;
  for (const roll of log) {
    expect(roll.proof.secret === null).toBe(roll.proof.commitment === commitment);
  }
  expect(
    verifyLog({ format: 'graphql-dice-log', version: 1, rollCount: log.length, rolls: log }),
  ).toMatchObject({ problems: [], verified: log.filter(({ proof }) => proof.secret).length });
});
