import { randomUUID } from 'node:crypto';
import { seededRandom } from '../../src';
import * as op from '../generated/graphql';
import { run } from './command';

const NOTATIONS = [
  '4d6kh3',
  '3d4ro1![fire]+2d3!![cold] # é🎲',
  '{2d20,3d12}kh1',
  '5d3!p>=2',
  '4dF+1',
  '3#2d6!o',
  'trunc(3d6/2)',
  '(1d1)d8+2d8',
];

/** Plays at a table with every kind of move. The seed decides the moves, and the server the dice. */
export class RandomGame {
  /** What the game has made so far, as a host sees it. */
  rolls = [];
  #rerolled = new Set();

  constructor(api, host, seed) {
    Object.assign(this, { api, host, random: seededRandom(seed) });
  }

  pick = (items) => items[this.random.below(items.length)];
  #flip = () => this.pick([true, false]);

  async start() {
    const { host } = this;
    await host.ok(op.SetTableRulesDocument, { hide: true, reroll: true });
    this.rollers = [host, await host.invite(), await host.invite()];
    this.seats = [...this.rollers, await host.invite('SPECTATOR')];
    for (const seat of this.rollers) {
      seat.cup = await seat.ok(op.CreateCupDocument, { sides: 3, faceNames: ['claw', '⚡', '♥'] });
      const weighted = await host.ok(op.CreateDieDocument, {
        sides: 3,
        probabilities: [1, 0, 300],
      });
      if (seat !== host) await host.ok(op.GiveDieDocument, { id: weighted.id, to: seat.seat.id });
      seat.dice = [
        weighted,
        await seat.ok(op.CreateDieDocument, { faceNames: ['heads', 'tails'] }),
      ];
    }
  }

  #moves = {
    notation: (seat, request) =>
      seat.ok(op.ThrowDocument, { ...request, notation: this.pick(NOTATIONS) }),
    blind: (seat, { note, key }) =>
      seat.ok(op.RollBlindDocument, { note, key, notation: this.pick(NOTATIONS) }),
    die: (seat, request) =>
      seat.ok(op.ThrowDieDocument, { ...request, id: this.pick(seat.dice).id }),
    group: (seat, request) =>
      seat.ok(op.RollDiceDocument, { ...request, ids: seat.dice.map(({ id }) => id) }),
    hold: async (seat, request) => {
      await seat.ok(op.ThrowRollerDocument, { id: seat.cup.id, hidden: this.#flip() });
      await seat.ok(op.ThrowRollerDocument, { ...request, id: seat.cup.id, hold: [2, 5] });
    },
    reroll: async (_, { note, key }) => {
      const roll = this.pick(this.#rerollable());
      const { dice } = (await this.host.send(DICE_OF_ROLL, roll)).data.viewer.table.roll;
      const firstDraws = dice.flatMap((_, at, { [at - 1]: before }) =>
        before?.isRerolled || before?.isExploded ? [] : [at + 1],
      );
      // The first die of one notation decides a count.
      const dieNumbers = [...new Set([this.pick(firstDraws.slice(1)), firstDraws.at(-1)])];
      const owner = this.rollers.find(({ seat }) => seat?.id === roll.seat.id);
      const caller = this.#flip() && roll.visibility !== 'BLIND' && owner ? owner : this.host;
      this.#rerolled.add(roll.sequence);
      await caller.ok(op.RerollDocument, { sequence: roll.sequence, dieNumbers, note, key });
    },
    revealRoll: () => {
      const hidden = this.rolls.filter(({ isHidden }) => isHidden);
      return hidden.length > 0 && this.host.ok(op.RevealRollDocument, this.pick(hidden));
    },
    revealSecret: () => this.host.ok(op.RevealSecretDocument),
    revealAll: () => this.host.ok(op.RevealAllDocument),
    rotateSecrets: async () => {
      const result = await run(['rotate-secrets'], { DICE_DATABASE: this.api.database });
      if (result.status !== 0) throw new Error(result.stderr);
    },
  };

  #rerollable = () =>
    this.rolls.filter(
      ({ seal, sourceId, sequence }) => seal && !sourceId && !this.#rerolled.has(sequence),
    );

  /** Every kind of move at least once, in a random order, after a roll that can be rerolled. */
  script() {
    const frequent = [
      'notation',
      'blind',
      'die',
      'group',
      'hold',
      'reroll',
      'reroll',
      'revealRoll',
    ];
    const left = [
      ...frequent,
      ...frequent,
      'revealSecret',
      'revealSecret',
      'revealAll',
      'rotateSecrets',
    ];
    const shuffled = [...left].map(() => left.splice(this.random.below(left.length), 1)[0]);
    return ['notation', ...shuffled];
  }

  async play(move) {
    const request = {
      hidden: this.#flip(),
      note: this.pick([undefined, 'to hit', '\ufeff"é🎲"']),
      key: this.#flip() ? randomUUID() : undefined,
    };
    await this.#moves[move](this.pick(this.rollers), request);
    this.rolls = await this.host.entries();
  }
}

const DICE_OF_ROLL = `query ($sequence: Int!) {
  viewer { table { roll(sequence: $sequence) { ... on Roll { dice { isRerolled isExploded } } } } }
}`;
