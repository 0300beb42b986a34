import { expect } from '@open-wc/testing';
import { deleteDB, openDB } from 'idb';
import { artifactsOf } from '../../src/artifacts/extract.ts';
import { openStorage } from '../../src/storage/index.ts';
import { MIGRATIONS } from '../../src/storage/schema.ts';
import version1 from '../fixtures/storage-v1.json' with { type: 'json' };
import version2 from '../fixtures/storage-v2.json' with { type: 'json' };
import { scriptedAgent, user } from '../support/agent.js';
import { branchesOf, conversationOf, switchTo } from '../support/conversation.js';
import { until } from '../support/dom.js';
import {
  dump,
  freshStorage,
  outboxOf,
  rejectionOf,
  reload,
  savedTexts,
  textsOf,
  watchingWrites,
} from '../support/storage.js';

/** Builds the database of a fixture without the library, as an earlier release left it. */
async function install(name, { version, stores, sessionStorage: items = {} }) {
  for (const [key, value] of Object.entries(items)) sessionStorage.setItem(key.replace('{name}', name), value);
  const database = await openDB(name, version, {
    upgrade(created) {
      for (const [storeName, { keyPath, indexes, records }] of Object.entries(stores)) {
        const store = created.createObjectStore(storeName, { keyPath });
        for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
        for (const { key, value, bytes } of records)
          store.put(value ?? Uint8Array.from(bytes), keyPath ? undefined : key);
      }
    },
  });
  database.close();
}

describe('The database', () => {
  it('opens the whole of version 1', async () => {
    const storage = freshStorage();
    const { keys, settings, endpoints, chats, artifactSource } = storage;
    await install(storage.name, version1);
    expect(await keys.get('openai')).to.equal('not-a-real-key');
    expect(await settings.get('proxy.enabled')).to.equal(true);
    expect(await settings.get('proxy.url')).to.equal('https://proxy.example');
    expect(await endpoints.list()).to.deep.equal([
      { baseUrl: 'https://lab.example/v1', name: 'Lab', models: [{ id: 'small', contextWindow: 4096 }] },
    ]);

    const [cutOff, calls] = await chats.list();
    expect([cutOff.title, calls.title]).to.deep.equal(['Cut off in a tool call', 'Calls by city']);
    const session = await chats.restore(calls.id, scriptedAgent);
    const { messages, model, thinkingLevel } = session.state;
    const { text, attachments } = outboxOf(session).draft;
    expect([messages.length, model.id, thinkingLevel, text]).to.deep.equal([4, 'thinker', 'high', 'And these?']);
    const files = [...messages.flatMap(artifactsOf), attachments[0].artifact];
    const rowsOf = async ({ id }) => (await artifactSource.preview(id, { limit: 9 })).rows.join('|');
    expect(await Promise.all(files.map(rowsOf))).to.deep.equal(['東京,3|=1+1,4', '00420']);
    switchTo(session, 'An earlier answer');
    expect(textsOf(session.state.messages)).to.deep.equal([...textsOf(messages.slice(0, 3)), 'An earlier answer']);

    const long = await chats.restore(cutOff.id, () => scriptedAgent({ replies: ['Yes'] }));
    await long.prompt(user('More?'));
    await chats.persist(long).flush();
    const expected = ['Long', 'word '.repeat(6500), 'Next page', '', 'More?', 'Yes'];
    expect(await savedTexts(storage, cutOff.id)).to.deep.equal(expected);

    await chats.delete(calls.id);
    expect((await rejectionOf(rowsOf(files[0]))).reason).to.equal('gone');
  });

  it('loses nothing of version 1 when converting a chat is cut off, and converts it the next time', async () => {
    const storage = freshStorage();
    await install(storage.name, version1);
    const { id } = (await storage.chats.list())[1];
    expect([...(await storage.chats.search('two cities'))]).to.deep.equal([id]);
    const original = branchesOf(await reload(storage, id, scriptedAgent));
    expect(original.map((branch) => branch.split(',').at(-1))).to.deep.equal(['An earlier answer', 'Two cities.']);

    const session = await storage.chats.restore(id, () => scriptedAgent({ replies: ['Yes'] }));
    const saved = storage.chats.persist(session);
    // The summary comes last, after the old pages and versions have been replaced.
    const cutOff = (store) => {
      if (store === 'chats') throw new DOMException('Closed', 'AbortError');
    };
    await watchingWrites(cutOff, () => session.prompt(user('More?')).then(() => rejectionOf(saved.flush())));
    expect(branchesOf(await reload(storage, id, scriptedAgent))).to.deep.equal(original);

    await saved.flush();
    const converted = await reload(storage, id, scriptedAgent);
    expect(branchesOf(converted)).to.deep.equal([original[0], `${original[1]},More?,Yes`]);
    expect(outboxOf(converted).draft.text).to.equal('And these?');
    expect(await dump(storage, ['versions'])).not.to.contain('An earlier answer');
  });

  it('opens the whole of version 2, with what a page noted as it was left', async () => {
    const storage = freshStorage();
    await install(storage.name, version2);
    const [cutOff, calls] = await storage.chats.list();
    expect([cutOff.title, cutOff.activity, calls.title]).to.deep.equal([
      'Cut off in a tool call',
      undefined,
      'Calls in March?',
    ]);
    const session = await storage.chats.restore(calls.id, scriptedAgent);
    const [march, april, again] = branchesOf(session);
    expect(march).to.equal('Calls in March?,March had 4,120 calls.');
    expect(april).to.match(/^\*Calls in April.*Tokyo leads with 3 calls.$/);
    expect(again).to.match(/^Calls in April.*A second answer/);
    expect(outboxOf(session).draft.text).to.equal('And these? And those?');
    const [{ id }] = session.state.messages.flatMap(artifactsOf);
    expect((await storage.artifactSource.preview(id, { limit: 9 })).rows).to.deep.equal([['東京', '3']]);

    const { progress } = conversationOf(await storage.chats.restore(cutOff.id, scriptedAgent));
    expect(Object.fromEntries(progress.snapshot.calls)).to.include({ slow_report: 'running', drop_table: 'waiting' });
  });

  it('keeps two names apart, and refuses a missing one', async () => {
    const [alice, bob] = [freshStorage(), freshStorage()];
    await alice.keys.set('openai', 'key');
    await alice.chats.persist(scriptedAgent({ messages: [user('Q')] })).flush();
    expect([await bob.keys.get('openai'), await bob.chats.list()]).to.deep.equal([undefined, []]);
    expect(() => openStorage({ name: null })).to.throw(TypeError);
  });

  it('rejects a write whose request succeeded but whose transaction did not commit', async () => {
    const { settings } = freshStorage();
    await settings.set('proxy.url', 'before');
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      const request = put.apply(this, args);
      queueMicrotask(() => request.addEventListener('success', () => this.transaction.abort()));
      return request;
    };
    const error = await rejectionOf(settings.set('proxy.url', 'after')).finally(
      () => (IDBObjectStore.prototype.put = put),
    );
    expect([error.reason, await settings.get('proxy.url')]).to.deep.equal(['failed', 'before']);
  });

  it('gives way to a later release, says so, and opens again when it can', async () => {
    const { name, keys } = freshStorage();
    await keys.set('openai', 'key');
    (await openDB(name, MIGRATIONS.length + 1)).close();
    expect((await rejectionOf(keys.get('openai'))).reason).to.equal('outdated');
    await deleteDB(name);
    expect(await keys.get('openai')).to.equal(undefined);
  });

  it('reports a tab that blocks it, and saves all once that has closed', async () => {
    const storage = freshStorage();
    const stubborn = await openDB(storage.name);
    const deletion = deleteDB(storage.name);
    const agent = scriptedAgent({ replies: ['A'] });
    const saved = storage.chats.persist(agent);
    await agent.prompt(user('Q'));
    await until(() => conversationOf(agent).problem?.reason === 'blocked');
    stubborn.close();
    await deletion;
    await saved.flush();
    expect(await savedTexts(storage, saved.id)).to.deep.equal(['Q', 'A']);
  });

  it('reports storage that the browser refuses, while chatting goes on', async () => {
    const { open } = IDBFactory.prototype;
    IDBFactory.prototype.open = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
    try {
      const agent = scriptedAgent({ replies: ['A'] });
      freshStorage().chats.persist(agent);
      await agent.prompt(user('Q'));
      await until(() => conversationOf(agent).problem?.reason === 'unavailable');
      expect(textsOf(agent.state.messages)).to.deep.equal(['Q', 'A']);
    } finally {
      IDBFactory.prototype.open = open;
    }
  });
});
