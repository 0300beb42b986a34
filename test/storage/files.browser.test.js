import { expect } from '@open-wc/testing';
import { openDB } from 'idb';
import { tableResult } from '../../src/tools/table-result.ts';
import { scriptedAgent, toolResult, user } from '../support/agent.js';
import { freshStorage, otherTab, outboxOf, rejectionOf, watchingWrites } from '../support/storage.js';
import { storeContract } from '../support/store-contract.js';

const DAY_MS = 86_400_000;

const write = async ({ artifacts }, options) =>
  (await tableResult({ store: artifacts, scope: 'a', tool: 'query', columns: ['n'], rows: [[1]], ...options })).details
    .artifact;

const exists = ({ artifactSource }, { id }) =>
  artifactSource.preview(id, { limit: 1 }).then(
    () => true,
    (error) => (expect(error.reason).to.equal('gone'), false),
  );

const whichExist = (storage, files) => Promise.all(files.map((file) => exists(storage, file)));

async function chatWith(storage, ...artifacts) {
  const results = artifacts.map((artifact) => toolResult('query', 'rows', { details: { artifact } }));
  const agent = scriptedAgent({ messages: [user('Q'), ...results] });
  const saved = storage.chats.persist(agent);
  await saved.flush();
  return { agent, saved };
}

async function counts({ name }) {
  const database = await openDB(name);
  const result = await Promise.all([database.count('files'), database.count('chunks')]);
  database.close();
  return result;
}

async function reopenAfter(days, storage) {
  const { now } = Date;
  Date.now = () => now() + days * DAY_MS;
  try {
    const reopened = otherTab(storage);
    // The second read waits for the sweep that the first began.
    await reopened.chats.list();
    await exists(reopened, { id: '' });
  } finally {
    Date.now = now;
  }
}

describe('The IndexedDB artifact store', () => {
  storeContract(it, () => freshStorage().artifacts);

  it('serves a file of any scope by its id', async () => {
    const storage = freshStorage();
    const { id, local } = await write(storage, { scope: 'attachments', rows: [['東京']] });
    expect(local).to.equal(true);
    expect((await storage.artifactSource.preview(id, { limit: 5 })).rows).to.deep.equal([['東京']]);
    expect(await new Response((await storage.artifactSource.download(id)).body).text()).to.equal('n\r\n東京\r\n');
    expect(await exists(freshStorage(), { id })).to.equal(false);
  });

  it('deletes with a chat the files that no other chat refers to', async () => {
    const storage = freshStorage();
    const [own, shared] = [await write(storage), await write(storage)];
    const [first, second] = [await chatWith(storage, own, shared), await chatWith(storage, shared)];
    await storage.chats.delete(first.saved.id);
    expect(await whichExist(storage, [own, shared])).to.deep.equal([false, true]);
    await storage.chats.delete(second.saved.id);
    expect(await counts(storage)).to.deep.equal([0, 0]);
  });

  it('sweeps after 7 days only the files that nothing saved refers to', async () => {
    const storage = freshStorage();
    const files = await Promise.all(Array.from({ length: 5 }, () => write(storage)));
    const [editedAway, sent, drafted, removed] = files;
    const { agent, saved } = await chatWith(storage, editedAway);
    const label = (artifact) => ({ name: 'a.csv', kind: 'table', sizeBytes: 1, artifact });
    const attachment = (artifact) => ({ ...label(artifact), block: { type: 'text', text: 'rows' } });
    agent.state.messages = [agent.state.messages[0], { ...user('rows'), attachments: [label(sent)] }];
    for (const inDraft of [[drafted, removed], [drafted]]) {
      outboxOf(agent).draft = { text: '', attachments: inDraft.map(attachment) };
      await saved.flush();
    }
    await reopenAfter(6.9, storage);
    expect(await whichExist(storage, files)).to.deep.equal([true, true, true, true, true]);
    await reopenAfter(7.1, storage);
    expect(await whichExist(storage, files)).to.deep.equal([true, true, true, false, false]);
  });

  it('leaves nothing of a file that did not fit', async () => {
    const storage = freshStorage();
    const rows = Array.from({ length: 3000 }, () => ['x'.repeat(1000)]);
    let room = 20;
    const error = await watchingWrites(
      (store) => {
        if (store === 'chunks' && room-- <= 0) throw new DOMException('No room', 'QuotaExceededError');
      },
      () => rejectionOf(write(storage, { rows })),
    );
    expect(error.reason).to.equal('quota');
    expect(await counts(storage)).to.deep.equal([0, 0]);
  });
});
