import { randomUUID } from 'node:crypto';
import { Journal, seededRandom, verifyLog } from '../../src';
import * as op from '../generated/graphql';
import { upTo } from './scratch';
import { logOf } from './table-log';

const TABLE = `{ viewer { table {
  id commitment hiddenCommitment logHash publishedSecrets { commitment }
  rolls(last: 3) { totalCount entries {
    sequence id createdAt seat { id name } rolledBy { id name } sourceId groupId
    draw { fill drawnBefore count } visibility commitment seal logHash
  } }
} } }`;

const TYPES = {
  notation: 'String!',
  dialect: 'Dialect',
  attributes: '[AttributeInput!]',
  id: 'ID!',
  ids: '[ID!]!',
  count: 'Int',
  holdDieNumbers: '[Int!]',
  sequence: 'Int!',
  dieNumbers: '[Int!]!',
  hidden: 'Boolean',
  forSeatId: 'ID',
  note: 'String',
  idempotencyKey: 'String',
};

function documentOf(mutation, given) {
  const names = Object.keys(given);
  const variables = names.map((name) => `$${name}: ${TYPES[name]}`);
  const passed = names.map((name) => `${name}: $${name}`);
  return `mutation (${variables}) { ${mutation}(${passed}) { sequence logHash } }`;
}

const NOTATIONS = [
  { notation: '4D6 kh3', dialect: null },
  { notation: '3d4![fire] + @str', attributes: [{ name: 'str', value: -2 }] },
  { notation: '/r 3d20k1', dialect: 'ROLL20' },
];

/** One client of a seat. It keeps a `Journal`, and every event as a plain program would write it. */
class Device {
  events = [];

  constructor(game, caller) {
    Object.assign(this, { game, caller, journal: new Journal(caller.seat.id) });
  }

  /** At any of the instances. */
  send = (...request) => this.caller.at(this.game.pick(this.game.urls)).send(...request);

  /** Gives a function that records the answer, so that it can come late. */
  async ask() {
    const { table } = (await this.send(TABLE)).data.viewer;
    return () => {
      const { rolls, publishedSecrets, commitment, hiddenCommitment, logHash } = table;
      const hashes = { commitment, hiddenCommitment, logHash };
      const published = publishedSecrets.map(({ commitment }) => commitment);
      this.events.push({ saw: { rollCount: rolls.totalCount, ...hashes, published } });
      for (const entry of rolls.entries) this.journal.sawRoll(entry);
      this.journal.sawTable(table);
    };
  }

  look = async () => (await this.ask())();

  async roll(mutation, given, expects) {
    const sent = this.journal.sending(mutation, given, expects);
    this.events.push({ sent: { mutation, arguments: sent, expects } });
    this.game.requests.push([this, mutation, sent, expects]);
    const { data, errors } = await this.send(documentOf(mutation, sent), sent);
    // A game has refusals too, such as of a key that a seat copies twice.
    if (errors && !/^(FORBIDDEN|BAD_USER_INPUT|IDEMPOTENCY)/.test(errors[0].extensions.code)) {
      throw new Error(errors[0].message);
    }
    const rolls = [data[mutation] ?? []].flat();
    for (const { sequence, logHash } of rolls) {
      this.journal.sawRoll({ sequence, logHash });
      this.events.push({ saw: { rollCount: sequence, logHash } });
    }
    if (rolls.length > 0) this.game.made.add(mutation);
    return rolls[0];
  }

  /** The verdicts of its two journals. */
  async verify() {
    const saved = JSON.parse(JSON.stringify(this.journal));
    const plain = { ...saved, tableId: undefined, events: this.events };
    const log = await logOf(this.caller.at(this.game.urls[0]));
    return [saved, plain].map((journal) => verifyLog(log, { journal }));
  }
}

/** An honest game in which every player keeps a journal. The seed decides the moves. */
export class JournalledGame {
  devices = [];
  requests = [];
  made = new Set();

  constructor(seed, urls) {
    Object.assign(this, { urls, random: seededRandom(seed) });
  }

  pick = (items) => items[this.random.below(items.length)];
  #asHost = (...request) => this.host.at(this.pick(this.urls)).ok(...request);

  async start(api) {
    this.host = await api.startTable();
    await this.#asHost(op.SetTableRulesDocument, { hide: true, reroll: true });
    for (const caller of [this.host, await this.host.invite(), await this.host.invite()]) {
      await this.join(caller);
    }
  }

  /** Adds a device, with things of its own to roll. */
  async join(caller) {
    const device = new Device(this, caller);
    const items = upTo(30).map((number) => ({ name: `card ${number}` }));
    const owned = async (create, variables, give) => {
      const { id } = await this.#asHost(create, variables);
      await this.#asHost(`mutation { ${give}(id: "${id}", toSeatId: "${caller.seat.id}") { id } }`);
      return id;
    };
    device.weighted = await owned(
      op.CreateDieDocument,
      { sides: 2, probabilities: [1, 3] },
      'giveDie',
    );
    device.fair = await owned(op.CreateDieDocument, { sides: 6 }, 'giveDie');
    device.cup = await owned(op.CreateCupDocument, { sides: 6 }, 'giveDiceRoller');
    device.bag = await owned(op.CreateBagDocument, { items }, 'giveBag');
    await device.look();
    this.devices.push(device);
  }

  moves = {
    notation: (device, options) =>
      device.roll('rollNotation', { ...this.pick(NOTATIONS), ...options }),
    blind: (device, { note }) => device.roll('rollBlind', { ...this.pick(NOTATIONS), note }),
    die: (device, options) =>
      device.roll('rollDie', { id: device.weighted, ...options }, { probabilities: [1, 3] }),
    group: (device, options) => {
      const ids = [device.fair, device.weighted];
      return device.roll('rollDice', { ids, ...options }, { probabilities: [null, [1, 3]] });
    },
    hold: async (device, options) => {
      await device.roll('rollDiceRoller', { id: device.cup, holdDieNumbers: null });
      await device.roll('rollDiceRoller', { id: device.cup, holdDieNumbers: [4, 2], ...options });
    },
    reroll: async (device, options) => {
      const { sequence } = await this.moves.notation(device, options);
      if (this.pick([true, false])) await this.#asHost(op.RevealRollDocument, { sequence });
      await this.pick([device, this.devices[0]]).roll('reroll', { sequence, dieNumbers: [1] });
    },
    deal: async (device, options) => {
      const id = device.bag;
      const draw = async (given) => {
        const { fill } = (await device.send(`{ bag(id: "${id}") { fill } }`)).data.bag;
        return device.roll('drawFromBag', { id, ...given }, { fill });
      };
      const { sequence } = await draw({ count: 2, hidden: true });
      await draw({});
      await this.#asHost(`mutation { refillBag(id: "${id}", keepOut: ${sequence}) { id } }`);
      await draw({ ...options, count: null });
    },
    forSeat: ({ caller }, options) =>
      this.moves.notation(this.devices[0], { ...options, forSeatId: caller.seat.id }),
    retry: () => {
      const [device, ...request] = this.pick(this.requests);
      return device.roll(...request);
    },
    copyKey: (device) => {
      const others = this.requests.filter(([{ caller }]) => caller.seat !== device.caller.seat);
      const idempotencyKey = this.pick([...others, []])[2]?.idempotencyKey ?? randomUUID();
      return device.roll('rollNotation', { notation: '1d100', idempotencyKey });
    },
  };

  play(move) {
    const options = { hidden: this.pick([true, false, null]), note: this.pick([null, '', 'é🎲']) };
    return this.moves[move](this.pick(this.devices), options);
  }

  reveal = (operation = this.pick([op.RevealSecretDocument, op.RevealAllDocument])) =>
    this.#asHost(operation);

  allLook = () => Promise.all(this.devices.map((device) => device.look()));
}
