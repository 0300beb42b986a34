// Schema 1 stored a chat as a list of messages, and its other versions as differences from that list. Such a chat is
// read as a tree, and stored as one by the first write that changes it. So the upgrade needs neither time nor room.
import type { Entry } from '../../chat/entry-tree.js';
import type { Message } from '../../chat/messages.js';
import { sameJson } from '../../shared/json.js';

interface Versions {
  /** Of the version on show, whose difference is only a placeholder. */
  position: number;
  /** The first `shared` messages of an earlier version, or with no `base` of the list, and then its own. */
  differences: { base?: number; shared: number; messages: Message[] }[];
}

function listVersions(messages: Message[], json?: string): Message[][] {
  const { position, differences } = JSON.parse(json ?? '{"differences":[]}') as Versions;
  const versions: Message[][] = [];
  for (const { base = -1, shared, messages: own } of differences) {
    versions.push((versions[base] ?? messages).slice(0, shared).concat(own));
  }
  return versions.length > 0 ? versions.with(position, messages) : [messages];
}

/** Each version becomes a branch, in order. Ids depend only on the data, so every tab arrives at the same ones. */
export function treeOfVersion1(messages: Message[], versionsJson?: string): { entries: Entry[]; leafId?: string } {
  const entries: Entry[] = [];
  const children = new Map<string | undefined, Entry[]>();
  let leafId: string | undefined;
  for (const version of listVersions(messages, versionsJson)) {
    let parentId: string | undefined;
    for (const message of version) {
      const siblings = children.get(parentId) ?? [];
      children.set(parentId, siblings);
      let entry = siblings.find((sibling) => sameJson(sibling.message, message));
      if (!entry) {
        entry = { id: `v1-${entries.length}`, parentId, message };
        siblings.push(entry);
        entries.push(entry);
      }
      parentId = entry.id;
    }
    if (version === messages) leafId = parentId;
  }
  return { entries, leafId };
}
