import type { ReactiveController, ReactiveElement } from 'lit';

/** Tells when any of the host's elements that match `selector` appears or changes its size. */
export class SizeWatcher implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #selector: string;
  readonly #observer: ResizeObserver;
  #watched = new WeakSet<Element>();

  constructor(host: ReactiveElement, selector: string, onResize: () => void) {
    this.#host = host;
    this.#selector = selector;
    // In the next frame, since what the host then draws may change these sizes again.
    this.#observer = new ResizeObserver(() => requestAnimationFrame(onResize));
    host.addController(this);
  }

  hostConnected(): void {
    this.hostUpdated();
  }

  hostUpdated(): void {
    for (const element of this.#host.shadowRoot?.querySelectorAll(this.#selector) ?? []) {
      if (!this.#watched.has(element)) this.#observer.observe(element);
      this.#watched.add(element);
    }
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
    this.#watched = new WeakSet();
  }
}
