import { parseNotation } from '../../src/core/notation';
import { refusalOf } from '../support/scripted';

function isAccepted(text) {
  try {
    return Boolean(parseNotation(text));
  } catch (error) {
    expect(error.code).toBe('LIMIT_EXCEEDED');
    return false;
  }
}

test.each([
  '1d6!',
  '1000d6!',
  '8000d6!',
  '1d20!>=2',
  '1d100rr<=99',
  '(1d6!)d6',
  '(100d6!!)d6',
  '1d(1d6!+1)!',
  '5000d6ro1!',
  '5000d2!o',
  '9998d1+1d6ro1',
  '100#100d6',
  '100#1d100rr<=90',
  '1d6!*10000000',
  '1000d1000000!!',
  '1d(1d20+2)rr1!>=3',
  'case(1d2, 1: 6000d6, 6000d6)',
  '2147483647[a]',
])('%s is safe', (text) => {
  expect(isAccepted(text)).toBe(true);
});

test.each([
  ['1d20!<=10+0*9999d1', '10,000'],
  ['9999d1+1d6ro1', '10,000'],
  ['5001d1!o', '10,000'],
  ['8300d6!', '10,000'],
  ['1d1000rr<=999', '10,000'],
  ['1d(1d999+1)!>=2', '10,000'],
  ['(1d2!*1000)d6', '10,000'],
  ['100#101d6', '10,000'],
  ['100#1d100!>=2', '10,000'],
  ['case(1d2, 1: 1, 10000d6)', '10,000'],
  ['1d(1d2!*100000)', '1,000,000'],
  ['1d100!>=2*100000', 'total'],
  ['-1d2!!*100000000', 'total'],
  ['2#1d2*1000000000', 'total'],
  ['3000000000[a]-3000000000[b]+1d6', 'subtotal'],
  ['(1d2[a]+3000000000)-3000000000[b]', 'subtotal'],
  [`${'abs('.repeat(17)}1${')>=1'.repeat(17)}`, 'deep'],
])('%s could pass the limit named by %s', (text, name) => {
  const { code, message } = refusalOf(() => parseNotation(text));
  expect(code).toBe('LIMIT_EXCEEDED');
  expect(message).toContain(name);
});

/** The exact chance that some d6 draw more than `limit` dice, by following every state draw by draw. */
function chanceOfMoreDraws({ count, isOnce, rerolls = [], explodes = [], explodesOnce }, limit) {
  let states = new Map([[`${count},0,0`, 1]]);
  for (let draws = 0; draws < limit; draws++) {
    const next = new Map();
    for (const [state, chance] of states) {
      const [left, wasRerolled, isAdded] = state.split(',').map(Number);
      for (let face = 1; face <= 6; face++) {
        const after =
          rerolls.includes(face) && !(isOnce && wasRerolled)
            ? [left, 1, isAdded]
            : explodes.includes(face) && !(explodesOnce && isAdded)
              ? [left, 0, 1]
              : [left - 1, 0, 0];
        if (after[0] > 0) next.set(after.join(), (next.get(after.join()) ?? 0) + chance / 6);
      }
    }
    states = next;
  }
  return [...states.values()].reduce((sum, chance) => sum + chance, 0);
}

test.each([
  ['1d6!', { count: 1, explodes: [6] }],
  ['20d6!>=4', { count: 20, explodes: [4, 5, 6] }],
  ['5d6rr<=4', { count: 5, rerolls: [1, 2, 3, 4] }],
  ['3d6rr<=2rr6!>=5', { count: 3, rerolls: [1, 2, 6], explodes: [5, 6] }],
  ['30d6ro1', { count: 30, isOnce: true, rerolls: [1] }],
  ['4d6ro1ro6!', { count: 4, isOnce: true, rerolls: [1, 6], explodes: [6] }],
  ['20d6rr1!o', { count: 20, rerolls: [1], explodes: [6], explodesOnce: true }],
  [
    '3d{1,2,3,4,5,6}ro<=3!!>=3',
    { count: 3, isOnce: true, rerolls: [1, 2, 3], explodes: [3, 4, 5, 6] },
  ],
])(
  'the fewest draws that %s must be left have a risk under 1e-12, but not far under',
  (text, dice) => {
    let draws = 1;
    while (!isAccepted(`${text}+${10_000 - draws}d1`)) draws++;
    const risk = chanceOfMoreDraws(dice, draws);
    expect(risk).toBeLessThan(1e-12);
    expect(risk).toBeGreaterThan(1e-16);
  },
);

test('a total is refused just where its chance of not fitting passes 1e-12', () => {
  // 1d6! passes 90 with a chance of 6^-15, or 2e-12, and passes 96 with 6^-16.
  expect(isAccepted(`1d6!+${2 ** 31 - 1 - 90}`)).toBe(false);
  expect(isAccepted(`1d6!+${2 ** 31 - 1 - 96}`)).toBe(true);
});
