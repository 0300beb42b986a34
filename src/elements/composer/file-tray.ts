import { css, html, nothing, type CSSResultGroup } from 'lit';
import { property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { CircleAlert, X } from 'lucide';
import type { Attachment } from '../../chat/draft.js';
import type { AttachmentRemoveEvent } from './attachments/attachments.js';
import './attachments/attachments.js';
import { explain } from '../../attachments/explain.js';
import { AttachmentError } from '../../attachments/refusal.js';
import { define } from '../base/define.js';
import { AgentElement } from '../base/element.js';
import { icon, iconButton } from '../base/icon.js';
import { attachmentStrings } from '../../i18n/en/attachments.js';
import { commonStrings } from '../../i18n/en/common.js';
import type { IncomingFile, Intake } from './intake.js';

const styles = css`
  /* Each scrolls by itself, so that tiles cannot push a refusal out of sight. */
  :host > * {
    display: grid;
    grid-template-columns: 100%;
    gap: var(--_2);
    max-height: min(13em, 24dvh);
    margin: var(--_2) var(--_2) 0;
    overflow: auto;
    container: tray / inline-size;
  }

  :host > :has(.sample) {
    max-height: min(16em, 36dvh);
  }

  .notice {
    padding: var(--_space);
    padding-inline-start: var(--_3);
  }

  .notice > div {
    display: grid;
    flex: 1;
    grid-template-columns: 100%;
    gap: var(--_space);
    min-width: 0;
    padding-block: var(--_space);
  }

  .outlined {
    flex: none;
  }

  .sample {
    padding: var(--_space) var(--_2);
    overflow: hidden;
    border-radius: calc(var(--_radius) * 0.5);
    background: var(--_background);
    font-size: var(--_small);
    text-overflow: ellipsis;
    white-space: pre;
  }

  form {
    display: flex;
    flex-wrap: wrap;
    gap: var(--_2);
  }
`;

/**
 * The files of a draft: attached, being read, or refused.
 * @internal
 */
@define('agent-file-tray')
export class AgentFileTray extends AgentElement {
  static override styles: CSSResultGroup = [AgentElement.styles, styles];

  @property({ attribute: false }) attachments: readonly Attachment[] = [];
  @property({ attribute: false }) incoming: readonly IncomingFile[] = [];
  @property({ attribute: false }) intake?: Intake;
  /** Called when a focused button goes away. */
  @property({ attribute: false }) returnFocus?: () => void;

  /** Which answer is selected, for each question that the reader has touched. */
  @state() private selected: ReadonlyMap<IncomingFile, number> = new Map();

  readonly #t = this.translator({ ...commonStrings, ...attachmentStrings });

  #remove({ item }: Pick<AttachmentRemoveEvent, 'item'>): void {
    const outbox = this.env.chat?.outbox;
    this.intake?.remove(...this.incoming.filter((incoming) => incoming === item));
    if (outbox) outbox.draft = { ...outbox.draft, attachments: outbox.draft.attachments.filter((a) => a !== item) };
    this.returnFocus?.();
  }

  protected override render(): unknown {
    const reading = this.incoming.filter(({ error }) => !error);
    const refused = this.incoming.filter(({ error }) => error).reverse();
    return html`
      <div ?hidden=${refused.length === 0}>
        ${repeat(
          refused,
          (incoming) => incoming,
          (incoming) => this.#renderRefusal(incoming),
        )}
      </div>
      <agent-attachments
        removable
        ?hidden=${this.attachments.length + reading.length === 0}
        .attachments=${this.attachments}
        .reading=${reading}
        @agent-attachment-remove=${this.#remove}
      ></agent-attachments>
    `;
  }

  #renderRefusal(incoming: IncomingFile): unknown {
    const { error, file } = incoming;
    // Worded afresh, since the language may have changed.
    const refusal = error instanceof AttachmentError ? explain(error.cause, file.name, this.env.locale) : undefined;
    const message = refusal?.message ?? this.#t('attachments.no-reader', { name: file.name });
    return html`
      <div class="notice ${refusal?.question ? 'warning' : 'error'}">
        ${icon(CircleAlert)}
        <div><span role="alert" dir="auto">${message}</span>${this.#renderQuestion(incoming, refusal)}</div>
        ${iconButton(X, this.#t('common.dismiss'), () => this.#remove({ item: incoming }))}
      </div>
    `;
  }

  #renderQuestion(incoming: IncomingFile, refusal?: AttachmentError): unknown {
    if (!refusal?.question) return nothing;
    const { label, answers } = refusal.question;
    const sample = answers[this.selected.get(incoming) ?? 0]?.sample;
    const select = ({ target }: Event) => {
      const open = [...this.selected].filter(([other]) => this.incoming.includes(other));
      this.selected = new Map([...open, [incoming, (target as HTMLSelectElement).selectedIndex]]);
    };
    const readAgain = (event: SubmitEvent) => {
      event.preventDefault();
      const answer = answers[(event.target as HTMLFormElement).querySelector('select')?.selectedIndex ?? 0];
      this.#remove({ item: incoming });
      this.intake?.add(incoming.file, this.env, { ...incoming.choices, ...answer?.choices });
    };
    return html`
      <form @submit=${readAgain}>
        <select class="field truncate" aria-label=${label} @change=${select}>
          ${answers.map((answer) => html`<option>${answer.label}</option>`)}
        </select>
        <button class="outlined">${this.#t('attachments.readAgain')}</button>
      </form>
      ${sample ? html`<output class="sample" dir="auto">${sample}</output>` : nothing}
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-file-tray': AgentFileTray;
  }
}
