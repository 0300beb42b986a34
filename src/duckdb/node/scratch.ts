import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, utimesSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DAY_MS } from '../../artifacts/store/store.js';

const PREFIX = 'agent-interface-query-';
const WHOLLY = { recursive: true, force: true };

/** What cannot be removed now goes with its folder. */
export const discard = (path: string): void => void rm(path, WHOLLY).catch(() => undefined);

/** A process that was killed leaves its folder behind. */
async function sweep(): Promise<void> {
  for (const name of await readdir(tmpdir())) {
    const folder = join(tmpdir(), name);
    if (name.startsWith(PREFIX) && Date.now() - (await stat(folder)).mtimeMs > DAY_MS) discard(folder);
  }
}

/** A private folder for copies of artifacts and for what DuckDB spills. It goes when the process ends. */
export class Scratch {
  #folder?: string;

  newPath(): string {
    if (!this.#folder) {
      const folder = (this.#folder = mkdtempSync(join(tmpdir(), PREFIX)));
      process.once('exit', () => rmSync(folder, WHOLLY));
      sweep().catch(() => undefined);
    }
    // After a quiet day, it may have been swept.
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
    utimesSync(this.#folder, new Date(), new Date());
    return join(this.#folder, randomUUID());
  }
}
