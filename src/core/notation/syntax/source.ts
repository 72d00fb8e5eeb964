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

/**
 * A text of notation. Patterns must be sticky, and match a copy that is folded to lower-case ASCII.
 * Labels, comments and names come from the text as typed.
 */
export class Source {
  folded: string;
  /** The column at each offset, where an emoji makes the two differ. */
  readonly #columns?: number[];

  constructor(readonly text: string) {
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

  matchAt(offset: number, pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = offset;
    return pattern.exec(this.folded);
  }

  /** The first offset from this one on that is not a space. */
  afterSpaces(offset: number): number {
    while (this.folded[offset] === ' ') offset++;
    return offset;
  }

  typed(start: number, end: number): string {
    return this.text.slice(start, end);
  }

  /** The message for a text that has something else than `what` at the offset. */
  expectedAt(offset: number, what: string): string {
    const [, next] = this.matchAt(offset, / *(\p{L}[\p{L}\d]*|\d+|[^ ])/uy) ?? [];
    const start = this.afterSpaces(offset);
    const found = next && JSON.stringify(this.typed(start, start + next.length));
    return `expected ${what} but found ${found ?? 'the end of the text'}`;
  }
}
