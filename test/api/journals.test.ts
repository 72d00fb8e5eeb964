import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Journal } from '../../src';
import * as op from '../generated/graphql';
import { run, spawnServer } from '../support/command';
import { JournalledGame } from '../support/journalled-game';
import { scratchDatabase, scratchDirectory, times } from '../support/scratch';
import { serve } from '../support/server';
import { logOf, senderOf } from '../support/table-log';

let api;
beforeAll(async () => (api = await serve()));

test('a game whose players look after each reveal is proved to every one of them', async () => {
  const game = new JournalledGame('calm', [api.url]);
  await game.start(api);
  for (let round = 0; round < 2; round++) {
    for (const move of Object.keys(game.moves)) await game.play(move);
    await game.reveal(round ? op.RevealAllDocument : op.RevealSecretDocument);
    await game.allLook();
  }
  expect(game.made.size).toBe(7);
  for (const device of game.devices) {
    const proved = { problems: [], doubts: [], verdict: 'verified' };
    expect(await device.verify()).toMatchObject([proved, proved]);
  }
});

test('no honest game is wrong, with races on two instances, latecomers and a crash', async () => {
  const DICE_DATABASE = await scratchDatabase();
  const start = () => times(2, () => spawnServer({ DICE_DATABASE }));
  let instances = await start();
  const urls = instances.map(({ url }) => url);
  const games = ['one', 'two'].map((seed) => new JournalledGame(seed, urls));

  async function playAndVerify(game) {
    for (const move of Object.keys(game.moves)) {
      const recordLate = await game.pick(game.devices).ask();
      const others = [game.reveal, game.allLook, game.pick(game.devices).look];
      await Promise.all([game.play(move), game.pick(others)(), game.pick(others)()]);
      recordLate();
    }
    for (const device of game.devices) {
      expect(await device.verify()).toMatchObject([{ problems: [] }, { problems: [] }]);
    }
  }

  await times(games.length, async (at) => {
    await games[at].start(instances[0]);
    await playAndVerify(games[at]);
    await games[at].join(games[at].devices[1].caller);
    await games[at].join(await games[at].host.invite());
    // These commitments are shown, and after the crash are never used.
    await games[at].reveal(op.RevealAllDocument);
    await games[at].allLook();
  });
  await Promise.all(instances.map(({ kill }) => kill()));
  instances = await start();
  urls.splice(0, 2, ...instances.map(({ url }) => url));

  const kinds = await times(games.length, async (at) => {
    await playAndVerify(games[at]);
    await games[at].reveal(op.RevealAllDocument);
    const results = await Promise.all(games[at].devices.map((device) => device.verify()));
    for (const result of results.flat()) {
      expect(result).toMatchObject({ problems: [], awaitingSecret: 0, hidden: 0 });
    }
    return results.flat().flatMap(({ doubts }) => doubts.map(({ kind }) => kind));
  });
  expect(kinds.flat()).toEqual(expect.arrayContaining(['unseenCommitment', 'unsentKey']));
});

test("a journal's own verify is not upset by a roll that is seen while it reads the log", async () => {
  const host = await api.startTable();
  const journal = new Journal(host.seat.id);
  const result = await journal.verify(async (request) => {
    const answer = await senderOf(host)(request);
    journal.sawRoll(
      await host.ok('mutation { rollNotation(notation: "1d6") { sequence logHash } }'),
    );
    return answer;
  });
  expect(result).toMatchObject({ problems: [], verdict: 'unproved' });
});

test('the command reads a journal however it was saved, and says what it cannot read', async () => {
  const game = new JournalledGame('files', [api.url]);
  await game.start(api);
  const [{ journal, caller }] = game.devices;
  await game.moves.notation(game.devices[0], { note: 'é🎲' });
  await game.reveal();

  const directory = scratchDirectory();
  let count = 0;
  function saved(content) {
    const file = join(directory, `${count++}.json`);
    writeFileSync(file, content);
    return file;
  }
  const log = saved(JSON.stringify(await logOf(caller)));
  const verify = (content) => run(['verify', log, '--journal', saved(content)]);
  const text = JSON.stringify(journal, null, '\t');
  const unsent = { ...journal.toJSON(), events: journal.toJSON().events.filter(({ saw }) => saw) };
  const said = (status, stream, words) => ({ status, [stream]: expect.stringContaining(words) });

  expect(
    await Promise.all([
      verify(`\ufeff${text.replaceAll('\n', '\r\n')}\r\n`),
      run(['verify', log]),
      verify(JSON.stringify(unsent)),
      verify(text.replace('é🎲', 'another')),
      verify(text.slice(0, -9)),
      verify(text.replace('"tableId": "', '$&x')),
      run(['verify', log, '--journal', saved(text.replace('é🎲', '')), '--journal', saved(text)]),
    ]),
  ).toMatchObject([
    said(0, 'stdout', 'Every roll is proved.'),
    said(0, 'stdout', 'nothing shows when the secrets were chosen'),
    said(2, 'stdout', 'Unproved: roll 1. '),
    said(1, 'stderr', 'Roll 1 is wrong: it has your key, but not the note'),
    said(1, 'stderr', 'not whole, UTF-8 JSON'),
    said(1, 'stderr', 'for another table'),
    said(1, 'stderr', 'one --journal'),
  ]);
});
