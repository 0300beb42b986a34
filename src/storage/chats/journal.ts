// A page that is being left cannot wait for IndexedDB. It notes its last writes in sessionStorage, which needs no wait,
// and the tab's next page makes them.
import { toJson } from '../../shared/json.js';
import type { ChatUpdate } from './chat-records.js';

const VERSION = 1;

/** Beyond this, an update leaves out its entries and files, so that the text still finds room. */
const MAX_UPDATE_LENGTH = 1_000_000;

const keyOf = (storageName: string) => `agent-interface:journal:${storageName}`;

function toLine({ tree, run, draft, ...rest }: ChatUpdate): string {
  const whole = toJson({
    ...rest,
    tree: tree && { ...tree, path: undefined },
    run: run && { progress: run.progress },
    draft: draft && { ...draft, undecided: undefined },
  });
  if (whole.length <= MAX_UPDATE_LENGTH) return whole;
  // The stored draft is not emptied, since the message that it became is being left out.
  return toJson({ ...rest, draft: draft?.text ? { owner: draft.owner, text: draft.text } : undefined });
}

/** Returns the updates that were noted, and forgets them. */
export function takeJournal(storageName: string): ChatUpdate[] {
  try {
    const json = sessionStorage.getItem(keyOf(storageName)) ?? '{}';
    sessionStorage.removeItem(keyOf(storageName));
    const { version, updates } = JSON.parse(json) as { version?: number; updates: ChatUpdate[] };
    return version === VERSION ? updates : [];
  } catch {
    return [];
  }
}

export function addToJournal(storageName: string, updates: ChatUpdate[]): void {
  if (updates.length === 0) return;
  const lines = [...takeJournal(storageName), ...updates].map(toLine);
  try {
    sessionStorage.setItem(keyOf(storageName), `{"version":${VERSION},"updates":[${lines.join()}]}`);
  } catch {
    // The browser refuses it, and nobody is left to tell.
  }
}
