import { verifyLog } from '../../src';
import { serve } from '../support/server';
import { logOf } from '../support/table-log';

const FIELDS =
  'notation total totals subtotals { label total } breakdown dice { term face isHeld }';

test('a named roll is stored, rerolled, hidden and verified as any other is', async () => {
  const host = await (await serve()).startTable();
  const notation = 'let @n = 1d2; let @p = (@n)d6![fire]+2d8; @{p}kh2; each(@p,>=(@n+4):1,0)[hits]';
  const roll = (isHidden) =>
    host.ok(
      `mutation { rollNotation(notation: "${notation}", hidden: ${isHidden}) { ${FIELDS} } }`,
    );
  const reroll = (dieNumber) =>
    `mutation { reroll(sequence: 1, dieNumbers: [${dieNumber}]) { ... on Roll { ${FIELDS} } } }`;

  const first = await roll(false);
  expect(first).toMatchObject({ notation, total: first.totals[0] + first.totals[1] });
  expect((await host.refused(reroll(1))).message).toContain('decided a count');
  const second = await host.ok(reroll(2));
  expect(second.dice[0]).toEqual({ ...first.dice[0], isHeld: true });
  const hidden = await roll(true);

  const { table } = await host.ok(
    `{ viewer { table { rolls { entries { ... on Roll { ${FIELDS} } } } } } }`,
  );
  expect(table.rolls.entries).toEqual([first, second, hidden]);

  await host.ok('mutation { revealSecret(includingHidden: true) { commitment } }');
  expect(verifyLog(await logOf(host))).toMatchObject({ verified: 3, problems: [] });
});
