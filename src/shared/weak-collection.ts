/** A `WeakSet` that can be listed. */
export class WeakCollection<Item extends object> {
  readonly #references = new Set<WeakRef<Item>>();
  readonly #referenceOf = new WeakMap<Item, WeakRef<Item>>();

  add(item: Item): void {
    const reference = this.#referenceOf.get(item) ?? new WeakRef(item);
    this.#referenceOf.set(item, reference);
    this.#references.add(reference);
  }

  delete(item: Item): void {
    const reference = this.#referenceOf.get(item);
    if (reference) this.#references.delete(reference);
  }

  get items(): Item[] {
    for (const reference of this.#references) if (!reference.deref()) this.#references.delete(reference);
    return [...this.#references].flatMap((reference) => reference.deref() ?? []);
  }
}
