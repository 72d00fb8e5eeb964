const EXAMPLES = [
  ['2d6+3', 'Two six-sided dice, plus 3'],
  ['2d20kh1', 'Keep the highest one. kl keeps the lowest.'],
  ['3d6!', 'Each 6 adds another die'],
  ['2d6ro1', 'Roll each 1 again, once'],
  ['8d10>=8', 'Count the dice that show 8 or more'],
  ['(1d8+2)[ice]', 'Label a term or a bracket, for its own subtotal'],
  ['1d20+5; 1d8', 'Two results in one roll'],
  ['6#4d6kh3', 'The same roll six times'],
  ['let @p = 5d6; @p>=5; @p=1', 'Name a pool, and read the same dice twice'],
];

const MARKS = [
  ['dropped', 'Dropped or replaced, so it does not count: ~6~'],
  ['exploded', 'It added another die: 6!'],
  ['held', 'Kept from the roll before: [6]'],
  ['success', 'Counted as a success'],
  ['failure', 'Counted as a failure'],
  ['unusual', 'Not an ordinary die: weighted, with faces of its own, or drawn from a bag'],
];

export function Help() {
  return (
    <details class="card help">
      <summary>How to write and read a roll</summary>
      <dl>
        {EXAMPLES.map(([notation, meaning]) => [
          <dt>
            <code>{notation}</code>
          </dt>,
          <dd>{meaning}</dd>,
        ])}
        <dt>Dialect</dt>
        <dd>Reads a formula as another dice tool would</dd>
        {MARKS.map(([mark, meaning]) => [
          <dt>
            <span class={`die ${mark}`} role="img" aria-label={mark}>
              <bdi>6</bdi>
            </span>
          </dt>,
          <dd>{meaning}</dd>,
        ])}
      </dl>
    </details>
  );
}
