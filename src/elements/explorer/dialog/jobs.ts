import { html, nothing, type ReactiveController } from 'lit';
import { TriangleAlert, X } from 'lucide';
import { EXCEL, type ExportFormat } from '../../../tables/engine/protocol.js';
import type { CellRange } from '../grid/selection.js';
import type { AgentElement } from '../../base/element.js';
import { icon, iconButton } from '../../base/icon.js';
import { saveFile } from '../../base/save-file.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { explorerStrings } from '../../../i18n/en/explorer.js';
import type { Translate } from '../../../i18n/locale.js';
import { copyText } from '../../base/clipboard.js';
import { COPY_LIMITS, rangeAsText } from './copy-range.js';
import type { Exploration } from '../exploration.js';
import { problemNotice, wasCancelled } from '../problems.js';
import { progressBar } from './progress-bar.js';

const MEDIA_TYPES = { csv: 'text/csv', xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet' };
const CONFIRM_MS = 3000;

type State =
  | { status: 'running'; label: string; fraction: number }
  | { status: 'asking'; text: string; action?: { label: string; run: () => unknown } }
  | { status: 'failed'; error: unknown; retry: () => unknown }
  | { status: 'done'; text: string };

type Job = (signal: AbortSignal, report: (label: string, fraction: number) => void) => Promise<State | undefined>;

/** Runs a copy or an export, in place of the one before, with progress, cancel, and a word where something would be lost. */
export class Jobs implements ReactiveController {
  readonly #host: AgentElement;
  readonly #t: Translate<typeof explorerStrings & typeof commonStrings>;
  #state?: State;
  #running?: AbortController;

  constructor(host: AgentElement) {
    this.#host = host;
    this.#t = (key, values) => host.env.locale.translate({ ...explorerStrings, ...commonStrings }, key, values);
    host.addController(this);
  }

  /** What has just been done, for a few seconds. */
  get confirmation(): string | undefined {
    return this.#state?.status === 'done' ? this.#state.text : undefined;
  }

  hostDisconnected(): void {
    this.#running?.abort();
  }

  copy({ columns, rows }: Exploration, range: CellRange): void {
    if (!rows) return;
    void this.#run(async (signal, report) => {
      const onProgress = (fraction: number) => report(this.#t('explorer.copying'), fraction);
      const copy = await rangeAsText(range, { columns, rows, signal, onProgress });
      if (copy) return this.#putOnClipboard(copy);
      const values = { cells: COPY_LIMITS.cells, size: this.#host.env.locale.size(COPY_LIMITS.length) };
      return { status: 'asking', text: this.#t('explorer.copyTooLarge', values) };
    });
  }

  /** Exports what was asked for at the time of the click, even if that is not on show yet. */
  export(exploration: Exploration, format: ExportFormat, { query = exploration.wanted, mayCut = false } = {}): void {
    void this.#run(async (signal, report) => {
      const { worker } = await exploration.wholeFile();
      const count = format === 'xlsx' && !mayCut ? await worker.call('overlongCells', query) : 0;
      if (count > 0) {
        const run = () => this.export(exploration, format, { query, mayCut: true });
        const text = this.#t('explorer.overlong', { count, limit: EXCEL.cellLength });
        return { status: 'asking', text, action: { label: this.#t('explorer.exportCut'), run } };
      }
      const total = await worker.call('count', query);
      signal.throwIfAborted();
      await worker.call('startExport', query, format);
      const parts: Blob[] = [];
      for (let part; !signal.aborted && (part = await worker.call('nextExportPart'));) {
        parts.push(new Blob([part.bytes]));
        report(this.#t('explorer.exporting'), part.rows / Math.max(1, total));
      }
      signal.throwIfAborted();
      // A part of the rows must not pass for the whole result under its name.
      const suffix = total < (exploration.totalRows ?? 0) ? '-filtered' : '';
      const name = exploration.artifact.fileName.replace(/\.[ct]sv$/i, '');
      saveFile(`${name}${suffix}.${format}`, new Blob(parts, { type: MEDIA_TYPES[format] }));
      return undefined;
    });
  }

  render(): unknown {
    const state = this.#state;
    const dismiss = iconButton(X, this.#t('common.dismiss'), this.#stop);
    switch (state?.status) {
      case 'running':
        return progressBar({ ...state, cancelLabel: this.#t('common.cancel'), onCancel: this.#stop });
      case 'failed':
        return problemNotice(state.error, this.#host.env.locale, state.retry, dismiss);
      case 'asking': {
        const { text, action } = state;
        return html`
          <div class="notice warning">
            ${icon(TriangleAlert)}<span role="alert">${text}</span>
            ${action && html`<button type="button" class="outlined" @click=${action.run}>${action.label}</button>`}
            ${dismiss}
          </div>
        `;
      }
      default:
        return nothing;
    }
  }

  /** Browsers allow copying only soon after a click or key press, which fetching may outlast. */
  async #putOnClipboard(copy: { text: string; cells: number }): Promise<State> {
    try {
      await copyText(copy.text);
      return { status: 'done', text: this.#t('explorer.copied', { count: copy.cells }) };
    } catch {
      const action = { label: this.#t('common.copy'), run: () => this.#run(() => this.#putOnClipboard(copy)) };
      return { status: 'asking', text: this.#t('explorer.copyRefused'), action };
    }
  }

  async #run(job: Job): Promise<void> {
    this.#stop();
    const { signal } = (this.#running = new AbortController());
    const show = (state?: State) => signal.aborted || this.#show(state);
    try {
      const state = await job(signal, (label, fraction) => show({ status: 'running', label, fraction }));
      show(state);
      if (state?.status === 'done') setTimeout(() => show(), CONFIRM_MS);
    } catch (error) {
      show(wasCancelled(error) ? undefined : { status: 'failed', error, retry: () => this.#run(job) });
    }
  }

  readonly #stop = () => {
    this.#running?.abort();
    this.#show();
  };

  #show(state?: State): void {
    this.#state = state;
    this.#host.requestUpdate();
  }
}
