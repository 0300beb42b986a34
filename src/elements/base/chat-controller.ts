import type { ReactiveController } from 'lit';
import type { Chat, ChatTopics } from '../../chat/chat.js';
import type { AgentElement } from './element.js';

type Listeners = { [Topic in keyof ChatTopics]?: (...args: ChatTopics[Topic]) => void };

/** Listens to the host's current chat, and moves to the next one when the session is swapped. */
export class ChatController implements ReactiveController {
  readonly #host: AgentElement;
  readonly #listeners: Listeners;
  readonly #onSwap?: () => void;
  #chat?: Chat;
  #stops?: (() => void)[];

  /** `onSwap` runs before the first render of each chat, but after `willUpdate`. */
  constructor(host: AgentElement, listeners: Listeners, onSwap?: () => void) {
    this.#host = host;
    this.#listeners = listeners;
    this.#onSwap = onSwap;
    host.addController(this);
  }

  hostConnected(): void {
    // The chat may have moved on while the host was detached.
    this.#host.requestUpdate();
  }

  hostUpdate(): void {
    const { chat } = this.#host.env;
    if (chat !== this.#chat) {
      this.hostDisconnected();
      this.#chat = chat;
      this.#onSwap?.();
    }
    if (!chat || !this.#host.isConnected) return;
    this.#stops ??= Object.entries(this.#listeners).map(([topic, listener]) =>
      chat.on(topic as keyof ChatTopics, listener as () => void),
    );
  }

  hostDisconnected(): void {
    this.#stops?.forEach((stop) => stop());
    this.#stops = undefined;
  }
}
