import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { textOf } from '../../src/chat/messages.ts';
import { LiveReply, model } from '../support/agent.js';
import { onBothPis } from '../support/both-pis.js';
import { mountChat } from '../support/chat.js';
import { branchesOf, conversationOf, edit, regenerate, send, switchTo, textsOf } from '../support/conversation.js';
import { until } from '../support/dom.js';
import { smallModel } from '../support/small-model.js';
import { freshStorage, otherTab, reload } from '../support/storage.js';

/** What a chat should be: nodes with a parent, of which one is the leaf. */
class TreeModel {
  nodes = [];
  leaf;

  add(text, parent) {
    this.leaf = { text, parent };
    this.nodes.push(this.leaf);
  }

  pathTo = (node) => (node ? [...this.pathTo(node.parent), node] : []);
  childrenOf = (node) => this.nodes.filter(({ parent }) => parent === node);

  get texts() {
    return this.pathTo(this.leaf).map(({ text }) => text);
  }

  get leaves() {
    return this.nodes.filter((node) => this.childrenOf(node).length === 0);
  }
}

const PADDING = ' abc'.repeat(120);
const ACTIONS = ['send', 'send', 'send', 'stop', 'edit', 'regenerate', 'switch', 'reload'];
const withoutSummaries = (branch) => branch.replaceAll(/,(?=,)/g, '');

onBothPis(describe, 'Any series of actions', (agentOf) => {
  it('leaves the view, the stored chat and the model’s input in agreement with a simple tree', async function () {
    this.timeout(120_000);
    let summaries = 0;
    const steps = fc.array(fc.tuple(fc.constantFrom(...ACTIONS), fc.nat()), { minLength: 8, maxLength: 18 });
    const property = fc.asyncProperty(steps, async (series) => {
      let next;
      const stream = smallModel({ limit: 1000, reply: () => next });
      const create = () =>
        agentOf({ streamFn: stream, state: { model: { ...model, contextWindow: 1000 }, systemPrompt: 'P' } });
      const tree = new TreeModel();
      let storage = freshStorage();
      let session = create();
      const { id } = storage.chats.persist(session);
      const element = await mountChat({ session, storage });

      async function run(start, reply, { stop = false } = {}) {
        const asked = stream.requests.length;
        next = stop ? new LiveReply().write(reply) : reply;
        const running = start();
        if (stop) {
          await until(() => stream.requests.length > asked && conversationOf(session).progress.reply);
          conversationOf(session).stop();
        }
        await running;
        const input = textsOf(stream.requests.at(-1));
        const kept = input[0].includes('<summary>') ? input.slice(1).filter((text) => /^[QA]\d/.test(text)) : input;
        expect(kept).to.deep.equal(kept === input ? tree.texts : tree.texts.slice(-kept.length));
        tree.add(reply, tree.leaf);
      }

      for (const [n, [action, seed]] of [['send', 0], ...series].entries()) {
        const [question, reply] = [`Q${n}${PADDING}`, `A${n}${PADDING}`];
        const path = tree.pathTo(tree.leaf);
        const turn = 2 * (seed % (path.length / 2));
        if (action === 'send' || action === 'stop') {
          tree.add(question, tree.leaf);
          await run(() => send(session, question), reply, { stop: action === 'stop' });
        } else if (action === 'edit') {
          tree.add(question, path[turn].parent);
          await run(() => edit(session, path[turn].text, question), reply);
        } else if (action === 'regenerate') {
          tree.leaf = path[turn];
          await run(() => regenerate(session, path[turn + 1].text), reply);
        } else if (action === 'switch') {
          tree.leaf = tree.leaves[seed % tree.leaves.length];
          switchTo(session, tree.leaf.text);
        } else {
          storage.close();
          storage = otherTab(storage);
          session = await storage.chats.restore(id, create);
          Object.assign(element, { storage, session });
        }
        await storage.chats.persist(session).flush();

        const rows = element.chat.transcript.rows.filter(({ entry }) => entry.message.role !== 'contextSummary');
        expect(rows.map(({ entry }) => textOf(entry.message))).to.deep.equal(tree.texts);
        expect(rows.map(({ fork }) => Boolean(fork))).to.deep.equal(
          tree.pathTo(tree.leaf).map(({ parent }) => tree.childrenOf(parent).length > 1),
        );
        expect(textsOf(session.state.messages)).to.deep.equal(tree.texts);
        const stored = branchesOf(await reload(storage, id, create)).map(withoutSummaries);
        const branchOf = (leaf) => `${leaf === tree.leaf ? '*' : ''}${tree.pathTo(leaf).map(({ text }) => text)}`;
        expect(stored).to.have.members(tree.leaves.map(branchOf));
      }
      summaries += stream.summaries.length;
      storage.close();
      element.remove();
    });
    await fc.assert(property, { seed: 11, numRuns: 12, endOnFailure: true });
    expect(summaries).to.be.above(5);
  });
});
