// The last connection to close leaves a note beside the database, the witness, which describes the
// file as it was left. Any copy or restore gives the file a new change time, which nothing can set.
import { existsSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';

/** The boot time is worked out from two clocks, which drift. */
const BOOT_TOLERANCE_MS = 2_000;

interface Note {
  file: string;
  /** A disk that is rolled back while the machine is off keeps its files' times. */
  bootedAt: number;
  writes: number;
}

const bootTime = () => Date.now() - uptime() * 1000;

/** A witness that cannot be read or written only costs new secrets, so no method throws. */
export class Witness {
  readonly #path: string;
  /** Of the file that is being opened. Another may be moved to its name meanwhile. */
  readonly #inode: bigint;

  constructor(private readonly database: string) {
    this.#path = `${database}-witness`;
    this.#inode = statSync(database, { bigint: true }).ino;
  }

  /** Before the file is opened: the writes that it had at a clean stop, if it is untouched since. */
  read(): number | undefined {
    try {
      const note = JSON.parse(readFileSync(this.#path, 'utf8')) as Note;
      const isSameBoot = Math.abs(note.bootedAt - bootTime()) < BOOT_TOLERANCE_MS;
      return isSameBoot && note.file === this.#describeClosedFile() ? note.writes : undefined;
    } catch {
      return undefined;
    }
  }

  /** Once it is open. Rolls go to the -wal and leave the file's time alone, so this moves it. */
  revoke(): boolean {
    try {
      rmSync(this.#path, { force: true });
      utimesSync(this.database, new Date(), new Date());
      return true;
    } catch {
      return false;
    }
  }

  /** After it is closed. */
  leave(writes: number): void {
    try {
      const file = this.#describeClosedFile();
      if (!file) return;
      const note: Note = { file, bootedAt: bootTime(), writes };
      writeFileSync(this.#path, JSON.stringify(note), { mode: 0o600 });
    } catch {
      // The disk is full, or the folder is another user's.
    }
  }

  /** A -wal means that a connection is open, or that one has crashed. */
  #describeClosedFile(): string | undefined {
    const { dev, ino, ctimeNs } = statSync(this.database, { bigint: true });
    const isClosed = ino === this.#inode && !existsSync(`${this.database}-wal`);
    return isClosed ? `${dev} ${ino} ${ctimeNs}` : undefined;
  }
}
