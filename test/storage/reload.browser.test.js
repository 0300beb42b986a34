import { expect } from '@open-wc/testing';
import { reactive } from '@vue/reactivity';
import fc from 'fast-check';
import { Chat } from '../../src/chat/chat.ts';
import { tableResult } from '../../src/tools/index.ts';
import { assistant, LiveReply, scriptedAgent, tool, toolCall, user } from '../support/agent.js';
import { onBothPis } from '../support/both-pis.js';
import { until } from '../support/dom.js';
import {
  dump,
  freshStorage,
  otherTab,
  outboxOf,
  pass,
  rejectionOf,
  textsOf,
  watchingWrites,
} from '../support/storage.js';

const draft = (text, attachments = []) => ({ text, attachments });
const shown = (agent) => textsOf(agent.state.messages).join();
const indexOf = (agent, text) => agent.state.messages.findIndex((message) => textsOf([message])[0] === text);
const regenerate = (agent, text) => outboxOf(agent).regenerate(indexOf(agent, text), pass);

/** Every version in order, as Undo and Redo reach them, with a star on the one that was on show. */
function walk(agent) {
  const chat = Chat.of(agent);
  const { count, position } = chat.versions;
  for (let n = 0; n < position; n++) chat.stepVersion(-1);
  const texts = [shown(agent)];
  for (let n = 1; n < count; n++) {
    chat.stepVersion(1);
    texts.push(shown(agent));
  }
  return texts.with(position, `*${texts[position]}`);
}

/** The chat as a reload would find it, in a session that writes nothing back. */
async function reload(storage, id, create = scriptedAgent) {
  const tab = otherTab(storage);
  const session = await tab.chats.restore(id, create);
  tab.close();
  return session;
}

onBothPis(describe, 'Versions of a saved chat', (agentWith) => {
  async function twoTurns(...replies) {
    const storage = freshStorage();
    const agent = agentWith({ replies: ['A1', 'A2', ...replies], state: { systemPrompt: 'Old prompt' } });
    const saved = storage.chats.persist(agent);
    await agent.prompt(user('Q1'));
    await agent.prompt(user('Q2'));
    await saved.flush();
    return { storage, agent, saved };
  }

  it('bring back what a failed regenerate replaced, under the present system prompt', async () => {
    const refused = assistant('', { stopReason: 'error', errorMessage: '429 Too Many Requests' });
    const { storage, agent, saved } = await twoTurns(refused);
    await regenerate(agent, 'A1');
    await saved.flush();
    expect(await dump(storage)).not.to.contain('Old prompt');

    const tab = otherTab(storage);
    const restored = await tab.chats.restore(saved.id, () => agentWith({ state: { systemPrompt: 'New' } }));
    Chat.of(restored).observe();
    expect(restored.state.messages.at(-1).errorMessage).to.contain('429');
    Chat.of(restored).stepVersion(-1);
    expect([shown(restored), restored.state.systemPrompt]).to.deep.equal(['Q1,A1,Q2,A2', 'New']);
    await tab.chats.persist(restored).flush();
    expect(walk(await reload(storage, saved.id, agentWith))).to.deep.equal(['*Q1,A1,Q2,A2', 'Q1,']);
  });

  it('store each message once, and are not written again for a new one', async () => {
    const { storage, agent, saved } = await twoTurns('B2', 'B1', 'C2');
    await regenerate(agent, 'A2');
    await regenerate(agent, 'A1');
    await saved.flush();
    const written = new Set();
    await watchingWrites(
      (store) => written.add(store),
      () => agent.prompt(user('R2')).then(() => saved.flush()),
    );
    expect([...written]).to.have.members(['chats', 'pages']);
    expect((await dump(storage)).match(/(?<=\\")[A-Z]\d(?=\\")/g)).to.have.members(
      'Q1 A1 Q2 A2 B2 B1 R2 C2'.split(' '),
    );
    const restored = await reload(storage, saved.id, () => reactive(agentWith()));
    expect(walk(restored)).to.deep.equal(['Q1,A1,Q2,A2', 'Q1,A1,Q2,B2', '*Q1,B1,R2,C2']);
  });

  it('stay in step with the transcript in mid-reply and after a failed write', async () => {
    const live = new LiveReply();
    const { storage, agent, saved } = await twoTurns('B2', live);
    await regenerate(agent, 'A2');
    await saved.flush();
    const before = ['Q1,A1,Q2,A2', '*Q1,A1,Q2,B2'];
    const run = regenerate(agent, 'A1');
    await until(() => agent.state.isStreaming);
    await saved.flush();
    expect(walk(await reload(storage, saved.id, agentWith))).to.deep.equal(before);

    const refuseVersions = (store) => {
      if (store === 'versions') throw new DOMException('No room', 'QuotaExceededError');
    };
    await watchingWrites(refuseVersions, async () => {
      live.write('B1').end();
      await run;
      await rejectionOf(saved.flush());
      expect(walk(await reload(storage, saved.id, agentWith))).to.deep.equal(before);
    });
    await saved.flush();
    expect(walk(await reload(storage, saved.id, agentWith))).to.deep.equal(['Q1,A1,Q2,A2', 'Q1,A1,Q2,B2', '*Q1,B1']);
  });

  it('stay with the old chat after a reset, and go when it is deleted', async () => {
    const { storage, agent, saved } = await twoTurns('B2', 'Hello');
    await regenerate(agent, 'A2');
    await saved.flush();
    const { id } = saved;
    agent.reset();
    await agent.prompt(user('Fresh'));
    await saved.flush();
    expect(walk(await reload(storage, id, agentWith))).to.deep.equal(['Q1,A1,Q2,A2', '*Q1,A1,Q2,B2']);
    await storage.chats.delete(id);
    expect(await dump(storage)).not.to.match(/Q1|A2/);
  });
});

describe('Versions of a saved chat', () => {
  it('go into a copy, whose files outlive the original', async () => {
    const storage = freshStorage();
    const table = await tableResult({
      store: storage.artifacts,
      scope: 'page',
      tool: 't',
      columns: ['n'],
      rows: [[7]],
    });
    const live = new LiveReply();
    const a = scriptedAgent({ replies: [toolCall('t'), 'A', live], tools: [tool('t', () => table)] });
    const saved = storage.chats.persist(a);
    await a.prompt(user('Q'));
    await saved.flush();
    const { id } = saved;
    const first = shown(a);

    const run = regenerate(a, 'A');
    const tab = otherTab(storage);
    const b = await tab.chats.restore(id, () => scriptedAgent({ replies: ['S'] }));
    await b.prompt(user('R'));
    await tab.chats.persist(b).flush();
    live.write('B').end();
    await run;
    await saved.flush();
    expect(walk(await reload(storage, id))).to.deep.equal([`*${first},R,S`]);
    expect(walk(await reload(storage, saved.id))).to.deep.equal([first, '*Q,B']);

    await storage.chats.delete(id);
    expect(await dump(storage, ['chunks'])).to.match(/\d/);
    await storage.chats.delete(saved.id);
    expect(await dump(storage)).not.to.match(/\w/);
  });

  it('come back from any series of edits, steps and reloads, in a tab that follows too', async () => {
    const steps = fc.array(fc.tuple(fc.constantFrom('send', 'edit', 'again', 'undo', 'redo', 'reload'), fc.nat()), {
      maxLength: 10,
      size: 'max',
    });
    const property = fc.asyncProperty(steps, async (series) => {
      const create = () => scriptedAgent({ messages: [user('Q'), assistant('A')] });
      const first = freshStorage();
      let storage = first;
      let agent = create();
      const unsaved = create();
      const { id } = storage.chats.persist(agent);
      await storage.chats.persist(agent).flush();
      const tab = otherTab(storage);
      const follower = await tab.chats.restore(id, scriptedAgent);

      for (const [n, [action, seed]] of series.entries()) {
        for (const session of [agent, unsaved]) {
          const chat = Chat.of(session);
          const turn = 2 * (seed % (session.state.messages.length / 2));
          if (action === 'undo' || action === 'redo') chat.stepVersion(action === 'undo' ? -1 : 1);
          if (action === 'edit' || action === 'again') chat.rewind(action === 'edit' ? turn : turn + 1);
          if (action === 'edit' || action === 'send') session.state.messages.push(user(`Q${n}`));
          if (['edit', 'send', 'again'].includes(action)) session.state.messages.push(assistant(`A${n}`));
        }
        await storage.chats.persist(agent).flush();
        if (action !== 'reload') continue;
        storage.close();
        storage = otherTab(first);
        agent = await storage.chats.restore(id, scriptedAgent);
      }
      storage.close();
      const stateOf = (session) => [shown(session), Chat.of(session).versions.count].join();
      await until(() => stateOf(follower) === stateOf(unsaved));
      tab.close();
      const expected = walk(unsaved);
      expect(walk(await reload(first, id))).to.deep.equal(expected);
      expect(walk(follower)).to.deep.equal(expected);
    });
    await fc.assert(property, { seed: 6, numRuns: 20 });
  });
});

onBothPis(describe, 'The queue of a saved chat', (agentWith) => {
  const image = { name: 'a.png', kind: 'image', sizeBytes: 3, block: { type: 'image', data: 'AAAA', mimeType: 'x/y' } };

  async function inMidRun(options) {
    const storage = freshStorage();
    const agent = agentWith(options);
    const saved = storage.chats.persist(agent);
    const outbox = outboxOf(agent);
    void agent.prompt(user('Q'));
    await until(() => shown(agent).startsWith('Q'));
    await saved.flush();
    const reloaded = async () => {
      const session = await reload(storage, saved.id, agentWith);
      return `${shown(session)}|${outboxOf(session).draft.text}`;
    };
    return {
      storage,
      saved,
      outbox,
      enqueue: (...parts) => outbox.send(draft(...parts), pass, { queue: true }),
      // No flush, so that it is the queue's own change that has to cause the write.
      reloadsAs: (expected) => until(async () => (await reloaded()) === expected),
    };
  }

  it('comes back in the editor with its files, ahead of the draft', async () => {
    const { storage, saved, outbox, enqueue, reloadsAs } = await inMidRun({ replies: [new LiveReply()] });
    await enqueue('One', [image]);
    await enqueue('Two');
    await reloadsAs('Q|One\n\nTwo');
    const written = [];
    await watchingWrites(
      (_, { name }) => written.push(name),
      () => ((outbox.draft = draft('Typed')), saved.flush()),
    );
    expect(written).to.deep.equal(['text']);
    storage.close();

    const tab = otherTab(storage);
    const restored = await tab.chats.restore(saved.id, () => agentWith({ replies: ['A'] }));
    expect(outboxOf(restored).draft).to.deep.equal(draft('One\n\nTwo\n\nTyped', [image]));
    await outboxOf(restored).send(outboxOf(restored).draft, pass);
    await reloadsAs('Q,One\n\nTwo\n\nTyped,A|');
    expect(outboxOf(await reload(storage, saved.id, agentWith)).draft.attachments).to.deep.equal([]);
  });

  it('forgets a message that was cancelled, steered in or sent', async () => {
    const [first, second, third] = [new LiveReply(), new LiveReply(), new LiveReply()];
    const { outbox, enqueue, reloadsAs } = await inMidRun({ replies: [first, second, third] });
    await enqueue('Cancelled');
    await reloadsAs('Q|Cancelled');
    outbox.queue.remove(...outbox.queue.items);
    await reloadsAs('Q|');

    await enqueue('Steered');
    await enqueue('Later');
    outbox.queue.steer(outbox.queue.items[0]);
    await reloadsAs('Q|Steered\n\nLater');
    first.write('A').end();
    await reloadsAs('Q,A,Steered|Later');
    second.write('B').end();
    await reloadsAs('Q,A,Steered,B,Later|');
  });

  it('is not stored where drafts are off', async () => {
    const { storage, saved, outbox, enqueue } = await inMidRun({ replies: [new LiveReply()] });
    outbox.keepsDraft = false;
    await enqueue('Private');
    await saved.flush();
    expect(await dump(storage)).not.to.contain('Private');
  });
});
