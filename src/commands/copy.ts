import { formatNumber } from '../core/limits';
import { readSettings, type SettingTexts } from '../server/settings';
import { copyDatabase } from '../storage/copy';
import { isUnusableUrl, nameOf } from '../storage/location';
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

export async function copy(options: SettingTexts & { to: string }): Promise<void> {
  const from = readSettings({ database: options.database }).database;
  const to = options.to.trim();
  if (to === '' || to === ':memory:' || isUnusableUrl(to)) {
    throw new Error('--to must be the path of a file or a postgres:// URL');
  }

  const progress = progressLine(process.stderr);
  const counts = await copyDatabase(from, to, progress.show).finally(progress.clear);
  const count = (name: keyof typeof counts, one: string, many?: string) =>
    counted(counts[name] ?? 0, one, many);
  console.log(`Copied to ${printable(nameOf(to))}:
  ${count('tables', 'table')}, ${count('seats', 'seat')} and ${count('rolls', 'roll')}
  ${count('dice', 'die', 'dice')}, ${count('dice_rollers', 'roller')}, ${count('bags', 'bag')} and ${count('factories', 'factory', 'factories')}
Anything written since the copy began is not in it.`);
}
