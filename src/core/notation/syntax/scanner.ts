import { LIMITS } from '../../limits';
import { NotationError, type Suggestions, tooDeep } from '../errors';

const FULL_WIDTH_OFFSET = 0xfee0;

/** Swaps look-alikes for lower-case ASCII, one for one, so that offsets still fit the typed text. */
export function fold(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return text
    .replace(/[！-～]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(/[\s\u200b]/g, ' ')
    .replace(/[\u2010-\u2014\u2212]/g, '-')
    .replaceAll('×', '*')
    .replaceAll('÷', '/')
    .replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
}

/** What those may use of a scanner who only read its text. */
export type Source = Pick<
  Readonly<Scanner>,
  'text' | 'folded' | 'typed' | 'matchAt' | 'afterSpaces' | 'columnAt' | 'expectedAt' | 'refuse'
>;

/**
 * A position in a text, for our parser and those of the dialects. Patterns must be sticky, and match a
 * copy that is folded to lower-case ASCII. Labels, comments and names come from the text as typed.
 */
export class Scanner {
  folded: string;
  offset = 0;
  /** How many brackets are open. */
  depth = 0;
  /** The column at each offset, where an emoji makes the two differ. */
  readonly #columns?: number[];

  constructor(
    readonly text: string,
    private readonly maxDepth: number = LIMITS.notationDepth,
  ) {
    this.folded = fold(text);
    if (/[\ud800-\udfff]/.test(text)) {
      this.#columns = [...text, ' '].flatMap((character, index) =>
        character.length > 1 ? [index + 1, index + 1] : index + 1,
      );
    }
  }

  /** Columns count from 1, and an emoji takes only one. */
  columnAt(offset: number): number {
    return this.#columns?.[offset] ?? offset + 1;
  }

  get column(): number {
    return this.columnAt(this.offset);
  }

  /** The next folded character after any spaces, without moving. Empty at the end. */
  get next(): string {
    return this.folded[this.afterSpaces(this.offset)] ?? '';
  }

  /** The first offset from this one on that is not a space. */
  afterSpaces(offset: number): number {
    while (this.folded[offset] === ' ') offset++;
    return offset;
  }

  matchAt(offset: number, pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = offset;
    return pattern.exec(this.folded);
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

  typed(start: number, end = this.offset): string {
    return this.text.slice(start, end);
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

  refuse(problem: string, offset = this.offset, suggestions?: Suggestions): never {
    throw new NotationError(problem, this.columnAt(offset), suggestions);
  }

  /** The message for a text that has something else than `what` at the offset. */
  expectedAt(offset: number, what: string): string {
    const [next] = this.matchAt(offset, /\p{L}[\p{L}\d]*|\d+|[^]/uy) ?? [];
    const found = next && JSON.stringify(this.typed(offset, offset + next.length));
    return `expected ${what} but found ${found ?? 'the end of the text'}`;
  }

  expected(what: string, advice?: string): never {
    this.refuse(this.expectedAt(this.skipSpaces(), what) + (advice ? `: ${advice}` : ''));
  }
}
