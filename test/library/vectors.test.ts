// The vectors were computed in Python, from the method on their page.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { verifyLog } from '../../src/core';
import { commitmentOf, derivedRandom, digestOf } from '../../src/core/random/derivation';
import { rollSpec } from '../../src/core/roll-spec';
import { hashOfFill, logHashOf, sealOf } from '../../src/core/verification/chain';
import { run } from '../support/command';
import { blocksOf } from '../support/docs';
import { scratchDirectory, upTo } from '../support/scratch';

const [derivations, log, journal] = blocksOf('docs/formats.md', 'json').map((block) =>
  JSON.parse(block),
);

test.each(derivations)('the derivation gives the digest $digest and its faces', (vector) => {
  const [seatId, nonceKind, nonce, sourceId, notation, weights, heldText, note] = vector.fields;
  const secret = Buffer.from(upTo(31, 0)).toString('hex');
  const held = [...heldText.matchAll(/(\d+):(\d+)/g)].map(([, dieNumber, face]) => ({
    dieNumber: Number(dieNumber),
    face: Number(face),
    cascade: dieNumber - 1,
  }));
  const spec = { notation, probabilities: weights && weights.split(',').map(Number), held };
  const inputs = {
    ...spec,
    commitment: commitmentOf(secret),
    seatId,
    nonceKind,
    nonce,
    sourceId,
    note,
  };

  expect(Buffer.from(digestOf(inputs)).toString('hex')).toBe(vector.digest);
  const { dice } = rollSpec(spec, derivedRandom(secret, inputs));
  expect(dice.map(({ face }) => face)).toEqual(vector.faces);
});

test.each(log.rolls)('roll $sequence has its seal and its log hash', (roll) => {
  const previous = log.rolls[roll.sequence - 2]?.logHash ?? null;
  expect(sealOf({ ...roll, ...roll.proof })).toBe(roll.seal);
  const entry = { ...roll, seatId: roll.seat.id, rolledById: roll.rolledBy?.id ?? null };
  expect(logHashOf(previous, log.table.id, entry)).toBe(roll.logHash);
});

test.each(log.fills)('fill $number of $bagId has its hash', (fill) => {
  expect(hashOfFill(fill)).toBe(fill.hash);
});

test('the first six rolls are also a log of format 3', () => {
  const fills = [{ ...log.fills[0], keptOut: undefined }];
  const older = { ...log, version: 3, fills, rollCount: 6, rolls: log.rolls.slice(0, 6) };
  expect(verifyLog(older).verdict).toBe('verified');
});

test('the first three rolls are also a log of format 2', () => {
  const rolls = log.rolls
    .slice(0, 3)
    .map((roll) => ({ ...roll, rolledBy: undefined, draw: undefined }));
  const older = {
    ...log,
    version: 2,
    table: { id: 'table-1' },
    fills: undefined,
    rollCount: 3,
    rolls,
  };
  const seen = '9ed786b8e32d8801bb12bdedfb9d19a2b64e7dc434aeea3173a9b4ccf83226ae';
  expect(verifyLog(older, { expect: seen }).verdict).toBe('verified');
});

test('verify prints what the manual shows for that log and journal', async () => {
  const directory = scratchDirectory();
  writeFileSync(join(directory, 'log.json'), JSON.stringify(log));
  writeFileSync(join(directory, 'journal.json'), JSON.stringify(journal));
  const [session] = blocksOf('docs/verifiable-rolls.md', 'console');
  const [, command, stdout] = /graphql-dice (verify .*?)\n(.*)/s.exec(session);
  expect(await run(command.split(' '), {}, directory)).toEqual({ status: 0, stdout, stderr: '' });
});
