import { RollCall } from './roll-call.js';

/** Tells what the tabs of one database are still doing. Each thing has a name, which goes when its tab does. */
export interface Presence {
  set(name: string, present: boolean): void;
  /** Whether some tab has the name set. */
  has(name: string): Promise<boolean>;
  /** Calls `gone` once, when another tab no longer has the name set. */
  watch(name: string, gone: () => void): void;
  close(): void;
}

/** By Web Locks, which the browser frees when a tab goes. */
class LockPresence implements Presence {
  readonly #locks: LockManager;
  readonly #prefix: string;
  readonly #own = new Map<string, () => void>();
  readonly #watched = new Map<string, AbortController>();

  constructor(locks: LockManager, database: string) {
    this.#locks = locks;
    this.#prefix = `agent-interface:${database}:`;
  }

  set(name: string, present: boolean): void {
    if (present === this.#own.has(name)) return;
    this.#own.get(name)?.();
    this.#own.delete(name);
    if (!present) return;
    const released = new Promise<void>((resolve) => this.#own.set(name, resolve));
    this.#locks.request(this.#prefix + name, () => released).catch(() => undefined);
  }

  async has(name: string): Promise<boolean> {
    if (this.#own.has(name)) return true;
    const { held = [], pending = [] } = (await this.#locks.query().catch(() => undefined)) ?? {};
    return [...held, ...pending].some((lock) => lock.mode === 'exclusive' && lock.name === this.#prefix + name);
  }

  watch(name: string, gone: () => void): void {
    if (this.#own.has(name) || this.#watched.has(name)) return;
    const watch = new AbortController();
    this.#watched.set(name, watch);
    const ended = () => {
      this.#watched.delete(name);
      gone();
    };
    this.#locks
      .request(this.#prefix + name, { mode: 'shared', signal: watch.signal }, () => undefined)
      .then(ended, () => undefined);
  }

  close(): void {
    for (const name of this.#own.keys()) this.set(name, false);
    for (const watch of this.#watched.values()) watch.abort();
    this.#watched.clear();
  }
}

export function presenceOf(database: string): Presence {
  const { navigator } = globalThis as { navigator?: Partial<Navigator> };
  return navigator?.locks ? new LockPresence(navigator.locks, database) : new RollCall(database);
}
