import { html, nothing, type CSSResultGroup } from 'lit';
import { live } from 'lit/directives/live.js';
import { ArrowUp, ChevronDown, CircleAlert, ListPlus, Paperclip, Square, X } from 'lucide';
import type { Chat } from '../../chat/chat.js';
import { EMPTY_DRAFT, isEmpty } from '../../chat/draft.js';
import { isModelSet } from '../../chat/model.js';
import { ChatController } from '../base/chat-controller.js';
import { ChatPart } from '../base/chat-part.js';
import { define } from '../base/define.js';
import { gateOf } from '../settings/gate.js';
import { icon, iconButton } from '../base/icon.js';
import { isComposing, isTouch } from '../base/keys.js';
import { lazily } from '../base/lazily.js';
import { reportFailure } from '../base/report-failure.js';
import { commonStrings } from '../../i18n/en/common.js';
import { editorStrings } from '../../i18n/en/editor.js';
import { DropController } from './drop-controller.js';
import { Intake } from './intake.js';
import type { OfferMenu } from './offer-menu.js';
import { problemText } from './problem.js';
import { styles } from './styles.js';
import { SendError } from '../../chat/send-error.js';

/** More than fills the field at its tallest, so a long paste is not laid out twice. */
const MIRRORED_CHARACTERS = 4000;

/**
 * Where the user writes, attaches files, queues messages and stops a reply.
 *
 * @tag message-editor
 * @slot actions - The host's own controls, beside the attach and model buttons.
 * @fires {SendEvent} agent-send - A user's message has joined the chat.
 * @fires {RunEndEvent} agent-run-end - The agent has finished answering, was stopped or has failed.
 * @fires {AgentErrorEvent} agent-error - A reply, a send or a save has failed.
 * @fires {ArtifactAddEvent} artifact-add - A tool or the user has brought a new artifact into the chat.
 * @csspart composer - The box around the text, files and buttons.
 * @csspart input - The text field.
 * @csspart send - The button that sends, and stops during a run.
 */
@define('message-editor')
export class MessageEditor extends ChatPart {
  static override styles: CSSResultGroup = [ChatPart.styles, styles];

  readonly #t = this.translator({ ...commonStrings, ...editorStrings });
  readonly #drop = new DropController(this, (files) => this.#attach(files));
  readonly #intakes = new WeakMap<Chat, Intake>();
  #intake?: Intake;
  #menu?: OfferMenu;

  constructor() {
    super();
    const update = () => this.requestUpdate();
    new ChatController(
      this,
      { draft: update, status: update, compose: () => this.focus(), sent: () => this.#intake?.clearRefusals() },
      () => this.#swapIntake(),
    );
  }

  /** Puts the caret in the text field. */
  override focus(options?: FocusOptions): void {
    const focusField = () => this.renderRoot.querySelector('textarea')?.focus(options);
    if (this.hasUpdated && !this.isUpdatePending) focusField();
    else void this.updateComplete.then(focusField);
  }

  #swapIntake(): void {
    const { chat } = this.env;
    this.#intake?.leave();
    this.#intake = chat && (this.#intakes.get(chat) ?? new Intake(chat, () => this.requestUpdate()));
    if (chat && this.#intake) this.#intakes.set(chat, this.#intake);
    this.#intake?.takeUpUndecided(this.env);
    if (chat?.wantsComposer) this.focus();
    if (chat) chat.wantsComposer = false;
  }

  #attach(files: FileList | null): void {
    for (const file of files ?? []) this.#intake?.add(file, this.env);
  }

  /** Sends the draft, or runs the command that it is. */
  #submit(): void {
    const { env } = this;
    const text = env.chat?.outbox.draft.text;
    const tryCommand = async () => {
      const { runCommand } = await import('./commands.js');
      const isUnchanged = text === env.chat?.outbox.draft.text;
      if (isUnchanged && (await runCommand(env)) && env.chat === this.env.chat) await this.#send();
    };
    if (this.#mayBeCommand(text)) reportFailure(env.chat, tryCommand());
    else void this.#send();
  }

  #mayBeCommand(text = ''): boolean {
    return text.startsWith('/') && this.env.options.commands !== undefined;
  }

  async #send(): Promise<void> {
    const { chat, options } = this.env;
    if (!chat) return;
    const { outbox } = chat;
    const { text } = outbox.draft;
    if (this.#intake?.files.length || outbox.completing) {
      const [complete] = await Promise.all([this.#intake?.finish(), outbox.completing]);
      if (chat !== this.env.chat) return;
      const [undecided] = outbox.undecided;
      if (undecided) chat.conversation.problem = new SendError('undecided', { name: undecided.file.name });
      if (!complete || text !== outbox.draft.text) return;
    }
    // A failure shows as the chat's problem.
    await outbox.send(outbox.draft, gateOf(this), { queue: !options.noQueue }).catch(() => undefined);
  }

  /** For when the focused control goes away. On a touch screen, the field would bring up the keyboard. */
  readonly #returnFocus = (): void => {
    this.renderRoot.querySelector<HTMLElement>(isTouch() ? '.primary' : 'textarea')?.focus();
  };

  #onInput({ target }: InputEvent): void {
    const outbox = this.env.chat?.outbox;
    const field = target as HTMLTextAreaElement;
    if (outbox) outbox.draft = { ...outbox.draft, text: field.value };
    const mayOffer = field.value.includes('@') || this.#mayBeCommand(field.value);
    if (mayOffer && !this.#menu) reportFailure(this.env.chat, this.#addMenu());
  }

  async #addMenu(): Promise<void> {
    const { OfferMenu } = await import('./offer-menu.js');
    this.#menu ??= new OfferMenu(this, () => this.#submit());
  }

  #onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.altKey || isComposing(event)) return;
    if (isTouch() && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.#submit();
  }

  #onPaste(event: ClipboardEvent): void {
    const data = event.clipboardData;
    if (!data?.files.length || this.env.options.noAttachments) return;
    // Office programs add a picture of the copied text.
    if (data.types.includes('text/html') && data.getData('text/plain')) return;
    event.preventDefault();
    this.#attach(data.files);
  }

  #onFilesChosen({ target }: Event): void {
    const input = target as HTMLInputElement;
    this.#attach(input.files);
    input.value = '';
  }

  #onPrimaryClick({ detail: clicks }: MouseEvent): void {
    // The second half of a double click would undo the first.
    if (clicks > 1) return;
    const { chat } = this.env;
    if (chat?.running) chat.conversation.stop();
    else this.#submit();
    this.#returnFocus();
  }

  #onQueueClick(): void {
    this.#submit();
    this.focus();
  }

  #pickModel(): void {
    const { env } = this;
    reportFailure(
      env.chat,
      import('../settings/picker/model-picker.js').then(({ pickModel }) => pickModel(env)),
    );
  }

  protected override render(): unknown {
    const t = this.#t;
    const { chat, options } = this.env;
    const problem = chat?.conversation.problem ? this.#renderProblem(chat) : nothing;
    if (options.readOnly) return html`<div class="column">${problem}</div>`;
    const draft = chat?.outbox.draft ?? EMPTY_DRAFT;
    const incoming = this.#intake?.files ?? [];
    const queues = chat?.running && !options.noQueue;
    const hasContent = !isEmpty(draft) || incoming.some(({ error }) => !error);
    const primaryLabel = t(chat?.running ? 'editor.stop' : 'editor.send');
    return html`
      <div class="column">
        ${problem} ${chat?.outbox.queue.items.length ? this.#renderQueue() : nothing} ${this.#menu?.render()}
        <div class="box" part="composer">
          ${draft.attachments.length + incoming.length > 0 ? this.#renderTray() : nothing}
          <div class="text">
            <div .textContent=${`${draft.text.slice(0, MIRRORED_CHARACTERS)} `}></div>
            <textarea
              part="input"
              rows="1"
              dir=${draft.text ? 'auto' : nothing}
              aria-label=${t('editor.label')}
              placeholder=${t(queues ? 'editor.placeholderQueue' : 'editor.placeholder')}
              ?disabled=${!chat}
              .value=${live(draft.text)}
              @input=${this.#onInput}
              @keydown=${this.#onKeyDown}
              @paste=${this.#onPaste}
            ></textarea>
          </div>
          <div class="tools">
            ${chat && !options.noAttachments ? this.#renderAttach() : nothing}
            ${chat?.conversation.capabilities.models && !options.noModelPicker ? this.#renderModel(chat) : nothing}
            <slot name="actions"></slot>
            ${queues && hasContent ? iconButton(ListPlus, t('editor.queue'), this.#onQueueClick) : nothing}
            <button
              class="primary"
              part="send"
              aria-label=${primaryLabel}
              title=${primaryLabel}
              aria-disabled=${!chat?.running && !hasContent}
              @click=${this.#onPrimaryClick}
            >
              ${icon(chat?.running ? Square : ArrowUp)}
            </button>
          </div>
          ${this.#drop.active ? html`<div class="drop empty">${icon(Paperclip)}${t('editor.drop')}</div>` : nothing}
        </div>
      </div>
    `;
  }

  #renderProblem(chat: Chat): unknown {
    const dismiss = () => {
      chat.conversation.problem = undefined;
      this.#returnFocus();
    };
    return html`
      <div class="notice error">
        ${icon(CircleAlert)}
        <span role="alert" dir="auto">${problemText(chat.conversation.problem, this.env.locale)}</span>
        ${iconButton(X, this.#t('common.dismiss'), dismiss)}
      </div>
    `;
  }

  #renderQueue(): unknown {
    return html`${lazily(this.env.chat, () => import('./queue.js'))}<agent-queue
        .returnFocus=${this.#returnFocus}
      ></agent-queue>`;
  }

  #renderTray(): unknown {
    return html`
      ${lazily(this.env.chat, () => import('./file-tray.js'))}
      <agent-file-tray
        .returnFocus=${this.#returnFocus}
        .intake=${this.#intake}
        .incoming=${this.#intake?.files}
        .attachments=${this.env.chat?.outbox.draft.attachments}
      ></agent-file-tray>
    `;
  }

  #renderAttach(): unknown {
    return html`
      <input type="file" multiple hidden @change=${this.#onFilesChosen} />
      ${iconButton(Paperclip, this.#t('editor.attach'), () => this.renderRoot.querySelector('input')?.click())}
    `;
  }

  #renderModel({ conversation }: Chat): unknown {
    const { model, thinkingLevel } = conversation;
    const level = `editor.thinking.${thinkingLevel ?? ''}` as keyof typeof editorStrings;
    const thinking = model.reasoning && level in editorStrings ? ` · ${this.#t(level)}` : '';
    const name = isModelSet(model) && `${model.name ?? model.id}${thinking}`;
    const label = name ? this.#t('editor.changeModel', { model: name }) : this.#t('editor.chooseModel');
    return html`
      <button class="model meta" aria-haspopup="dialog" aria-label=${label} title=${label} @click=${this.#pickModel}>
        <bdi class="truncate">${name || label}</bdi>${icon(ChevronDown)}
      </button>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'message-editor': MessageEditor;
  }
}
