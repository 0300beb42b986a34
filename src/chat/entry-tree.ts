import { isBareFailure, type Message } from './messages.js';

/** A message and its place in a chat. Entries with the same parent are versions of one another. */
export interface Entry {
  /** Unique within the chat. */
  readonly id: string;
  /** The entry before it, unless it is a first message. */
  readonly parentId?: string;
  /** The message. An equal copy may be put in its place, but what it says never changes. */
  message: Message;
}

/** Most entries come straight after their parent, so only the others are listed as children. */
interface Index {
  positions: Map<string, number>;
  laterChildren: Map<string | undefined, Entry[]>;
}

/** Every entry of a chat, and the path through them that is selected. */
export class EntryTree {
  #entries: Entry[] = [];
  #path: Entry[] = [];
  /** Built on first need, which a chat without branches may never have. */
  #builtIndex?: Index;
  /** By the parent of a fork: the child that was last on the path. */
  readonly #visited = new Map<string | undefined, Entry>();

  /** In the order they were added, so a parent comes before its children. */
  get entries(): readonly Entry[] {
    return this.#entries;
  }

  /** From the root to the selected leaf. */
  get path(): readonly Entry[] {
    return this.#path;
  }

  get leafId(): string | undefined {
    return this.#path.at(-1)?.id;
  }

  get(id: string): Entry | undefined {
    const position = this.#index.positions.get(id);
    return position === undefined ? undefined : this.#entries[position];
  }

  /** Adds an entry at the end of the path. */
  append(id: string, message: Message): Entry {
    const entry = { id, parentId: this.leafId, message };
    this.#add(entry);
    this.#path.push(entry);
    return entry;
  }

  /** Adds the entries that are new and whose parent is here, and returns them. The path stays as it is. */
  merge(entries: readonly Entry[]): Entry[] {
    const added: Entry[] = [];
    for (const entry of entries) {
      const { id, parentId } = entry;
      const hasParent = parentId === undefined || parentId === this.#entries.at(-1)?.id || this.get(parentId);
      if (!hasParent || this.get(id)) continue;
      this.#add(entry);
      added.push(entry);
    }
    return added;
  }

  /** Makes the path end at this entry. Without one, it is empty. */
  select(id: string | undefined): void {
    for (const entry of this.#path) if (this.#hasSiblings(entry)) this.#visited.set(entry.parentId, entry);
    this.#path = this.pathTo(id);
  }

  pathTo(id: string | undefined): Entry[] {
    const path: Entry[] = [];
    for (let entry = this.#find(id); entry; entry = this.#find(entry.parentId)) path.push(entry);
    return path.reverse();
  }

  /** The end of the branch that goes on from this entry: as the reader last saw it, or else the newest. */
  leafUnder(id: string | undefined): string | undefined {
    if (this.#isOnePath) return this.leafId;
    for (let child; (child = this.#visited.get(id) ?? this.#childrenOf(id).at(-1));) id = child.id;
    return id;
  }

  hasVersions(entry: Entry): boolean {
    return this.#hasSiblings(entry) && this.versionsOf(entry).length > 1;
  }

  /** The entry and its siblings, oldest first. An empty failure that was retried is not worth going back to. */
  versionsOf(entry: Entry): readonly Entry[] {
    if (!this.#hasSiblings(entry)) return [entry];
    const isWorthKeeping = ({ id, message }: Entry) => !isBareFailure(message) || this.#childrenOf(id).length > 0;
    return this.#childrenOf(entry.parentId).filter((sibling) => sibling === entry || isWorthKeeping(sibling));
  }

  /** Keeps only the entries that pass, with a parent that is kept too. Returns the ids of the others. */
  prune(keeps: (entry: Entry) => boolean): string[] {
    const removed = new Set<string | undefined>();
    for (const entry of this.#entries) if (!keeps(entry) || removed.has(entry.parentId)) removed.add(entry.id);
    if (removed.size === 0) return [];
    this.#entries = this.#entries.filter(({ id }) => !removed.has(id));
    this.#path = this.#path.filter(({ id }) => !removed.has(id));
    this.#builtIndex = undefined;
    this.#visited.clear();
    return [...removed] as string[];
  }

  get #isOnePath(): boolean {
    return this.#entries.length === this.#path.length;
  }

  get #index(): Index {
    if (!this.#builtIndex) {
      this.#builtIndex = { positions: new Map(), laterChildren: new Map() };
      this.#entries.forEach((entry, position) => this.#addToIndex(entry, position));
    }
    return this.#builtIndex;
  }

  #find(id: string | undefined): Entry | undefined {
    return id === undefined ? undefined : this.get(id);
  }

  #childrenOf(id: string | undefined): readonly Entry[] {
    const { positions, laterChildren } = this.#index;
    const next = this.#entries[id === undefined ? 0 : (positions.get(id) ?? Infinity) + 1];
    const later = laterChildren.get(id) ?? [];
    return next && next.parentId === id ? [next, ...later] : later;
  }

  #hasSiblings({ parentId }: Entry): boolean {
    return !this.#isOnePath && this.#index.laterChildren.has(parentId) && this.#childrenOf(parentId).length > 1;
  }

  #add(entry: Entry): void {
    this.#entries.push(entry);
    if (this.#builtIndex) this.#addToIndex(entry, this.#entries.length - 1);
  }

  #addToIndex(entry: Entry, position: number): void {
    const { positions, laterChildren } = this.#index;
    positions.set(entry.id, position);
    if (entry.parentId === this.#entries[position - 1]?.id) return;
    const siblings = laterChildren.get(entry.parentId);
    if (siblings) siblings.push(entry);
    else laterChildren.set(entry.parentId, [entry]);
  }
}
