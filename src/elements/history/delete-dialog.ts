import { css, html, type CSSResultGroup } from 'lit';
import { define } from '../base/define.js';
import type { Environment } from '../base/environment.js';
import { ModalElement } from '../base/modal.js';
import { commonStrings } from '../../i18n/en/common.js';
import { sessionStrings } from '../../i18n/en/sessions.js';

/** `warning` is a function, since the language may change while the dialog is open. */
export async function confirmDeletion(env: Environment, warning: () => string): Promise<boolean> {
  return (await Object.assign(document.createElement('agent-delete-dialog'), { warning }).show(env)) ?? false;
}

/** @internal */
@define('agent-delete-dialog')
export class DeleteDialog extends ModalElement<boolean> {
  static override styles: CSSResultGroup = [
    ModalElement.styles,
    css`
      p {
        margin: 0;
        overflow-wrap: anywhere;
      }

      .primary {
        --_accent: var(--_danger);
        --_on-accent: var(--_background);
      }
    `,
  ];

  warning = () => '';

  readonly #t = this.translator({ ...commonStrings, ...sessionStrings });

  protected get heading(): string {
    return this.#t('sessions.deleteHeading');
  }

  protected renderContent(): unknown {
    return html`
      <div class="body">
        <p id="warning">${this.warning()}</p>
        <div class="buttons">
          <button class="outlined" aria-describedby="warning" autofocus @click=${() => this.close()}>
            ${this.#t('common.cancel')}
          </button>
          <button class="primary" @click=${() => this.close(true)}>${this.#t('common.delete')}</button>
        </div>
      </div>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'agent-delete-dialog': DeleteDialog;
  }
}
