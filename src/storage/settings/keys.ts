import type { Database } from '../database.js';

/** pi refuses to call a provider without a key, even a local one that wants none. */
const DUMMY_KEY = 'none';

/** API keys, by provider. */
export class Keys {
  readonly #database: Database;
  readonly #unsaved = new Map<string, string>();

  /** @internal */
  constructor(database: Database) {
    this.#database = database;
  }

  async get(provider: string): Promise<string | undefined> {
    return (
      this.#unsaved.get(provider) ??
      this.#database.read(['keys', 'endpoints'], async (tx) => {
        const key = await tx.objectStore('keys').get(provider);
        return key ?? ((await tx.objectStore('endpoints').count(provider)) ? DUMMY_KEY : undefined);
      })
    );
  }

  /** A key that could not be saved still serves until the page is closed, so that chatting can go on. */
  async set(provider: string, key: string): Promise<void> {
    this.#unsaved.set(provider, key);
    await this.#database.write(['keys'], (tx) => tx.objectStore('keys').put(key, provider));
    this.#unsaved.delete(provider);
  }

  async delete(provider: string): Promise<void> {
    this.#unsaved.delete(provider);
    await this.#database.write(['keys'], (tx) => tx.objectStore('keys').delete(provider));
  }

  /**
   * Every key that this page may send, saved or not.
   * @internal
   */
  async all(): Promise<string[]> {
    const saved = await this.#database.read(['keys'], (tx) => tx.objectStore('keys').getAll());
    return [...saved, ...this.#unsaved.values()];
  }

  /** The providers that have a saved key. */
  providers(): Promise<string[]> {
    return this.#database.read(['keys'], (tx) => tx.objectStore('keys').getAllKeys());
  }
}
