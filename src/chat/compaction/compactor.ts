import type { Conversation } from '../conversation.js';
import type { Entry } from '../entry-tree.js';
import { hasCustomRole, isAssistant, isCompaction, isUser, tokensOf } from '../messages.js';
import type { Compaction, Message } from '../messages.js';
import type { Model } from '../model.js';
import { messagesOf } from '../tool-calls.js';
import { compactedInput, splitPath } from './model-input.js';
import { writeSummary, type Summariser } from './summary.js';
import { tokensInMessage, tokensInMessages } from './tokens.js';

/** Shares of the model's context. */
const REPLY_ROOM = { least: 0.15, most: 0.25 };
const KEPT_SHARE = 0.25;
/** A summary of less than this is not worth a request, as when the system prompt alone fills the context. */
const WORTHWHILE_SHARE = 0.1;

const MAX_KEPT_TOKENS = 20_000;
const MAX_OVERFLOWS = 3;

export interface CompactorOptions extends Summariser {
  model: Model;
  signal?: AbortSignal;
  /** What the model may read of these messages. A host can hide or rewrite some, and translate its own kinds. */
  forModel(messages: Message[]): Message[] | Promise<Message[]>;
}

/** The size of the model's input: as the provider last reported it, and an estimate for what has come since. */
function inputTokens(path: readonly Entry[]): number {
  let since = 0;
  for (const { message } of path.toReversed()) {
    if (isCompaction(message)) return since + message.tokensAfter;
    const { input, output } = tokensOf(isAssistant(message) ? message : {});
    if (input > 0) return since + input + output;
    if (!hasCustomRole(message)) since += tokensInMessage(message);
  }
  return since;
}

/**
 * Where the entries that stay word for word begin: at a user's message if one fits in `budget`, or else at a reply,
 * so never between a tool call and its result. The last step stays in any case, unless it is too large for `limit`.
 */
function firstToKeep(entries: readonly Entry[], budget: number, limit: number): number {
  let size = 0;
  let atUser: number | undefined;
  let atStep: number | undefined;
  for (let index = entries.length - 1; index > 0; index--) {
    const { message } = entries[index] as Entry;
    if (!hasCustomRole(message)) size += tokensInMessage(message);
    if (!isUser(message) && !isAssistant(message)) continue;
    const isLastStep = atStep === undefined;
    if (isLastStep && size > limit && !isUser(message)) return entries.length;
    if (size > budget && !isLastStep) break;
    atStep = index;
    if (isUser(message)) atUser = index;
  }
  return atUser ?? atStep ?? 0;
}

/** Keeps one request within the model's context, by adding a summary of older turns to the path. */
export class Compactor {
  readonly #conversation: Conversation;
  readonly #options: CompactorOptions;
  #overflows = 0;

  constructor(conversation: Conversation, options: CompactorOptions) {
    this.#conversation = conversation;
    this.#options = options;
  }

  /** If the summary fails, the request goes out whole, and may well still fit. */
  async compactIfNearlyFull(): Promise<void> {
    const { contextWindow: window = 0, maxTokens = 0 } = this.#options.model;
    const room = Math.min(Math.max(maxTokens, window * REPLY_ROOM.least), window * REPLY_ROOM.most);
    if (window > 0 && inputTokens(this.#conversation.path) > window - room) await this.#compact(window, false);
  }

  /** The provider's word counts for more than the model's stated size. Resolves to whether to ask again. */
  async compactAfterOverflow(): Promise<boolean> {
    if (++this.#overflows > MAX_OVERFLOWS) return false;
    const { path } = this.#conversation;
    const { model } = this.#options;
    const refused = tokensInMessages(compactedInput(path, model) ?? messagesOf(path));
    return this.#compact(Math.min(model.contextWindow || Infinity, refused), true);
  }

  async #compact(window: number, mustShrink: boolean): Promise<boolean> {
    const conversation = this.#conversation;
    const { model, signal } = this.#options;
    const { leafId } = conversation.tree;
    const { compaction: earlier, kept } = splitPath(conversation.path);
    const start = firstToKeep(kept, Math.min(MAX_KEPT_TOKENS, window * KEPT_SHARE), window * (1 - REPLY_ROOM.most));
    if (start === 0) return false;
    const readable = await this.#options.forModel(messagesOf(kept.slice(0, start)));
    const older = readable.filter((message) => !hasCustomRole(message));
    const gainsLittle = earlier !== undefined && tokensInMessages(older) < window * WORTHWHILE_SHARE;
    if (older.length === 0 || (gainsLittle && !mustShrink)) return false;

    conversation.compacting = true;
    // Tools may make the refused request large, so the summary's own requests start from the stated size.
    const request = { earlier: earlier?.summary, window: model.contextWindow || window, summariser: this.#options };
    const written = await writeSummary(older, request)
      .catch(() => undefined)
      .finally(() => (conversation.compacting = false));
    conversation.sync();
    if (!written || signal?.aborted || !conversation.path.some(({ id }) => id === leafId)) return false;

    const firstKeptId = kept[start]?.id;
    const message: Compaction = {
      role: 'contextSummary',
      ...written,
      firstKeptId,
      tokensAfter: 0,
      timestamp: Date.now(),
    };
    message.tokensAfter = tokensInMessages(compactedInput([...conversation.path, { id: '', message }], model) ?? []);
    conversation.append([message]);
    return true;
  }
}
