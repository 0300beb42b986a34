import { css, html, type CSSResultGroup, type TemplateResult } from 'lit';
import { query } from 'lit/decorators.js';
import { Printer } from 'lucide';
import { markdownStrings } from '../../i18n/en/markdown.js';
import { define } from '../base/define.js';
import { iconButton } from '../base/icon.js';
import { controls } from '../base/theme/controls.js';
import { tokens } from '../base/theme/tokens.js';
import { extraStyles } from '../markdown/extra-styles.js';
import { markdown, markdownStyles } from '../markdown/markdown.js';
import { Copier } from '../base/copier.js';
import { FileViewer } from './file-viewer.js';
import { followGrowth } from './follow-growth.js';
import { printElement } from './print.js';

const loadDiagrams = () => import('./diagram/inline-diagram.js');

/** A document has more room than a reply, and headings to match. */
const documentStyles = css`
  article.markdown {
    max-width: var(--_measure);
    margin-inline: auto;
    padding: var(--_6) min(var(--_8), 5%) var(--_8);
    line-height: 1.65;
  }

  article.markdown h1 {
    font-size: 1.75em;
  }

  article.markdown h2 {
    margin-top: calc(var(--_space) * 7);
    font-size: 1.3em;
  }

  article.markdown > div > :first-child {
    margin-top: 0;
  }

  .paper {
    position: absolute;
    width: 0;
    height: 0;
    overflow: hidden;
    visibility: hidden;
  }
`;

/** Paper does not scroll, so nothing may be skipped or reach beyond its edge. */
const paperStyles = css`
  article.markdown {
    max-width: none;
    padding: 0;
    print-color-adjust: exact;
  }

  .markdown .chunk:not(:last-child) {
    content-visibility: visible;
  }

  .markdown :is(pre, .table) {
    overflow: visible;
  }

  .markdown code > .chunk {
    width: auto;
    white-space: pre-wrap;
  }

  .markdown table {
    overflow-wrap: anywhere;
  }

  .markdown .long {
    min-width: 0;
  }

  .markdown .code-header button {
    display: none;
  }

  :is(h1, h2, h3, h4, h5, h6) {
    break-after: avoid;
  }

  tr,
  img {
    break-inside: avoid;
  }
`;

/**
 * Markdown as a document, with the same guards as in a reply.
 *
 * @internal
 */
@define('viewer-markdown')
export class MarkdownViewer extends FileViewer<string> {
  static override styles: CSSResultGroup = [FileViewer.styles, markdownStyles, documentStyles];

  @query('.scroller') private readonly scroller?: HTMLElement;
  @query('article') private readonly article!: HTMLElement;
  @query('.paper') private readonly paper!: HTMLElement;

  readonly #words = this.translator(markdownStrings);
  readonly #copier = new Copier(this);

  constructor() {
    super();
    followGrowth(this, () => this.scroller);
  }

  protected override renderTools(): TemplateResult {
    return html`
      ${this.#copier.button(this.env, this.body)}
      ${iconButton(Printer, this.t('viewers.print'), this.#print, { disabled: this.streaming })}
    `;
  }

  protected renderBody(): unknown {
    const options = {
      streaming: this.streaming,
      imageHosts: this.env.options.imageHosts,
      loadDiagrams,
      t: this.#words,
    };
    return html`
      <div class="scroller" role="region" tabindex="0" aria-label=${this.label}>
        <article class="markdown">${markdown(this.body, options)}</article>
      </div>
      <div class="paper"></div>
    `;
  }

  readonly #print = () => {
    const styles = [tokens, controls, markdownStyles, extraStyles, documentStyles, paperStyles];
    return printElement(this.article, styles, this.fileName.replace(/\.\w+$/, ''), this.paper);
  };
}

declare global {
  interface HTMLElementTagNameMap {
    'viewer-markdown': MarkdownViewer;
  }
}
