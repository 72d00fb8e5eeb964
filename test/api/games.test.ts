import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { ROOT } from '../support/command';
import { blocksOf } from '../support/docs';
import { upTo } from '../support/scratch';
import { serve } from '../support/server';

const [SET_UP, ...RECIPES] = blocksOf('docs/games.md', 'js');
const [BOT, YAHTZEE, LIARS_DICE, CARDS, BAG_BUILDING] = RECIPES;
const API_KEY = 'the-key-of-the-chat-bot';

let api;
beforeAll(async () => void (api = await serve()));

/** Runs a recipe, checks what its comments say, and gives everything that it named. */
function play(recipe, { url } = api) {
  const program = (SET_UP + recipe)
    .replace('http://127.0.0.1:4000/graphql', url)
    .replace('process.env.DICE_API_KEY', JSON.stringify(API_KEY))
    .replace(/^(.*); \/\/ → (.*)$/gm, 'expect(JSON.parse(JSON.stringify($1))).toEqual($2);');
  const names = [...program.matchAll(/^(?:const (.+?) =|async function (\w+))/gm)].flatMap(
    ([, constants, name]) => (constants ?? name).match(/\w+/g),
  );
  return new Function('expect', `return (async () => { ${program} return { ${names} } })()`)(
    expect,
  );
}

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

test.each(RECIPES.slice(1))('table recipe %# gives what its comments say', async (recipe) => {
  expect.hasAssertions();
  await play(recipe);
});

test('the bot loses nothing when it and the server restart, and rolls a message once', async () => {
  const first = await serve({ apiKey: API_KEY });
  const before = await play(BOT, first);
  const { ann } = before;
  const answers = [];
  for (const at of upTo(11))
    answers.push(await before.reply({ ...ann, id: `r${at}`, text: '1d1000000' }));
  await before.reply({ ...ann, user: 'u2', name: 'Bob', id: 'r12', text: '1d4' });
  await before.reply({ ...ann, channel: 'c2', id: 'r13', text: '1d4' });
  await first.close();

  const second = await serve({ apiKey: API_KEY, database: first.database });
  const { reply } = await play(BOT.slice(0, BOT.indexOf('const ann')), second);
  expect(await reply({ ...ann, id: 'r11', text: '1d1000000' })).toBe(answers.at(-1));
  expect(await reply({ ...ann, name: 'Annie', text: 'history' })).toBe(answers.slice(1).join('\n'));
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
    const { host, ann, bob, id, PASS, THROW } = game;
    for (let throws = 0; throws < 3; throws++) await bob.send(THROW, { id });
    await ann.send(PASS, { id, to: bob.id, key: 'round 1' });
    await host.send(PASS, { id, to: ann.id, key: 'start' });
    await codeOf(bob.send(PASS, { id, to: bob.id }));
    expect(await cupOf(host)).toEqual({ owner: { name: 'Bob' }, throwsLeft: 0 });
    expect(await codeOf(bob.send(THROW, { id }))).toBe('FORBIDDEN');
  });

  test('the cup goes neither back to Ann nor to a spectator, but only to Cy', async () => {
    const { host, ann, bob, cy, id, PASS } = game;
    const others = [ann, host, await invite(host, 'SPECTATOR'), await invite(host, 'PLAYER')];
    for (const { id: to } of others)
      expect(await codeOf(bob.send(PASS, { id, to }))).toBe('FORBIDDEN');
    await bob.send(PASS, { id, to: cy.id });
    expect(await cupOf(host)).toEqual({ owner: { name: 'Cy' }, throwsLeft: 3 });
  });

  test('nobody else can throw or take the cup, and he cannot throw for another', async () => {
    const { ann, bob, cy, id, PASS, THROW } = game;
    const forAnn = `mutation { rollDiceRoller(id: "${id}", forSeatId: "${ann.id}") { id } }`;
    expect(await codeOf(ann.send(THROW, { id }))).toBe('FORBIDDEN');
    expect(await codeOf(ann.send(PASS, { id, to: bob.id }))).toBe('FORBIDDEN');
    expect(await codeOf(cy.send(PASS, { id, to: ann.id }))).toBe('FORBIDDEN');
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
    const { host, ann, bob, cy, id, PASS } = game;
    await host.send(PASS, { id, to: cy.id });
    await host.send(`mutation { removeSeat(id: "${ann.id}") }`);
    expect(await cy.send(PASS, { id, to: bob.id })).toEqual({ throwsLeft: 3 });
  });
});

describe("in the second round of Liar's Dice,", () => {
  let game;
  beforeEach(async () => {
    game = await play(LIARS_DICE);
    const { dealer, ann, bob, cups, DEAL, THROW } = game;
    await dealer.send(DEAL, { ...cups[0], to: ann.id, key: 'round 2, Ann' });
    await dealer.send(DEAL, { ...cups[1], to: bob.id, key: 'round 2, Bob' });
    await ann.send(THROW, cups[0]);
    await dealer.send(THROW, { ...cups[1], for: bob.id });
  });

  test('nobody gets a second throw, from a deal that is sent again or from a gift', async () => {
    const { dealer, ann, bob, cups, DEAL, THROW } = game;
    await dealer.send(DEAL, { ...cups[0], to: ann.id, key: 'round 2, Ann' });
    for (const { id: to } of [ann, bob, await invite(dealer, 'SPECTATOR')]) {
      expect(await codeOf(ann.send(DEAL, { ...cups[0], to }))).toBe('FORBIDDEN');
    }
    expect(await codeOf(ann.send(THROW, cups[0]))).toBe('FORBIDDEN');
    expect(await codeOf(bob.send(THROW, cups[1]))).toBe('FORBIDDEN');
    expect(await codeOf(ann.send('mutation { reroll(sequence: 3, dieNumbers: [1]) { id } }'))).toBe(
      'FORBIDDEN',
    );
  });

  test("the first round's opening, sent again, shows no cup, and nor can a player", async () => {
    const { dealer, ann, bob, OPEN, diceSeenBy } = game;
    await dealer.send(OPEN, { key: 'round 1' });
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

test("a card player can neither draw, nor learn of another's hand from the deck", async () => {
  const { dealer, bob, id, cardsSeenBy } = await play(CARDS);
  const cards = (await cardsSeenBy(dealer)).map(({ dice }) => dice[0].faceName);
  expect(new Set(cards).size).toBe(4);
  expect(await tableOf(bob, 'bags { remaining itemsLeft { name } }')).toEqual({
    bags: [{ remaining: 48, itemsLeft: null }],
  });
  expect(await codeOf(bob.send(`mutation { drawFromBag(id: "${id}") { id } }`))).toBe('FORBIDDEN');
  expect(await codeOf(bob.send('mutation { revealRoll(sequence: 1) { id } }'))).toBe('FORBIDDEN');
});

test('a bag builder cannot put anything in her own bag', async () => {
  const { ann, id, REFILL } = await play(BAG_BUILDING);
  for (const items of [undefined, [{ name: 'gem' }]]) {
    expect(await codeOf(ann.send(REFILL, { id, items }))).toBe('FORBIDDEN');
  }
});

test('the Apollo Client example plays a turn', async () => {
  const options = { cwd: ROOT, env: { ...process.env, DICE_URL: api.url } };
  const { stdout } = await promisify(execFile)(
    'npm',
    ['run', '--silent', 'example:client'],
    options,
  );
  expect(stdout).toMatch(/^Ann: 5d6 .*\nAnn: .*\[\d\].*\nAnn: .*\[\d\].*\n$/);
});
