// The artifacts of a chat's selected path, with the versions of each. Every view reads them here.

import { artifactsOf } from '../../artifacts/extract.js';
import { keyOf, type ArtifactReference } from '../../artifacts/reference.js';
import { madeFile } from '../../artifacts/source/made-file.js';
import { unquote } from '../../attachments/quote.js';
import type { Chat } from '../../chat/chat.js';
import { toDraft } from '../../chat/draft.js';
import type { Entry } from '../../chat/entry-tree.js';
import {
  isAssistant,
  isToolResult,
  isUser,
  mayReferToArtifacts,
  toolCallsOf,
  type Message,
  type ToolCall,
} from '../../chat/messages.js';
import { CallMatcher } from '../../chat/tool-calls.js';
import { Emitter } from '../../shared/emitter.js';

/** An artifact, and where in the chat it first came up. */
export interface Version {
  artifact: ArtifactReference;
  entryId: string;
  time?: number;
  /** The call that made it. */
  call?: ToolCall;
  isAttached?: boolean;
}

/** A file through all its versions. A new version makes a new item with the same key. */
export interface Item {
  key: string;
  /** Oldest first. */
  versions: readonly Version[];
  latest: Version;
}

const CATALOGUE = Symbol.for('agent-interface.catalogue');

export class Catalogue extends Emitter<{ change: [] }> {
  static of(chat: Chat & { [CATALOGUE]?: Catalogue }): Catalogue {
    return (chat[CATALOGUE] ??= new Catalogue(chat));
  }

  /** The last version that arrived live, rather than with restored history. */
  arrived?: Version;

  readonly #chat: Chat;
  /** By key, with the most recently changed last. */
  readonly #items = new Map<string, Item>();
  /** The key of each version's item. */
  readonly #itemKeys = new Map<string, string>();
  #entriesRead = 0;
  #newest?: Version;
  #reply?: { message: Message; matcher?: CallMatcher; calls?: ToolCall[] };

  private constructor(chat: Chat) {
    super();
    this.#chat = chat;
    chat.on('transcript', () => this.#catchUp());
    chat.on('rewrite', () => this.#startAgain());
    chat.on('entry', (entry) => this.noteLive(entry));
    this.#catchUp();
  }

  get size(): number {
    return this.#items.size;
  }

  /** Newest first. */
  get items(): Item[] {
    return [...this.#items.values()].reverse();
  }

  /** The item that has this artifact among its versions. */
  itemOf(artifact: ArtifactReference): Item | undefined {
    return this.#items.get(this.#itemKeys.get(keyOf(artifact)) ?? '');
  }

  /** Says that an entry has arrived live. */
  noteLive({ id }: Entry): void {
    if (this.#newest?.entryId !== id) return;
    this.arrived = this.#newest;
    this.emit('change');
  }

  versionOf(artifact: ArtifactReference): Version | undefined {
    return this.itemOf(artifact)?.versions.find((version) => keyOf(version.artifact) === keyOf(artifact));
  }

  /** For an id that comes without its reference, and so may be of either store. */
  withId(id: string): ArtifactReference | undefined {
    const inStore = (local: boolean) => this.versionOf({ id, local, fileName: '' })?.artifact;
    return inStore(false) ?? inStore(true);
  }

  #startAgain(): void {
    this.#items.clear();
    this.#itemKeys.clear();
    this.#entriesRead = 0;
    this.#newest = this.#reply = undefined;
    this.#catchUp();
    this.emit('change');
  }

  #catchUp(): void {
    const { path } = this.#chat;
    const before = this.#newest;
    for (const entry of path.slice(this.#entriesRead)) this.#read(entry);
    this.#entriesRead = path.length;
    if (this.#newest !== before) this.emit('change');
  }

  #read(entry: Entry): void {
    const { id: entryId, message } = entry;
    if (isAssistant(message)) this.#reply = { message };
    if (!mayReferToArtifacts(message)) return;
    const artifacts = [...artifactsOf(message), ...attachedDocuments(entry)];
    const call = this.#callOf(message);
    const { timestamp: time } = message as { timestamp?: number };
    for (const artifact of artifacts) this.#add({ artifact, entryId, time, call, isAttached: isUser(message) });
  }

  #callOf(message: Message): ToolCall | undefined {
    const reply = this.#reply;
    if (!reply || !isToolResult(message)) return undefined;
    reply.matcher ??= new CallMatcher(reply.message);
    reply.calls ??= toolCallsOf(reply.message);
    return reply.calls[reply.matcher.match(message) ?? -1];
  }

  #add(version: Version): void {
    const { artifact } = version;
    if (this.itemOf(artifact)) return;
    const id = artifact.supersedes ?? '';
    // The version before may be in another store.
    const earlier = this.itemOf({ ...artifact, id }) ?? this.itemOf({ ...artifact, id, local: !artifact.local });
    const key = earlier?.key ?? keyOf(artifact);
    this.#itemKeys.set(keyOf(artifact), key);
    this.#items.delete(key);
    this.#items.set(key, { key, versions: [...(earlier?.versions ?? []), version], latest: version });
    this.#newest = version;
  }
}

/** A chat keeps only the text of an attached document. */
function attachedDocuments({ id, message }: Entry): ArtifactReference[] {
  if (!isUser(message) || !message.attachments) return [];
  return toDraft(message).attachments.flatMap((attachment, position) => {
    const { name, kind, artifact, block } = attachment;
    if (kind !== 'document' || artifact || block.type !== 'text' || typeof name !== 'string') return [];
    const text = unquote(block);
    if (text === undefined) return [];
    const fileName = 'reduced' in attachment ? `${name}.txt` : name;
    const reference = { id: `${id}/${position}`, fileName, mediaType: 'text/plain' };
    return madeFile(reference, () => Promise.resolve(new Blob([text]).stream()));
  });
}
