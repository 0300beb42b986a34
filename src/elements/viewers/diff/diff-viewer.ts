import { css, html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { UnfoldVertical } from 'lucide';
import { define } from '../../base/define.js';
import { icon } from '../../base/icon.js';
import { FileViewer } from '../file-viewer.js';
import { loadingState } from '../states.js';
import { styleProperties } from '../style-properties.js';
import type { TextWorker } from '../text-worker.js';
import { rowStyles } from '../text/styles.js';
import { WorkerResult } from '../worker-result.js';
import type { DiffBlock, DiffLine } from './compare.js';

/** Unchanged lines that stay in sight on each side of a change. */
const CONTEXT = 3;
const ROWS_AT_ONCE = 1000;

const styles = css`
  .code {
    --_gutter: calc(var(--_digits) * 1ch + var(--_8));
    padding-block: var(--_2);
  }

  ins,
  del {
    display: block;
    background: color-mix(in srgb, var(--_tone) 10%, transparent);
    text-decoration: none;
  }

  ins {
    --_tone: var(--_success);
    --_sign: '+';
  }

  del {
    --_tone: var(--_danger);
    --_sign: '−';
  }

  .row::after {
    content: var(--_sign, none);
    position: absolute;
    top: 0;
    left: calc(var(--_gutter) - var(--_3));
  }

  mark {
    border-radius: 2px;
    background: color-mix(in srgb, var(--_tone) 26%, transparent);
    color: inherit;
  }

  .fold {
    display: flex;
    width: 100%;
    margin-block: var(--_space);
    border-radius: 0;
    background: var(--_surface);
    color: var(--_muted);
    font-family: var(--_font);
    outline-offset: -2px;
  }
`;

interface Row {
  kind: DiffBlock['kind'];
  line: DiffLine;
}

interface Fold {
  block: DiffBlock;
  count: number;
}

const renderSpans = ({ spans }: DiffLine) =>
  spans.map(({ text, isMarked }) => (isMarked ? html`<mark>${text}</mark>` : text));

function renderRow({ kind, line }: Row): TemplateResult {
  const row = html`<div class="row" data-number=${line.number}>${renderSpans(line)}</div>`;
  if (kind === 'same') return row;
  return kind === 'added' ? html`<ins>${row}</ins>` : html`<del>${row}</del>`;
}

/**
 * What has changed in a text since an earlier version, by line and by word.
 *
 * @internal
 */
@define('viewer-diff')
export class DiffViewer extends FileViewer<string> {
  static override styles: CSSResultGroup = [FileViewer.styles, rowStyles, styles];

  @property({ attribute: false }) earlier = '';

  @state() private rowLimit = ROWS_AT_ONCE;
  @query('.scroller') private readonly scroller?: HTMLElement;

  readonly #unfolded = new WeakSet<DiffBlock>();
  readonly #blocks = new WorkerResult<TextWorker, DiffBlock[]>(this, {
    script: () => import('../text-worker.js?standalone'),
    args: () => [this.earlier, this.body],
    run: (worker) => worker.call('compare', this.earlier, this.body),
    onError: this.fail,
  });

  protected override willUpdate(changes: PropertyValues<this>): void {
    if (changes.has('earlier')) this.rowLimit = ROWS_AT_ONCE;
  }

  protected override renderTools(): TemplateResult {
    const blocks = this.#blocks.value ?? [];
    const counts = (['added', 'removed'] as const).flatMap((kind) => {
      const count = blocks.reduce((sum, block) => sum + (block.kind === kind ? block.lines.length : 0), 0);
      return count ? this.t(`viewers.${kind}`, { count }) : [];
    });
    return html`<span class="lead meta">${counts.join(' · ')}</span>`;
  }

  protected renderBody(): unknown {
    const blocks = this.#blocks.value;
    if (!blocks) return loadingState(this.env.locale);
    if (blocks.every(({ kind }) => kind === 'same'))
      return html`<div class="empty">${this.t('viewers.noChanges')}</div>`;
    const items = blocks.flatMap((block) => this.#itemsOf(block, block === blocks[0], block === blocks.at(-1)));
    const highest = blocks.reduce((most, { lines }) => Math.max(most, lines.at(-1)?.number ?? 0), 10);
    return html`
      <div
        class="scroller code"
        role="region"
        tabindex="0"
        aria-label=${this.label}
        ${styleProperties({ '--_digits': String(String(highest).length) })}
      >
        ${items.slice(0, this.rowLimit).map((item) => ('line' in item ? renderRow(item) : this.#renderFold(item)))}
        ${
          items.length > this.rowLimit
            ? this.#renderButton(this.t('viewers.moreChanges'), () => (this.rowLimit += ROWS_AT_ONCE))
            : nothing
        }
      </div>
    `;
  }

  #itemsOf(block: DiffBlock, isFirst: boolean, isLast: boolean): (Row | Fold)[] {
    const rows = block.lines.map((line) => ({ kind: block.kind, line }));
    const [above, below] = [isFirst ? 0 : CONTEXT, isLast ? 0 : CONTEXT];
    const count = rows.length - above - below;
    if (block.kind !== 'same' || count <= CONTEXT || this.#unfolded.has(block)) return rows;
    return [...rows.slice(0, above), { block, count }, ...rows.slice(above + count)];
  }

  #renderFold({ block, count }: Fold): unknown {
    return this.#renderButton(this.t('viewers.unchanged', { count }), () => this.#unfolded.add(block));
  }

  #renderButton(label: string, show: () => unknown): unknown {
    const onClick = () => {
      show();
      this.requestUpdate();
      // The button is about to go.
      this.scroller?.focus({ preventScroll: true });
    };
    return html`<button type="button" class="fold" @click=${onClick}>${icon(UnfoldVertical)}${label}</button>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'viewer-diff': DiffViewer;
  }
}
