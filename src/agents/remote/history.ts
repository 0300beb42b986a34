import type { Conversation } from '../../chat/conversation.js';
import type { Entry } from '../../chat/entry-tree.js';
import { isUnloaded, UNLOADED, type UnloadedMessage } from '../../chat/messages.js';
import type { PagedHistory } from '../../chat/server-link.js';
import type { Endpoint } from '../../shared/endpoint.js';
import { call } from './api.js';
import type { EntryPage, OutlineEntry } from './protocol.js';
import { ServerError } from './server-error.js';

const PAGE_SIZE = 100;
const LARGEST_PAGE = 500;

function toStandIn({ id, parentId, artifacts, usage }: Omit<OutlineEntry, 'role'>): Entry {
  const message: UnloadedMessage = { role: UNLOADED, artifacts, usage };
  return { id, parentId, message };
}

/**
 * The entries of a chat on the server, of which the page has the newest. The others have stand-ins in the tree, made
 * from the chat's outline, so that versions, totals and the list of artifacts are those of the whole chat.
 */
export class RemoteHistory implements PagedHistory {
  readonly #conversation: Conversation;
  readonly #get: <Result>(route: string, query?: Record<string, string>) => Promise<Result>;
  /** The position of the first loaded entry. */
  #start: number;
  #loaded: Entry[];
  /** By position. */
  #standIns?: Entry[];
  #outlining?: Promise<void>;
  #paging: Promise<unknown> = Promise.resolve();

  constructor(conversation: Conversation, endpoint: Endpoint, id: string, { start, entries }: EntryPage) {
    this.#conversation = conversation;
    this.#get = (route, query) => call(endpoint, route, { query: { id, ...query } });
    this.#start = start;
    this.#loaded = [...entries];
  }

  /** How many entries the chat has, as far as the page has heard. */
  get length(): number {
    return this.#start + this.#loaded.length;
  }

  get hasEarlier(): boolean {
    return this.#start > 0 && isUnloaded(this.#conversation.path[0]?.message);
  }

  get hasOutline(): boolean {
    return this.#start === 0 || this.#standIns !== undefined;
  }

  isLoaded(entryId: string): boolean {
    const entry = this.#conversation.tree.get(entryId);
    return entry !== undefined && !isUnloaded(entry.message);
  }

  /** Takes in the chat's next entry, at which the path then ends. */
  add({ id, parentId, message }: Entry, { live }: { live: boolean }): void {
    this.endPathAt(parentId);
    const entry = this.#conversation.tree.append(id, message);
    this.#loaded.push(entry);
    this.#conversation.notify({ type: 'append', entries: [entry], live });
  }

  endPathAt(leafId: string | undefined): void {
    const { tree } = this.#conversation;
    if (leafId === tree.leafId) return;
    if (leafId === undefined || tree.get(leafId)) this.#conversation.load([], { leaf: { id: leafId } });
    else this.rebuild(leafId);
  }

  /** Fills the tree anew from all that is known. */
  rebuild(leafId: string | undefined): void {
    const { tree } = this.#conversation;
    tree.prune(() => false);
    tree.merge(this.#standIns?.slice(0, this.#start) ?? this.#missingParents(leafId));
    tree.merge(this.#loaded);
    tree.select(leafId);
    this.#conversation.notify({ type: 'select' });
  }

  loadOutline(): Promise<void> {
    const load = async () => {
      const { entries } = await this.#get<{ entries: OutlineEntry[] }>('outline');
      this.#standIns = entries.slice(0, this.#start).map(toStandIn);
      this.rebuild(this.#conversation.tree.leafId);
    };
    if (this.hasOutline) return Promise.resolve();
    return (this.#outlining ??= load().finally(() => (this.#outlining = undefined)));
  }

  async loadEarlier(): Promise<void> {
    // Other branches may lie between, so the page is counted from the entry that is wanted.
    const previous = this.#conversation.path.findLast(({ message }) => isUnloaded(message));
    if (previous) await this.loadThrough(previous.id);
  }

  async loadThrough(entryId: string): Promise<void> {
    await this.loadOutline();
    const position = this.#standIns?.findIndex(({ id }) => id === entryId) ?? -1;
    if (position >= 0) await this.#loadFrom(Math.max(0, position + 1 - PAGE_SIZE));
  }

  loadAll(): Promise<void> {
    return this.#loadFrom(0);
  }

  #loadFrom(position: number): Promise<void> {
    const load = async () => {
      while (this.#start > position) {
        const limit = Math.min(this.#start - position, LARGEST_PAGE);
        const page = await this.#get<EntryPage>('entries', { before: String(this.#start), limit: String(limit) });
        if (page.entries.length === 0 || page.start + page.entries.length !== this.#start)
          throw new ServerError('failed');
        this.#start = page.start;
        this.#loaded = page.entries.concat(this.#loaded);
        this.rebuild(this.#conversation.tree.leafId);
      }
    };
    const loading = this.#paging.then(load);
    this.#paging = loading.catch(() => undefined);
    return loading;
  }

  /** Until the outline is here, whatever the loaded entries follow from stands in as a root. */
  #missingParents(leafId: string | undefined): Entry[] {
    const loaded = new Set(this.#loaded.map(({ id }) => id));
    const wanted = new Set([leafId, ...this.#loaded.map(({ parentId }) => parentId)]);
    return [...wanted].flatMap((id) => (id === undefined || loaded.has(id) ? [] : toStandIn({ id })));
  }
}
