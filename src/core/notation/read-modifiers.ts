import { refuseForeignModifier } from './foreign-modifiers';
import type { Parser, WrittenTerm } from './parser';
import { readCount } from './read-count';
import { COMPARATOR, readInteger, readMatch, readSignedInteger } from './read-numbers';
import type { Condition, Explosion, Selection } from './tree';

type Modifier =
  | { kind: 'label'; text?: string }
  | { kind: 'reroll'; style: 'ro' | 'rr'; condition: Condition }
  | ({ kind: 'explosion' } & Pick<Explosion, 'style' | 'condition'>)
  | { kind: 'min' | 'max'; value: number }
  | ({ kind: 'selection' } & Selection)
  // The `d1` of `4d6d1`, which is a drop only where it cannot be more dice.
  | { kind: 'bareDrop'; amount?: number }
  | { kind: 'success' | 'failure'; condition: Condition };

/** `start` is its offset in the text, and `isApart` says that a space comes before it. */
export type WrittenModifier = Modifier & { start: number; isApart: boolean };

// Letters are modifiers only when all of them are: `kill` is a word, not `k` and a slip. The
// lookahead and \1 stop backtracking, which would take exponential time on `rrrr…`.
const STARTS_MODIFIER =
  / *(?=[![<>=≤≥]|(?:(?=(min|max|[kdp][hl]|m[ia]|r[or]|c[sf]|[kdrfx]))\1)+(?![a-z]))/y;
const NAME = /[kdp][hl]|min|max|m[ia]|r[or]|!(?:!|o|p(?![hl]))?|[kdf[]/y;

const ACTIONS: Record<string, Selection['action']> = {
  k: 'kh',
  kh: 'kh',
  kl: 'kl',
  dh: 'dh',
  dl: 'dl',
  ph: 'dh',
  pl: 'dl',
};

/** The modifiers after `base`, in the order written. */
export function readModifiers(parser: Parser, base: WrittenTerm): WrittenModifier[] {
  const { scanner } = parser;
  const modifiers: WrittenModifier[] = [];
  for (let gap; (gap = scanner.take(STARTS_MODIFIER));) {
    const start = scanner.offset;
    modifiers.push({ start, isApart: gap[0] !== '', ...readModifier(parser, base) });
  }
  return modifiers;
}

function readModifier(parser: Parser, base: WrittenTerm): Modifier {
  const { scanner } = parser;
  const start = scanner.offset;
  const [name = ''] = scanner.take(NAME) ?? [];
  const action = ACTIONS[name];
  if (action) return { kind: 'selection', action, amount: readAmount(parser, start) };
  const match = () =>
    readMatch(parser) ?? scanner.expected('a number, or a condition such as >=8,');

  switch (name) {
    case '[':
      return { kind: 'label', text: readLabel(parser) };
    case 'ro':
    case 'rr':
      return { kind: 'reroll', style: name, condition: match() };
    case '!':
    case '!!':
    case '!p':
    case '!o':
      if (name === '!') doubtNotEqual(parser, base, start);
      return { kind: 'explosion', style: name, condition: readMatch(parser) };
    case 'min':
    case 'mi':
      return { kind: 'min', value: readSignedInteger(parser) };
    case 'max':
    case 'ma':
      return { kind: 'max', value: readSignedInteger(parser) };
    case 'd':
      return {
        kind: 'bareDrop',
        amount: /[(@]/.test(scanner.next) ? undefined : readInteger(parser),
      };
    case 'f':
      return { kind: 'failure', condition: match() };
    default:
      if (!scanner.peek(COMPARATOR)) refuseForeignModifier(parser, base);
      return { kind: 'success', condition: readCount(parser, base) };
  }
}

function readLabel({ scanner }: Parser): string | undefined {
  const start = scanner.offset;
  scanner.take(/[^\]]*/y);
  const text = scanner.text(start);
  return scanner.eat(']') ? text : scanner.expected('"]"');
}

/** How many a keep or drop takes: by default one. */
function readAmount(parser: Parser, start: number): number {
  const { scanner } = parser;
  const end = scanner.offset;
  const amount = readInteger(parser);
  if (amount !== undefined) {
    return amount >= 0 ? amount : scanner.refuse(`cannot keep or drop ${amount} dice`, start);
  }

  const [comparator] = scanner.peek(COMPARATOR) ?? [];
  if (comparator) {
    const isKeep = scanner.since(start).startsWith('k');
    scanner.doubt(
      'a keep or drop needs its number before a comparison, since some dice tools choose dice by their face',
      start,
      [
        scanner.rewrite(end, end, '1', `${isKeep ? 'keep' : 'drop'} one and then count`),
        isKeep && scanner.rewrite(start, end, '', 'count all that match'),
        comparator.trim() === '=' &&
          scanner.rewrite(
            end,
            end + comparator.length,
            '',
            `${isKeep ? 'keep' : 'drop'} that many`,
          ),
      ],
    );
  }
  return 1;
}

function doubtNotEqual({ scanner, sumStart }: Parser, base: WrittenTerm, start: number): void {
  const [equals] = scanner.peek(/ *=(?![<>]| *[+-])/y) ?? [];
  if (!equals) return;
  const [whole, number] = scanner.peek(/ *= *(\d+) *(?=[,)}#]|$)/y) ?? [];
  const { offset } = scanner;
  const tested = `case(${scanner.typed(sumStart, start)},${number}:0,1)`;
  scanner.doubt('!= could mean "explode on" or "is not"', start, [
    base.node.kind === 'dice' &&
      scanner.rewrite(offset, offset + equals.length, '', 'explode on that face'),
    whole !== undefined &&
      scanner.rewrite(sumStart, offset + whole.length, tested, 'test that the total differs'),
  ]);
}
