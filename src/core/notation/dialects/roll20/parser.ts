import { LIMITS } from '../../../limits';
import { isAlwaysWhole } from '../../analysis/possible-values';
import { SECOND_ROLL } from '../../checks/comments';
import { NotationError } from '../../errors';
import { diceNode, fateDie, group, integerNode } from '../../syntax/nodes';
import type { Dice, Expression, Formula } from '../../syntax/tree';
import { childrenOf } from '../../syntax/walk';
import { call, dieWith, hasModifiers, workedOut, zeroOrDice } from '../nodes';
import { DialectParser, type Tool } from '../parser';
import { applyToLoneMember, type Budget, type Rolled } from './lone-member';
import { readModifiers } from './modifiers';
import { QUERY } from './queries';

const FUNCTIONS = ['floor', 'ceil', 'round', 'abs'] as const;

const NEXT_QUERY = new RegExp(QUERY, 'dy');

const ROLL20: Tool = {
  name: 'ROLL20',
  commandPrefix: '/',
  advice: [
    [/^[xe](?!o)/, 'to multiply, write *, and to explode, !, as in 3d6!'],
    [/^rr/, 'to reroll until it stops matching, write r, as in 2d6r<3'],
    // Without the inner roll, Roll20 would test each die.
    [
      /^[<>=]/,
      'a test of a total is written as in {1d20+5}>15, or for several dice {[[2d6+5]]}>15',
    ],
  ],
};

/** The rolls of Roll20's chat and character sheets. */
export class Roll20Parser extends DialectParser {
  protected readonly tool = ROLL20;
  /** What each dice term and group rolls. An inner roll is a number, so it has nothing here. */
  readonly #rolled = new Map<Expression, Rolled[]>();
  readonly #budget: Budget = { characters: LIMITS.notationLength };

  /** Reads each outermost `[[ ]]` of a message, and passes over the words around them. */
  inlineRolls(): Expression[] {
    const { scanner } = this;
    this.#omitOptions();
    const rolls = [];
    while (scanner.take(/[^]*?(?<!\$)(?=\[\[)/y)) rolls.push(this.#innerRoll()!);
    return rolls;
  }

  #omitOptions(): void {
    const { scanner } = this;
    for (const option of scanner.rest.matchAll(/&\{(?:tracker(?::[+-])?|noerror)\}(?!\w) ?/g)) {
      scanner.omit(scanner.offset + option.index, option[0].length);
    }
  }

  protected formula(): Formula {
    this.#omitOptions();
    const expression = this.expression();
    refuseMixture(this.#rolledIn(expression));
    return { expression, comment: this.#comment() };
  }

  #comment(end?: number): string | undefined {
    const { scanner } = this;
    return scanner.take(/ *\\/y) ? scanner.commentUpTo(end) : scanner.wordsUpTo(end);
  }

  protected term(): Expression {
    const { scanner } = this;
    const labels = this.labels();
    scanner.skipSpaces();
    const at = scanner.column;
    if (labels.length > 0 && scanner.peek(/[+-]/y)) {
      return this.withLabels(
        scanner.nested(() => this.signed()),
        labels,
      );
    }
    const term = scanner.skip(/\{/y) ? this.#group(at) : (this.#function() ?? this.#diceOrValue());
    if (scanner.peek(/[a-z!<>=]/y)) this.refuseModifier();
    return this.withLabels(term, labels);
  }

  readonly #rolledIn = (node: Expression): Rolled[] =>
    this.#rolled.get(node) ?? childrenOf(node).flatMap(this.#rolledIn);

  #function(): Expression | undefined {
    const { scanner } = this;
    const start = scanner.offset;
    const [, written] = scanner.take(/([a-z]{2,}) *\(/y) ?? [];
    if (!written) return undefined;
    const name = FUNCTIONS.find((each) => each === written);
    if (!name)
      return scanner.refuse(
        `ROLL20 has no function ${written}: for max or min, write {a,b}kh1 or kl1`,
        start,
      );
    const result = call(name, this.bracketed());
    if (scanner.peek(/d[\df(@?[]/y)) this.#refuseComputed(start);
    return result;
  }

  #refuseComputed(start: number): never {
    const typed = this.scanner.typed(start);
    this.scanner.refuse(
      `as a count or size in ROLL20, ${typed} must be written [[${typed}]]`,
      start,
    );
  }

  #diceOrValue(): Expression {
    const { scanner } = this;
    const [start, at] = [scanner.offset, scanner.column];
    const value = this.number() ?? this.parentheses() ?? this.#substituted();
    if (!scanner.peek(/d(?![a-eg-z])/y))
      return value ?? scanner.expected('a number, dice, a bracket or an @{attribute}');
    if (value && (this.#rolledIn(value)[0] || /^\d*\./.test(scanner.since(start))))
      this.#refuseComputed(start);
    scanner.offset++;

    const count = value && workedOut(isAlwaysWhole(value) ? value : call('round', value));
    const dice = diceNode(count, this.#die(), at);
    readModifiers(scanner, dice, this.#modifierValue);
    const node = zeroOrDice(dice);
    this.#rolled.set(node, [{ node, dice, isCount: dice.counting !== undefined }]);
    return node;
  }

  #die(): Dice['die'] {
    const { scanner } = this;
    const start = scanner.offset;
    if (scanner.take(/f/y)) return fateDie();
    if (scanner.take(/%/y)) return { sides: integerNode(100, scanner.column) };
    if (scanner.peek(/00(?!\d)/y)) scanner.refuse('d00 has no sides in ROLL20: write d100');
    const sides = this.integer() ?? this.parentheses() ?? this.#substituted();
    if (sides && this.#rolledIn(sides)[0]) this.#refuseComputed(start);
    return dieWith(workedOut(sides ?? scanner.expected('a whole number of sides')));
  }

  /** What Roll20 replaces before it reads the roll. A query with no default needs an attribute. */
  #substituted(): Expression | undefined {
    return (
      this.attribute(/@\{([^{}]+)\}/dy) ?? this.attribute(NEXT_QUERY, true) ?? this.#innerRoll()
    );
  }

  readonly #modifierValue = () => this.integer() ?? this.#substituted();

  #innerRoll(): Expression | undefined {
    const { scanner } = this;
    if (!scanner.take(/\[\[/y)) return undefined;
    const end = scanner.closingBracket();
    const inner = scanner.nested(() => this.expression());
    refuseMixture(this.#rolledIn(inner));
    this.#rolled.set(inner, []);
    // The words in an inner roll are not kept, so no later check would see them.
    const wordsStart = scanner.offset;
    if (end > wordsStart && SECOND_ROLL.test(this.#comment(end)?.toLowerCase() ?? '')) {
      scanner.refuse('the dice among these words would not be rolled', wordsStart);
    }
    this.close(']]');
    return inner;
  }

  #group(at: number): Expression {
    const members = this.list('}');
    const rolled = members.flatMap(this.#rolledIn);
    refuseMixture(rolled);
    const pool = group(members, at);
    readModifiers(this.scanner, pool, this.#modifierValue);

    let node: Expression = pool;
    if (members.length === 1) {
      node = hasModifiers(pool)
        ? applyToLoneMember(members[0], rolled, pool, this.#budget)
        : members[0];
    }
    const isCount = pool.counting !== undefined || rolled.some((each) => each.isCount);
    if (rolled.length > 0) this.#rolled.set(node, [{ node, isCount }]);
    return node;
  }
}

/** Nothing shows what Roll20 makes of `1d20+1d4>15`, and its writer means to test the total. */
function refuseMixture(rolled: Rolled[]): void {
  const terms = rolled.filter(({ node }) => node.kind !== 'number');
  const other = terms.find(({ isCount }) => isCount !== terms[0]?.isCount);
  if (!other) return;
  throw new NotationError(
    'counted and summed dice in one roll are not supported in ROLL20: to test a total, write {[[1d20+1d4]]}>15, and to add a count, put it in [[ ]]',
    other.node.at,
  );
}
