import { createWriteStream, statSync } from 'node:fs';
import { chmod, lstat, readlink, realpath } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fetchLogHead, fetchRolls } from '../core/verification/fetch-log';
import { writeThroughDraft } from '../storage/draft';
import { senderTo } from './send-request';
import { counted } from './terminal';

/** Writes the rolls that the table has when it begins, one to a line. */
export async function exportLog(
  url: string,
  tokenText: string | undefined,
  file: string,
): Promise<void> {
  const token = /^\s*(?:bearer +)?([!-~]+)\s*$/i.exec(tokenText ?? '')?.[1];
  if (!token) throw new Error("set DICE_TOKEN to the token of one of the table's seats");
  if (!/^https?:\/\//i.test(url)) {
    throw new Error('--url must be like http://127.0.0.1:4000/graphql');
  }

  const ending = new AbortController();
  const send = senderTo(url, token, ending.signal);
  const head = await fetchLogHead(send);
  let privateRolls = 0;

  async function* lines() {
    yield JSON.stringify({ ...head, rolls: [] }).slice(0, -']}'.length);
    let separator = '\n';
    for await (const { rolls, privateCount } of fetchRolls(send, head.rollCount)) {
      privateRolls += privateCount;
      yield separator + rolls.map((roll) => JSON.stringify(roll)).join(',\n');
      separator = ',\n';
    }
    yield '\n]}\n';
  }

  try {
    await replaceFile(file, lines(), () => privateRolls > 0);
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall ? new Error(`cannot write ${file}: ${code}`, { cause: error }) : error;
  } finally {
    // After a failure, pages that were asked for ahead may still be waiting for a busy server.
    ending.abort();
  }

  // When the log itself goes to standard output, nothing may follow it there.
  const report = file === '/dev/stdout' ? console.error : console.log;
  report(`Wrote ${counted(head.rollCount, 'roll')} to ${file}`);
  if (privateRolls > 0) {
    report(
      `It shows ${counted(privateRolls, 'roll')} hidden from other seats: do not share it yet.`,
    );
  }
}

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
async function replaceFile(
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
