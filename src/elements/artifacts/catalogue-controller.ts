import type { ReactiveController } from 'lit';
import type { AgentElement } from '../base/element.js';
import { Catalogue } from './catalogue.js';

/** Gives an element the catalogue of its current chat, and updates it when that changes. */
export class CatalogueController implements ReactiveController {
  readonly #host: AgentElement;
  #stop?: () => void;

  constructor(host: AgentElement) {
    this.#host = host;
    host.addController(this);
  }

  get value(): Catalogue | undefined {
    const { chat } = this.#host.env;
    return chat && Catalogue.of(chat);
  }

  hostConnected(): void {
    this.#host.requestUpdate();
  }

  hostUpdate(): void {
    this.#stop?.();
    if (this.#host.isConnected) this.#stop = this.value?.on('change', () => this.#host.requestUpdate());
  }

  hostDisconnected(): void {
    this.#stop?.();
  }
}
