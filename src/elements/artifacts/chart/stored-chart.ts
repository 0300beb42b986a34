import { css, html, nothing, type CSSResultGroup, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { LoaderCircle, Sheet } from 'lucide';
import type { ChartFile } from '../../../artifacts/chart-file.js';
import type { ArtifactReference } from '../../../artifacts/reference.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { icon } from '../../base/icon.js';
import { reportFailure } from '../../base/report-failure.js';
import { failureContent, failureStyles, noticeContent } from '../../download/failure.js';
import { KeptState } from '../../download/kept-state.js';
import '../../explorer/chart/chart-figure.js';
import { describeFormat } from '../../explorer/type-names.js';
import { Catalogue } from '../catalogue.js';
import { openArtifact } from '../open.js';
import { OpenedChart } from './opened-chart.js';

const styles = css`
  :host {
    display: flex;
    flex-direction: column;
    padding: var(--_3);
  }

  .empty {
    min-height: calc(var(--_figure-height) + var(--_8) + var(--_2));
  }

  button {
    font-size: var(--_small);
  }
`;

/**
 * A chart that `show_chart` has stored, in a reply or in the panel.
 *
 * @internal
 */
@define('artifact-stored-chart')
export class StoredChart extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, failureStyles, styles];

  @property({ attribute: false }) artifact?: ArtifactReference;

  readonly #t = this.translator({ ...explorerStrings, ...commonStrings });
  readonly #opened = new KeptState(this, 'charts', (artifact) => new OpenedChart(artifact));

  protected override update(changes: PropertyValues): void {
    if (this.isConnected) this.#opened.value?.open(this.env);
    super.update(changes);
  }

  protected override render(): unknown {
    const t = this.#t;
    const opened = this.#opened.value;
    if (!opened) return nothing;
    const { file, failure, fault } = opened;
    if (file) return this.#renderFigure(file);
    const retry = () => opened.load(this.env);
    const problem = fault
      ? noticeContent(t(`explorer.chart.${fault}`), undefined, retry, false)
      : failure && failureContent(this.env.locale, failure, retry, false);
    return problem
      ? html`<div class="notice error">${problem}</div>`
      : html`<div class="empty meta">${icon(LoaderCircle, 'spin')}${t('common.loading')}</div>`;
  }

  #renderFigure(file: ChartFile): unknown {
    const table = this.#tableOf(file);
    const open = () => reportFailure(this.env.chat, openArtifact(this.env, table));
    return html`
      <artifact-figure .data=${file.chart} .heading=${file.title} .remarks=${this.#remarksOn(file, table)}>
        <button type="button" class="outlined" @click=${open}>${icon(Sheet)}${this.#t('explorer.chart.open')}</button>
      </artifact-figure>
    `;
  }

  /** The chat's own reference to the table, if it has one, knows more than the tool did. */
  #tableOf({ source }: ChartFile): ArtifactReference {
    const { chat } = this.env;
    const find = (local?: boolean) => chat && Catalogue.of(chat).versionOf({ ...source, local })?.artifact;
    return find(source.local) ?? find(!source.local) ?? source;
  }

  #remarksOn({ source, total, doubts = [] }: ChartFile, { truncated }: ArtifactReference): string[] {
    const t = this.#t;
    const remarks = doubts.map(({ name, example, format }) =>
      t('explorer.chart.doubt', { name, value: example, type: describeFormat(format, t) }),
    );
    if (total) {
      const values = { row: total.row + 1, value: total.summary };
      remarks.push(t(total.isLeftOut ? 'explorer.chart.totalLeftOut' : 'explorer.chart.totalCounted', values));
    }
    if (truncated ?? source.truncated) remarks.push(t('explorer.chart.cut'));
    return remarks;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'artifact-stored-chart': StoredChart;
  }
}
