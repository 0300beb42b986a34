import { toJson } from '../../shared/json.js';
import { redact } from '../../shared/redact.js';
import { EntryTree, type Entry } from '../entry-tree.js';
import type { Message } from '../messages.js';
import { asTranscript } from '../tool-calls.js';
import { wellFormed } from '../well-formed.js';

export const FORMAT = 'agent-interface-chat';
export const VERSION = 2;
export const MAX_IMPORT_BYTES = 200_000_000;

/** An entry whose message is in the file's `messages` gives its position there instead. */
export interface FileEntry extends Omit<Entry, 'message'> {
  message: Message | number;
}

export interface PackedFile {
  id: string;
  /** As its store keeps it. */
  metadata: { scope: string; fileName: string; sizeBytes: number };
  /** Its bytes, gzipped and then in base64. */
  gzip: string;
}

/** A chat as it is exported. It names no model to use, since a file could then point a key at any address. */
export interface ChatFile {
  format: typeof FORMAT;
  version: typeof VERSION;
  title: string;
  /** ISO 8601. */
  createdAt: string;
  /** The selected branch, as pi's messages. */
  messages: Message[];
  /** The whole tree, parents first. Absent when `messages` is all of it. */
  entries?: FileEntry[];
  leafId?: string;
  files?: PackedFile[];
  /** The names of the files that did not fit. */
  omittedFiles?: string[];
}

export type ImportFailure =
  'too-large' | 'not-utf8' | 'not-json' | 'not-a-chat' | 'newer' | 'empty' | 'bad-message' | 'damaged';

export class ImportError extends Error {
  override readonly name = 'ImportError';

  constructor(
    readonly reason: ImportFailure,
    message: string,
    /** For `bad-message`: which one, counting from 1. */
    readonly position?: number,
  ) {
    super(message);
  }
}

export function requireImportable({ size }: Blob): void {
  if (size > MAX_IMPORT_BYTES) throw new ImportError('too-large', `A chat file may have ${MAX_IMPORT_BYTES} bytes.`);
}

export interface ChatContent {
  title: string;
  createdAt: number;
  entries: readonly Entry[];
  leafId?: string;
}

/** `keys` are blanked out wherever they occur. */
export function toChatFile({ title, createdAt, entries, leafId }: ChatContent, keys: string[] = []): ChatFile {
  const tree = new EntryTree();
  const copyOf = (entry: Entry) => JSON.parse(redact(toJson(entry), keys)) as Entry;
  tree.merge(entries.map((entry) => copyOf({ ...entry, message: wellFormed(entry.message) })));
  tree.select(leafId);
  const transcript = asTranscript(tree.path);
  const positions = new Map(transcript.map(({ id }, position) => [id, position]));
  const toFileEntry = (entry: Entry) => ({ ...entry, message: positions.get(entry.id) ?? entry.message });
  return {
    format: FORMAT,
    version: VERSION,
    title: redact(title, keys),
    createdAt: new Date(createdAt).toISOString(),
    messages: transcript.map(({ message }) => message),
    ...(tree.entries.length > transcript.length && { entries: tree.entries.map(toFileEntry), leafId }),
  };
}
