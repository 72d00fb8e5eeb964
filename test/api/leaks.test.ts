// One game is played twice, with secrets of very different sizes. All that another seat can get is
// asked for by walking the schema, so a new field is covered as soon as it exists.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getNamedType, isInterfaceType, isLeafType, isObjectType } from 'graphql';
import { buildDiceSchema } from '../../src/resolvers/schema';
import * as op from '../generated/graphql';
import { run } from '../support/command';
import { scratchDirectory, until } from '../support/scratch';
import { serve } from '../support/server';

const schema = buildDiceSchema();

/** For each field that cannot be asked for without arguments. */
const ARGUMENTS = {
  atLeast: '(total: 2)',
  atMost: '(total: 2)',
  percentile: '(percent: 50)',
  dieValue: '(dieNumber: 1)',
  roll: '(sequence: 2)',
  simulation: '(trials: 5, seed: "same")',
};

/** Every field of a type, and of the types that it leads to, until a type would come round again. */
function everything(type, path = []) {
  if (isInterfaceType(type)) {
    const members = schema.getPossibleTypes(type);
    return `__typename ${members.map((each) => `... on ${each} { ${everything(each, path)} }`).join(' ')}`;
  }
  const fields = Object.values(type.getFields()).map(({ name, type: result }) => {
    const [inner, field] = [getNamedType(result), name + (ARGUMENTS[name] ?? '')];
    if (isLeafType(inner)) return field;
    const stops = path.length >= 3 || [...path, type].includes(inner);
    const leaves = Object.values(inner.getFields()).filter(
      (each) => isLeafType(getNamedType(each.type)) && !each.args.length,
    );
    return `${field} { ${stops ? leaves.map((each) => each.name).join(' ') : everything(inner, [...path, type])} }`;
  });
  return fields.join(' ');
}
const all = (name, depth) => everything(schema.getType(name), Array(3 - depth).fill(null));

const ID_TIME_OR_HASH =
  /[0-9a-f]{64}|[0-9a-f]{8}-[0-9a-f-]{27}|\d{4}-\d\d-\d\dT[\d:.]+Z|seat_[\w-]{43}|[\w-]{51,}/g;

const KEY = 'the-api-key-of-tests';
const SMALL = { notation: '1d2', blind: '1d2', note: '', key: 'k', hold: [] };
const LARGE = {
  notation: `9000d1000[${'x'.repeat(200)}]+2`,
  blind: `200d1000[${'x'.repeat(400)}]+2`,
  note: 'y'.repeat(1000),
  key: 'z'.repeat(200),
  hold: [1, 2],
};

async function play(api, { notation, blind, note, key, hold }) {
  const backEnd = api.as(KEY);
  const host = backEnd.actingAs(await backEnd.ok(op.EnsureSeatDocument, { role: 'HOST' }));
  const [ann, bob] = [await host.invite('PLAYER', 'Ann'), await host.invite('PLAYER', 'Bob')];
  const spectator = await host.invite('SPECTATOR');
  await host.ok(op.SetTableRulesDocument, { hide: true, reroll: true });
  const faceNames = Array.from({ length: 40 }, (_, at) => 'n'.repeat(at + 1));
  const dice = [
    await ann.ok(op.CreateDieDocument, { faceNames }),
    await host.ok(op.CreateDieDocument, { probabilities: [1, 2, 3, 4, 5, 6] }),
  ];
  const cups = [
    await ann.ok(op.CreateCupDocument, { numberOfDice: 2, throws: 3 }),
    await ann.ok(op.CreateCupDocument, { numberOfDice: 300, sides: 2 }),
  ];
  const factory = await host.ok(op.CreateFactoryDocument);
  const items = faceNames.map((name, at) => ({ name: name.repeat(25), count: 10, value: at ** 3 }));
  const bags = [
    await host.ok(op.CreateBagDocument, { items: items.slice(0, 6) }),
    await host.ok(op.CreateBagDocument, { items, refills: true }),
  ];
  const openBag = await host.ok(op.CreateBagDocument, { items: [{ name: 'only', count: 3 }] });
  const [{ id: die }, { id: cup }] = [dice[0], cups[0]];

  // Open rolls have one possible result, so that the two games do not differ by chance.
  const open = () => bob.ok(op.ThrowDocument, { notation: '2d1[open]' });
  const secretly = { hidden: true, note };
  await open();
  await host.ok(op.ThrowDocument, { notation, ...secretly });
  await ann.ok(op.ThrowDocument, { notation, key, ...secretly });
  await bob.ok(op.RollBlindDocument, { notation: blind, note, key });
  await ann.ok(op.RerollDocument, { sequence: 3, note });
  await host.ok(op.RerollDocument, { sequence: 4, note });
  await host.ok(op.RollDiceDocument, { ids: dice.map(({ id }) => id), ...secretly });
  for (const { id } of cups) {
    await ann.ok(op.ThrowRollerDocument, { id, ...secretly });
    await ann.ok(op.ThrowRollerDocument, { id, hold, ...secretly });
    await ann.ok(op.GiveRollerDocument, { id, to: bob.seat.id });
  }
  await ann.ok(op.GiveDieDocument, { id: die, to: bob.seat.id });
  await host.ok(op.RollForSeatDocument, { notation, hidden: true, to: ann.seat.id });
  // The second of these draws runs across a refill.
  for (const [at, { id }] of bags.entries()) {
    await host.ok(op.DrawDocument, {
      id,
      count: [30, 600][at],
      hidden: true,
      forSeatId: ann.seat.id,
    });
    await host.ok(op.GiveBagDocument, { id, to: bob.seat.id });
  }
  await host.ok(op.DrawDocument, openBag);
  // These two have been hosts, and have read all that a host can.
  for (const [{ seat }, role] of [
    [bob, 'PLAYER'],
    [spectator, 'SPECTATOR'],
  ]) {
    await host.ok(op.UpdateSeatDocument, { id: seat.id, role: 'HOST' });
    await backEnd.actingAs(seat).ok(`{ viewer { ${all('Seat', 2)} } }`);
    await host.ok(op.UpdateSeatDocument, { id: seat.id, role });
  }
  const { sequence: last } = await open();
  await host.ok(op.RevealSecretDocument);

  const page = (size) => `{ viewer { table { rolls(${size}) { ${all('RollConnection', 1)} } } } }`;
  const to = `toSeatId: "${bob.seat.id}"`;
  const probes = {
    viewer: [`{ viewer { ${all('Seat', 3)} } }`, ...['first: 3', 'last: 3', 'last: 100'].map(page)],
    die: dice.map(({ id }) => `{ die(id: "${id}") { ${all('Die', 2)} } }`),
    diceRoller: cups.map(({ id }) => `{ diceRoller(id: "${id}") { ${all('DiceRoller', 2)} } }`),
    bag: [...bags, openBag].map(({ id }) => `{ bag(id: "${id}") { ${all('Bag', 2)} } }`),
    giveBag: [`mutation { giveBag(id: "${bags[0].id}", ${to}) { ${all('Bag', 1)} } }`],
    drawFromBag: [`mutation { drawFromBag(id: "${bags[0].id}", count: 31) { total } }`],
    node: Object.entries({ Die: die, DiceRoller: cup, Bag: bags[0].id, Seat: ann.seat.id }).map(
      ([type, id]) => `{ node(id: "${id}") { ... on ${type} { ${all(type, 1)} } } }`,
    ),
    table: [`{ table(externalId: "channel") { ${all('Table', 2)} } }`],
    tables: [`{ tables { ${all('TableConnection', 2)} } }`],
    factory: [`{ factory(id: "${factory.id}") { ${all('Factory', 1)} } }`],
    giveDie: [`mutation { giveDie(id: "${die}", ${to}) { ${all('Die', 1)} } }`],
    giveDiceRoller: [
      `mutation { giveDiceRoller(id: "${cup}", ${to}) { ${all('DiceRoller', 1)} } }`,
    ],
    rollDiceRoller: [1, 99].map(
      (number) =>
        `mutation { rollDiceRoller(id: "${cup}", holdDieNumbers: [${number}]) { total } }`,
    ),
    reroll: [2, 3, 4, 5].flatMap((sequence) =>
      [1, 5000].map(
        (number) => `mutation { reroll(sequence: ${sequence}, dieNumbers: [${number}]) { total } }`,
      ),
    ),
    revealRoll: [2, 3, 4].map(
      (sequence) => `mutation { revealRoll(sequence: ${sequence}) { total } }`,
    ),
    rollNotation: [
      `mutation { rollNotation(notation: "${notation}", note: "${note}", idempotencyKey: "${key}") { total } }`,
    ],
    rollBlind: [
      `mutation { rollBlind(notation: "${blind}", note: "${note}", idempotencyKey: "${key}") { ${all('HiddenRoll', 1)} } }`,
    ],
    updateSeat: [bob, spectator].map(
      ({ seat }) => `mutation { updateSeat(id: "${seat.id}", name: "New") { ${all('Seat', 2)} } }`,
    ),
    rolled: [`subscription { rolled(afterSequence: 0) { ${all('Roll', 1)} } }`],
    logged: [`subscription { logged(afterSequence: 0) { ${all('LogEntry', 1)} } }`],
    tableChanged: [`subscription { tableChanged { ${all('Table', 2)} } }`],
  };

  async function ask(seat, operation) {
    if (!operation.startsWith('subscription')) return seat.send(operation);
    const { rolls, results, stop } = seat.subscribe({}, { operation });
    await until(() => rolls.some((event) => (event.sequence ?? last) === last));
    stop();
    return results;
  }

  const seen = [];
  for (const seat of [bob, spectator]) {
    for (const operation of Object.values(probes).flat()) seen.push(await ask(seat, operation));
    const file = join(scratchDirectory(), 'log.json');
    await run(['export', '--url', api.url, file], { DICE_TOKEN: seat.token });
    seen.push(JSON.parse(readFileSync(file, 'utf8')));
  }
  for (const operation of [...probes.table, ...probes.tables, ...probes.node]) {
    seen.push(await backEnd.send(operation));
  }
  // Fills come in order of hash, and an error's column depends on the length of the request.
  const inOrder = (fills) =>
    fills.map((fill) => JSON.stringify(fill).replace(ID_TIME_OR_HASH, '…')).sort();
  const comparable = (name, value) =>
    name === 'locations' ? undefined : name === 'fills' ? inOrder(value) : value;
  const texts = seen.map((answer) =>
    JSON.stringify(answer, comparable, 1).replace(ID_TIME_OR_HASH, '…'),
  );
  return { texts, probes, answers: JSON.stringify(seen) };
}

/** Root fields that give another seat nothing of a table's past: they make something new, or are for hosts. */
const UNRELATED =
  `odds simulation createDie createDiceRoller createFactory makeDie rollDie rollDice createTable
  setProbabilities deleteDie deleteDiceRoller deleteFactory deleteTable createSeat removeSeat reissueToken
  revealSecret setTableRules createBag refillBag deleteBag ensureSeat`.split(/\s+/);

let small, large;
beforeAll(async () => {
  [small, large] = await Promise.all(
    [SMALL, LARGE].map(async (secrets) => play(await serve({ apiKey: KEY }), secrets)),
  );
});

test('another seat gets the same from both games, but for ids, times and hashes', () => {
  small.texts.forEach((text, at) => expect(large.texts[at]).toBe(text));
  expect(small.answers).not.toMatch(/GRAPHQL_|LIMIT_EXCEEDED|INTERNAL/);
});

test('every root field is asked, or is listed as unrelated', () => {
  const roots = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()];
  expect([...Object.keys(small.probes), ...UNRELATED].sort()).toEqual(
    roots.flatMap((type) => Object.keys(type.getFields())).sort(),
  );
});

test('every other field was answered at least once', () => {
  const skipped = /^(__|Query|Mutation|Subscription|SeatGrant)/;
  const types = Object.values(schema.getTypeMap()).filter(
    (type) => isObjectType(type) && !skipped.test(type.name),
  );
  const fields = types.flatMap((type) => Object.keys(type.getFields()));
  expect(fields.filter((name) => !small.answers.includes(`"${name}":`))).toEqual([]);
});
