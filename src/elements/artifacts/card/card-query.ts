import { css, html, nothing, type CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import { ChevronRight } from 'lucide';
import type { QueryOrigin } from '../../../artifacts/reference.js';
import { queryStrings } from '../../../i18n/en/query.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon } from '../../base/icon.js';
import { reportFailure } from '../../base/report-failure.js';
import { Catalogue } from '../catalogue.js';
import { openArtifact } from '../open.js';

const styles = css`
  :host {
    display: block;
    border-top: 1px solid var(--_border);
    font-size: var(--_small);
  }

  summary {
    display: flex;
    align-items: center;
    gap: var(--_space);
    padding: var(--_2) var(--_3);
    color: var(--_muted);
    cursor: pointer;
    outline-offset: -2px;
  }

  summary::-webkit-details-marker {
    display: none;
  }

  [open] summary .icon {
    rotate: 90deg;
  }

  pre {
    margin: 0 var(--_3) var(--_2);
    padding: var(--_2) var(--_3);
    border-radius: var(--_radius);
    background: var(--_surface);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  pre,
  dt {
    font-family: var(--_mono);
  }

  dl {
    display: grid;
    grid-template-columns: fit-content(40%) minmax(0, 1fr);
    align-items: center;
    gap: 0 var(--_2);
    margin: 0 var(--_6) var(--_2);
  }

  dd {
    margin: 0;
  }

  dd button {
    max-width: 100%;
    color: var(--_link);
  }
`;

/**
 * The query that made a table, and the tables that it read.
 *
 * @internal
 */
@define('artifact-query')
export class CardQuery extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) origin?: QueryOrigin;

  readonly #t = this.translator(queryStrings);

  protected override render(): unknown {
    if (!this.origin) return nothing;
    const { env } = this;
    const catalogue = env.chat && Catalogue.of(env.chat);
    const inputs = this.origin.tables.map(({ name, id, fileName = name }) => {
      const artifact = catalogue?.withId(id);
      return { name, artifact, label: artifact?.fileName ?? fileName };
    });
    const names = new Intl.ListFormat(env.locale.lang).format(inputs.map(({ label }) => label));
    return html`
      <details>
        <summary>
          ${icon(ChevronRight)}<span class="truncate"
            >${names ? this.#t('query.over', { names }) : this.#t('query.editor')}</span
          >
        </summary>
        <pre dir="ltr">${this.origin.sql.trim()}</pre>
        <dl>
          ${inputs.map(({ name, artifact, label }) => {
            const text = html`<bdi class="truncate">${label}</bdi>`;
            const open = () => artifact && reportFailure(env.chat, openArtifact(env, artifact));
            return html`<dt class="truncate">${name}</dt>
              <dd>${artifact ? html`<button type="button" @click=${open}>${text}</button>` : text}</dd>`;
          })}
        </dl>
      </details>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-query': CardQuery;
  }
}
