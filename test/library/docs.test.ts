import * as library from '../../src';
import { blocksOf, codeIn, rowsOf } from '../support/docs';
import { runLibraryProgram } from '../support/programs';
import { refusalOf, showing } from '../support/scripted';

const { odds, rollNotation } = library;
const NOTATION = 'docs/notation.md';

test.each(rowsOf(NOTATION, 'Recipes'))('the recipe%shas its mean', (_, cell, mean) => {
  expect(odds(codeIn(cell)[0]).mean).toBeCloseTo(Number(mean), 3);
});

test.each([
  ...[...rowsOf(NOTATION, 'Terms'), ...rowsOf(NOTATION, 'Modifiers')].flatMap(([cell]) =>
    codeIn(cell),
  ),
  ...rowsOf(NOTATION, 'What is refused').flatMap(([, , cell]) => codeIn(cell)),
])('%s rolls', (notation) => {
  expect(rollNotation(notation).dice.length).toBeGreaterThan(0);
});

test.each(rowsOf(NOTATION, 'What is refused').flatMap(([cell]) => codeIn(cell)))(
  '%s is refused',
  (notation) => expect(refusalOf(() => rollNotation(notation)).code).toBe('BAD_USER_INPUT'),
);

test.each(rowsOf(NOTATION, 'Attributes').flatMap(([cell]) => codeIn(cell)))(
  '%s rolls with attributes',
  (notation) => {
    const names = ['str', 'abilities.dex.mod', 'sneak dice', 'n', 'size', 'level'];
    const attributes = names.map((name) => ({ name, value: 2 }));
    expect(rollNotation(notation, { attributes }).total).toBeGreaterThan(0);
  },
);

test.each(rowsOf(NOTATION, 'Subtotals'))(
  '%sshowing%shas its subtotals',
  (cell, faces, expected) => {
    const { subtotals } = rollNotation(codeIn(cell)[0], showing(...faces.split(',').map(Number)));
    expect(subtotals.map(({ label, total }) => `${label} ${total}`).join(', ')).toBe(
      expected.trim(),
    );
  },
);

test.each(rowsOf(NOTATION, 'Limits'))('%sis within the limits, and%sis not', (within, past) => {
  expect(rollNotation(codeIn(within)[0]).total).toBeGreaterThan(0);
  expect(refusalOf(() => rollNotation(codeIn(past)[0])).code).toBe('LIMIT_EXCEEDED');
});

test('the recipe for Blades in the Dark gives the right result for every roll', () => {
  const [, cell] = rowsOf(NOTATION, 'Recipes').find(([name]) => name.includes('Blades'));
  for (let roll = 0; roll < 6 ** 3; roll++) {
    const faces = [1, 6, 36].map((place) => (Math.floor(roll / place) % 6) + 1);
    const sixes = faces.filter((face) => face === 6).length;
    const result = sixes > 1 ? 3 : sixes === 1 ? 2 : Math.max(...faces) >= 4 ? 1 : 0;
    expect(rollNotation(codeIn(cell)[0], showing(...faces)).total).toBe(result);
  }
});

test.each(['README.md', 'docs/library.md', 'docs/odds.md', NOTATION])(
  'the programs in %s give what they say',
  (page) => {
    expect.hasAssertions();
    blocksOf(page, 'js').forEach(runLibraryProgram);
  },
);
