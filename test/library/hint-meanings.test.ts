// Texts near to known misreadings: none may lose dice in silence, or be sent to a wrong number.
import { odds, rollNotation } from '../../src';
import { refusalOf } from '../support/scripted';

const messageOf = (text, options) => refusalOf(() => rollNotation(text, options)).message;
const spellingsOf = (text, options) =>
  [...messageOf(text, options).matchAll(/(?:: write|; or) (.+?) to /g)].map(([, each]) => each);

test.each([
  ['let @p = 8d6; @p>=5 # hits; @p=1 # ones', 'let @p = 8d6; @p>=5; @p=1'],
  ['let @p = 8d6 # pool; @p>=5', 'let @p = 8d6; @p>=5'],
  ['let @p = 4d6; @p # sum | matches(@{p})', 'let @p = 4d6; @p; matches(@p)'],
  ['1d20 # hit; max(1d8,1d6)', '1d20; max(1d8,1d6)'],
  ['1d20 # hit; case(1d20, 20: 1, 0)', '1d20; case(1d20,20:1,0)'],
  ['1d20 # hit; @{n}d6', '1d20; 2d6'],
  ['1d20 # hit; @n+1d6', '1d20; 2+1d6'],
  ['1d20 # hit; 2d{1,2}', '1d20; 2d{1,2}'],
  ['1d20 # hit; 2w6', '1d20; 2d6'],
  ['1d20 # hit; let @p = 1d6; @p', '1d20; let @p = 1d6; @p'],
  ['1d20 # hit | damage: 1d8+3', '1d20; 1d8+3'],
  ['1d20+5 # hit / 1d8+3 # damage', '1d20+5; 1d8+3'],
  ['1d8 # slashing + 1d6 # fire', '1d8+1d6'],
  ['(1d4)#2*1d8', '(1d4); 2*1d8'],
  ['(1d4)#max(1d8,2)', '(1d4); max(1d8,2)'],
  ['1d20+5 / 2*1d8', '1d20+5; 2*1d8'],
  ['1d20+5 / (1d8+3)*2', '1d20+5; (1d8+3)*2'],
  ['1d20+5 / +d20', '1d20+5; 2d20kh1'],
  ['1d20; +d20', '1d20; 2d20kh1'],
  ['6 4d6 k3', '6#4d6kh3'],
  ['8d6 ! a fireball', '8d6 # a fireball'],
  ['8d6 ! 火球', '8d6 # 火球'],
  ['1d20 ! +2 sword', '1d20 # +2 sword'],
  ['8d6 ! Fireball 3rd level', '8d6 # Fireball 3rd level'],
])('%s is refused, and offered %s', (text, spelling) => {
  expect(spellingsOf(text, { attributes: { n: 2 } })).toContain(spelling);
});

test.each([
  ['4d10+2 t8', '2d8'],
  ['6 4d6', '6;'],
  ['1d20/3>1d6', '>=1'],
  ['6d6 t5 + 2', '>=7'],
  ['case(1d6/2, >2: 1, 0)', '>=3'],
])('%s is not offered anything with %s', (text, wrong) => {
  expect(spellingsOf(text).join()).not.toContain(wrong);
});

test.each([
  ['3d6/2>5', '{3d6/2}>=5'],
  ['(1d6/2)<2', '{1d6/2}<=2'],
  ['{1d6*0.5}>2', '{1d6*0.5}>=2'],
  ['let @h = 1d6/2; @h>2', 'let @h = 1d6/2; @h>=2'],
])('where a side can be a fraction, %s is not offered the next whole number', (text, spelling) => {
  expect(spellingsOf(text)).toEqual([spelling]);
});

test.each(['1d6/4>=1/2', '{1d6/4}>=1/2', 'let @h = 1d6/4; @h>=1/2', '1d6>=3/2'])(
  'the first hint for %s keeps the meaning of its fraction',
  (text) => expect(odds(spellingsOf(text)[0]).mean).toBeCloseTo(5 / 6, 12),
);

test.each([
  '(1d20+5) # 1d4 bless not included',
  '1d20+5 #2d6 on hit',
  '1d20 # lasts 1d4 rounds #spell',
  '1d20 # for Ann; @bob rolls next',
  '2d6 / 2 + 1d4',
])('%s is still taken', (text) => {
  const { notation } = rollNotation(text);
  expect(rollNotation(notation).notation).toBe(notation);
});

describe('ROLL20', () => {
  const options = { dialect: 'ROLL20' };

  test.each([
    'Attack [[1d20]]\n/r 1d8+3',
    '/em attacks\r\n/r 1d20+5\r\n/r 1d8+[[3]]',
    'Attack [[1d20]]\n  /w gm secret [[1d8]]',
  ])('a command on a later line of %j is refused, and not passed over', (text) => {
    expect(messageOf(text, options)).toContain('line');
  });

  test.each([
    ['/em attacks [[1d20]]\n/me hits for [[1d8]]', '1d20; 1d8'],
    ['[[1d20+5]] ([[1d20+5]])', '1d20+5; 1d20+5'],
    ['HP=[[1d8]]', '1d8'],
  ])('%j is a message', (text, notation) => {
    expect(rollNotation(text, options).notation).toBe(notation);
  });
});
