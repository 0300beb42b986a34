import { expect } from '@open-wc/testing';
import axe from 'axe-core';
import { openDB } from 'idb';
import { conversationOf } from '../../src/agents/session.ts';
import { openStorage } from '../../src/storage/index.ts';
import { textsOf } from './conversation.js';

export { pass, textsOf } from './conversation.js';

let count = 0;

/** A database of its own. Opening its `name` again gives what another tab would have. */
export const freshStorage = (options) => openStorage({ name: `test-${Date.now()}-${count++}`, ...options });
export const otherTab = ({ name }) => openStorage({ name });

export const savedTexts = async ({ chats }, id) => textsOf((await chats.export(id)).messages);
export const titlesOf = async ({ chats }) => (await chats.list()).map(({ title }) => title);

/** All that is in the database, or in some of its stores, as text. */
export async function dump({ name }, stores) {
  const database = await openDB(name);
  const records = await Promise.all([...(stores ?? database.objectStoreNames)].map((store) => database.getAll(store)));
  database.close();
  return JSON.stringify(records);
}

export const outboxOf = (session) => conversationOf(session).outbox;

export const rejectionOf = (promise) =>
  promise.then(
    () => expect.fail('Expected a rejection'),
    (error) => error,
  );

/** The chat as a reload would find it, in a session that writes nothing back. */
export async function reload(storage, id, create) {
  const tab = otherTab(storage);
  const session = await tab.chats.restore(id, create);
  tab.close();
  return session;
}

export const jsonFile = (content, name = 'chat.json') =>
  new File([typeof content === 'string' ? content : JSON.stringify(content)], name);

/** Calls `listener(storeName, value)` before each write while `action` runs. What it throws, the write throws. */
export async function watchingWrites(listener, action) {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (value, ...key) {
    listener(this.name, value);
    return put.call(this, value, ...key);
  };
  try {
    return await action();
  } finally {
    IDBObjectStore.prototype.put = put;
  }
}

export const whileFull = (action) =>
  watchingWrites(() => {
    throw new DOMException('No room', 'QuotaExceededError');
  }, action);

export function fill(field, value) {
  field.focus();
  field.value = value;
  field.dispatchEvent(new Event('input', { bubbles: true }));
}

export async function expectAccessible(element) {
  const { violations } = await axe.run(element);
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).to.deep.equal([]);
}
