import { diceNode, fateDie, group, integerNode, listedDie, parentheses } from '../../syntax/nodes';
import type { Dice, Expression, Formula, Group } from '../../syntax/tree';
import { call, dieWith, hasModifiers, workedOut, zeroOrDice } from '../nodes';
import { DialectParser, type Tool } from '../parser';
import { applyInOrder } from './modifiers';

const MODIFIER_NAMES = /even|odd|min|max|rr|xo|[kd][hl]|c[sf]|[ds]f|ms|[rxkd]/g;
const ROUNDING = ['floor', 'ceil', 'round', 'trunc', 'abs'] as const;

const FOUNDRY: Tool = {
  name: 'FOUNDRY',
  commandPrefix: '/',
  hasCaptions: true,
  advice: [
    [/^!(?![!p])/, 'to explode, write x, as in 3d6x or 3d6x>=5'],
    [/^ro/, 'to reroll once, write r, as in 2d6r<3'],
    [/^p[hl]/, 'to drop, write dl or dh, as in 4d6dl1'],
    [/^m[ia]/, 'to raise or lower dice, write min or max, as in 4d6min2'],
    [
      /^cs|^[<>=]/,
      'a count is written as in 5d10cs>=8, and a test of a total as in {1d20+5}cs>=15',
    ],
  ],
};

/** The formulas of Foundry Virtual Tabletop, from version 12 on, without what game systems add. */
export class FoundryParser extends DialectParser {
  protected readonly tool = FOUNDRY;

  protected formula(): Formula {
    const { scanner } = this;
    const expression = this.expression();
    if (!scanner.take(/ *(#|$)/y)) scanner.expected('an operator', 'a comment starts with #');
    return { expression, comment: scanner.commentUpTo() };
  }

  protected term(): Expression {
    const { scanner } = this;
    const at = scanner.column;
    const term = scanner.skip(/\{/y) ? this.#pool(at) : this.#diceOrValue(at);
    if (scanner.peek(/[a-z]| *[!<>=]/y)) this.refuseModifier();
    return this.withLabels(term);
  }

  #attribute(): Expression | undefined {
    return this.attribute(/@([\w.-]+)/dy);
  }

  #diceOrValue(at: number): Expression {
    const { scanner } = this;
    const value = this.number() ?? this.#attribute() ?? this.parentheses() ?? this.#function();
    if (!scanner.take(/ *d(?= *[\d(@%]|[fc])/y)) {
      return value ?? scanner.expected('a number, dice, a bracket or an @attribute');
    }
    const dice = diceNode(value && workedOut(value), this.#die(), at);
    this.#modifiers(dice);
    return zeroOrDice(dice);
  }

  #die(): Dice['die'] {
    const { scanner } = this;
    scanner.skipSpaces();
    if (scanner.take(/f/y)) return fateDie();
    if (scanner.take(/c/y)) return listedDie([0, 1]);
    if (scanner.peek(/%|00\b/y)) scanner.refuse('FOUNDRY has no d% or d00: write d100');
    const sides = this.integer() ?? this.#attribute() ?? this.parentheses();
    return dieWith(workedOut(sides ?? scanner.expected('a whole number of sides')));
  }

  #function(): Expression | undefined {
    const { scanner } = this;
    const [start, at] = [scanner.offset, scanner.column];
    const [, name] = scanner.take(/(?!d *\(|d\d)([a-z]\w*) *\(/y) ?? [];
    if (!name) return undefined;
    const rounding = ROUNDING.find((each) => each === name);
    if (rounding) return call(rounding, this.bracketed());
    if (name === 'min' || name === 'max') {
      return { kind: 'extreme', at, name, members: this.list(')') };
    }
    if (name === 'sign') return sign(this.bracketed());
    if (name !== 'clamp') scanner.refuse(`the function ${name} is not supported`, start);
    const [value, low, high, extra] = this.list(')');
    if (!low || !high || extra) return scanner.refuse('clamp takes three values', start);
    const raised: Expression = { kind: 'extreme', at, name: 'max', members: [value, low] };
    return { kind: 'extreme', at, name: 'min', members: [raised, high] };
  }

  #pool(at: number): Expression {
    const members = this.list('}');
    const pool = group(members, at);
    this.#modifiers(pool);
    return members.length > 1 || hasModifiers(pool) ? pool : parentheses(members[0], at);
  }

  /** Foundry takes a whole run of letters as one modifier, and then what follows as its number. */
  #modifiers(pool: Dice | Group): void {
    const { scanner } = this;
    const earlier: string[] = [];
    // After a space, `d8` could as well be more dice, and `x10` a multiplication.
    for (let match; (match = scanner.peek(/(?: +(?!d(?![hlf])|x\d))?([a-z]+)/y));) {
      const [spaced, name = ''] = match;
      const start = scanner.offset + spaced.length - name.length;
      const names = name.match(MODIFIER_NAMES) ?? [];
      const [one, another] = names;
      if (names.join('') !== name || (another && spaced !== name)) return;
      if (another) {
        const problem = `FOUNDRY loses the numbers of ${one} and ${another} when they run together`;
        scanner.refuse(`${problem}: give ${one} its number`, start);
      }
      scanner.offset += spaced.length;

      const first = this.#modifierNumber();
      const operator = scanner.takeComparison(/ *([<>]=?|[=≥≤]) */y) ?? '';
      const target = operator ? this.#modifierNumber() : first;
      // `1d8x=` explodes on the face that `1d8x` does.
      const hasDefault = /^(?:xo?|rr?)$/.test(name) && operator === '=';
      if (operator && target === undefined && !hasDefault) scanner.expected('a whole number');
      if (operator && first !== undefined)
        scanner.refuseIf('has a number before its comparison, which is not supported', start);
      scanner.refuseIf(applyInOrder(pool, { name, operator, target }, earlier), start);
      earlier.push(name);
      if (scanner.peek(/\(/y)) scanner.expected('a whole number or an @attribute');
    }
  }

  #modifierNumber(): number | undefined {
    return this.scanner.modifierNumber(() => this.integer() ?? this.#attribute());
  }
}

function sign(subject: Expression): Expression {
  const { at } = subject;
  const arms = [
    { condition: { operator: '=', value: 0 } as const, result: integerNode(0, at) },
    { condition: { operator: '>=', value: 0 } as const, result: integerNode(1, at) },
  ];
  return { kind: 'case', at, subject, arms, otherwise: integerNode(-1, at) };
}
