/** Keys that outlast a reload but not the tab. Where the browser refuses sessionStorage, they last as long as the page. */
export class TabKeys {
  readonly #item: string;
  #inMemory = new Map<string, string>();

  constructor(storageName: string) {
    this.#item = `agent-interface:keys:${storageName}`;
  }

  /** By provider. */
  get all(): Map<string, string> {
    try {
      const stored = JSON.parse(sessionStorage.getItem(this.#item) ?? '[]') as [string, string][];
      return new Map([...stored, ...this.#inMemory]);
    } catch {
      return new Map(this.#inMemory);
    }
  }

  set(provider: string, key: string | undefined): void {
    const keys = this.all;
    if (key === undefined) keys.delete(provider);
    else keys.set(provider, key);
    try {
      if (keys.size > 0) sessionStorage.setItem(this.#item, JSON.stringify([...keys]));
      else sessionStorage.removeItem(this.#item);
      this.#inMemory.clear();
    } catch {
      this.#inMemory = keys;
    }
  }
}
