import { isAlwaysWhole } from '../check';
import { fitsInt } from '../notation-error';
import {
  type Dice,
  type Expression,
  type Formula,
  type Group,
  integerNode,
  nodesOf,
  explosionOf,
  rerollOf,
} from '../tree';
import {
  actionOf,
  binary,
  call,
  constantOf,
  diceTerm,
  group,
  listedDie,
  parentheses,
  roundedFor,
  strictCondition,
  withoutParentheses,
} from './nodes';
import { DialectParser } from './parser';
import { readWords } from './words';

const TENS = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90];

/** Avrae's dice language, which its d20 library defines. */
export class AvraeParser extends DialectParser {
  protected readonly dialect = 'AVRAE';
  protected readonly commandPrefix = '!';
  /** The first operand in the text, which `adv` and `dis` act on. */
  #leading?: Expression;

  protected formula(): Formula {
    const { scanner } = this;
    const advantage = this.#takeAdvantage();
    // `!r` alone rolls a d20.
    const isBare = /![a-z]+ *$/.test(scanner.since(0)) && !advantage && scanner.peek(/ *$/y);
    const total = isBare
      ? diceTerm(undefined, { sides: integerNode(20, 1) }, 1)
      : this.expression();
    const comment = readWords(scanner, scanner.end);
    if (advantage) this.#applyAdvantage(advantage.word, advantage.offset);

    const needsTruncating = !isAlwaysWhole(total) && nodesOf(total).some(subtracts);
    return { expression: needsTruncating ? call('trunc', total) : total, comment };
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

  #applyAdvantage(word: string, offset: number): void {
    const dice = this.#leading;
    const isNumber = (node: Expression, value: number) =>
      node.kind === 'number' && node.value === value;
    const isD20 = dice?.kind === 'dice' && 'sides' in dice.die && isNumber(dice.die.sides, 20);
    if (!isD20 || !isNumber(dice.count, 1)) {
      return this.scanner.refuse(`${word} acts only on a 1d20 that starts the formula`, offset);
    }
    const action = word === 'adv' ? 'kh' : 'kl';
    if (dice.reroll || dice.explosion) {
      this.scanner.refuse(
        `${word} keeps one die before it rerolls or explodes, which is not supported: ` +
          `to keep one afterwards, write 2d20 with ${action}1 as its last modifier`,
        offset,
      );
    }
    dice.count = integerNode(2, dice.at);
    dice.selections.unshift({ action, amount: 1 });
  }

  protected override expression(): Expression {
    let left = this.sum();
    for (let operator; (operator = this.scanner.takeComparison(/ *([=!<>]=|[<>≥≤])/y));) {
      left = comparison(left, operator, this.sum());
    }
    return left;
  }

  protected term(): Expression {
    const { scanner } = this;
    const start = scanner.offset;
    const term = scanner.peek(/\(/y) ? this.#set() : this.#diceOrNumber();
    this.#leading ??= term;
    if (scanner.peek(/[a-z]|[!=](?!=)/y)) this.refuseModifier(start);
    return this.withLabels(term);
  }

  #wholeNumber(): Expression | undefined {
    return (
      this.integer() ?? this.attribute(/\{\{(\w+)\}\}/y, 2) ?? this.attribute(/\{([^{}]+)\}/y, 1)
    );
  }

  #diceOrNumber(): Expression {
    const { scanner } = this;
    const at = scanner.column;
    const count = this.#wholeNumber();
    if (!scanner.take(/d(?![a-eg-z])/y)) {
      return count ?? this.number() ?? scanner.expected('a number, dice, "(" or a {name}');
    }

    const die = scanner.take(/%/y)
      ? listedDie(TENS)
      : { sides: this.#wholeNumber() ?? scanner.expected('a whole number of sides, or %,') };
    const dice = diceTerm(count, die, at);
    this.#modifiers(dice);
    // No die is drawn, so Avrae does not mind that it has no sides.
    const isEmpty = count?.kind === 'number' && count.value === 0;
    return isEmpty && 'sides' in die && constantOf(die.sides) === 0 ? integerNode(0, at) : dice;
  }

  /** `(a)` is a bracket, while `(a, b)`, `(a,)` and `()` are sets. */
  #set(): Expression {
    const { scanner } = this;
    const set = group([], scanner.column);
    let hasComma = false;
    scanner.offset++;
    scanner.nested(() => {
      while (!scanner.peek(/ *\)/y)) {
        set.members.push(this.expression());
        if (!scanner.take(/ *,/y)) break;
        hasComma = true;
      }
    });
    this.close(')');

    const [first = integerNode(0, set.at)] = set.members;
    if (hasComma && set.members.length > 1) {
      this.#modifiers(set);
      return set;
    }
    if (scanner.peek(/[kp]/y)) {
      scanner.refuse('a keep or drop goes straight after dice, or after a set of two or more');
    }
    return parentheses(first, set.at);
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
      if (problem) scanner.refuse(`${scanner.since(start)} ${problem}`, start);
      previous = operator;
    }
  }
}

const subtracts = (node: Expression) =>
  node.kind === 'negation' || (node.kind === 'binary' && node.operator === '-');

/** Applies a keep or drop, or says why it cannot. */
function keepOrDrop(
  pool: Dice | Group,
  operator: string,
  selector: string,
  amount: number,
  previous: string,
): string | undefined {
  if (selector !== 'h' && selector !== 'l') {
    const byRank =
      operator === 'k' ? `kh${amount} to keep the highest` : `pl${amount} to drop the lowest`;
    return `goes by face in AVRAE, which is not supported${selector ? '' : `: write ${byRank}`}`;
  }
  if (operator === previous) {
    return `joins the ${operator} before it in AVRAE, instead of following it, which is not supported`;
  }
  pool.selections.push({ action: actionOf(operator + selector), amount });
  return undefined;
}

/** Applies a reroll, explosion or clamp, or says why it cannot. */
function changeDice(dice: Dice, operator: string, selector: string, value: number) {
  if (operator === 'ra') return '(reroll and add) is not supported';
  if (selector === 'h' || selector === 'l') return 'chooses dice by rank, which is not supported';

  if (operator === 'mi' || operator === 'ma') {
    const end = operator === 'mi' ? 'min' : 'max';
    if (selector) return `takes a plain number: write ${operator}${value}`;
    if (dice[end] !== undefined) return `is a second ${operator}: give only one`;
    dice[end] = value;
    return (dice.min ?? 0) > (dice.max ?? Infinity) ? 'puts mi above ma' : undefined;
  }

  if (dice.selections.length > 0 || (dice.min ?? dice.max) !== undefined) {
    return 'after a keep, drop or clamp is not supported: rerolls and explosions come first';
  }
  const style = operator === 'ro' ? 'ro' : 'rr';
  const condition = strictCondition(selector, value);
  if (dice.explosion && operator === 'e') {
    return 'is a second explosion, which is not supported: give a range, such as e>4';
  }
  if (dice.explosion || (dice.reroll && operator === 'e')) {
    return 'is not supported here: in AVRAE a reroll does not apply alike to dice that explosions add';
  }
  if (operator === 'e') dice.explosion = explosionOf('!', condition);
  else if ((dice.reroll ??= rerollOf(style)).style !== style) {
    return 'mixes ro with rr, which is not supported';
  } else dice.reroll.conditions.push(condition);
  return undefined;
}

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
