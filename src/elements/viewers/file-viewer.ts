import { html, nothing, type CSSResultGroup, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import { commonStrings } from '../../i18n/en/common.js';
import { viewerStrings } from '../../i18n/en/viewers.js';
import { AgentElement } from '../base/element.js';
import { toProblem, type ViewerProblem } from './problem.js';
import { viewerStyles } from './styles.js';

/** A viewer has given up on its file. */
export class ProblemEvent extends Event {
  constructor(readonly problem: ViewerProblem) {
    super('viewer-problem');
  }
}

/** The base of the elements that show one kind of file. Their tools and their body are cells of the parent's grid. */
export abstract class FileViewer<Body extends string | Blob> extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, viewerStyles];

  @property({ attribute: false }) body!: Body;
  @property({ attribute: false }) fileName = '';
  @property({ attribute: false }) mediaType?: string;
  /** More text may follow, so a mistake at its end is none yet. */
  @property({ attribute: false }) streaming = false;

  protected readonly t = this.translator({ ...viewerStrings, ...commonStrings });

  /** The accessible name of the region that holds the file. */
  protected get label(): string {
    return this.t('viewers.contentOf', { name: this.fileName });
  }

  protected readonly fail = (error: unknown): void => {
    const wasCancelled = error instanceof DOMException && error.name === 'AbortError';
    if (!wasCancelled) this.dispatchEvent(new ProblemEvent(toProblem(error)));
  };

  protected renderTools(): TemplateResult | undefined {
    return undefined;
  }

  protected abstract renderBody(): unknown;

  protected override render(): unknown {
    const tools = this.renderTools();
    return html`
      ${tools ? html`<div class="tools">${tools}</div>` : nothing}
      <div class="stage">${this.renderBody()}</div>
    `;
  }
}

declare global {
  interface HTMLElementEventMap {
    'viewer-problem': ProblemEvent;
  }
}
