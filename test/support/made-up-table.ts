import { createHash } from 'node:crypto';
import { countsOf, drawFromBag, isCoveredAfter, notationOfDraw } from '../../src/core/bag';
import { commitmentOf, derivedRandom, versionOf } from '../../src/core/random/derivation';
import { rollSpec, specOfNotation, specOfReroll } from '../../src/core/roll-spec';
import { hashOfFill, logHashOf, sealOf } from '../../src/core/verification/chain';

const hexOf = (text) => createHash('sha256').update(text).digest('hex');

const CONTENT = 'notation probabilities note total breakdown rerollOf dice proof'.split(' ');

/** The part of an exported roll that every seat may see. */
export const withheld = (roll) =>
  Object.fromEntries(Object.entries(roll).filter(([key]) => !CONTENT.includes(key)));

const seatOf = (id) => id && { id, name: id };

/**
 * Writes logs as a server would, but obeys no rule, so that tests can make what a dishonest one
 * could: a log whose every hash is right.
 */
export class MadeUpTable {
  rolls = [];
  published = [];
  fills = [];
  secret = hexOf('open');
  hiddenSecret = hexOf('hidden');

  /** `alter` changes the result before it is sealed. */
  roll({ notation = '4d1000', seatId = 'ann', visibility = 'OPEN', alter, ...request } = {}) {
    const { key, sourceId = null, groupId = null, rerollOf = null, note = null } = request;
    const { probabilities = null, faceNames = null, held = [], isChained = true } = request;
    const { rolledById = null, draw = null, bag } = request;
    const sequence = this.rolls.length + 1;
    const secret = request.secret ?? (visibility === 'OPEN' ? this.secret : this.hiddenSecret);
    const commitment = commitmentOf(secret);
    const [nonceKind, nonce] = key ? ['KEY', key] : ['SEQUENCE', String(sequence)];
    const { salt = visibility === 'OPEN' ? null : hexOf(`salt ${sequence}`) } = request;

    const spec = { ...specOfNotation(notation), probabilities, faceNames, held, bag };
    const source = rerollOf === null ? sourceId : `reroll:${rerollOf}`;
    const asked = { commitment, seatId, rolledById, draw };
    const inputs = { ...spec, ...asked, nonceKind, nonce, sourceId: source, note };
    const result = rollSpec(spec, derivedRandom(secret, inputs));
    const left = bag && drawFromBag(bag, derivedRandom(secret, inputs)).left;
    alter?.(result);
    const { total, breakdown, dice } = result;
    const content = { notation, probabilities, note, total, breakdown, rerollOf, dice };

    const seal = sealOf({ ...content, nonceKind, nonce, salt });
    const { id = `roll-${sequence}` } = request;
    const createdAt = new Date(sequence).toISOString();
    const entry = {
      sequence,
      id,
      createdAt,
      sourceId,
      groupId,
      draw,
      visibility,
      commitment,
      seal,
    };
    const logHash = logHashOf(this.rolls.at(-1)?.logHash ?? null, 'table', { ...entry, ...asked });
    const roll = {
      ...entry,
      ...(isChained ? { logHash } : { seal: null, logHash: null }),
      seat: seatOf(seatId),
      rolledBy: seatOf(rolledById),
      ...content,
      proof: { version: versionOf(asked), nonceKind, nonce, salt },
    };
    this.rolls.push(roll);
    request.onDrawn?.(left);
    return roll;
  }

  reroll(old, dieNumbers, request) {
    const { notation, held } = specOfReroll(old, dieNumbers);
    return this.roll({ notation, held, rerollOf: old.sequence, ...request });
  }

  /** Fills a bag with one item for each letter of `names`. Gives its state, for `draw`. `keepOut` has rolls. */
  fill(names, { bagId = 'bag', refillsWhenEmpty = false, number, keepOut = [] } = {}) {
    number ??= this.fills.filter((fill) => fill.bagId === bagId).length + 1;
    const items = [...names].map((name, index) => ({ name, count: 1, value: index + 1 }));
    const keptOut = keepOut.map(({ sequence }) => sequence);
    const fill = { bagId, number, refillsWhenEmpty, keptOut, items };
    this.fills.push({ hash: hashOfFill(fill), ...fill });
    const left = countsOf(items);
    for (const { face } of keepOut.flatMap(({ dice = [] }) => dice)) left[face - 1] = 0;
    const isCovered = keepOut.some(({ visibility }) => visibility === 'HIDDEN');
    return { ...this.fills.at(-1), left, drawn: 0, isCovered };
  }

  draw(state, count = 1, request = {}) {
    const roll = this.roll({
      notation: notationOfDraw(count),
      sourceId: state.bagId,
      draw: { fill: state.hash, drawnBefore: state.drawn, count },
      bag: { ...state, count },
      secret: state.isCovered ? this.hiddenSecret : undefined,
      onDrawn: (left) => (state.left = left),
      ...request,
    });
    state.drawn += count;
    state.isCovered = isCoveredAfter(state, roll.draw, state.isCovered, roll.visibility !== 'OPEN');
    return roll;
  }

  /** Replaces `secret` or `hiddenSecret`. */
  replace(name, { isPublished = true } = {}) {
    if (isPublished) this.published.push(this[name]);
    this[name] = hexOf(this[name]);
  }

  revealAll() {
    this.replace('secret');
    this.replace('hiddenSecret');
  }

  get commitments() {
    return {
      commitment: commitmentOf(this.secret),
      hiddenCommitment: commitmentOf(this.hiddenSecret),
    };
  }

  log({ withholding = [] } = {}) {
    const text = JSON.stringify({
      format: 'graphql-dice-log',
      version: 4,
      table: { id: 'table', name: 'Friday', ...this.commitments },
      rollCount: this.rolls.length,
      secrets: this.published.map((secret) => ({ commitment: commitmentOf(secret), secret })),
      fills: this.fills,
      rolls: this.rolls.map((roll) => (withholding.includes(roll) ? withheld(roll) : roll)),
    });
    return JSON.parse(text);
  }
}
