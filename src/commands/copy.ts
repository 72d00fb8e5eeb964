import { existsSync, statSync } from 'node:fs';
import { formatNumber } from '../core/limits';
import type { ThingKind } from '../models/records';
import { readSettings, type SettingTexts } from '../server/settings';
import { copyDatabase } from '../storage/copy';
import { isPostgresUrl, isUnusableUrl, nameOf } from '../storage/location';
import { THING_KINDS, THINGS } from '../storage/things';
import { counted, printable } from './terminal';

const REDRAW_MS = 100;

/** One line that is drawn over itself. A pipe or a file gets none of it. */
function progressLine(stream: NodeJS.WriteStream) {
  let drawnAt = -Infinity;
  function draw(text: string) {
    if (!stream.isTTY) return;
    stream.cursorTo(0);
    stream.write(text);
    stream.clearLine(1);
  }
  function show(copied: number, total: number) {
    if (performance.now() - drawnAt < REDRAW_MS) return;
    drawnAt = performance.now();
    const percent = Math.floor((100 * copied) / total);
    draw(`Copying: ${percent}% (${formatNumber(copied)} of ${counted(total, 'row')})`);
  }
  return { show, clear: () => draw('') };
}

/** As in "2 dice, 1 dice roller, 0 factories and 1 bag". */
export const countedThings = (countOf: (kind: ThingKind) => number | undefined) =>
  new Intl.ListFormat('en-GB').format(
    THING_KINDS.map((kind) => counted(countOf(kind) ?? 0, THINGS[kind].one, THINGS[kind].several)),
  );

export async function copy(options: SettingTexts & { to: string }): Promise<void> {
  const from = readSettings({ database: options.database }).database;
  const to = options.to.trim();
  const isFolder =
    !isPostgresUrl(to) && (/[\\/]$/.test(to) || (existsSync(to) && statSync(to).isDirectory()));
  if (to === '' || isFolder || to === ':memory:' || isUnusableUrl(to)) {
    throw new Error('--to must be the path of a file or a postgres:// URL');
  }

  const progress = progressLine(process.stderr);
  const counts = await copyDatabase(from, to, progress.show).finally(progress.clear);
  const { tables = 0, seats = 0, rolls = 0 } = counts;
  console.log(`Copied to ${printable(nameOf(to))}:
  ${counted(tables, 'table')}, ${counted(seats, 'seat')} and ${counted(rolls, 'roll')}
  ${countedThings((kind) => counts[THINGS[kind].table])}
Anything written since the copy began is not in it.
If you serve the copy, run rotate-secrets on the original before anyone rolls there again.`);
}
