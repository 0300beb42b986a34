import { html, nothing, type CSSResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Chat } from '../../../chat/chat.js';
import {
  isAssistant,
  isCompaction,
  isPiNote,
  isToolResult,
  isUser,
  textOf,
  type Message,
} from '../../../chat/messages.js';
import type { Row } from '../../../chat/row.js';
import { adoptStyles } from '../../base/adopt-styles.js';
import { Copier } from '../../base/copier.js';
import { define } from '../../base/define.js';
import { AgentElement } from '../../base/element.js';
import type { Environment } from '../../base/environment.js';
import { gateOf } from '../../settings/gate.js';
import { FocusKeeper } from '../../base/focus-keeper.js';
import { chatStrings } from '../../../i18n/en/chat.js';
import { commonStrings } from '../../../i18n/en/common.js';
import { markdownStrings } from '../../../i18n/en/markdown.js';
import { isBeingDrawn } from '../../../markdown/markdown-view.js';
import { replyActions, userActions } from './actions.js';
import { customContent } from '../../base/custom-content.js';
import { reply } from './reply.js';
import { prose, type RowView } from './row-view.js';
import { userMessage } from './user-message.js';

const strings = { ...chatStrings, ...commonStrings, ...markdownStrings };
export const loadOtherMessages = () => import('./other-messages.js');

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
  /** Called before the reader's action changes the row's height. `drawn` resolves when it has. */
  @property({ attribute: false }) onToggle?: (drawn: Promise<void>) => void;
  @property({ attribute: false }) onSwitch!: RowView['switchTo'];

  readonly #t = this.translator(strings);
  readonly #copier = new Copier(this);
  /** Why some templates were missing from the last render. They fail after a lost connection or a new deployment. */
  readonly #absences = new Set<'loading' | 'failed'>();

  constructor() {
    super();
    new FocusKeeper(this, () => this.focus({ preventScroll: true }));
  }

  /** Resolves once what loads on first use, and all of a long text, has been drawn too. */
  async whenWhole(): Promise<void> {
    await this.updateComplete;
    while ((this.#absences.has('loading') || isBeingDrawn(this)) && this.isConnected)
      await new Promise(requestAnimationFrame);
  }

  protected override createRenderRoot(): this {
    return this;
  }

  protected override shouldUpdate(): boolean {
    // A swap reaches a row through the context just before the list removes it.
    return this.env.chat === this.chat;
  }

  protected override render(): unknown {
    this.#absences.clear();
    const content = this.templateFor(this.row, this.env);
    return [
      content,
      this.#absences.has('failed') ? html`<div class="remark">${this.#t('chat.partMissing')}</div>` : nothing,
    ];
  }

  /** Also for other rows of the chat, which find and copy draw outside the page. */
  templateFor(row: Row, env: Environment): unknown {
    const { chat } = this;
    const view: RowView = {
      row,
      chat,
      env,
      t: this.#t,
      copier: this.#copier,
      isLast: row === chat.transcript.lastTurn,
      toggle: (section) =>
        this.#change(() => (row.expanded.has(section) ? row.expanded.delete(section) : row.expanded.add(section))),
      part: (load) => this.#part(env, load),
      toggleTurn: () => this.#change(() => row.turn && chat.setFolded(row.turn, !row.turn.folded)),
      edit: (text) => {
        this.#change(() => (row.edit = text));
        void this.whenWhole().then(() => this.querySelector('textarea')?.focus());
      },
      switchTo: this.onSwitch,
      request: (start) => void start(gateOf(this.env.root)).catch(() => undefined),
    };
    const { message } = row.entry;
    const renderers = view.env.options.messageRenderers ?? {};
    const renderer = Object.hasOwn(renderers, message.role) && renderers[message.role];
    if (!renderer) return this.#renderStandard(view, message);
    const fallback = () => this.#renderStandard(view, message) ?? prose(view, textOf(message) || message.role);
    return customContent(view.env, { renderer, input: message as never, changes: [message, chat.refreshes], fallback });
  }

  /** A custom role without a renderer shows nothing: it may be a host's private note. */
  #renderStandard(view: RowView, message: Message): unknown {
    if (isAssistant(message)) return html`${reply(view, message)}${replyActions(view, message)}`;
    if (isUser(message)) return html`${userMessage(view, message)}${userActions(view, message)}`;
    if (!isCompaction(message) && !isToolResult(message) && !isPiNote(message)) return undefined;
    return view.part(loadOtherMessages)?.otherMessage(view, message) ?? html`<div class="placeholder"></div>`;
  }

  /** A part may bring `styles`, which go to the list, since a row has no shadow root. */
  #part<Part extends object>(env: Environment, load: () => Promise<Part>): Part | undefined {
    const part = env.loaded<Part & { styles?: CSSResult }>(load);
    if (!part) this.#absences.add(part === null ? 'failed' : 'loading');
    if (part?.styles) adoptStyles(this, part.styles);
    return part ?? undefined;
  }

  #change(mutate: () => unknown): void {
    this.requestUpdate();
    this.onToggle?.(this.whenWhole());
    mutate();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    /** @internal */
    'agent-message': AgentMessage;
  }
}
