import type { Attributes } from '../attributes';
import { binary, integerNode, numberNode } from '../syntax/nodes';
import type { Expression, Formula } from '../syntax/tree';
import { labelled } from './nodes';
import type { DialectScanner } from './scanner';
import { otherSpelling, type Spellings } from './spellings';

const SECRET_COMMAND = /^\/(?:(?:gm?|b(?:lind)?|s(?:elf)?)r(?:oll)?|w)$/;

/** What the dialects share: the chat command, arithmetic, lists and labels. Each reads its own terms. */
export abstract class DialectParser {
  protected abstract readonly spellings: Spellings;
  /** Where the innermost sum that is being read starts. */
  #sumStart = 0;

  constructor(
    protected readonly scanner: DialectScanner,
    protected readonly attributes: Attributes,
  ) {}

  /** Reads all that follows the chat command. */
  protected abstract formula(): Formula;

  /** Reads an operand, with its modifiers and labels. */
  protected abstract term(): Expression;

  parse(): Formula {
    const caption = this.#inlineBrackets();
    this.command();
    const { expression, comment } = this.formula();
    return { expression, comment: comment ?? caption };
  }

  /** Takes off `[[ ]]` around the whole text, and gives the caption in Foundry's `[[ ]]{caption}`. */
  #inlineBrackets(): string | undefined {
    const { scanner } = this;
    if (!scanner.take(/ *\[\[/y)) return undefined;
    const start = scanner.offset;
    const end = scanner.closingBracket();
    scanner.offset = Math.max(end, 0);
    const [closing, caption] = scanner.peek(/\]\](?:\{([^}]*)\})? *$/y) ?? [];
    if (!closing || (caption && !this.spellings.hasCaptions)) {
      scanner.offset = 0;
      return undefined;
    }
    scanner.endAt(end);
    scanner.offset = start;
    return caption && scanner.printable(end + 3, end + 3 + caption.length);
  }

  protected command(): void {
    const { scanner } = this;
    const { name, commandPrefix } = this.spellings;
    scanner.skipSpaces();
    const [command] = scanner.peek(/[/!][a-z]+/y) ?? [];
    if (!command) return;
    if (command !== `${commandPrefix}r` && command !== `${commandPrefix}roll`) {
      const reason = SECRET_COMMAND.test(command)
        ? 'would hide the roll, which only its visibility can do here'
        : `is not the roll command of ${name}`;
      scanner.refuse(`${command} ${reason}: write ${commandPrefix}r, or the formula alone`);
    }
    scanner.offset += command.length;
  }

  /** Reads what may stand in brackets. */
  protected expression(): Expression {
    return this.sum();
  }

  protected sum(): Expression {
    const outerStart = this.#sumStart;
    this.#sumStart = this.scanner.offset;
    let left = this.#product();
    for (let match; (match = this.scanner.take(/ *([+-])/y));) {
      left = binary(left, match[1] === '+' ? '+' : '-', this.#product());
    }
    this.#sumStart = outerStart;
    return left;
  }

  #product(): Expression {
    const { scanner } = this;
    let left = this.signed();
    for (let match; (match = scanner.take(/ *(\*\*|\/\/|[*/%^])/y));) {
      const [, operator = ''] = match;
      const start = scanner.offset - operator.length;
      if (operator === '*' || operator === '/') left = binary(left, operator, this.signed());
      else if (operator === '//') left = this.floorDivision(left, start);
      else scanner.refuse(`the operator ${operator} is not supported`, start);
    }
    return left;
  }

  /** Reads what follows the `//` at `start`, in a tool that has one. */
  protected floorDivision(_dividend: Expression, start: number): Expression {
    const { name } = this.spellings;
    return this.scanner.refuse(`${name} has no //: write floor( ) around a division`, start);
  }

  protected signed(): Expression {
    const { scanner } = this;
    scanner.skipSpaces();
    const at = scanner.column;
    const [signs = ''] = scanner.take(/[ +-]*/y) ?? [];
    const term = this.term();
    const isNegative = signs.split('-').length % 2 === 0;
    return isNegative ? { kind: 'negation', at, inner: term } : term;
  }

  /** Reads up to a closing bracket, when the opening one has been read. */
  protected bracketed(): Expression {
    const inner = this.scanner.nested(() => this.expression());
    this.close(')');
    return inner;
  }

  protected list(closing: ')' | '}'): [Expression, ...Expression[]] {
    const members = this.scanner.nested(() => {
      const found: [Expression, ...Expression[]] = [this.expression()];
      while (this.scanner.take(/ *,/y)) found.push(this.expression());
      return found;
    });
    this.close(closing);
    return members;
  }

  protected close(closing: string): void {
    this.scanner.skipSpaces();
    if (!this.scanner.rest.startsWith(closing))
      this.scanner.expected(`an operator or "${closing}"`);
    this.scanner.offset += closing.length;
  }

  protected number(pattern = /\d*\.\d+|\d+/y): Expression | undefined {
    const at = this.scanner.column;
    const [digits] = this.scanner.take(pattern) ?? [];
    return digits === undefined ? undefined : numberNode(digits, at);
  }

  protected integer(): Expression | undefined {
    return this.number(/\d+(?!\.?\d)/y);
  }

  /** Reads an attribute. The pattern's group is its name, which follows `prefixLength` characters. */
  protected attribute(pattern: RegExp, prefixLength: number): Expression | undefined {
    const { scanner } = this;
    const at = scanner.column;
    const start = scanner.offset + prefixLength;
    const [, name] = scanner.take(pattern) ?? [];
    if (name === undefined) return undefined;
    return integerNode(this.attributes.get(scanner.typed(start, start + name.length), at), at);
  }

  /** Reads any number of labels. */
  protected labels(): string[] {
    const { scanner } = this;
    const labels = [];
    for (let match; (match = scanner.take(/ *\[(?!\[)([^\]]*)\]/y));) {
      const end = scanner.offset - 1;
      labels.push(scanner.printable(end - (match[1] ?? '').length, end) ?? []);
    }
    return labels.flat();
  }

  protected withLabels(node: Expression, earlier: string[] = []): Expression {
    return labelled(node, [...earlier, ...this.labels()].join(' '));
  }

  /** Refuses a modifier that the dialect does not have, after the term that began at `start`. */
  protected refuseModifier(start: number): never {
    const { scanner } = this;
    const term = scanner.since(start);
    const sum = scanner.typed(this.#sumStart).trim();
    const advice = otherSpelling(this.spellings, scanner.rest.trimStart(), term, sum);
    return scanner.expected(`an operator, or a supported ${this.spellings.name} modifier,`, advice);
  }
}
