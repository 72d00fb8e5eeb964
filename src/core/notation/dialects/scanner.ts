import { constantOf } from '../checks/possible';
import { checkedInteger } from '../errors';
import type { Problem } from '../syntax/modifiers';
import { Scanner } from '../syntax/scanner';
import type { Expression } from '../syntax/tree';

// The modifiers of all three tools. Some are words too, as in `1d4 min`, and count only with a number.
const MODIFIER = String.raw`(?:[kdp][hl]?|r[ro]?|c[sf]|df|s[ad]|xo?|!p?|e|f)(?![a-z])|(?:min?|max?|ra)(?=\d)`;
const DICE_OR_MODIFIERS = new RegExp(
  String.raw`^[([{]*[\d+*/-]*(?:(?:${MODIFIER})[\d%<>=+*/-]*)+[)\]}]*(?:(?:[[(]|[@?]?\{).*)?$`,
);

/** No comment starts like this: it is more of the formula, or the tool would paste text there. */
const MORE_FORMULA = /^(?:[!<>=≥≤)\]}]|[@?%&]?\{|#[a-z]|(?:floor|ceil|round|abs)\((?![a-ce-z]))/;

/** What Roll20 pastes for `@{character_name}` and the like is words, which cannot change the roll. */
const NAME = /@\{[^{}]*name\}/y;

/** Scans a dialect, whose tool may take some of the text out before it reads the rest. */
export class DialectScanner extends Scanner {
  readonly #omitted = new Set<number>();

  /** The folded text that has not been read yet. */
  get rest(): string {
    return this.folded.slice(this.offset);
  }

  /** Makes the text end early. */
  endAt(offset: number): void {
    this.folded = this.folded.slice(0, offset);
  }

  /** Reads a stretch as spaces from now on, and leaves it out of labels and comments. */
  omit(start: number, length: number): void {
    const end = start + length;
    this.folded = this.folded.slice(0, start) + ' '.repeat(length) + this.folded.slice(end);
    for (let offset = start; offset < end; offset++) this.#omitted.add(offset);
  }

  override printable(start: number, end = this.offset): string | undefined {
    const units = super.printable(start, end) ? this.typed(start, end).split('') : [];
    const kept = units.filter((_, index) => !this.#omitted.has(start + index));
    return kept.join('').trim() || undefined;
  }

  /** Reads all up to `end` as a comment. */
  commentUpTo(end = this.folded.length): string | undefined {
    const start = this.offset;
    this.offset = end;
    return this.printable(start);
  }

  /**
   * Reads the words after a formula, up to `end`, for the tools that take them as a comment. Those
   * tools would also take a mistyped modifier as one, and roll without it, so that is refused.
   */
  wordsUpTo(end = this.folded.length): string | undefined {
    const isApart = this.skip(/ +/y);
    const start = this.offset;
    if (start >= end) return undefined;
    if (!isApart) this.expected('an operator, or a space before a comment,');

    const [word = ''] = this.folded.slice(start, end).split(' ');
    if (DICE_OR_MODIFIERS.test(word) || (MORE_FORMULA.test(word) && !this.peek(NAME))) {
      this.refuse(
        `${JSON.stringify(this.typed(start, start + word.length))} would be taken as a comment, ` +
          'and not rolled: a modifier goes straight after its dice, and another term needs an operator',
      );
    }
    this.skip(/# /y);
    return this.commentUpTo(end);
  }

  /** Takes the comparison that is the pattern's group, with `≥` and `≤` spelled out. */
  takeComparison(pattern: RegExp): string | undefined {
    return this.take(pattern)?.[1]?.replace('≥', '>=').replace('≤', '<=');
  }

  /** Where the square bracket that is open at the position closes, or -1. */
  closingBracket(): number {
    let depth = 1;
    for (let offset = this.offset; offset < this.folded.length; offset++) {
      if (this.folded[offset] === '[') depth++;
      else if (this.folded[offset] === ']' && --depth === 0) return offset;
    }
    return -1;
  }

  /** Refuses the modifier that was read from `start`, if it has a problem. */
  refuseIf(problem: Problem, start: number): void {
    if (problem) this.refuse(`${this.since(start)} ${problem}`, start);
  }

  /** The number of a modifier, if `read` finds one. It must be fixed, whole and at least `least`. */
  modifierNumber(read: () => Expression | undefined, least = 0): number | undefined {
    const start = this.offset;
    const node = read();
    if (!node) return undefined;
    const value = constantOf(node);
    if (typeof value === 'number' && value >= least) return checkedInteger(value, node.at);
    const wanted = `a fixed whole number${least === 0 ? ' of 0 or more' : ''}`;
    return this.refuse(`a modifier takes ${wanted}, which ${this.typed(start)} is not`, start);
  }
}
