import { type Attributes, missingAttribute } from '../attributes';
import { binary, integerNode, numberNode, parentheses } from '../syntax/nodes';
import type { Expression, Formula } from '../syntax/tree';
import { call } from './nodes';
import type { DialectScanner } from './scanner';

/** What sets a tool apart, beside its terms. */
export interface Tool {
  name: string;
  /** The character that its chat commands start with. */
  commandPrefix: '/' | '!';
  /** Whether `[[ ]]{words}` gives a roll a caption. */
  hasCaptions?: boolean;
  /** Whether `//` divides and rounds down. */
  hasFloorDivision?: boolean;
  /** For a modifier that is typed in another tool's way. */
  advice: [found: RegExp, advice: string][];
}

const SECRET_COMMAND = /^\/(?:(?:gm?|b(?:lind)?|s(?:elf)?)r(?:oll)?|w)$/;

/**
 * What the dialects share: the chat command, arithmetic, lists and labels. Each reads its own terms.
 * The tree that they give needs no brackets, and is not checked yet.
 */
export abstract class DialectParser {
  protected abstract readonly tool: Tool;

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
    if (!closing || (caption && !this.tool.hasCaptions)) {
      scanner.offset = 0;
      return undefined;
    }
    scanner.endAt(end);
    scanner.offset = start;
    return caption && scanner.printable(end + 3, end + 3 + caption.length);
  }

  protected command(): void {
    const { scanner } = this;
    const { name, commandPrefix } = this.tool;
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
    let left = this.#product();
    for (let match; (match = this.scanner.take(/ *([+-])/y));) {
      left = binary(left, match[1] === '+' ? '+' : '-', this.#product());
    }
    return left;
  }

  #product(): Expression {
    const { scanner } = this;
    let left = this.signed();
    for (let match; (match = scanner.take(/ *(\*\*|\/\/|[*/%^])/y));) {
      const [, operator = ''] = match;
      const start = scanner.offset - operator.length;
      if (operator === '*' || operator === '/') left = binary(left, operator, this.signed());
      else if (operator === '//' && this.tool.hasFloorDivision)
        left = call('floor', binary(left, '/', this.signed()));
      else scanner.refuse(`the operator ${operator} is not supported`, start);
    }
    return left;
  }

  protected signed(): Expression {
    const { scanner } = this;
    const at = scanner.columnAt(scanner.skipSpaces());
    return scanner.takeSigns() ? { kind: 'negation', at, inner: this.term() } : this.term();
  }

  /** Reads up to a closing bracket, when the opening one has been read. */
  protected bracketed(): Expression {
    const inner = this.scanner.nested(() => this.expression());
    this.close(')');
    return inner;
  }

  protected list(closing: ')' | '}') {
    return this.scanner.list(() => this.expression(), closing);
  }

  protected close(closing: ')' | ']]'): void {
    if (!this.scanner.skip(closing === ')' ? / *\)/y : / *\]\]/y))
      this.scanner.expected(`an operator or "${closing}"`);
  }

  protected parentheses(): Expression | undefined {
    const at = this.scanner.column;
    return this.scanner.skip(/\(/y) ? parentheses(this.bracketed(), at) : undefined;
  }

  protected number(pattern = /\d*\.\d+|\d+/y): Expression | undefined {
    const at = this.scanner.column;
    const [digits] = this.scanner.take(pattern) ?? [];
    return digits === undefined ? undefined : numberNode(digits, at);
  }

  protected integer(): Expression | undefined {
    return this.number(/\d+(?!\.?\d)/y);
  }

  /** Reads an attribute. The pattern's group is its name, and the `d` flag says where that stands. */
  protected attribute(pattern: RegExp, isTrimmed = false): Expression | undefined {
    const at = this.scanner.column;
    const span = this.scanner.take(pattern)?.indices![1];
    if (!span) return undefined;
    const typed = this.scanner.typed(...span);
    const name = isTrimmed ? typed.trim() : typed;
    if (!this.attributes.has(name)) throw missingAttribute(name, at);
    return integerNode(this.attributes.get(name)!, at);
  }

  /** Reads any number of labels. */
  protected labels(): string[] {
    const { scanner } = this;
    const labels = [];
    for (let match; (match = scanner.take(/ *\[(?!\[)([^\]]*)\]/dy));)
      labels.push(scanner.printable(...match.indices![1]!) ?? []);
    return labels.flat();
  }

  protected withLabels(node: Expression, earlier: string[] = []): Expression {
    const label = [...earlier, ...this.labels()].join(' ');
    return label ? Object.assign(node.label ? parentheses(node) : node, { label }) : node;
  }

  /** Refuses a modifier that the dialect does not have. */
  protected refuseModifier(): never {
    const { scanner, tool } = this;
    const [, advice] = tool.advice.find(([found]) => found.test(scanner.rest.trimStart())) ?? [];
    return scanner.expected(`an operator, or a supported ${tool.name} modifier,`, advice);
  }
}
