import type { ArtifactReference } from '../artifacts/reference.js';
import { Emitter } from '../shared/emitter.js';
import { sameJson } from '../shared/json.js';
import type { Change } from './change.js';
import type { Conversation } from './conversation.js';
import type { Entry } from './entry-tree.js';
import { isAssistant, isBrokenOff, isToolResult, isUnloaded, type ToolCall } from './messages.js';
import type { Outbox } from './outbox.js';
import type { Row } from './row.js';
import { toolStepsOf, type ToolStep } from './tool-steps.js';
import { Transcript } from './transcript.js';
import type { Turn } from './turn.js';

export interface ChatTopics {
  /** Rows were added, removed, finished, folded or unfolded. */
  transcript: [];
  /** A turn has just ended and is about to fold. A listener may call its `keepAsItRan`. */
  folding: [turn: Turn];
  /** The active row has new tokens or tool output. */
  stream: [];
  /** A run began or ended, or the model, queue, tool calls or problem changed. */
  status: [];
  draft: [];
  /** An entry has just ended, live. Never sent for restored history. */
  entry: [entry: Entry];
  /** The path changed other than at its end. */
  rewrite: [];
  /** The user sent something. */
  sent: [];
  /** Asks the list to show this entry. */
  reveal: [entryId: string];
  /** Asks the composer to take focus. */
  compose: [];
}

/** The panel in which a chat's artifacts open. */
export interface Beside {
  /** Whether it lists this artifact, and has room to show it. */
  canShow(artifact: ArtifactReference): boolean;
  /** Whether the reader wants tables here, rather than in a dialog. */
  takesTables(): boolean;
  show(artifact: ArtifactReference): void;
}

const MANY_CALLS = 40;
const GATHER_MS = 100;

const CHAT = Symbol.for('agent-interface.chat');

/**
 * What the views of one conversation share: its rows, with what the reader has opened or is editing in each.
 * It lives as long as the conversation, so it survives a swap and is the same for parts that are laid out separately.
 */
export class Chat extends Emitter<ChatTopics> {
  static of(conversation: Conversation & { [CHAT]?: Chat }): Chat {
    return (conversation[CHAT] ??= new Chat(conversation));
  }

  readonly transcript: Transcript;
  /** Counts calls of `refresh`, after which any message may have been changed in place. */
  refreshes = 0;
  beside?: Beside;
  /** Asks the composer that is about to show this chat to take focus. */
  wantsComposer = false;
  #observers = 0;
  #isGathering = false;
  #unsubscribe?: () => void;
  /** The end of a branch that is on show without being selected. */
  #lookedAtId?: string;

  private constructor(readonly conversation: Conversation) {
    super();
    this.transcript = new Transcript(conversation.tree, (turn) => this.emit('folding', turn));
  }

  /** The branch on show. */
  get path(): readonly Entry[] {
    const { tree } = this.conversation;
    return this.#lookedAtId === undefined ? tree.path : tree.pathTo(this.#lookedAtId);
  }

  get running(): boolean {
    return this.conversation.running;
  }

  get outbox(): Outbox {
    return this.conversation.outbox;
  }

  /** The reply that is being written, or whose tools are running. */
  get activeRow(): Row | undefined {
    const last = this.transcript.lastTurn;
    const message = last?.entry.message;
    return this.running && isAssistant(message) && !isBrokenOff(message) ? last : undefined;
  }

  toolSteps(row: Row): ToolStep[] {
    return toolStepsOf(row, this.conversation.progress, row === this.activeRow);
  }

  /** The first call that waits for a person's answer. */
  get askingStep(): ToolStep | undefined {
    const row = this.conversation.status === 'waiting' ? this.activeRow : undefined;
    return row && this.toolSteps(row).find(({ status }) => status === 'approval');
  }

  toolLabel({ name, label }: ToolCall): string {
    const known = this.conversation.driver.toolLabel?.(name) ?? label;
    return known && typeof known === 'string' ? known : name;
  }

  setFolded(turn: Turn, folded: boolean): void {
    this.transcript.setFolded(turn, folded);
    this.emit('transcript');
  }

  /** Names the tools whose steps stay in sight when their turn folds. */
  keepInSight(toolNames: readonly string[]): void {
    if (sameJson(toolNames, this.transcript.shownTools)) return;
    this.transcript.shownTools = toolNames;
    this.emit('transcript');
  }

  /**
   * Makes any of `transcript.allRows` ready to be scrolled to: it opens these `sections` of the row, and unfolds its
   * turn if that hides them. With no sections, it is the row's text that must show. The row is then among
   * `transcript.rows`, whose positions may have changed.
   */
  reveal(row: Row, sections: readonly string[] = []): void {
    for (const section of sections) row.expanded.add(section);
    const { turn } = row;
    if (turn?.folded && (sections.length > 0 || !turn.showsText(row))) this.setFolded(turn, false);
  }

  /** Follows the conversation until the returned function is called. */
  observe(): () => void {
    if (this.#observers++ === 0) {
      this.#unsubscribe = this.conversation.subscribe((change) => this.#apply(change), { thorough: true });
      this.#lookedAtId = undefined;
      this.#rebuild();
    }
    return () => {
      if (--this.#observers === 0) this.#unsubscribe?.();
    };
  }

  /** Reads the session again, after a change that pi does not announce. */
  refresh(): void {
    this.refreshes++;
    this.conversation.sync(true);
    this.#rebuild();
  }

  /**
   * Shows the branch through this version of a message. Without `keep`, neither the agent nor a store learns of it.
   * Returns a promise if the branch has yet to be loaded.
   */
  showVersion({ id, message }: Entry, { keep }: { keep: boolean }): Promise<void> | undefined {
    const { conversation } = this;
    const isSelected = conversation.path.some((entry) => entry.id === id);
    const look = () => this.lookAt(keep || isSelected ? undefined : conversation.tree.leafUnder(id));
    if (!keep && isUnloaded(message)) return conversation.server?.history.loadThrough(id).then(look);
    look();
    if (keep) conversation.select(id);
    return undefined;
  }

  /** Shows the branch that ends at this entry until the chat goes on. Without one, it shows the selected branch. */
  lookAt(leafId: string | undefined): void {
    if (leafId === this.#lookedAtId) return;
    this.#lookedAtId = leafId;
    this.#rebuild();
  }

  #rebuild(): void {
    const { tree, progress } = this.conversation;
    if (this.#lookedAtId !== undefined && !tree.get(this.#lookedAtId)) this.#lookedAtId = undefined;
    this.transcript.rebuild(progress.reply, { running: this.running, path: this.path });
    this.emit('rewrite');
    this.emit('transcript');
    this.emit('status');
  }

  /** Views read all of a reply's calls each time, so news of many calls is gathered, or the cost would be squared. */
  #emitForCalls(topic: 'transcript' | 'status'): void {
    const message = this.activeRow?.entry.message;
    if (!isAssistant(message) || !Array.isArray(message.content) || message.content.length <= MANY_CALLS) {
      this.emit(topic);
      return;
    }
    if (this.#isGathering) return;
    this.#isGathering = true;
    setTimeout(() => {
      this.#isGathering = false;
      this.emit('transcript');
      this.emit('status');
    }, GATHER_MS);
  }

  #apply(change: Change): void {
    const { reply } = this.conversation.progress;
    if (this.running && change.type !== 'append') this.lookAt(undefined);
    switch (change.type) {
      case 'append':
        if (this.#lookedAtId === undefined) this.transcript.append(change.entries, reply);
        else this.lookAt(undefined);
        if (!this.running) this.transcript.rest();
        if (change.entries.every(({ message }) => isToolResult(message))) this.#emitForCalls('transcript');
        else this.emit('transcript');
        if (change.live) for (const entry of change.entries) this.emit('entry', entry);
        break;
      case 'select':
      case 'remove':
        this.#rebuild();
        break;
      case 'reply':
        this.emit(this.transcript.showReply(reply) ? 'transcript' : 'stream');
        break;
      case 'output':
        this.emit('stream');
        break;
      case 'calls':
        this.#emitForCalls('status');
        break;
      case 'draft':
      case 'sent':
        this.emit(change.type);
        break;
      default:
        if (!this.running && this.transcript.rest()) this.emit('transcript');
        this.emit('status');
    }
  }
}
