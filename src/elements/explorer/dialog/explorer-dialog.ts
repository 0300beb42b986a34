import { css, html, nothing, type CSSResultGroup } from 'lit';
import { PanelRight } from 'lucide';
import type { ArtifactReference } from '../../../artifacts/reference.js';
import { artifactStrings } from '../../../i18n/en/artifacts.js';
import { define } from '../../base/define.js';
import type { Environment } from '../../base/environment.js';
import { iconButton } from '../../base/icon.js';
import { ModalElement } from '../../base/modal.js';
import './artifact-table.js';

const styles = css`
  dialog {
    --_dialog-width: var(--agent-preview-width, 1280px);
    height: var(--agent-preview-height, 820px);
  }

  /* With room above for the search field's focus ring. */
  artifact-table {
    flex: 1 1 0;
    margin-block-start: calc(-1 * var(--_space));
    padding-block-start: var(--_space);
  }
`;

/** Opens an artifact for reading and exploring. Resolves when the dialog has closed. */
export async function openExplorer(env: Environment, artifact: ArtifactReference): Promise<void> {
  await document.createElement('artifact-explorer').showArtifact(env, artifact);
}

/**
 * The dialog in which a reader explores a table.
 *
 * @internal
 */
@define('artifact-explorer')
export class ExplorerDialog extends ModalElement {
  static override styles: CSSResultGroup = [ModalElement.styles, styles];

  readonly #t = this.translator(artifactStrings);
  #artifact!: ArtifactReference;

  showArtifact(env: Environment, artifact: ArtifactReference): Promise<undefined> {
    this.#artifact = artifact;
    return this.show(env);
  }

  protected get heading(): string {
    return this.#artifact.fileName;
  }

  protected override firstUpdated(): void {
    super.firstUpdated();
    // Until there are rows, Enter should close the dialog and not move it.
    this.renderRoot.querySelector<HTMLElement>('header > button:last-of-type')?.focus();
  }

  protected override renderActions(): unknown {
    const hasRoom = this.env.chat?.beside?.canShow(this.#artifact);
    return hasRoom ? iconButton(PanelRight, this.#t('artifacts.moveBeside'), () => this.#moveBeside()) : nothing;
  }

  protected renderContent(): unknown {
    return html`<artifact-table
      exportparts="grid, grid-header, download, download-status"
      .artifact=${this.#artifact}
      .beforeAsking=${() => this.close()}
    ></artifact-table>`;
  }

  #moveBeside(): void {
    const beside = this.env.chat?.beside;
    // The chat may have become narrow since the button was drawn.
    if (!beside?.canShow(this.#artifact)) {
      this.requestUpdate();
      return;
    }
    this.renderRoot.querySelector('artifact-table')?.handOver();
    this.close();
    beside.show(this.#artifact);
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-explorer': ExplorerDialog;
  }
}
