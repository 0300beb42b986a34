import { html, nothing } from 'lit';
import { TriangleAlert, X } from 'lucide';
import { commonStrings } from '../../../i18n/en/common.js';
import type { Locale } from '../../../i18n/locale.js';
import { Emitter } from '../../../shared/emitter.js';
import { icon, iconButton } from '../../base/icon.js';
import { problemNotice, wasCancelled } from '../problems.js';
import { progressBar } from './progress-bar.js';

const CONFIRM_MS = 3000;

export type JobState =
  | { status: 'running'; label: string; fraction?: number }
  | { status: 'asking'; text: string; action?: { label: string; job: Job } }
  | { status: 'failed'; error: unknown; job: Job }
  | { status: 'done'; text: string };

/** Resolves to what is left to say, if anything. */
export type Job = (
  signal: AbortSignal,
  report: (label: string, fraction?: number) => void,
) => Promise<JobState | undefined>;

/** Runs one copy or export at a time, with progress, cancel, and a word where something would be lost. */
export class Jobs extends Emitter<{ change: [] }> {
  state?: JobState;
  #running?: AbortController;

  /** Takes the place of the job before. */
  async run(job: Job): Promise<void> {
    this.stop();
    const { signal } = (this.#running = new AbortController());
    const show = (state?: JobState) => {
      if (!signal.aborted) this.#show(state);
    };
    try {
      const state = await job(signal, (label, fraction) => show({ status: 'running', label, fraction }));
      show(state);
      if (state?.status === 'done') setTimeout(() => show(), CONFIRM_MS);
    } catch (error) {
      show(wasCancelled(error) ? undefined : { status: 'failed', error, job });
    }
  }

  stop(): void {
    this.#running?.abort();
    this.#show();
  }

  render(locale: Locale): unknown {
    const { state } = this;
    const stop = () => this.stop();
    const dismiss = iconButton(X, locale.translate(commonStrings, 'common.dismiss'), stop);
    switch (state?.status) {
      case 'running':
        return progressBar({ ...state, cancelLabel: locale.translate(commonStrings, 'common.cancel'), onCancel: stop });
      case 'failed':
        return problemNotice(state.error, locale, () => this.run(state.job), dismiss);
      case 'asking': {
        const { text, action } = state;
        const act = () => action && this.run(action.job);
        return html`
          <div class="notice warning">
            ${icon(TriangleAlert)}<span role="alert">${text}</span>
            ${action && html`<button type="button" class="outlined" @click=${act}>${action.label}</button>`} ${dismiss}
          </div>
        `;
      }
      default:
        return nothing;
    }
  }

  #show(state?: JobState): void {
    this.state = state;
    this.emit('change');
  }
}
