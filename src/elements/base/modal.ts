import { css, html, nothing, type CSSResultGroup } from 'lit';
import { X } from 'lucide';
import type { Chat } from '../../chat/chat.js';
import { commonStrings } from '../../i18n/en/common.js';
import { AgentElement } from './element.js';
import type { Environment } from './environment.js';
import { iconButton } from './icon.js';

const styles = css`
  :host {
    display: contents;
  }

  dialog {
    flex-direction: column;
    width: var(--_dialog-width, 440px);
    max-width: calc(100vw - var(--_4));
    max-height: calc(100dvh - var(--_4));
    padding: 0;
    overflow: hidden;
    border: 1px solid var(--_border);
    border-radius: calc(var(--_radius) * 1.5);
    background: var(--_background);
    box-shadow: var(--_shadow);
  }

  dialog[open] {
    display: flex;
  }

  dialog::backdrop {
    background: var(--_backdrop);
  }

  dialog > header {
    display: flex;
    align-items: center;
    gap: var(--_2);
    padding: var(--_3) var(--_4);
    padding-inline-end: var(--_3);
  }

  #heading {
    flex: 1;
    margin: 0;
    font-size: 1.1em;
    font-weight: 600;
  }

  .body {
    display: grid;
    gap: var(--_3);
    padding: 0 var(--_4) var(--_4);
    overflow: auto;
  }

  .buttons {
    display: flex;
    flex-wrap: wrap;
    justify-content: flex-end;
    gap: var(--_2);
  }
`;

/**
 * A native modal dialog, which escapes clipped and transformed ancestors and returns focus by itself.
 * It closes when the session is swapped.
 *
 * @csspart dialog - The dialog's box.
 */
export abstract class ModalElement<Result = never> extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  readonly #t = this.translator(commonStrings);
  #chat?: Chat;
  #result?: Result;
  #resolve?: (result?: Result) => void;

  protected abstract get heading(): string;
  protected abstract renderContent(): unknown;

  /** Buttons for the header, ahead of Close. */
  protected renderActions(): unknown {
    return nothing;
  }

  /** Resolves to what `close` was given, or to `undefined` when dismissed. */
  show({ root, chat }: Environment): Promise<Result | undefined> {
    this.#chat = chat;
    this.setAttribute('exportparts', 'dialog, grid, grid-header, download, download-status');
    root.renderRoot.append(this);
    return new Promise((resolve) => (this.#resolve = resolve));
  }

  close(result?: Result): void {
    this.#result = result;
    this.renderRoot.querySelector('dialog')?.close();
    this.remove();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resolve?.(this.#result);
    // A dialog that is attached again along with its chat would no longer be modal.
    queueMicrotask(() => this.remove());
  }

  protected override firstUpdated(): void {
    if (this.isConnected) this.renderRoot.querySelector('dialog')?.showModal();
  }

  protected override updated(): void {
    if (this.env.chat !== this.#chat) this.close();
  }

  protected override render(): unknown {
    return html`
      <dialog part="dialog" aria-labelledby="heading" @close=${() => this.remove()} @keydown=${keepEscapeInside}>
        <header>
          <h2 id="heading" class="truncate" dir="auto">${this.heading}</h2>
          ${this.renderActions()} ${iconButton(X, this.#t('common.close'), () => this.close())}
        </header>
        ${this.renderContent()}
      </dialog>
    `;
  }
}

/** Escape closes this dialog, not also the host's drawer or modal around the chat. */
function keepEscapeInside(event: KeyboardEvent): void {
  if (event.key === 'Escape') event.stopPropagation();
}
