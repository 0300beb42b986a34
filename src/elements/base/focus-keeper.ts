import type { ReactiveController, ReactiveElement } from 'lit';

/** Calls `refocus` when an update of the host has removed, hidden or disabled the control that had focus. */
export class FocusKeeper implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #refocus: () => unknown;
  #focused?: Element;

  constructor(host: ReactiveElement, refocus: () => unknown) {
    this.#host = host;
    this.#refocus = refocus;
    host.addController(this);
  }

  hostUpdate(): void {
    const { renderRoot } = this.#host;
    const { activeElement } = renderRoot.getRootNode() as Partial<DocumentOrShadowRoot>;
    this.#focused = activeElement && renderRoot.contains(activeElement) ? activeElement : undefined;
  }

  hostUpdated(): void {
    if (this.#focused && (!this.#focused.isConnected || this.#focused.matches('[hidden], :disabled'))) this.#refocus();
    this.#focused = undefined;
  }
}
