export class Emitter<Topics extends { [Topic in keyof Topics]: unknown[] }> {
  readonly #listeners = new Map<keyof Topics, Set<(...args: never) => void>>();

  /** Returns a function that stops listening. */
  on<Topic extends keyof Topics>(topic: Topic, listener: (...args: Topics[Topic]) => void): () => void {
    const listeners = this.#listeners.get(topic) ?? new Set();
    this.#listeners.set(topic, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.#listeners.delete(topic);
    };
  }

  isHeard(topic: keyof Topics): boolean {
    return Boolean(this.#listeners.get(topic)?.size);
  }

  emit<Topic extends keyof Topics>(topic: Topic, ...args: Topics[Topic]): void {
    for (const listener of this.#listeners.get(topic) ?? []) {
      try {
        listener(...(args as never));
      } catch (error) {
        // Thrown into pi, it would replace the reply in progress with an error.
        console.error(error);
      }
    }
  }
}
