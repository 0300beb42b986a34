import type { DBSchema, IDBPDatabase, IDBPTransaction, StoreNames } from 'idb';
import type { ArtifactMetadata } from '../artifacts/store/store.js';
import type { Endpoint } from '../models/endpoint.js';

/** What a list shows of a chat. */
export interface ChatSummary {
  id: string;
  /** Empty until there is a first message to take it from. */
  title: string;
  createdAt: number;
  updatedAt: number;
  messageCount: number;
  /** The chat that this one was split from, when two tabs had both changed it. */
  copiedFrom?: string;
  /** Goes up whenever the messages change. */
  revision: number;
}

/** A run of consecutive messages. Reading a few large records is far quicker than reading many small ones. */
export interface Page {
  chat: string;
  /** The position of its first message. */
  start: number;
  /** The chat's revision when it was written. */
  revision: number;
  json: string;
}

export interface Schema extends DBSchema {
  keys: { key: string; value: string };
  settings: { key: string; value: unknown };
  endpoints: { key: string; value: Endpoint };
  chats: { key: string; value: ChatSummary };
  pages: { key: [chat: string, start: number]; value: Page };
  /** What Undo and Redo bring back, as JSON. A chat has one record, whose key says when it was written. */
  versions: { key: [chat: string, revision: number]; value: string };
  /** The model, thinking level and draft of each chat, as JSON. */
  extras: { key: [chat: string, name: string]; value: { name: string; json: string } };
  references: {
    key: [chat: string, from: 'messages' | 'draft', file: string];
    value: { file: string };
    indexes: { file: string };
  };
  files: {
    key: string;
    value: { id: string; scope: string; createdAt: number; metadata?: ArtifactMetadata };
    indexes: { createdAt: number };
  };
  chunks: { key: [file: string, end: number]; value: Uint8Array<ArrayBuffer> };
}

export type StoreName = StoreNames<Schema>;
export type Reading = IDBPTransaction<Schema, StoreName[], 'readonly' | 'readwrite'>;
export type Writing = IDBPTransaction<Schema, StoreName[], 'readwrite'>;

/** Entry `n` upgrades version `n` to the next. Once released, an entry never changes. */
export const MIGRATIONS: readonly ((database: IDBPDatabase<Schema>) => void)[] = [
  (database) => {
    for (const name of ['keys', 'settings', 'pages', 'versions', 'extras', 'chunks'] as const)
      database.createObjectStore(name);
    database.createObjectStore('chats', { keyPath: 'id' });
    database.createObjectStore('endpoints', { keyPath: 'baseUrl' });
    database.createObjectStore('references').createIndex('file', 'file');
    database.createObjectStore('files', { keyPath: 'id' }).createIndex('createdAt', 'createdAt');
  },
];

/** Every compound key that begins with `prefix`. An array sorts after any string or number. */
export const under = (...prefix: string[]): IDBKeyRange => IDBKeyRange.bound(prefix, [...prefix, []]);
