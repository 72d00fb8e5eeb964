import { isAlwaysWhole } from '../../analysis/possible-values';
import { constantOf } from '../../checks/possible';
import { drawsOnce } from '../../die-model';
import { checkedRepeats, fitsInt } from '../../errors';
import {
  binary,
  diceNode,
  group,
  integerNode,
  listedDie,
  parentheses,
  repeated,
} from '../../syntax/nodes';
import { print } from '../../syntax/printer';
import type { Dice, Expression, Formula, Group } from '../../syntax/tree';
import { nodesOf, withoutParentheses } from '../../syntax/walk';
import { call, roundedFor, strictCondition } from '../nodes';
import { DialectParser, type Tool } from '../parser';
import type { DialectScanner } from '../scanner';
import { changeDice, keepOrDrop } from './modifiers';

const TENS = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90];

const AVRAE: Tool = {
  name: 'AVRAE',
  commandPrefix: '!',
  hasFloorDivision: true,
  advice: [
    [/^[!xe](?![!p])/, 'to multiply, write *, and to explode, e and a face, as in 3d6e6'],
    [/^r/, 'to reroll, write ro or rr and a face, alone or after < or >, as in 2d6ro<3'],
    [/^k[hl]/, 'a keep needs its number, as in 2d20kh1 or 2d20kl1'],
    [/^d[hl]/, 'to drop, write pl or ph, as in 4d6pl1'],
    [/^=/, 'to test a total, write ==, as in 1d20==20'],
  ],
};

/** Avrae's dice language, which its d20 library defines. */
export class AvraeParser extends DialectParser {
  protected readonly tool = AVRAE;
  #repeats = 1;
  /** The first operand in the text, which `adv` and `dis` act on. */
  #leading?: Expression;

  /** `!rr 3 1d20` repeats its roll. */
  protected override command(): void {
    const scanner: DialectScanner = this.scanner;
    if (!scanner.take(/ *!(?:rr|multiroll)(?![a-z]) */y)) return super.command();
    const times = scanner.modifierNumber(() => this.#wholeNumber());
    if (times === undefined || !scanner.peek(/ +[^ ]/y)) {
      scanner.expected('a number of repeats, a space and a formula', 'write it as in !rr 3 1d20+5');
    }
    this.#repeats = checkedRepeats(times);
  }

  protected formula(): Formula {
    const { scanner } = this;
    const advantage = this.#takeAdvantage();
    const isBare = /![a-z]+ *$/.test(scanner.since(0)) && !advantage && scanner.peek(/ *$/y);
    // `!r` alone rolls a d20.
    const total = isBare
      ? diceNode(undefined, { sides: integerNode(20, 1) }, 1)
      : this.expression();
    const comment = scanner.wordsUpTo();
    if (advantage) this.#applyAdvantage(advantage.word, advantage.offset, comment);

    const needsTruncating = !isAlwaysWhole(total) && nodesOf(total).some(subtracts);
    const expression = repeated(needsTruncating ? call('trunc', total) : total, this.#repeats);
    return { expression, comment };
  }

  /** Avrae takes the word out of the text before it reads it, wherever the word stands. */
  #takeAdvantage() {
    const { scanner } = this;
    const [first, second] = scanner.rest.matchAll(/(?<=^| )(adv|dis)(?: |$)/g);
    if (!first) return undefined;
    if (second) scanner.refuse('give adv or dis only once', scanner.offset + second.index);
    const offset = scanner.offset + first.index;
    scanner.omit(offset, first[0].length);
    return { word: first[0].trim(), offset };
  }

  #applyAdvantage(word: string, offset: number, comment?: string): void {
    const scanner: DialectScanner = this.scanner;
    if (comment && !scanner.text.startsWith(word, offset)) {
      const advice = `write ${word} for two dice, or put the word in quotes`;
      scanner.refuse(`AVRAE would take this as part of the comment: ${advice}`, offset);
    }
    const dice = this.#leading;
    if (dice?.kind !== 'dice' || !/^1d20(?!\d)/.test(print(dice)))
      scanner.refuse(`${word} acts only on a 1d20 that starts the formula`, offset);
    const action = word === 'adv' ? 'kh' : 'kl';
    if (!drawsOnce(dice.model)) {
      const advice = `write 2d20 with ${action}1 as its last modifier`;
      scanner.refuse(`${word} before a reroll or explosion is not supported: ${advice}`, offset);
    }
    dice.count = integerNode(2, dice.at);
    dice.selections.unshift({ action, amount: 1 });
  }

  protected override expression(): Expression {
    let left = super.expression();
    for (let operator; (operator = this.scanner.takeComparison(/ *([=!<>]=|[<>≥≤])/y));) {
      left = comparison(left, operator, super.expression());
    }
    return left;
  }

  protected term(): Expression {
    const { scanner } = this;
    const at = scanner.column;
    const term = scanner.skip(/\(/y) ? this.#set(at) : this.#diceOrNumber(at);
    this.#leading ??= term;
    if (scanner.peek(/[a-z]|[!=](?!=)/y)) this.refuseModifier();
    return this.withLabels(term);
  }

  #wholeNumber(): Expression | undefined {
    return this.integer() ?? this.attribute(/\{\{(\w+)\}\}/dy) ?? this.attribute(/\{([^{}]+)\}/dy);
  }

  #diceOrNumber(at: number): Expression {
    const { scanner } = this;
    const count = this.#wholeNumber();
    if (!scanner.take(/d(?![a-eg-z])/y)) {
      return count ?? this.number() ?? scanner.expected('a number, dice, "(" or a {name}');
    }

    const die = scanner.take(/%/y)
      ? listedDie(TENS)
      : { sides: this.#wholeNumber() ?? scanner.expected('a whole number of sides, or %,') };
    const dice = diceNode(count, die, at);
    this.#modifiers(dice);
    // No die is drawn, so Avrae does not mind that it has no sides.
    const isEmpty = count?.kind === 'number' && count.value === 0;
    return isEmpty && 'sides' in die && constantOf(die.sides) === 0 ? integerNode(0, at) : dice;
  }

  /** `(a)` is a bracket, while `(a, b)`, `(a,)` and `()` are sets. */
  #set(at: number): Expression {
    const { scanner } = this;
    const set = group([], at);
    scanner.nested(() => {
      while (!scanner.peek(/ *\)/y)) {
        set.members.push(this.expression());
        if (!scanner.take(/ *,/y)) break;
      }
    });
    this.close(')');

    const [first = integerNode(0, at)] = set.members;
    if (set.members.length > 1) {
      this.#modifiers(set);
      return set;
    }
    if (scanner.peek(/[kp]/y)) {
      scanner.refuse('a keep or drop goes straight after dice, or after a set of two or more');
    }
    return parentheses(first, at);
  }

  #modifiers(pool: Dice | Group): void {
    const { scanner } = this;
    const pattern = pool.kind === 'dice' ? /(r[roa]|m[ia]|[ekp])([hl<>]?)/y : /([kp])([hl<>]?)/y;
    let previous = '';
    for (let match; (match = scanner.peek(pattern));) {
      const [letters, operator = '', selector = ''] = match;
      const start = scanner.offset;
      scanner.offset += letters.length;
      const value = scanner.modifierNumber(() => this.#wholeNumber());
      if (value === undefined) {
        scanner.offset = start;
        return;
      }
      const problem =
        pool.kind === 'dice' && operator !== 'k' && operator !== 'p'
          ? changeDice(pool, operator, selector, value)
          : keepOrDrop(pool, operator, selector, value, previous);
      scanner.refuseIf(problem, start);
      previous = operator;
    }
  }
}

const subtracts = (node: Expression) =>
  node.kind === 'negation' || (node.kind === 'binary' && node.operator === '-');

/** 1 if the comparison holds, and 0 if not. `1d20+5>1d20+3` is `{1d20+5-(1d20+3)}>=1`. */
function comparison(left: Expression, operator: string, right: Expression): Expression {
  const constant =
    right.kind === 'number' || right.kind === 'negation' ? constantOf(right) : undefined;
  const isTarget = typeof constant === 'number' && fitsInt(Math.abs(constant) + 1);
  const target = isTarget ? constant : 0;
  const tested = isTarget ? withoutParentheses(left) : binary(left, '-', right);
  const { at } = left;

  if (operator === '!=') {
    const arms = [{ condition: strictCondition('=', target), result: integerNode(0, at) }];
    return { kind: 'case', at, subject: tested, arms, otherwise: integerNode(1, at) };
  }
  const test = group([roundedFor(operator, tested)], at);
  test.counting = { success: strictCondition(operator, target) };
  return test;
}
