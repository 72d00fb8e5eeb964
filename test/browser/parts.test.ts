import { partsOf } from '../../examples/table/parts';
import { rollNotation, seededRandom } from '../../src';
import { namedText } from '../support/named-texts';

const STATEMENTS = [
  '1d20+5[at;t (1, 2) # x]',
  '(1d4)d(1d6+1)',
  '-(1d6)+max((1d4),(2))*{(1d4),1d{1,2}}kh1',
  '4dF',
  '5',
  '0d6+(3)',
  '8d6ro1!p6>=5f2',
  '3d6min3[a[b]',
  'case(1d6, >=4: (1d4), (2d4))',
  'each(3d6, 6: 1, 0)[x@{]',
  '1d4[}]',
];

test('each result gets the dice that it would have drawn alone', () => {
  for (const first of STATEMENTS) {
    for (const second of STATEMENTS.filter((it) => it !== '5' && !it.startsWith('0'))) {
      const random = seededRandom(first + second);
      const alone = [first, second].map((text) => rollNotation(`${text}; 1d1`, { random }));
      const text = `${first}; 1d1; ${second}; 1d1 # a; b (1) [`;
      const { parts, comment } = partsOf(
        rollNotation(text, { random: seededRandom(first + second) }),
      );
      const facesOf = ({ dice }) => dice.map(({ face }) => face);
      expect([parts[0], parts[2]].map((part) => [facesOf(part), part.total])).toEqual(
        alone.map((roll) => [facesOf(roll).slice(0, -1), roll.totals[0]]),
      );
      expect(comment).toBe('# a; b (1) [');
    }
  }
});

test('with named rolls, every die and total is in one part, and no term is split', () => {
  const random = seededRandom('parts');
  let named = 0;
  for (let count = 0; count < 300; count++) {
    let roll;
    try {
      roll = rollNotation(namedText(random).text, { random });
    } catch {
      continue;
    }
    const { parts } = partsOf(roll);
    expect(parts.flatMap(({ dice }) => dice)).toEqual(roll.dice);
    expect(parts.flatMap(({ total }) => total ?? [])).toEqual(roll.totals);
    const terms = parts.flatMap(({ dice }) => [...new Set(dice.map(({ term }) => term))]);
    expect(new Set(terms).size).toBe(terms.length);
    named += parts.filter(({ name }) => name?.startsWith('@')).length;
  }
  expect(named).toBeGreaterThan(100);
});
