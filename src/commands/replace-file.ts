import { createWriteStream, statSync } from 'node:fs';
import { chmod, lstat, readlink, realpath } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { writeThroughDraft } from '../storage/draft';

/** Where a write to `path` lands. Unlike `realpath`, this follows a link to a file not yet made. */
async function targetOf(path: string): Promise<string> {
  const stats = await lstat(path).catch(() => undefined);
  if (!stats?.isSymbolicLink()) return path;
  return targetOf(resolve(await realpath(dirname(path)), await readlink(path)));
}

/**
 * Writes the file whole, or leaves the old one as it was. Only its owner can read a new file. An old
 * one keeps its mode, unless `isPrivate` says, after the last of the text, that it must not.
 */
export async function replaceFile(
  path: string,
  text: AsyncIterable<string>,
  isPrivate: () => boolean,
): Promise<void> {
  const old = statSync(path, { throwIfNoEntry: false });
  // A pipe or a device, such as /dev/stdout, is written to and never replaced.
  if (old && !old.isFile()) return pipeline(text, createWriteStream(path));

  await writeThroughDraft(await targetOf(path), async (draft) => {
    await pipeline(text, createWriteStream(draft));
    if (old && !isPrivate()) await chmod(draft, old.mode);
  });
}
