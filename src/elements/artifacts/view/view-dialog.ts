import { css, html, type CSSResultGroup } from 'lit';
import type { ArtifactReference } from '../../../artifacts/reference.js';
import { define } from '../../base/define.js';
import type { Environment } from '../../base/environment.js';
import { ModalElement } from '../../base/modal.js';
import { nameOf } from '../labels.js';
import './artifact-view.js';
import type { Opened, ViewFrame } from './artifact-view.js';

const styles = css`
  dialog {
    --_dialog-width: 960px;
    height: var(--agent-preview-height, 820px);
  }

  dialog > header {
    padding-block-end: var(--_space);
  }
`;

/** Opens a file that is no table where there is no room beside the chat. Resolves when the dialog has closed. */
export async function openInDialog(env: Environment, artifact: ArtifactReference): Promise<void> {
  await document.createElement('artifact-dialog').showArtifact(env, artifact);
}

/** @internal */
@define('artifact-dialog')
export class ArtifactDialog extends ModalElement {
  static override styles: CSSResultGroup = [ModalElement.styles, styles];

  readonly #close = (event: Event) => {
    event.stopPropagation();
    this.close();
  };
  readonly #frame: ViewFrame = { leave: () => this.close() };
  #opened?: Opened & { subject: ArtifactReference };

  showArtifact(env: Environment, artifact: ArtifactReference): Promise<undefined> {
    this.#opened = { subject: artifact };
    return this.show(env);
  }

  protected get heading(): string {
    return this.#opened ? nameOf(this.#opened.subject) : '';
  }

  protected renderContent(): unknown {
    return html`<artifact-view
      in-dialog
      exportparts="download, download-status"
      .opened=${this.#opened}
      .frame=${this.#frame}
      @viewer-escape=${this.#close}
    ></artifact-view>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-dialog': ArtifactDialog;
  }
}
