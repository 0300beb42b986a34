import { html, nothing } from 'lit';
import { property, state } from 'lit/decorators.js';
import { Check, Copy, FoldVertical, Pencil, RefreshCw } from 'lucide';
import type { Chat } from '../../../chat/chat.js';
import { toDraft } from '../../../chat/draft.js';
import {
  isAssistant,
  isCompaction,
  isToolResult,
  isUser,
  textOf,
  toolCallsOf,
  type Message,
} from '../../../chat/messages.js';
import type { Row } from '../../../chat/transcript.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import { gateOf } from '../../settings/gate.js';
import { FocusKeeper } from '../../base/focus-keeper.js';
import { icon, iconButton } from '../../base/icon.js';
import { chatStrings } from '../../../i18n/en/chat.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { markdownStrings } from '../../../i18n/en/markdown.js';
import { copyText } from '../../base/clipboard.js';
import { artifactCards } from './files.js';
import { customContent } from '../../base/custom-content.js';
import { reply } from './reply.js';
import { disclosure, prose, type RowView } from './row-view.js';
import { toolImages, toolOutput } from './tool-timeline.js';
import { userMessage } from './user-message.js';
import { versionSwitcher } from './versions.js';

const strings = { ...chatStrings, ...commonStrings, ...markdownStrings };

/**
 * One row of the message list. It has no shadow root, so that a selection can span rows.
 * @internal
 */
@define('agent-message')
export class AgentMessage extends AgentElement {
  @property({ attribute: false }) chat!: Chat;
  @property({ attribute: false }) row!: Row;
  /** Rows are mutable, so the list counts the chat's changes. */
  @property({ attribute: false }) revision = 0;
  /** Called before the reader's action changes the row's height. */
  @property({ attribute: false }) onToggle?: () => void;
  @property({ attribute: false }) onSwitch!: RowView['switchTo'];

  @state() private copied = false;
  readonly #t = this.translator(strings);

  constructor() {
    super();
    new FocusKeeper(this, () => this.focus({ preventScroll: true }));
  }

  protected override createRenderRoot(): this {
    return this;
  }

  protected override shouldUpdate(): boolean {
    // A swap reaches a row through the context just before the list removes it.
    return this.env.chat === this.chat;
  }

  protected override render(): unknown {
    const { row, chat } = this;
    const view: RowView = {
      row,
      chat,
      env: this.env,
      t: this.#t,
      isLast: row === chat.transcript.lastTurn,
      toggle: (section) => this.#change(() => row.expanded.delete(section) || row.expanded.add(section)),
      edit: (text) => {
        this.#change(() => (row.edit = text));
        void this.updateComplete.then(() => this.querySelector('textarea')?.focus());
      },
      switchTo: this.onSwitch,
      request: (start) => void start(gateOf(this.env.root)).catch(() => undefined),
    };
    const { message } = row.entry;
    const renderers = view.env.options.messageRenderers ?? {};
    const renderer = Object.hasOwn(renderers, message.role) && renderers[message.role];
    if (!renderer) return this.#renderStandard(view, message);
    const fallback = () => this.#renderStandard(view, message) ?? prose(view, textOf(message) || message.role);
    return customContent([renderer, message, chat.refreshes], () => renderer(message as never), fallback);
  }

  /** A custom role without a renderer shows nothing: it may be a host's private note. */
  #renderStandard(view: RowView, message: Message): unknown {
    if (isAssistant(message)) return html`${reply(view, message)}${this.#replyActions(view, message)}`;
    if (isUser(message)) {
      const { text } = toDraft(message);
      const edit = iconButton(Pencil, view.t('chat.edit'), () => view.edit(text), { disabled: view.chat.running });
      return html`${userMessage(view, message)}${view.row.edit === undefined ? this.#actions(view, text, view.chat.conversation.capabilities.branch ? edit : nothing) : nothing}`;
    }
    if (isCompaction(message)) {
      const heading = html`${icon(FoldVertical)}${view.t('chat.compacted')}`;
      const body = () => prose(view, message.summary);
      return html`<div class="summary" part="summary">${disclosure(view, 'summary', heading, body)}</div>`;
    }
    if (!isToolResult(message)) return undefined;
    const output = () => toolOutput(view, 'result', message);
    return html`
      <div class="tool">
        ${disclosure(view, 'result', message.toolName, output)}${toolImages(view, message)}${artifactCards(view, message)}
      </div>
    `;
  }

  #replyActions(view: RowView, message: Message): unknown {
    const { row, chat, t, request } = view;
    const isStep = row.streaming || toolCallsOf(message).length > 0;
    if (isStep && (chat.running || !row.fork)) return nothing;
    const text = isStep ? '' : textOf(message);
    const regenerate = () => request((gate) => chat.outbox.regenerate(row.entry, gate));
    const offered = text && chat.conversation.capabilities.branch;
    const button = offered
      ? iconButton(RefreshCw, t('chat.regenerate'), regenerate, { disabled: chat.running })
      : nothing;
    return text || row.fork ? this.#actions(view, text, button) : nothing;
  }

  #actions(view: RowView, text: string, other: unknown): unknown {
    if (this.env.options.noMessageActions) return nothing;
    const copy = async () => {
      await copyText(text);
      this.copied = true;
      setTimeout(() => (this.copied = false), 2000);
    };
    const label = this.#t(this.copied ? 'common.copied' : 'common.copy');
    return html`
      <div class="actions" part="actions">
        ${versionSwitcher(view)}${text ? iconButton(this.copied ? Check : Copy, label, copy) : nothing}${other}
      </div>
    `;
  }

  #change(mutate: () => unknown): void {
    this.onToggle?.();
    mutate();
    this.requestUpdate();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'agent-message': AgentMessage;
  }
}
