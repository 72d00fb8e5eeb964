// Any game, with any of its mutations sent twice, ends as it would have without the repeats.
import { seededRandom } from '../../src';
import { buildDiceSchema } from '../../src/resolvers/schema';
import { serve } from '../support/server';

const API_KEY = 'the-api-key-of-tests';
const MOVES_IN_GAME = 70;
const GRANT = '{ token seat { id } }';
const ROLL = '{ id sequence }';

/** Every choice comes from the seed, and none from the dice, so two plays of it ask the same. */
class Game {
  seats = [];
  things = { die: [], roller: [], factory: [], bag: [] };
  rollCount = 0;
  /** Each call, and whether it was refused. */
  calls = [];
  #sent = [];

  constructor(backEnd, name, seed, repeating) {
    Object.assign(this, { backEnd, name, repeating, random: seededRandom(seed) });
  }

  pick = (items) => items[this.random.below(items.length || 1)];
  flip = () => this.pick([true, false]);
  /** The host, more often than not, so that most calls are allowed. */
  anyone = () => this.pick([this.seats[0], this.pick(this.seats)]);
  seatId = () => `"${this.pick(this.seats).id}"`;
  idOf = (kind) => `"${this.pick(this.things[kind]) ?? 'none'}"`;
  options = () => `hidden: ${this.flip()} ${this.flip() ? '' : `forSeatId: ${this.seatId()}`}`;

  async call(seat, field, selection = '{ id }') {
    const key = `${this.name} number ${this.calls.length}`;
    const query = `mutation { ${field.replace('(', `(idempotencyKey: "${key}" `)} ${selection} }`;
    const send = () => (seat ? this.backEnd.as(seat.token) : this.backEnd).send(query);

    // A repeat may come at the same time as the first call, or at any time after it has succeeded.
    const [{ data, errors }] = await Promise.all([
      send(),
      this.repeating?.below(3) === 0 && send(),
    ]);
    this.calls.push([field.split('(')[0], errors?.[0].extensions.code ?? 'ok']);
    if (!errors) this.#sent.push(send);
    if (this.repeating?.below(2) === 0) await this.#sent[this.repeating.below(this.#sent.length)]();
    return errors ? undefined : Object.values(data)[0];
  }

  async make(kind, field) {
    const made = await this.call(this.anyone(), field);
    if (made) this.things[kind].push(made.id);
  }

  async roll(field, selection = ROLL) {
    const rolled = await this.call(this.anyone(), field, selection);
    this.rollCount = [rolled].flat().at(-1)?.sequence ?? this.rollCount;
  }

  async seat(caller, field) {
    const grant = await this.call(caller, field, GRANT);
    if (!grant) return;
    const known = this.seats.find(({ id }) => id === grant.seat.id);
    if (known) known.token = grant.token;
    else this.seats.push({ id: grant.seat.id, token: grant.token });
  }

  give = (field, kind) =>
    this.call(this.anyone(), `${field}(id: ${this.idOf(kind)}, toSeatId: ${this.seatId()})`);
  remove = (field, kind) => this.call(this.anyone(), `${field}(id: ${this.idOf(kind)})`, '');
  sequence = () => `sequence: ${this.rollCount - this.random.below(2)}`;
  guestId = () => `"${this.pick(this.seats.slice(1)).id}"`;

  moves = {
    createDie: () => this.make('die', 'createDie(sides: 2)'),
    createDiceRoller: () =>
      this.make('roller', 'createDiceRoller(numberOfDice: 2, sides: 6, throwsPerTurn: 2)'),
    createFactory: () => this.make('factory', 'createFactory(sides: 2)'),
    makeDie: () => this.make('die', `makeDie(factoryId: ${this.idOf('factory')})`),
    createBag: () => this.make('bag', 'createBag(items: [{ name: "a", count: 5 }])'),
    setProbabilities: () =>
      this.call(
        this.anyone(),
        `setProbabilities(id: ${this.idOf('die')}, probabilities: [1, ${this.calls.length}])`,
      ),
    refillBag: () => this.call(this.anyone(), `refillBag(id: ${this.idOf('bag')})`),
    rollDie: () => this.roll(`rollDie(id: ${this.idOf('die')} ${this.options()})`),
    rollDice: () => this.roll(`rollDice(ids: [${this.idOf('die')}] ${this.options()})`),
    rollDiceRoller: () => this.roll(`rollDiceRoller(id: ${this.idOf('roller')} ${this.options()})`),
    drawFromBag: () => this.roll(`drawFromBag(id: ${this.idOf('bag')} count: 2 ${this.options()})`),
    rollNotation: () => this.roll(`rollNotation(notation: "3d6" ${this.options()})`),
    rollBlind: () => this.roll('rollBlind(notation: "3d6")'),
    reroll: () => this.roll(`reroll(${this.sequence()}, dieNumbers: [1])`),
    revealRoll: () => this.call(this.anyone(), `revealRoll(${this.sequence()})`),
    revealSecret: () => this.call(this.anyone(), `revealSecret(includingHidden: ${this.flip()})`),
    giveDie: () => this.give('giveDie', 'die'),
    giveDiceRoller: () => this.give('giveDiceRoller', 'roller'),
    giveBag: () => this.give('giveBag', 'bag'),
    deleteDie: () => this.remove('deleteDie', 'die'),
    deleteDiceRoller: () => this.remove('deleteDiceRoller', 'roller'),
    deleteFactory: () => this.remove('deleteFactory', 'factory'),
    deleteBag: () => this.remove('deleteBag', 'bag'),
    setTableRules: () =>
      this.call(
        this.anyone(),
        `setTableRules(playersMayHide: ${this.flip()} playersMayReroll: ${this.flip()}
          maxRerolls: ${this.pick([null, 1])} turnOrder: [${this.flip() ? this.seatId() : ''}])`,
      ),
    createSeat: () => this.seat(this.anyone(), `createSeat(name: "Seat ${this.seats.length}")`),
    reissueToken: () =>
      this.seat(this.pick([null, this.seats[0]]), `reissueToken(seatId: ${this.guestId()})`),
    updateSeat: () =>
      this.call(
        this.pick([null, this.seats[0]]),
        `updateSeat(id: ${this.guestId()}, name: "Name ${this.calls.length}", role: ${this.pick(['HOST', 'PLAYER', 'SPECTATOR'])})`,
      ),
    removeSeat: () => this.call(this.seats[0], `removeSeat(id: ${this.guestId()})`, ''),
    ensureSeat: () =>
      this.call(
        null,
        `ensureSeat(tableExternalId: "${this.name}", externalId: "${this.random.below(3)}", name: "N${this.calls.length}")`,
      ),
  };

  async play() {
    await this.seat(null, 'createTable(name: "Game")');
    await this.seat(this.seats[0], 'createSeat(name: "Guest")');
    const moves = Object.values(this.moves);
    for (const move of moves.slice(0, 5)) await move();
    while (this.calls.length < MOVES_IN_GAME) await this.pick(moves)();

    const [host] = this.seats;
    const { data } = await this.backEnd.as(host.token).send(STATE);
    const external = await this.backEnd.ok(
      `{ table(externalId: "${this.name}") { seats { externalId name } } }`,
    );
    const tokensThatWork = [];
    for (const { token } of this.seats) {
      tokensThatWork.push((await this.backEnd.as(token).send('{ viewer { id } }')).status);
    }
    // Ids and hashes are random, so each becomes the number of its first appearance.
    const seen = [];
    const state = JSON.stringify(data).replace(/[0-9a-f-]{36,}/g, (id) =>
      seen.includes(id) ? seen.indexOf(id) : seen.push(id) - 1,
    );
    return { calls: this.calls, state: JSON.parse(state), external, tokensThatWork };
  }
}

/** All but what the dice decided. */
const STATE = `{ viewer { table {
  id revealCount playersMayHide playersMayReroll maxRerolls turnOrder { id }
  seats { id name role rolls { totalCount } }
  dice { id owner { id } probabilities rolls { totalCount } }
  diceRollers { id owner { id } throwsLeft }
  factories { id }
  bags { id owner { id } remaining fill }
  rolls(first: 100) { nodes { seat { id } rolledBy { id } sourceId isHidden commitment rerollOf probabilities } }
  commitment hiddenCommitment
} } }`;

const succeeded = new Set();
let backEnd;
beforeAll(async () => (backEnd = (await serve({ apiKey: API_KEY })).as(API_KEY)));

test.each([1, 2, 3, 4])('game %i ends the same with repeats', async (seed) => {
  const [plain, repeated] = await Promise.all([
    new Game(backEnd, `plain game ${seed}`, seed).play(),
    new Game(backEnd, `repeated game ${seed}`, seed, seededRandom(-seed)).play(),
  ]);
  expect(repeated).toEqual(plain);
  for (const [field, outcome] of plain.calls) if (outcome === 'ok') succeeded.add(field);
});

test('between them, the games made every mutation that leaves a table to compare', () => {
  const all = Object.keys(buildDiceSchema().getMutationType().getFields());
  expect(all.filter((field) => !succeeded.has(field))).toEqual(['deleteTable']);
});
