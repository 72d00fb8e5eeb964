import { randomBytes } from 'node:crypto';
import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { onExit } from 'signal-exit';

const FLUSH_MS = 100;

/** Only its owner can read it. It throws if the name is taken. */
const createEmptyFile = (path: string) => writeFileSync(path, '', { flag: 'wx', mode: 0o600 });

/**
 * Has `fill` write a private draft beside the file, which takes the file's name once it is whole and
 * on disk. A failure or a signal leaves things as they were.
 */
export async function writeThroughDraft(
  path: string,
  fill: (draft: string) => Promise<void>,
  { mayReplace = true } = {},
) {
  const draft = `${path}.${randomBytes(4).toString('hex')}.partial`;
  // Even with `force`, rmSync throws where the draft could not be made, and would hide the reason.
  const removeDraft = () => void (existsSync(draft) && rmSync(draft));
  const stopWatching = onExit(removeDraft);
  try {
    createEmptyFile(draft);
    await whileFlushing(draft, () => fill(draft));
    if (!mayReplace) createEmptyFile(path);
    renameSync(draft, path);
  } finally {
    removeDraft();
    stopWatching();
  }
  // The new name must outlast a power cut too. Windows cannot flush a directory.
  if (process.platform !== 'win32') {
    const directory = await open(dirname(path));
    await directory.sync().finally(() => directory.close());
  }
}

/** Flushing a large file all at once, at its end, would hold up a server's commits on the same disk. */
async function whileFlushing(path: string, write: () => Promise<void>): Promise<void> {
  const file = await open(path, 'r+');
  const writing = write();
  const ended = Promise.allSettled([writing]);
  try {
    while (!(await Promise.race([ended, setTimeout(FLUSH_MS)]))) await file.sync();
    await writing;
    await file.sync();
  } finally {
    await ended;
    await file.close();
  }
}
