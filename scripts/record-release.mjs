// Keeps what this release stores as test fixtures: node scripts/record-release.mjs EMPTY_POSTGRES_URL
import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { Journal } from '../dist/core/index.js';
import { createLog } from '../dist/server/log.js';
import { startServer } from '../dist/server/server.js';
import { readSettings } from '../dist/server/settings.js';

const run = promisify(execFile);
const directory = `test/fixtures/releases/${JSON.parse(readFileSync('package.json', 'utf8')).version}`;

const ENTRY = `id createdAt sourceId sequence groupId visibility isHidden commitment seal logHash
  seat { id name role isRemoved } rolledBy { id } draw { fill drawnBefore count }`;
const ROLL = `${ENTRY} total totals subtotals { label total } notation probabilities breakdown note
  rerollOf proof { version commitment nonceKind nonce secret salt }
  dice { term sides face value faceName label isKept isRerolled isExploded isHeld isSuccess isFailure isOrdinary }`;
const ROLLS = `rolls(first: 100) { totalCount entries { ${ENTRY} } edges { cursor node { ${ROLL} } } }`;
const DIE = `id name owner { id } sides probabilities faceNames value dots isCovered ${ROLLS}`;
const ROLLER = `id name owner { id } numberOfDice sides faceNames values isCovered
  throwsPerTurn throwsLeft ${ROLLS}`;
const BAG = `id name owner { id } refillsWhenEmpty remaining isCovered fill items { name count value }
  itemsLeft { count } ${ROLLS}`;
const API_KEY = 'the-api-key-of-tests';

async function record(database, name) {
  const server = await startServer(
    readSettings({ port: '0', database, apiKey: API_KEY }),
    createLog('warn'),
  );
  const calls = [];

  async function send(token, query) {
    const headers = {
      'content-type': 'application/json',
      authorization: `Bearer ${token ?? API_KEY}`,
    };
    return (
      await fetch(server.url, { method: 'POST', headers, body: JSON.stringify({ query }) })
    ).json();
  }
  async function make(token, field) {
    const { data, errors } = await send(token, `mutation { ${field} }`);
    if (errors) throw new Error(`${field}: ${errors[0].message}`);
    return Object.values(data)[0];
  }
  const keep = async (token, query) =>
    calls.push({ token: token ?? API_KEY, query, answer: await send(token, query) });

  /** One of everything. The keyed rolls are kept as calls, since a retry must give them again. */
  async function play(token) {
    const die = await make(
      token,
      'createDie(sides: 3, probabilities: [1, 0, 2], faceNames: ["a", "b", "🎲"], name: "Loot") { id }',
    );
    const roller = await make(
      token,
      'createDiceRoller(numberOfDice: 5, sides: 6, faceNames: ["a", "b", "c", "d", "e", "f"], name: "Cup") { id }',
    );
    const factory = await make(
      token,
      'createFactory(sides: 2, faceNames: ["heads", "tails"]) { id }',
    );
    const coin = await make(token, `makeDie(factoryId: "${factory.id}") { id }`);
    const items = Array.from({ length: 40 }, (_, at) => `{ name: "card ${at}", value: ${-at} }`);
    const createBag = `createBag(items: [${items}], name: "Deck", idempotencyKey: "the key of a new bag")`;
    const bag = await make(token, `${createBag} { id }`);
    await make(token, `drawFromBag(id: "${bag.id}") { id }`);
    await make(token, `refillBag(id: "${bag.id}") { id }`);
    await make(token, `drawFromBag(id: "${bag.id}", count: 35) { id }`);
    await make(token, `rollDie(id: "${die.id}") { id }`);
    await make(token, `setProbabilities(id: "${die.id}", probabilities: [5, 1, 1]) { id }`);
    await make(token, `rollDiceRoller(id: "${roller.id}") { id }`);
    const keyed = [
      `drawFromBag(id: "${bag.id}", count: 2, idempotencyKey: "draw")`,
      'rollNotation(notation: "let @p = 5d6[pool]; @{p}kh2; matches(@p)", idempotencyKey: "the key of a named roll")',
      `rollDie(id: "${die.id}", note: "chest", idempotencyKey: "die")`,
      `rollDiceRoller(id: "${roller.id}", holdDieNumbers: [2, 5], idempotencyKey: "roller")`,
      `rollDice(ids: ["${coin.id}", "${die.id}"], idempotencyKey: "the key of a group")`,
      'rollNotation(notation: "2#case(1d20,>=2:3d6!o[fire],trunc(1d4/2))", idempotencyKey: "the key of a repeat")',
      'rollNotation(notation: "(12d4ro1!pmin1kh9>=3f1[fire])+4dF # hit", idempotencyKey: "a key of some length")',
    ];
    for (const field of keyed) await make(token, `${field} { id }`);
    return [
      ...keyed.map((field) => `mutation { ${field} { ${ROLL} } }`),
      `mutation { ${createBag} { ${BAG} } }`,
      `{ die(id: "${die.id}") { ${DIE} } diceRoller(id: "${roller.id}") { ${ROLLER} } factory(id: "${factory.id}") { sides faceNames } }`,
    ];
  }

  /** Hidden rolls that end up opened in each way, or still hidden. Gives the seat that made them. */
  async function playInSecret(hostToken) {
    await make(hostToken, 'setTableRules(playersMayHide: true, playersMayReroll: true) { id }');
    // The token is a retry's, so that the seat has two.
    const invitation = 'createSeat(name: "Bard", idempotencyKey: "bard") { token seat { id } }';
    await make(hostToken, invitation);
    const { token, seat } = await make(hostToken, invitation);
    await make(
      hostToken,
      `setTableRules(maxRerolls: 2, playersMayGive: false, turnOrder: ["${seat.id}"]) { id }`,
    );
    const cup = await make(
      token,
      'createDiceRoller(numberOfDice: 5, sides: 6, throwsPerTurn: 3) { id }',
    );
    await make(token, 'rollBlind(notation: "1d20") { id }');
    await make(hostToken, 'revealSecret(includingHidden: true) { id }');
    const { sequence } = await make(
      token,
      'rollNotation(notation: "4d6kh3", hidden: true) { sequence }',
    );
    const keyed = [
      `reroll(sequence: ${sequence}, dieNumbers: [1, 3], idempotencyKey: "reroll") { ${ROLL} }`,
      `rollDiceRoller(id: "${cup.id}", hidden: true, idempotencyKey: "cup") { ${ROLL} }`,
      `rollBlind(notation: "1d20+7", note: "Stealth", idempotencyKey: "blind") { ${ENTRY} }`,
    ];
    for (const field of keyed) await make(token, field);
    const bag = await make(
      hostToken,
      'createBag(items: [{ name: "a", count: 2 }, { name: "b" }], refillsWhenEmpty: true) { id }',
    );
    await make(
      hostToken,
      `drawFromBag(id: "${bag.id}", count: 4, hidden: true, forSeatId: "${seat.id}") { id }`,
    );
    await make(hostToken, `drawFromBag(id: "${bag.id}") { id }`);
    const deck = await make(
      hostToken,
      'createBag(items: [{ name: "a", count: 3 }, { name: "b", count: 3 }]) { id }',
    );
    const deal = `drawFromBag(id: "${deck.id}", count: 2, hidden: true, forSeatId: "${seat.id}")`;
    const hand = await make(hostToken, `${deal} { sequence }`);
    await make(hostToken, `drawFromBag(id: "${deck.id}") { id }`);
    await make(hostToken, `refillBag(id: "${deck.id}", keepOut: [${hand.sequence}]) { id }`);
    await make(hostToken, `drawFromBag(id: "${deck.id}") { id }`);
    await make(token, `updateSeat(id: "${seat.id}", name: "Skald") { id }`);
    await make(token, `revealRoll(sequence: ${sequence}) { id }`);
    return { token, retries: keyed.map((field) => `mutation { ${field} }`) };
  }

  for (const query of await play()) await keep(undefined, query);

  await make(
    undefined,
    'ensureSeat(tableExternalId: "channel", externalId: "user", name: "Ann") { id }',
  );
  await keep(undefined, '{ tables { nodes { id name externalId seats { id name externalId } } } }');

  const { token } = await make(undefined, 'createTable(name: "Friday") { token }');
  const queries = await play(token);
  await make(token, 'revealSecret { id }');
  const bard = await playInSecret(token);
  const spectator = await make(token, 'createSeat(name: "Guest", role: SPECTATOR) { token }');
  const player = await make(
    token,
    'createSeat(name: "Rogue") { token seat { id table { id commitment hiddenCommitment logHash rolls { totalCount } } } }',
  );
  const journal = new Journal(player.seat.id);
  journal.sawTable(player.seat.table);
  const { idempotencyKey } = journal.sending('rollNotation', { notation: '2d20kh1' });
  const attack = `rollNotation(notation: "2d20kh1", idempotencyKey: "${idempotencyKey}")`;
  journal.sawRoll(await make(player.token, `${attack} { sequence logHash }`));
  writeFileSync(`${directory}/journal.json`, `${JSON.stringify(journal)}\n`);
  await make(token, `removeSeat(id: "${player.seat.id}")`);
  for (const query of queries) await keep(token, query);
  await keep(player.token, '{ viewer { id } }');
  for (const query of bard.retries) await keep(bard.token, query);
  // The table's commitments are left out, since a server replaces them in any copy of a database.
  for (const each of [token, bard.token, spectator.token]) {
    await keep(
      each,
      `{ viewer { role table { id name logHash revealCount playersMayHide
        playersMayReroll publishedSecrets { commitment secret } seats { id } dice { id } factories { id }
        playersMayCreate playersMayRollNotation playersMayGive maxRerolls turnOrder { id }
        statistics { sides tallies { count } } fills { hash keptOut } bags { ${BAG} }
        diceRollers { ${ROLLER} } ${ROLLS} } } }`,
    );
  }

  const env = { ...process.env, DICE_TOKEN: spectator.token };
  await run(
    process.execPath,
    ['dist/cli.js', 'export', '--url', server.url, `${directory}/log.json`],
    { env },
  );
  await server.close();
  writeFileSync(
    `${directory}/${name}-answers.json`,
    `${JSON.stringify({ apiKey: API_KEY, hostToken: token, calls })}\n`,
  );
}

const [postgres] = process.argv.slice(2);
mkdirSync(directory);
await record(`${directory}/dice.sqlite`, 'sqlite');
rmSync(`${directory}/dice.sqlite-witness`);
await record(postgres, 'postgres');
await run('pg_dump', ['--no-owner', '--file', `${directory}/postgres.sql`, postgres]);
