import { html, nothing, type CSSResultGroup } from 'lit';
import { property } from 'lit/decorators.js';
import { Search, Settings } from 'lucide';
import type { Attachment, Draft } from '../../chat/draft.js';
import { SendError } from '../../chat/send-error.js';
import type { Model } from '../../chat/model.js';
import type { ToolStep } from '../../chat/tool-steps.js';
import { ChatPart } from '../base/chat-part.js';
import { define } from '../base/define.js';
import { gateOf } from '../settings/gate.js';
import { iconButton } from '../base/icon.js';
import { reportFailure } from '../base/report-failure.js';
import type { Icons } from '../base/icons/replace.js';
import type { ChatOptions, MessageAction, SlashCommand } from '../base/options.js';
import type { RenderedFile, RenderedMessage, Renderer } from '../base/renderers/types.js';
import { chatStrings } from '../../i18n/en/chat.js';
import type { Strings } from '../../i18n/strings.js';
import { refuseMisboundCallback } from './misbound-callback.js';
import { approvalsInReactProps, asReactWritesIt } from './react-hydration.js';
import { styles } from './styles.js';
import { readContextOf } from '../base/environment.js';

const wordsOf = (text: string | null) => text?.split(/[\s,]+/).filter(Boolean);
const words = { fromAttribute: wordsOf };

const PARTS = {
  list: `message, bubble, thinking, subagent, question, steps, results, tool, error, actions, versions, summary, suggestion, usage, context, card, card-table, download, download-status,
    sources, citation, link, image, image-placeholder, code-block, code-header, code-copy, code, table-frame, table, alert, footnote, details`,
  editor: 'composer, input, send',
  panel: 'panel-box, panel-header, panel-strip, artifact-row, grid, grid-header, download, download-status',
};

/**
 * A chat for an agent, with a panel for the tables and files that its tools produce.
 * It connects a session to the views; the agent makes every request to a model.
 *
 * @tag agent-interface
 * @slot header - Content for the bar above the messages.
 * @slot empty - Replaces the greeting of a chat with no messages.
 * @slot editor-actions - Extra buttons in the editor.
 * @fires {SendEvent} agent-send - A user's message has joined the chat.
 * @fires {RunEndEvent} agent-run-end - The agent has finished answering, was stopped or has failed.
 * @fires {AgentErrorEvent} agent-error - A reply, a send or a save has failed.
 * @fires {FeedbackEvent} agent-feedback - The user has given, changed or withdrawn feedback on a reply.
 * @fires {ArtifactAddEvent} artifact-add - A tool or the user has brought a new artifact into the chat.
 * @fires {ArtifactPreviewEvent} artifact-preview - The user has opened an artifact.
 * @fires {ArtifactDownloadEvent} artifact-download - The user has saved an artifact, or an export of its rows.
 * @fires {ModelChangeEvent} agent-model-change - The user picked another model or thinking level.
 * @csspart dialog - The box of any dialog.
 * @csspart grid - The table in the explorer.
 * @csspart grid-header - Its header row.
 * @csspart header - The bar above the messages.
 * @csspart list - The `<message-list>`. The parts of the list, the editor and the panel are forwarded too.
 * @csspart editor - The `<message-editor>`.
 * @csspart panel - The `<artifact-panel>`.
 */
@define('agent-interface')
export class AgentInterface extends ChatPart implements ChatOptions {
  static override styles: CSSResultGroup = [ChatPart.styles, styles];

  static override get observedAttributes(): string[] {
    return super.observedAttributes.flatMap((attribute) => [attribute, asReactWritesIt(attribute)]);
  }

  /** Called when a send needs a key. Resolve to `true` to go on. By default, a dialog asks for the key. */
  @property({ attribute: false }) onApiKeyRequired?: (provider: string) => Promise<boolean>;

  /** Awaited before each send, retry and regeneration; the last two pass no draft. Return `false` to refuse it. */
  @property({ attribute: false }) onBeforeSend?: (draft?: Draft) => unknown;

  /**
   * The tools that run only after the user approves; `*` means all. No call of a reply starts until all are answered,
   * and your own `beforeToolCall` can still block one. As an attribute, separated by spaces.
   */
  @property({ attribute: 'approve-tools', converter: words })
  set approveTools(tools: readonly string[] | string | undefined) {
    this.#approveTools = typeof tools === 'string' ? wordsOf(tools) : tools;
    this.connectSession();
  }
  get approveTools(): readonly string[] | undefined {
    return this.#approveTools;
  }

  /** The models to offer in place of pi's catalogue. As an attribute, JSON. */
  @property({ type: Array }) models?: readonly Model[];

  /** More providers whose requests go through the CORS proxy, when it is on. As an attribute, separated by spaces. */
  @property({ attribute: 'proxied-providers', converter: words }) proxiedProviders?: readonly string[];

  /**
   * The hosts whose images in a reply load without a click. `*.example.com` matches only subdomains, and one without a
   * port matches any. List none that redirects to an address in the URL. As an attribute, separated by spaces.
   */
  @property({ attribute: 'image-hosts', converter: words }) imageHosts?: readonly string[];

  /** Prompts to offer in an empty chat. As an attribute, JSON. */
  @property({ type: Array }) suggestions?: readonly string[];

  /** Draws the calls of the named tools. */
  @property({ attribute: false }) toolRenderers?: Readonly<Record<string, Renderer<ToolStep>>>;

  /** Draws the messages of the named roles. One with a role of your own is not shown without this. */
  @property({ attribute: false }) messageRenderers?: Readonly<Record<string, Renderer<RenderedMessage>>>;

  /** Draws the files of the named media types, such as `model/stl` or `image/*`. */
  @property({ attribute: false }) fileRenderers?: Readonly<Record<string, Renderer<RenderedFile>>>;

  /** Replaces icons, by name. As an attribute, JSON with the URL of each. */
  @property({ type: Object }) icons?: Icons;

  /** Replaces any text of the interface. `{name}` in it is a placeholder. As an attribute, JSON. */
  @property({ type: Object }) strings?: Partial<Strings>;

  /** The host's own buttons under messages. */
  @property({ attribute: false }) messageActions?: readonly MessageAction[];

  /** What the composer offers after a `/`. */
  @property({ attribute: false }) commands?: readonly SlashCommand[];

  /** Gives replies Good reply and Bad reply, with an optional comment. Both are stored with the chat. */
  @property({ type: Boolean }) feedback?: boolean;

  /**
   * Shows the chat with no way to change it. Reading, find, copy, other versions, preview and download remain. It is no
   * access control: that is for the server's `authorize`.
   */
  @property({ type: Boolean, attribute: 'read-only' }) readOnly?: boolean;

  /** Hides the artifact panel. Cards in the chat remain. */
  @property({ type: Boolean, attribute: 'no-artifact-panel' }) noArtifactPanel?: boolean;

  /** Turns off attaching files. */
  @property({ type: Boolean, attribute: 'no-attachments' }) noAttachments?: boolean;

  /** Keeps the panel from opening by itself on a session's first artifact. */
  @property({ type: Boolean, attribute: 'no-auto-open' }) noAutoOpen?: boolean;

  /**
   * Turns off summarising older turns. The chat's model does that when 75 to 85% of its context is full, or the
   * provider finds a request too long, unless the agent has its own `transformContext`. The latest turns stay word for
   * word, up to a quarter of the context or 20,000 tokens, and so do the references to artifacts. If the summary fails,
   * the request goes out whole.
   */
  @property({ type: Boolean, attribute: 'no-compaction' })
  set noCompaction(off: boolean | undefined) {
    this.#noCompaction = off;
    this.connectSession();
  }
  get noCompaction(): boolean | undefined {
    return this.#noCompaction;
  }

  /** Discards unsent text on a swap, and never stores it. */
  @property({ type: Boolean, attribute: 'no-drafts' }) noDrafts?: boolean;

  /** Turns off Find in chat. */
  @property({ type: Boolean, attribute: 'no-find' }) noFind?: boolean;

  /** Hides Copy, Edit, Retry, Regenerate and the buttons that switch versions. */
  @property({ type: Boolean, attribute: 'no-message-actions' }) noMessageActions?: boolean;

  /** Hides the model picker. */
  @property({ type: Boolean, attribute: 'no-model-picker' }) noModelPicker?: boolean;

  /** Turns off queueing messages during a run. */
  @property({ type: Boolean, attribute: 'no-queue' }) noQueue?: boolean;

  /** Hides the settings for keys, the proxy and endpoints. */
  @property({ type: Boolean, attribute: 'no-settings' }) noSettings?: boolean;

  /** Hides the token and cost totals, and how full the context is. */
  @property({ type: Boolean, attribute: 'no-usage' }) noUsage?: boolean;

  #approveTools?: readonly string[];
  #noCompaction?: boolean;
  /** Text given to `setInput` before there was a session to hold it. */
  #earlyInput?: string;
  readonly #t = this.translator(chatStrings);

  /**
   * Sends a message and resolves when the run has ended, even if the reply failed. It does nothing for empty input or
   * during a run, and rejects without a session or a model. For a file that is refused or ambiguous, the error has the
   * `name` `AttachmentError`, a translated `message` and a `reason`.
   */
  async sendMessage(text: string, attachments: readonly (File | Attachment)[] = []): Promise<void> {
    this.connectSession();
    const { chat, env } = this;
    if (!chat) throw new SendError('no-session');
    if (chat.running || env.options.readOnly) return;
    const gate = gateOf(this);
    const files = attachments.filter((attachment) => attachment instanceof File);
    const ready = attachments.filter((attachment): attachment is Attachment => !(attachment instanceof File));
    if (files.length > 0)
      ready.push(...(await (await import('../../attachments/read.js')).readAttachments(files, readContextOf(env))));
    await chat.outbox.send({ text, attachments: ready }, gate);
  }

  /** Replaces the text in the editor. */
  setInput(text: string): void {
    const outbox = this.chat?.outbox;
    if (outbox) outbox.draft = { ...outbox.draft, text };
    this.#earlyInput = outbox ? undefined : text;
  }

  /** Reads the session again. Call it after changing `session.state`, which pi does not announce. */
  refresh(): void {
    this.chat?.refresh();
  }

  /** Moves the focus to the editor. */
  override focus(): void {
    const focusEditor = () => this.renderRoot.querySelector('message-editor')?.focus();
    if (this.isUpdatePending) void this.updateComplete.then(focusEditor);
    else focusEditor();
  }

  /** @internal */
  override attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    const attribute = AgentInterface.observedAttributes.find((each) => asReactWritesIt(each) === name);
    super.attributeChangedCallback(attribute ?? name, before, value);
  }

  /** @internal */
  override addEventListener: HTMLElement['addEventListener'] = (...args: Parameters<Element['addEventListener']>) => {
    refuseMisboundCallback(args[0]);
    super.addEventListener(...args);
  };

  /** @internal */
  protected override get ownOptions(): ChatOptions {
    const names = [...AgentInterface.elementProperties.keys()].filter(
      (name) => name !== 'session' && name !== 'options',
    );
    return {
      ...Object.fromEntries(names.map((name) => [name, Reflect.get(this, name)])),
      approveTools: this.approveTools ?? this.options?.approveTools ?? approvalsInReactProps(this),
    };
  }

  protected override willUpdate(): void {
    super.willUpdate();
    if (this.#earlyInput) this.setInput(this.#earlyInput);
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    const complete = await super.getUpdateComplete();
    const parts = this.renderRoot.querySelectorAll<ChatPart>('message-list, message-editor, artifact-panel');
    await Promise.all([...parts].map((part) => part.updateComplete));
    return complete;
  }

  protected override render(): unknown {
    const { chat, options } = this.env;
    const t = this.#t;
    return html`
      <div class="frame" @keydown=${this.#onKeyDown} @slotchange=${() => this.requestUpdate()}>
        <div class="chat">
          <div class="header ${this.#fills('header') ? '' : 'bare'}" part="header">
            <slot name="header"></slot>
            ${chat && !options.noFind ? iconButton(Search, t('chat.find'), this.#find) : nothing}
            ${chat?.conversation.capabilities.keys && !options.noSettings && !options.readOnly ? iconButton(Settings, t('chat.settings'), this.#openSettings) : nothing}
          </div>
          <message-list part="list" exportparts=${PARTS.list}>
            <slot name="empty" slot=${this.#fills('empty') ? 'empty' : 'unused'}></slot>
          </message-list>
          <message-editor part="editor" exportparts=${PARTS.editor} ?hidden=${!chat}>
            <slot name="editor-actions" slot="actions"></slot>
          </message-editor>
        </div>
        ${
          options.noArtifactPanel
            ? nothing
            : html`<artifact-panel part="panel" exportparts=${PARTS.panel} ?hidden=${!chat}></artifact-panel>`
        }
      </div>
    `;
  }

  #fills(slot: string): boolean {
    return this.querySelector(`:scope > [slot="${slot}"]`) !== null;
  }

  readonly #find = () => this.renderRoot.querySelector('message-list')?.find();

  readonly #openSettings = () =>
    reportFailure(
      this.chat,
      import('../settings/dialog/settings-dialog.js').then(({ openSettings }) => openSettings(this.env)),
    );

  /** Pressed again inside the find bar, the shortcut is left to the browser. */
  #onKeyDown(event: KeyboardEvent): void {
    const isFind = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey && event.key === 'f';
    const inFindBar = event.composedPath().some((node) => (node as Element).localName === 'agent-find-bar');
    if (!isFind || inFindBar || this.env.options.noFind) return;
    event.preventDefault();
    this.#find();
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-interface': AgentInterface;
  }
}
