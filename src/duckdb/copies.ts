import type { SqlFile } from '../tables/sql/tidy.js';
import type { Platform } from './platform.js';

const KEPT_MS = 30 * 60_000;
const KEPT_BYTES = 2e9;
const KEPT_COUNT = 100;

export interface Copy<File> {
  file: File;
  table: SqlFile;
}

interface Kept<File> extends Copy<File> {
  /** The store or source that it came from. Their ids mean nothing to each other. */
  origin: object;
  key: string;
  users: number;
  expiry?: ReturnType<typeof setTimeout>;
}

/** The copies of artifacts that were queried lately, so that the next query needs no download. */
export class Copies<File> {
  /** The one that was used longest ago comes first. */
  readonly #kept = new Set<Kept<File>>();

  constructor(private readonly platform: Platform<File>) {}

  /** The copy lasts at least until `signal` aborts. */
  async use(origin: object, key: string, make: () => Promise<Copy<File>>, signal: AbortSignal): Promise<Copy<File>> {
    const known = [...this.#kept].find((kept) => kept.origin === origin && kept.key === key);
    const kept = known ?? { ...(await make()), origin, key, users: 0 };
    kept.users++;
    clearTimeout(kept.expiry);
    this.#kept.delete(kept);
    this.#kept.add(kept);
    if (signal.aborted) this.#release(kept);
    else signal.addEventListener('abort', () => this.#release(kept), { once: true });
    return kept;
  }

  #release(kept: Kept<File>): void {
    if (--kept.users > 0) return;
    kept.expiry = setTimeout(() => this.#drop(kept), KEPT_MS);
    // In Node, the timer must not keep the process alive.
    (kept.expiry as { unref?: () => void }).unref?.();

    let bytes = [...this.#kept].reduce((sum, { file }) => sum + this.platform.sizeOf(file), 0);
    for (const older of this.#kept) {
      if (bytes <= KEPT_BYTES && this.#kept.size <= KEPT_COUNT) return;
      if (older.users > 0 || older === kept) continue;
      bytes -= this.platform.sizeOf(older.file);
      this.#drop(older);
    }
  }

  #drop(kept: Kept<File>): void {
    clearTimeout(kept.expiry);
    this.#kept.delete(kept);
    this.platform.remove(kept.file);
  }
}
