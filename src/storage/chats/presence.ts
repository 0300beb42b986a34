/**
 * Tells what the tabs of one database are still doing, by Web Locks, which the browser frees when a tab goes.
 * A page on plain http has no locks, and knows only of its own.
 */
export class Presence {
  readonly #prefix: string;
  readonly #own = new Map<string, () => void>();
  readonly #watched = new Map<string, AbortController>();

  constructor(database: string) {
    this.#prefix = `agent-interface:${database}:`;
  }

  get #locks(): LockManager | undefined {
    return (navigator as Partial<Navigator>).locks;
  }

  set(name: string, present: boolean): void {
    if (present === this.#own.has(name)) return;
    this.#own.get(name)?.();
    this.#own.delete(name);
    if (!present) return;
    const released = new Promise<void>((resolve) => this.#own.set(name, resolve));
    this.#locks?.request(this.#prefix + name, () => released).catch(() => undefined);
  }

  /** The names that some tab has set. */
  async names(): Promise<Set<string>> {
    const { held = [], pending = [] } = (await this.#locks?.query().catch(() => undefined)) ?? {};
    const others = [...held, ...pending].flatMap(({ name = '', mode }) =>
      mode === 'exclusive' && name.startsWith(this.#prefix) ? name.slice(this.#prefix.length) : [],
    );
    return new Set([...this.#own.keys(), ...others]);
  }

  /** Calls `gone` once, when another tab no longer has the name set. */
  watch(name: string, gone: () => void): void {
    if (this.#own.has(name) || this.#watched.has(name)) return;
    const watch = new AbortController();
    this.#watched.set(name, watch);
    const ended = () => {
      this.#watched.delete(name);
      gone();
    };
    this.#locks
      ?.request(this.#prefix + name, { mode: 'shared', signal: watch.signal }, () => undefined)
      .then(ended, () => undefined);
  }

  close(): void {
    for (const name of this.#own.keys()) this.set(name, false);
    for (const watch of this.#watched.values()) watch.abort();
    this.#watched.clear();
  }
}
