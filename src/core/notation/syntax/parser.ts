// Our grammar, by recursive descent. Spaces may stand between tokens.
//
//   notation  = [ digits "#" ] statement { ";" statement } [ ";" ] [ "#" comment ]
//   statement = [ "let" name "=" ] sum
//   sum       = product { ( "+" | "-" ) product }
//   product   = signed { ( "*" | "/" ) signed }
//   signed    = { "+" | "-" } base { modifier | label }
//   base      = [ value ] "d" size | value | "{" sums "}"
//   value     = decimal | name | "(" sums ")" | function "(" sums ")" | choice
//   choice    = ( "case" | "each" ) "(" sum "," { condition ":" sum "," } sum ")"
//   size      = decimal | name | "(" sum ")" | "%" | "F" | "{" numbers "}"
import { hasCode } from '../../errors';
import type { Attributes } from '../attributes';
import { checkedRepeats } from '../errors';
import type { UNARY_FUNCTIONS } from '../rational';
import * as nodes from './nodes';
import { BARE_NAME } from './printer';
import { readArms, readModifier, readSignedNumber } from './read-conditions';
import type { Scanner } from './scanner';
import type { Dice, Expression, Formula, Let } from './tree';
import { isModifiable } from './walk';
import type { Definition, Span, Written, WrittenDie, WrittenModifier } from './written';

const REPEATS = / *(\d+) *#(?= *[^ ])/y;
const DECIMAL = /\d+(?:\.\d+)?|\.\d+/y;
const NAME = new RegExp(String.raw`@(?:\{([^}]+)\}|${BARE_NAME})`, 'uy');
export const FUNCTION_NAMES = 'floor|ceil|round|trunc|abs|min|max|matches|run';
const FUNCTION = new RegExp(String.raw`(${FUNCTION_NAMES}) *\(`, 'y');
// German writes a die as W, Polish and Russian players as к, and Russian as д too.
const DIE_LETTER = / *[dwкдКД] *(?=[%f{(@\d]|\.\d)/y;
/** It has the end of the text too, which is the empty string. */
const ENDS_TERM = '+-*/,:;)}#';

export class Parser {
  readonly #written: Written;
  #innermostSum: Span = { start: 0, end: 0 };
  #diceTerms = 0;
  #statementStart = 0;

  constructor(
    private readonly scanner: Scanner,
    private readonly attributes: Attributes,
  ) {
    this.#written = {
      source: scanner,
      terms: [],
      numbers: [],
      references: [],
      definitions: [],
      end: 0,
      formula: undefined,
      syntaxError: undefined,
    };
  }

  /** Reads as much of the text as the grammar allows. A syntax error is part of what it returns. */
  parse(): Written {
    const written = this.#written;
    try {
      written.formula = this.#notation();
    } catch (error) {
      if (!hasCode(error, 'BAD_USER_INPUT')) throw error;
      written.syntaxError = error;
    }
    written.end = this.scanner.skipSpaces();
    return written;
  }

  #notation(): Formula {
    const { scanner } = this;
    const times = checkedRepeats(Number(scanner.take(REPEATS)?.[1] ?? 1));
    const isOver = () => scanner.next === '' || scanner.next === '#';
    const statements = [this.#statement()];
    while (scanner.eat(';') && !isOver()) statements.push(this.#statement());
    if (!isOver()) scanner.expected('a modifier, an operator, or a # comment');
    const hash = scanner.skipSpaces();
    return {
      expression: nodes.repeated(nodes.sequence(statements), times),
      comment: scanner.next ? scanner.printable(hash + 1, scanner.text.length) : undefined,
    };
  }

  #statement(): Expression {
    const { scanner } = this;
    const start = (this.#statementStart = scanner.skipSpaces());
    if (scanner.next !== 'l' || !scanner.take(/let *(?=@)/y)) return this.#sum();

    const definition: Definition = { start, end: start, name: this.#name() };
    // The canonical text keeps this name.
    scanner.printable(start + 'let'.length);
    this.#written.definitions.push(definition);
    if (!scanner.eat('=')) scanner.expected('"=" after the name');
    const { name } = definition;
    const node: Let = { kind: 'let', at: scanner.columnAt(start), name, inner: this.#sum() };
    definition.end = scanner.offset;
    return (definition.node = node);
  }

  #sum(): Expression {
    const { scanner } = this;
    const outer = this.#innermostSum;
    this.#innermostSum = { start: scanner.skipSpaces(), end: Infinity };
    let sum = this.#product();
    for (let sign = scanner.next; sign === '+' || sign === '-'; sign = scanner.next) {
      scanner.eat(sign);
      sum = nodes.joinSum(sum, sign, this.#product());
    }
    this.#innermostSum.end = scanner.offset;
    this.#innermostSum = outer;
    return sum;
  }

  #product(): Expression {
    const { scanner } = this;
    let product = this.#signed();
    for (let sign = scanner.next; sign === '*' || sign === '/'; sign = scanner.next) {
      scanner.eat(sign);
      product = nodes.binary(product, sign, this.#signed());
    }
    return product;
  }

  #signed(): Expression {
    const { scanner } = this;
    const at = scanner.columnAt(scanner.skipSpaces());
    return scanner.takeSigns() ? nodes.negated(this.#term(), at) : this.#term();
  }

  #term(): Expression {
    const { scanner } = this;
    const start = scanner.offset;
    const arms = readArms(scanner, this.#readSum, this.#readValue);
    const [plain, die] = this.#base(start, arms?.node);
    const base = { node: plain, start, end: scanner.offset };
    const modifiers: WrittenModifier[] = [];
    let label;
    for (let modifier; ;) {
      const { next } = scanner;
      if (ENDS_TERM.includes(next)) break;
      if (next === '[') label = this.#label(label);
      else if ((modifier = readModifier(scanner, this.#readValue))) modifiers.push(modifier);
      else break;
    }

    let { node } = base;
    if (modifiers.length > 0 && !isModifiable(node)) {
      node = nodes.group([node.kind === 'parentheses' ? node.inner : node], node.at);
    }
    // A negative attribute is a negation, whose label goes on its number.
    if (label) (node.kind === 'negation' ? node.inner : node).label = label;
    this.#written.terms.push({
      node,
      start,
      end: scanner.offset,
      base,
      modifiers,
      die,
      arms,
      sum: this.#innermostSum,
      statementStart: this.#statementStart,
      depth: scanner.depth,
    });
    return node;
  }

  #label(earlier: string | undefined): string {
    const { scanner } = this;
    const start = scanner.skipSpaces();
    if (earlier !== undefined)
      scanner.refuse('found a label twice on one term, which takes only one');
    scanner.take(/[^\]]*/y);
    const text = scanner.printable(start + 1) ?? '';
    return scanner.eat(']') ? text : scanner.expected('"]"');
  }

  #base(start: number, choice?: Expression): [Expression, WrittenDie?] {
    const { scanner } = this;
    const at = scanner.columnAt(start);
    if (!choice && scanner.eat('{')) return [nodes.group(scanner.list(this.#readSum, '}'), at)];
    const value = choice ?? this.#value();
    const end = scanner.offset;
    // After a list, `d1` drops its lowest member.
    if (value?.kind === 'group' || ENDS_TERM.includes(scanner.next) || !scanner.skip(DIE_LETTER)) {
      return [value ?? scanner.expected('dice, a number, an attribute, a function or a bracket')];
    }
    const { die, size, faces } = this.#die();
    const dice = nodes.diceNode(value && inBrackets(value), die, at);
    dice.number = ++this.#diceTerms;
    return [dice, { start: end, count: value && { node: value, start, end }, size, faces }];
  }

  #die(): Pick<WrittenDie, 'size' | 'faces'> & Pick<Dice, 'die'> {
    const { scanner } = this;
    const { offset: start, column: at } = scanner;
    if (scanner.eat('%')) return { die: { sides: nodes.integerNode(100, at) } };
    if (scanner.eat('f')) return { die: nodes.fateDie() };
    if (scanner.eat('{')) {
      const faces = [];
      do
        faces.push(
          readSignedNumber(scanner, this.#readValue) ?? scanner.expected('a whole number'),
        );
      while (scanner.eat(','));
      return scanner.eat('}')
        ? { die: nodes.listedDie([]), faces }
        : scanner.expected('"," or "}"');
    }
    const size = { node: this.#readValue(), start, end: scanner.offset };
    const sides =
      scanner.since(start) === '00' ? nodes.integerNode(100, at) : inBrackets(size.node);
    return { die: { sides }, size };
  }

  readonly #readSum = () => this.#sum();
  readonly #readValue = () => this.#value()!;

  /** What can stand before a `d`, if that comes next. */
  #value(): Expression | undefined {
    const { scanner } = this;
    const { offset: start, column: at } = scanner;
    if (scanner.skip(DECIMAL)) {
      const node = nodes.numberNode(scanner.since(start), at);
      this.#written.numbers.push({ node, start, end: scanner.offset });
      return node;
    }
    if (scanner.next === '@') return this.#reference();
    if (!scanner.eat('(')) return this.#function();

    const isAttribute = scanner.next === '@';
    const members = scanner.list(this.#readSum, ')');
    const [inner] = members;
    if (members.length > 1) return nodes.group(members, at);
    // `(@level)d6` is printed as `7d6`.
    if (isAttribute && inner.kind === 'number' && !inner.label) return inner;
    return nodes.parentheses(inner, at);
  }

  #function(): Expression | undefined {
    const { scanner } = this;
    const { offset, column: at } = scanner;
    const name = scanner.take(FUNCTION)?.[1];
    if (!name) return undefined;
    const members = scanner.list(this.#readSum, ')');
    if (name === 'min' || name === 'max') return { kind: 'extreme', at, name, members };
    if (members.length > 1) {
      scanner.refuse(`expected one value in ${name}() but found ${members.length}`, offset);
    }
    if (name === 'matches' || name === 'run')
      return { kind: 'pattern', at, name, pool: members[0] };
    return { kind: 'function', at, name: name as keyof typeof UNARY_FUNCTIONS, inner: members[0] };
  }

  #name(): string {
    const { scanner } = this;
    const start = scanner.offset;
    const match = scanner.take(NAME) ?? scanner.refuse('expected a name after @');
    return match[1] ? scanner.typed(start + 2, scanner.offset - 1) : scanner.typed(start + 1);
  }

  /** A named roll, or else an attribute. One that was not given is read as 1, for now. */
  #reference(): Expression {
    const { scanner } = this;
    const { offset: start, column: at } = scanner;
    const name = this.#name();
    const { definitions, references } = this.#written;
    const definition = definitions.find((each) => each.name === name)?.node;
    const value = this.attributes.get(name);
    references.push({ start, end: scanner.offset, name, definition, isGiven: value !== undefined });
    if (!definition) return nodes.integerNode(value ?? 1, at);
    return { kind: 'name', at, definition, selections: [], counting: undefined };
  }
}

/** A name as a count or a size is printed in brackets, which end it more plainly than braces. */
const inBrackets = (node: Expression) => (node.kind === 'name' ? nodes.parentheses(node) : node);
