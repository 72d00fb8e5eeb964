import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { ROOT } from '../support/command';
import { blocksOf } from '../support/docs';
import { BOT_KEY, runRecipe } from '../support/recipes';
import { upTo } from '../support/scratch';
import { serve } from '../support/server';

const [SET_UP, ...RECIPES] = blocksOf('docs/games.md', 'js');
const [BOT, SCREEN, YAHTZEE, LIARS_DICE, SHEDDING, BAG_BUILDING] = RECIPES;

let api;
beforeAll(async () => void (api = await serve({ apiKey: BOT_KEY })));

const play = (recipe, server = api) => runRecipe(SET_UP + recipe, server);
const startBot = (server) => play(BOT.slice(0, BOT.indexOf('const ann')), server);

const codeOf = (request) =>
  request.then(
    () => 'it was allowed',
    ({ message }) => message,
  );
const tableOf = async (seat, fields) =>
  (await seat.send(`{ viewer { table { ${fields} } } }`)).table;
const invite = async (host, role) =>
  (await host.send(`mutation { createSeat(name: "Owl", role: ${role}) { seat { id } } }`)).seat;

/** What a player might try at any table, to get dice that the game did not deal. */
const OWN_DICE = [
  'rollNotation(notation: "5d{6,6,6,6,6,6}")',
  'rollNotation(notation: "5d6rr<=5")',
  'rollBlind(notation: "5d6")',
  'createDiceRoller(numberOfDice: 5, sides: 6)',
  'createDie(sides: 6)',
  'createFactory(sides: 6)',
  'createBag(items: [{ name: "6" }])',
  'setTableRules(playersMayCreate: true)',
  'revealSecret(includingHidden: true)',
];

test.each(RECIPES)('recipe %# gives what its comments say', async (recipe) => {
  expect.hasAssertions();
  await play(recipe);
});

describe('the bot', () => {
  const unfenced = ({ text }) => /^```\n([^`]*)\n```$/.exec(text)[1];
  /** Gives a function by which users write in a channel of their own. */
  async function join(server, channel = randomUUID()) {
    const { reply } = await startBot(server);
    return (text, message) =>
      reply({ id: randomUUID(), channel, user: 'u1', name: 'Ann', text, ...message });
  }

  test('loses nothing when it and the server restart, and rolls a message once', async () => {
    const first = await serve({ apiKey: BOT_KEY });
    const sayBefore = await join(first, 'c1');
    const answers = [];
    for (const at of upTo(11)) answers.push(await sayBefore('1d1000000', { id: `r${at}` }));
    await sayBefore('1d4', { user: 'u2', name: 'Bob' });
    await sayBefore('1d4', { channel: 'c2' });
    await first.close();

    const say = await join(await serve({ apiKey: BOT_KEY, database: first.database }), 'c1');
    expect(await say('1d1000000', { id: 'r11' })).toEqual(answers.at(-1));
    expect(unfenced(await say('history'))).toBe(answers.slice(1).map(unfenced).join('\n'));
  });

  test('tells the channel nothing of a secret roll, even of one that fails', async () => {
    const say = await join(api);
    for (const text of ['secret 7d1 # lich', ' Secret\n7d1', 'secret 7d1 lich', 'secret']) {
      expect(await say(text, { isGameMaster: true })).toMatchObject({ isPrivate: true });
    }
    expect(unfenced(await say('history', { isGameMaster: true }))).toBe('No open rolls.');
    const open = await say('2d1', { isGameMaster: true });
    expect(open.isPrivate).toBe(false);
    expect(await say('history', { isGameMaster: true })).toEqual(open);
  });

  test('follows a change of name and of game master', async () => {
    const say = await join(api, 'handover');
    expect(unfenced(await say('secret 1d1', { isGameMaster: true }))).toBe('1d1 (1) = 1');
    const bob = { user: 'u2', name: 'Bob' };
    expect(unfenced(await say('secret 1d1', bob))).toMatch(/not/);
    expect(unfenced(await say('secret 1d1', { ...bob, isGameMaster: true }))).toBe('1d1 (1) = 1');
    expect(unfenced(await say('secret 1d1', { name: 'Annie' }))).toMatch(/not/);
    const table = await api
      .as(BOT_KEY)
      .ok('{ table(externalId: "handover") { seats { name role } } }');
    expect(table.seats).toEqual([
      { name: 'Annie', role: 'PLAYER' },
      { name: 'Bob', role: 'HOST' },
    ]);
  });

  test("fits every reply in a message, with the total, and users' text stays text", async () => {
    const say = await join(api);
    const texts = [
      ...upTo(10).map((at) => `300d6[${'x'.repeat(at)}${'🎲'.repeat(200)}]*1000000`),
      'history',
      '999d100',
      '1d6 # ``` **bold** ```',
      `2d6r1 # ${'`'.repeat(980)}`,
      'x'.repeat(5000),
      '99999999d6',
      '',
    ];
    for (const text of texts) {
      const reply = await say(text);
      expect(reply.text.length).toBeLessThanOrEqual(2000);
      expect(unfenced(reply).isWellFormed()).toBe(true);
    }
    expect(unfenced(await say('999d1'))).toMatch(/^999d1 \(1, .*… = 999$/);
  });
});

test('behind the screen, a player cannot open or reroll her blind roll', async () => {
  const { master, rogue, seenBy } = await play(SCREEN);
  await master.send('mutation { setTableRules(playersMayReroll: true) { id } }');
  await rogue.send('mutation { rollBlind(notation: "1d20") { id } }');
  for (const field of ['revealRoll(sequence: 3)', 'reroll(sequence: 3, dieNumbers: [1])']) {
    expect(await codeOf(rogue.send(`mutation { ${field} { id } }`))).toBe('FORBIDDEN');
  }
  expect(await seenBy(rogue)).toEqual(['HiddenRoll', 'Roll', 'HiddenRoll']);
  expect(await seenBy(master)).toEqual(['Roll', 'Roll', 'Roll']);
});

test.each([
  ['Yahtzee', YAHTZEE],
  ["Liar's Dice", LIARS_DICE],
])('in %s a player can bring no dice, and so cannot fill the table', async (_, recipe) => {
  const { ann } = await play(recipe);
  const codes = [];
  for (const field of OWN_DICE)
    codes.push([field, await codeOf(ann.send(`mutation { ${field} { id } }`))]);
  expect(codes).toEqual(OWN_DICE.map((field) => [field, 'FORBIDDEN']));
});

describe('in Yahtzee, on the turn of Bob,', () => {
  const CUP = 'diceRollers { owner { name } throwsLeft }';
  const cupOf = async (host) => (await tableOf(host, CUP)).diceRollers[0];
  let game;
  beforeEach(async () => void (game = await play(YAHTZEE)));

  test('he has three throws, and a gift that is sent again gives nobody more', async () => {
    const { host, ann, bob, id, GIVE, THROW } = game;
    for (let throws = 0; throws < 3; throws++) await bob.send(THROW, { id });
    await ann.send(GIVE, { id, to: bob.id, key: 'round 1' });
    await host.send(GIVE, { id, to: ann.id, key: 'start' });
    await codeOf(bob.send(GIVE, { id, to: bob.id }));
    expect(await cupOf(host)).toEqual({ owner: { name: 'Bob' }, throwsLeft: 0 });
    expect(await codeOf(bob.send(THROW, { id }))).toBe('FORBIDDEN');
  });

  test('the cup goes neither back to Ann nor to a spectator, but only to Cy', async () => {
    const { host, ann, bob, cy, id, GIVE } = game;
    const others = [ann, host, await invite(host, 'SPECTATOR'), await invite(host, 'PLAYER')];
    for (const { id: to } of others)
      expect(await codeOf(bob.send(GIVE, { id, to }))).toBe('FORBIDDEN');
    await bob.send(GIVE, { id, to: cy.id });
    expect(await cupOf(host)).toEqual({ owner: { name: 'Cy' }, throwsLeft: 3 });
  });

  test('nobody else can throw or take the cup, and he cannot throw for another', async () => {
    const { ann, bob, cy, id, GIVE, THROW } = game;
    const forAnn = `mutation { rollDiceRoller(id: "${id}", forSeatId: "${ann.id}") { id } }`;
    expect(await codeOf(ann.send(THROW, { id }))).toBe('FORBIDDEN');
    expect(await codeOf(ann.send(GIVE, { id, to: bob.id }))).toBe('FORBIDDEN');
    expect(await codeOf(cy.send(GIVE, { id, to: ann.id }))).toBe('FORBIDDEN');
    expect(await codeOf(bob.send(forAnn))).toBe('FORBIDDEN');
  });

  test("he cannot hold Ann's dice, throw in secret or reroll", async () => {
    const { host, bob, id, THROW } = game;
    await expect(bob.send(THROW, { id, hold: [1] })).rejects.toThrow(/FORBIDDEN|BAD_USER_INPUT/);
    const hidden = `mutation { rollDiceRoller(id: "${id}", hidden: true) { id } }`;
    expect(await codeOf(bob.send(hidden))).toBe('FORBIDDEN');
    await bob.send(THROW, { id });
    expect(await codeOf(bob.send('mutation { reroll(sequence: 3, dieNumbers: [1]) { id } }'))).toBe(
      'FORBIDDEN',
    );
    expect((await cupOf(host)).throwsLeft).toBe(2);
  });

  test('the host can pass the cup on, and play goes round a seat that is removed', async () => {
    const { host, ann, bob, cy, id, GIVE } = game;
    await host.send(GIVE, { id, to: cy.id });
    await host.send(`mutation { removeSeat(id: "${ann.id}") }`);
    expect(await cy.send(GIVE, { id, to: bob.id })).toEqual({ throwsLeft: 3 });
  });
});

describe("in the second round of Liar's Dice,", () => {
  let game;
  beforeEach(async () => {
    game = await play(LIARS_DICE);
    const { dealer, ann, bob, cups, GIVE, THROW } = game;
    await dealer.send(GIVE, { ...cups[0], to: ann.id, key: 'round 2, Ann' });
    await dealer.send(GIVE, { ...cups[1], to: bob.id, key: 'round 2, Bob' });
    await ann.send(THROW, cups[0]);
    await dealer.send(THROW, { ...cups[1], for: bob.id });
  });

  test('nobody gets a second throw, from a deal that is sent again or from a gift', async () => {
    const { dealer, ann, bob, cups, GIVE, THROW } = game;
    await dealer.send(GIVE, { ...cups[0], to: ann.id, key: 'round 2, Ann' });
    for (const { id: to } of [ann, bob, await invite(dealer, 'SPECTATOR')]) {
      expect(await codeOf(ann.send(GIVE, { ...cups[0], to }))).toBe('FORBIDDEN');
    }
    expect(await codeOf(ann.send(THROW, cups[0]))).toBe('FORBIDDEN');
    expect(await codeOf(bob.send(THROW, cups[1]))).toBe('FORBIDDEN');
    expect(await codeOf(ann.send('mutation { reroll(sequence: 3, dieNumbers: [1]) { id } }'))).toBe(
      'FORBIDDEN',
    );
  });

  test("the first round's opening, sent again, shows no cup, and nor can a player", async () => {
    const { dealer, ann, bob, OPEN, diceSeenBy } = game;
    await dealer.send(OPEN, { last: 2, key: 'round 1' });
    expect(await codeOf(dealer.send(OPEN, { last: 2, key: 'held up' }))).toBe('BAD_USER_INPUT');
    expect(await codeOf(ann.send('mutation { revealRoll(sequence: 4) { id } }'))).toBe('FORBIDDEN');
    expect([await diceSeenBy(ann), await diceSeenBy(bob)]).toEqual([
      [5, 0],
      [0, 5],
    ]);
  });

  test('everyone can tell which throws the dealer made', async () => {
    const { rolls } = await tableOf(
      game.ann,
      'rolls(last: 2) { entries { seat { name } rolledBy { role } } }',
    );
    expect(rolls.entries).toEqual([
      { seat: { name: 'Ann' }, rolledBy: null },
      { seat: { name: 'Bob' }, rolledBy: { role: 'HOST' } },
    ]);
  });
});

test("a card player can neither draw, nor learn of another's hand from a reshuffle", async () => {
  const { dealer, ann, bob, id } = await play(
    SHEDDING.slice(0, SHEDDING.indexOf('// Bob has won')),
  );
  const cardsSeenBy = async (seat) =>
    (await tableOf(seat, 'rolls { entries { ... on Roll { breakdown } } }')).rolls.entries.map(
      ({ breakdown }) => breakdown,
    );
  const cards = await cardsSeenBy(dealer);
  expect(new Set(cards).size).toBe(4);
  expect(await cardsSeenBy(ann)).toEqual([...cards.slice(0, 4), cards[0]]);
  expect(await cardsSeenBy(bob)).toEqual([cards[0], cards[1], undefined, cards[3], undefined]);
  expect(await tableOf(bob, 'bags { remaining itemsLeft { name } }')).toEqual({
    bags: [{ remaining: 0, itemsLeft: null }],
  });
  for (const field of [
    `drawFromBag(id: "${id}")`,
    `refillBag(id: "${id}")`,
    'revealRoll(sequence: 3)',
  ]) {
    expect(await codeOf(bob.send(`mutation { ${field} { id } }`))).toBe('FORBIDDEN');
  }
});

test('a bag builder cannot put anything in her own bag', async () => {
  const { ann, id, REFILL } = await play(BAG_BUILDING);
  for (const items of [undefined, [{ name: 'gem' }]]) {
    expect(await codeOf(ann.send(REFILL, { id, items }))).toBe('FORBIDDEN');
  }
});

test('the Apollo Client example plays a turn', async () => {
  const options = { cwd: ROOT, env: { ...process.env, DICE_URL: (await serve()).url } };
  const { stdout } = await promisify(execFile)(
    'npm',
    ['run', '--silent', 'example:client'],
    options,
  );
  expect(stdout).toMatch(/^Ann: 5d6 .*\nAnn: .*\[\d\].*\nAnn: .*\[\d\].*\n$/);
});
