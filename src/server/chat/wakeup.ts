/** Lets one loop sleep until there is something to look at. However often it rings meanwhile, it counts once. */
export class Wakeup {
  #hasRung = false;
  #wake?: () => void;

  readonly ring = (): void => {
    this.#hasRung = true;
    this.#wake?.();
  };

  async next(): Promise<void> {
    if (!this.#hasRung) await new Promise<void>((resolve) => (this.#wake = resolve));
    this.#hasRung = false;
  }
}

/** Gathers items, and hands them over together `delayMs` after the first. */
export class Batcher<Item> {
  #items = new Set<Item>();
  readonly #delayMs: () => number;
  readonly #take: (items: Set<Item>) => void;

  constructor(delayMs: () => number, take: (items: Set<Item>) => void) {
    this.#delayMs = delayMs;
    this.#take = take;
  }

  add(item: Item): void {
    if (this.#items.size === 0) setTimeout(() => this.#handOver(), this.#delayMs());
    this.#items.add(item);
  }

  #handOver(): void {
    const items = this.#items;
    this.#items = new Set();
    this.#take(items);
  }
}
