import type { ReactiveController, ReactiveElement } from 'lit';

/** Calls `refocus` when an update of the host has removed or hidden the control that had focus. */
export class FocusKeeper implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #refocus: () => unknown;
  #focused?: Element | null;

  constructor(host: ReactiveElement, refocus: () => unknown) {
    this.#host = host;
    this.#refocus = refocus;
    host.addController(this);
  }

  hostUpdate(): void {
    this.#focused = this.#host.shadowRoot?.activeElement;
  }

  hostUpdated(): void {
    if (this.#focused && (!this.#focused.isConnected || this.#focused.matches('[hidden], :disabled'))) this.#refocus();
  }
}
