import { css, html, nothing, type CSSResultGroup, type PropertyValues, type TemplateResult } from 'lit';
import { state } from 'lit/decorators.js';
import { Play, Square } from 'lucide';
import { define } from '../../base/define.js';
import { icon } from '../../base/icon.js';
import { FileViewer } from '../file-viewer.js';
import { loadingState, warning } from '../states.js';
import type { TextWorker } from '../text-worker.js';
import { WorkerResult } from '../worker-result.js';
import { passEscapeOn } from './escape.js';
import type { Markup } from './markup.js';
import './still-frame.js';

/** How long a frame that has loaded may take to say that its scripts run. */
const SIGN_OF_LIFE_MS = 1500;

const styles = css`
  viewer-frame,
  iframe {
    flex: 1;
    min-height: 0;
    border: 0;
    background: #fff;
    color-scheme: light;
  }

  .lead {
    text-align: end;
  }
`;

/**
 * A web page. It is shown without its scripts until the reader presses Run.
 *
 * @internal
 */
@define('viewer-html')
export class HtmlViewer extends FileViewer<string> {
  static override styles: CSSResultGroup = [FileViewer.styles, styles];

  @state() private scripts: 'off' | 'wanted' | 'blocked' = 'off';

  #running?: { frame: HTMLIFrameElement; life: AbortController };
  readonly #page = new WorkerResult<TextWorker, { markup: Markup; text: string; runnable?: string }>(this, {
    script: () => import('../text-worker.js?standalone'),
    args: () => [this.body, this.scripts === 'wanted'],
    run: async (worker) => {
      const { body: text, scripts } = this;
      const runnable = scripts === 'wanted' ? await worker.call('toRunnable', text) : undefined;
      return { text, runnable, markup: await worker.call('readPage', text) };
    },
    onError: this.fail,
  });

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stop('off');
  }

  protected override willUpdate(changes: PropertyValues<this>): void {
    // Consent was for the text that the reader had before them.
    if (changes.has('body')) this.#stop('off');
    const { runnable, text } = this.#page.value ?? {};
    if (runnable && text === this.body && this.scripts === 'wanted' && !this.#running) this.#run(runnable);
  }

  #run(page: string): void {
    const frame = Object.assign(document.createElement('iframe'), { title: this.label });
    frame.sandbox.add('allow-scripts', 'allow-forms');
    const life = new AbortController();
    const { signal } = life;
    this.#running = { frame, life };
    let isAlive = false;
    const listen = ({ source, data }: MessageEvent) => {
      if (source !== frame.contentWindow) return;
      isAlive = true;
      if (data === 'escape' && this.shadowRoot?.activeElement === frame) passEscapeOn(frame);
    };
    addEventListener('message', listen, { signal });
    const check = () => isAlive || signal.aborted || this.#stop('blocked');
    frame.addEventListener('load', () => setTimeout(check, SIGN_OF_LIFE_MS), { signal });
    try {
      frame.srcdoc = page;
    } catch {
      // The host requires Trusted Types.
      this.#stop('blocked');
    }
  }

  #stop(scripts: 'off' | 'blocked'): void {
    this.#running?.life.abort();
    this.#running = undefined;
    this.scripts = scripts;
  }

  protected override renderTools(): TemplateResult | undefined {
    if (!this.#page.value?.markup.hasScripts) return undefined;
    const { t } = this;
    const isOn = this.scripts === 'wanted';
    return html`
      <span class="lead meta truncate">${isOn ? nothing : t('viewers.scriptsOff')}</span>
      <button
        type="button"
        class=${isOn ? 'outlined' : 'primary'}
        title=${isOn ? nothing : t('viewers.runHint')}
        ?disabled=${this.streaming}
        @click=${() => (isOn ? this.#stop('off') : (this.scripts = 'wanted'))}
      >
        ${icon(isOn ? Square : Play)}${t(isOn ? 'viewers.stop' : 'viewers.run')}
      </button>
    `;
  }

  protected renderBody(): unknown {
    const markup = this.#page.value?.markup;
    if (!markup) return loadingState(this.env.locale);
    return html`
      ${this.scripts === 'blocked' ? warning(this.t('viewers.runBlocked')) : nothing}
      ${markup.hasRemoteParts ? warning(this.t('viewers.remoteParts')) : nothing}
      ${this.#running?.frame ?? html`<viewer-frame .markup=${markup} .label=${this.label}></viewer-frame>`}
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'viewer-html': HtmlViewer;
  }
}
