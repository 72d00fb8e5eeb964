import { exec } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { verifyLog } from '../../src';
import { ROOT } from './command';
import { blocksOf } from './docs';
import { scratchDirectory, until } from './scratch';
import { logOf } from './table-log';

/** The commands of the deployment guide that have this text in them. */
export const documented = (text) =>
  blocksOf('docs/deploying.md', 'sh').filter((commands) => commands.includes(text));

/** A shell in a folder of its own, which has the built commands. */
export function scratchShell() {
  const cwd = scratchDirectory();
  symlinkSync(join(ROOT, 'dist'), join(cwd, 'dist'));
  const shell = (commands, env) =>
    promisify(exec)(`set -e\n${commands}`, { cwd, env: { ...process.env, ...env } });
  return Object.assign(shell, { cwd });
}

/** An open roll and a hidden one, which only the same secrets would repeat. */
export async function play(host) {
  const { data, errors } = await host.send(`mutation {
    open: rollNotation(notation: "30d20") { commitment breakdown }
    hidden: rollNotation(notation: "30d20", hidden: true) { commitment breakdown }
  }`);
  expect(errors).toBeUndefined();
  return [data.open, data.hidden];
}

export async function secretsOf(host) {
  const { table } = await host.ok(
    '{ viewer { table { commitment hiddenCommitment publishedSecrets { commitment } } } }',
  );
  return {
    inUse: [table.commitment, table.hiddenCommitment],
    published: table.publishedSecrets.map(({ commitment }) => commitment).sort(),
  };
}

const reveal = (host, includingHidden) =>
  host.ok(`mutation { revealSecret(includingHidden: ${includingHidden}) { id } }`);

/** The table had played once when it was backed up, and `lost` is what it played next. */
export async function expectNewDice(host, lost) {
  const shown = await secretsOf(host);
  const rolls = await play(host);
  for (const at of [0, 1]) {
    expect(rolls[at].commitment).not.toBe(lost[at].commitment);
    expect(rolls[at].breakdown).not.toBe(lost[at].breakdown);
  }
  const inUse = rolls.map(({ commitment }) => commitment);
  expect([shown, await secretsOf(host)]).toEqual(Array(2).fill({ inUse, published: [] }));
  expect(verifyLog(await logOf(host))).toMatchObject({ problems: [], verified: 0 });

  await reveal(host, false);
  const { published } = await secretsOf(host);
  expect(published).toEqual([lost[0].commitment, rolls[0].commitment].sort());
  expect(verifyLog(await logOf(host))).toMatchObject({ problems: [], verified: 2 });

  await reveal(host, true);
  expect(verifyLog(await logOf(host))).toMatchObject({ problems: [], verified: 4 });
}

/** Follows the table's commitments. `shows` waits for an event with the given ones. */
export async function followCommitments(host) {
  const operation = 'subscription { tableChanged { commitment hiddenCommitment } }';
  const { rolls: events } = host.subscribe({}, { operation });
  await until(() => events.length > 0);
  return { shows: (inUse) => until(() => String(Object.values(events.at(-1))) === String(inUse)) };
}
