import { LIMITS } from '../../limits';
import { notationError, tooDeep } from '../errors';
import { Source } from './source';

/** A position in a text, for our parser and those of the dialects. */
export class Scanner extends Source {
  offset = 0;
  /** How many brackets are open. */
  depth = 0;

  constructor(
    text: string,
    private readonly maxDepth: number = LIMITS.notationDepth,
  ) {
    super(text);
  }

  get column(): number {
    return this.columnAt(this.offset);
  }

  /** The next folded character after any spaces, without moving. Empty at the end. */
  get next(): string {
    return this.folded[this.afterSpaces(this.offset)] ?? '';
  }

  /** Matches at the position, without moving. */
  peek(pattern: RegExp): RegExpExecArray | null {
    return this.matchAt(this.offset, pattern);
  }

  /** Matches at the position, and moves past the match. */
  take(pattern: RegExp): RegExpExecArray | null {
    const match = this.peek(pattern);
    if (match) this.offset += match[0].length;
    return match;
  }

  /** The same as `take`, and quicker where the match itself is not needed. */
  skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.offset;
    if (!pattern.test(this.folded)) return false;
    this.offset = pattern.lastIndex;
    return true;
  }

  /** Moves past `character` if it comes next, after any spaces. */
  eat(character: string): boolean {
    const offset = this.afterSpaces(this.offset);
    if (this.folded[offset] !== character) return false;
    this.offset = offset + 1;
    return true;
  }

  /** Moves past any spaces, and returns the new offset. */
  skipSpaces(): number {
    return (this.offset = this.afterSpaces(this.offset));
  }

  /** Moves past any signs, and says whether together they negate what follows. */
  takeSigns(): boolean {
    let isNegative = false;
    for (let sign = this.next; sign === '+' || sign === '-'; sign = this.next) {
      this.eat(sign);
      if (sign === '-') isNegative = !isNegative;
    }
    this.skipSpaces();
    return isNegative;
  }

  /** Reads members with commas between them, and the bracket that closes them. */
  list<T>(read: () => T, closing: ')' | '}'): [T, ...T[]] {
    return this.nested(() => {
      const members: [T, ...T[]] = [read()];
      while (this.eat(',')) members.push(read());
      if (!this.eat(closing)) this.expected(`a modifier, an operator, "," or "${closing}"`);
      return members;
    });
  }

  /** The folded text from `start` up to the position. */
  since(start: number): string {
    return this.folded.slice(start, this.offset);
  }

  override typed(start: number, end = this.offset): string {
    return super.typed(start, end);
  }

  /** A label or comment, which must be printable. */
  printable(start: number, end = this.offset): string | undefined {
    const text = this.typed(start, end).trim();
    if (/[^\P{Cc}\t]|[\p{Cs}\p{Zl}\p{Zp}]/u.test(text)) {
      this.refuse('a label or comment must be one line of printable text', start);
    }
    return text || undefined;
  }

  /** Runs `read` one level deeper, within the limit on nesting. */
  nested<T>(read: () => T): T {
    if (++this.depth > this.maxDepth) throw tooDeep(this.column - 1);
    const result = read();
    this.depth--;
    return result;
  }

  refuse(message: string, offset = this.offset): never {
    throw notationError(message, this.columnAt(offset));
  }

  expected(what: string, advice?: string): never {
    this.refuse(this.expectedAt(this.skipSpaces(), what) + (advice ? `: ${advice}` : ''));
  }
}
